"""Trying a user's program on a ladder of boards."""
