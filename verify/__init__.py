"""Decides what to believe, and talks to people. The public API is `linefree.verify.api`."""
