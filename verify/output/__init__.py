"""Turning results into text, JSON, reports for CI, pages and figures."""
