"""The totals of a strip of any length, from the steps of one middle row."""
