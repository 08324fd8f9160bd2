"""The words for how a result stands, and for how it is known."""

from collections.abc import Iterable

VERDICTS = ("refuted", "undecided", "verified")
EVIDENCE = ("computed", "agreed", "certified", "proved")
"""From weakest to strongest."""


def worst(verdicts: Iterable[str]) -> str:
    """The verdict on a whole. Where nothing was judged, nothing is verified."""
    return min(verdicts, key=VERDICTS.index, default="undecided")
