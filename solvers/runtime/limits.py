"""The largest inputs that are accepted. docs/limits.md lists the same figures for users."""

from .errors import BadInput, TooLarge

CELLS = 10_000
LINES = 500_000
INCIDENCES = 3_000_000  # the lengths of all lines together, and again of all quotas
QUOTAS = 100_000
WEIGHT = 10**15  # of all cells together; the solvers' doubles hold every whole number up to it
TABLE_WEIGHT = 100_000
OMINO = 9
STRIP_LENGTH = 10**30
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
FRACTION_DIGITS = 100_000  # in the numbers of all cells together
JOBS = 1_024


def require_size(cells: int, lines: int = 0, incidences: int = 0) -> None:
    """Refuse a board from its dimensions, before anything is built."""
    _require(cells, CELLS, "cells")
    _require(lines, LINES, "lines")
    _require(incidences, INCIDENCES, "cells in all its lines together")


def require_quotas(quotas: int, incidences: int) -> None:
    _require(quotas, QUOTAS, "quotas")
    _require(incidences, INCIDENCES, "cells in all its quotas together")


def require_table(full_size: int) -> None:
    if full_size > TABLE_WEIGHT:
        raise TooLarge(
            f"the weights add up to {full_size:,}, and the limit for counts by size is "
            f"{TABLE_WEIGHT:,}; the maximum needs no such counts, nor does the total of all sizes"
        )


def require_fields(count: int) -> None:
    if count > TABLE_FIELDS:
        raise BadInput(f"has more fields than the limit of {TABLE_FIELDS:,}")


def _require(size: int, most: int, what: str) -> None:
    if size > most:
        raise TooLarge(f"the board has more than {most:,} {what}, the limit")
