"""The sum-check prover."""
