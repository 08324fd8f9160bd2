"""The compiled sweep. It does what `plain` does, on arrays."""
