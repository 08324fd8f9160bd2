"""The words for how a result stands, and for how it is known."""

from collections.abc import Iterable
from enum import StrEnum


class _Word(StrEnum):
    def __repr__(self) -> str:
        """Shown as the plain string that it equals."""
        return repr(self.value)


class Verdict(_Word):
    """How a claim stands, from worst to best."""

    REFUTED = "refuted"
    UNDECIDED = "undecided"
    VERIFIED = "verified"

    def __bool__(self) -> bool:
        return self is Verdict.VERIFIED


class Evidence(_Word):
    """How a result is known, from weakest to strongest."""

    COMPUTED = "computed"
    AGREED = "agreed"
    CERTIFIED = "certified"
    PROVED = "proved"
    FORMAL = "formal"

    @property
    def strength(self) -> int:
        return list(Evidence).index(self)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict on a whole. Where nothing was judged, nothing is verified."""
    return min(verdicts, key=list(Verdict).index, default=Verdict.UNDECIDED)


def weakest(evidence: Iterable[Evidence]) -> Evidence:
    """The evidence for a whole that rests on every one of its parts."""
    return min(evidence, key=lambda one: one.strength)
