"""The game: exact odds from a table, and simulation."""
