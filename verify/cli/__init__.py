"""The command line: a thin layer over `linefree.verify.api`."""
