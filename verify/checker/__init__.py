"""The trusted base. It is one file, `check.py`, so that an export can carry it unchanged."""
