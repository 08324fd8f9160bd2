"""What every engine runs on: limits, errors, child processes, threads and compiled code."""
