"""The largest inputs that are accepted. docs/limits.md lists the same figures for users."""

from .errors import BadInput

CELLS = 10_000
LINES = 500_000
INCIDENCES = 3_000_000  # the lengths of all lines together
FILE_BYTES = 32 << 20
NESTING = 32
DIGITS = 4_000  # 2^CELLS has 3,011
TABLE_LINES = 200_000
TABLE_FIELDS = 200_000
TABLE_COMMAS = 1_000_000
LISTED_SETS = 200_000
LISTED_CELLS = 20_000_000  # in all the listed sets together
PROGRAM_OUTPUT_BYTES = 8 << 20
BALLS = 10_000
TRIALS = 10**12
SAMPLES = 1_000
JOBS = 1_024


def require_size(cells: int, lines: int = 0, incidences: int = 0) -> None:
    """Refuse a board from its dimensions, before anything is built."""
    for size, most, what in (
        (cells, CELLS, "cells"),
        (lines, LINES, "lines"),
        (incidences, INCIDENCES, "cells in all its lines together"),
    ):
        if size > most:
            shown = f"{size:,}" if size < 10**18 else "over 10^18"
            raise BadInput(f"the board has {shown} {what}; the limit is {most:,}")
