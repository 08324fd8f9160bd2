"""`count --total` of a board that is too long to build, and `sequence --recurrence`."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from operator import mul
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...solvers.boards.families import match_spec, read_spec
from ...solvers.boards.families.strips import Strip, why_no_strip
from ...solvers.runtime.budget import RUNTIME_BYTES, Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..modes import ALWAYS_TAKEN, in_effect
from ..options import Counting
from ..results import Json, Known
from ..verdicts import Evidence

if TYPE_CHECKING:
    from ...solvers.dp.strips.totals import Totals

_MUCH_LONGER = 4  # times
_QUICK_BYTES = RUNTIME_BYTES + (64 << 20)
_SHORT = 40  # rows


@dataclass(frozen=True)
class StripTotal(Known):
    """The total of a board that is too long to build, or its residue."""

    board: str
    total: int
    modulus: int | None = None


@dataclass(frozen=True)
class Recurrence(Known):
    """The least linear recurrence of a strip's totals a(1), a(2), and so on."""

    template: str
    numerator: tuple[int, ...]
    """Of the sum of a(n)·xⁿ from n = 1, with the lowest power first."""
    denominator: tuple[int, ...]
    growth: Decimal
    """What a(n) is multiplied by for each further row, in the long run."""

    @property
    def coefficients(self) -> tuple[int, ...]:
        """Those of a(n − 1), a(n − 2), and so on."""
        return tuple(-one for one in self.denominator[1:])

    @property
    def start(self) -> int:
        """The first n at which it holds, using only terms from n = 1 on."""
        return max(len(self.numerator), len(self.denominator))

    @property
    def first_terms(self) -> tuple[int, ...]:
        """From a(1) up to those that the recurrence gives."""
        terms: list[int] = []
        for n in range(1, self.start):
            own = self.numerator[n] if n < len(self.numerator) else 0
            terms.append(own + sum(map(mul, self.coefficients, reversed(terms))))
        return tuple(terms)

    def json(self) -> Json:
        lists = ("coefficients", "numerator", "denominator")
        found: Json = {name: list(map(str, getattr(self, name))) for name in lists}
        found |= {"from": self.start, "growth": str(self.growth)}
        return {
            "template": self.template,
            "recurrence": found,
            "evidence": self.evidence,
            "note": self.note,
            "files": list(map(str, self.files)),
        }


class StripTotals:
    """Keeps one automaton for each width."""

    def __init__(self, modulus: int | None) -> None:
        self._modulus = modulus
        self._by_width: dict[tuple[str, int], Totals] = {}
        self._too_wide: set[tuple[str, int]] = set()

    def total(self, strip: Strip, budget: Budget) -> int:
        try:
            return self._totals(strip, budget).total(strip.length, budget)
        except BadInput as error:
            raise error.within(f"{strip.name:.80}") from None

    def is_quick(self, strip: Strip, budget: Budget) -> bool:
        """Whether its automaton is small. Then that beats a sweep of each of many lengths."""
        if _width_of(strip) not in self._too_wide:
            with suppress(Undecided):
                self._totals(strip, budget.part(memory=min(budget.memory, _QUICK_BYTES)))
                return True
        self._too_wide.add(_width_of(strip))
        return False

    def _totals(self, strip: Strip, budget: Budget) -> Totals:
        from ...solvers.dp.strips.totals import Totals

        if _width_of(strip) not in self._by_width:
            self._by_width[_width_of(strip)] = Totals(strip, self._modulus, budget)
        return self._by_width[_width_of(strip)]


def _width_of(strip: Strip) -> tuple[str, int]:
    return strip.with_length(1).name, strip.axis


def long_strip(name: str) -> Strip | None:
    """The strip of a spec that is far longer than wide, though it may be short enough to build."""
    spec = read_spec(name) if match_spec(name) else None
    if spec is None or why_no_strip(spec) or not Strip.is_long(spec, _MUCH_LONGER):
        return None
    strip = Strip.of(spec)
    return strip if min(spec.sides) and strip.length > _SHORT + 2 * strip.margin else None


def strip_total(strip: Strip, options: Counting, budget: Budget) -> StripTotal:
    given = in_effect(options).keys() - {*ALWAYS_TAKEN, "total", "modulus", "certify", "engine"}
    if refused := sorted(given) or ["engine"] * (options["engine"] != "frontier"):
        raise BadInput(
            f"{strip.name:.80} is too long to build, so it has only a total, and takes no "
            f"--{refused[0].replace('_', '-')}"
        )
    total = StripTotals(options["modulus"]).total(strip, budget)
    return StripTotal(strip.name, total, options["modulus"], **known_of_a_strip(options["certify"]))


def known_of_a_strip(certify: bool) -> dict[str, Any]:
    """How its total is known."""
    if not certify:
        return {"evidence": Evidence.COMPUTED}
    note = "not certified: a board so long has a certificate only for its recurrence"
    return {"evidence": Evidence.COMPUTED, "note": note, "wanted": Evidence.CERTIFIED}


def strip_of_template(template: str) -> Strip:
    """Its `{n}` must be one whole side."""
    texts = [template.replace("{n}", length) for length in ("1", "2")]
    if template.count("{n}") == 1 and all(map(match_spec, texts)):
        one, two = map(read_spec, texts)
        for axis, sides in enumerate(zip(one.sides, two.sides, strict=True)):
            if sides == (1, 2):
                return Strip.of(one, axis)
    raise BadInput(
        f"a recurrence needs a spec in which just one side is {{n}}, such as 'run3:{{n}}x4', "
        f"not {template!r:.80}"
    )


def find_recurrence(template: str, certify: bool, out: Path | None, budget: Budget) -> Recurrence:
    from ...solvers.dp.strips.recurrences import growth_of, series_of

    strip = strip_of_template(template)
    series = series_of(strip, budget)
    numerator, denominator = map(tuple, series)
    growth = growth_of(series, budget)
    found = Recurrence(template, numerator, denominator, growth, evidence=Evidence.COMPUTED)
    if not certify:
        return found
    from ..proofs.recurrence import prove_recurrence
    from .counting import with_proof

    claim = strip.template, found.first_terms, found.coefficients
    return with_proof(found, lambda: [prove_recurrence(*claim)], out)
