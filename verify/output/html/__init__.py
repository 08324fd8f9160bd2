"""Turns results into drawings and pages."""
