"""Judges the tables and programs that users bring."""
