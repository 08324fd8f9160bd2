"""Trying a user's program on its cases."""
