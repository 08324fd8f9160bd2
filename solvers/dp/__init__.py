"""The counting engines: the frontier sweep, the row-transfer DP and the sum-check prover."""
