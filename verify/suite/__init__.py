"""The built-in suite: each published figure of the puzzle is a claim to test."""
