"""The cases that a program is tried on. Each is a board, and the input that tells of it."""
