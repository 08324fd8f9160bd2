"""From a file to the table that it claims, with an account of every other number in it."""
