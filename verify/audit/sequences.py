"""`audit --sequence`: judge terms that are indexed by n, such as those of an OEIS b-file."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...solvers.boards.families import with_no_squares
from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput, Undecided
from ..answers.counting import require_patience
from ..answers.sequence import PLACEHOLDER, QUESTIONS, Term, board_at, find_term
from ..options import Of
from ..verdicts import Evidence, Verdict, weakest
from .claimed import Claimed, Entry, Parameters
from .compare import spans, written
from .results import Diagnosis, Finding, SequenceAudit, TableAudit

_TERM_SECONDS = 120.0  # for each term, where no time limit is given
_CAUSE_SECONDS = 20.0
_DOUBT = 10  # a plan may overstate its time so many times
_USUAL_FIRST, _OTHER_FIRSTS = 1, (0, 2, 3)


class _Place(NamedTuple):
    """What stands at one index of a file. `true` is None if that is out of reach."""

    at: int
    n: int
    k: int | None
    true: int | None


@dataclass
class Terms:
    """The true terms, each found when it is first asked for."""

    template: str
    of: Of
    require: Evidence
    budget: Budget
    modulus: int | None = None
    found: dict[int, Term] = field(default_factory=dict)
    missed: dict[int, str] = field(default_factory=dict)
    """Why each term that was given up is out of reach."""
    bad_template: BadInput | None = None
    """Why the template gave no board for some n."""
    _too_hard: float = math.inf

    @property
    def parameters(self) -> Parameters:
        numbers = re.findall(r"\d{1,9}", self.template)
        return Parameters(self.template, numbers=frozenset(map(int, numbers)))

    def values(self, n: int) -> tuple[int, ...] | None:
        """The numbers that a b-file holds for n. No term is tried beyond one that was too hard."""
        if n not in self.found and n not in self.missed:
            try:
                if n > self._too_hard:
                    raise Undecided(f"it lies beyond n = {self._too_hard}")
                self.found[n] = self._find(n)
            except Undecided as reason:
                self.missed[n], self._too_hard = str(reason), min(n, self._too_hard)
            except BadInput as error:
                self.missed[n], self.bad_template = str(error), self.bad_template or error
        if n not in self.found:
            return None
        value = self.found[n].value
        values = value if isinstance(value, tuple) else (value,)
        return tuple(one % self.modulus for one in values) if self.modulus else values

    def _find(self, n: int) -> Term:
        is_side = any(form in self.template for form in (f"{PLACEHOLDER}x", f"x{PLACEHOLDER}"))
        if n == 0 and is_side:  # no spec names the board with no cells, but the OEIS lists it
            board = with_no_squares(self.template.replace(PLACEHOLDER, "0"))
        else:
            board = board_at(self.template, n)
        has_limit = self.budget.time_limit < math.inf
        budget = self.budget if has_limit else self.budget.part(_TERM_SECONDS)
        if self.of is not Of.MAXIMUM:
            patience = _DOUBT * max(1, budget.seconds_left)
            require_patience(board, QUESTIONS[self.of], patience, budget)
        certify, formal = self.require == Evidence.CERTIFIED, self.require == Evidence.FORMAL
        term = find_term(board, n, self.of, {"certify": certify, "formal": formal}, budget)
        if term.evidence.strength < self.require.strength:
            raise Undecided(f"it is only {term.evidence}: {term.note}")
        return term


def audit_sequences(
    files: Sequence[Claimed], terms: Terms, first: int | None, *, partial: bool
) -> SequenceAudit:
    if not files:
        raise BadInput("no file of terms was named")
    tables = tuple(_judge(claimed, terms, first, partial=partial) for claimed in files)
    if terms.bad_template and not terms.found:
        raise terms.bad_template
    used = [terms.found[n].evidence for table in tables for n in table.settled]
    evidence = weakest(used) if used else Evidence.COMPUTED
    return SequenceAudit(terms.template, terms.of, evidence, tables, tuple(sorted(terms.missed)))


def _judge(claimed: Claimed, terms: Terms, first: int | None, *, partial: bool) -> TableAudit:
    if claimed.total:
        raise BadInput("a sequence has terms, and no total", claimed.name, claimed.total.line)
    claimed.require_no_stray_but(())
    if not claimed.is_list:
        if first is not None:
            raise BadInput("states each n itself, so --first does not apply", claimed.name)
        return _compare(claimed, claimed.entries, terms, partial=partial)

    def starting_at(n: int) -> TableAudit:
        entries = {n + place: entry for place, entry in claimed.entries.items()}
        from_n = replace(claimed, reading=f"{claimed.reading}, whose first term is for n = {n}")
        return _compare(from_n, entries, terms, partial=partial)

    result = starting_at(_USUAL_FIRST if first is None else first)
    if first is None and (result.findings or _USUAL_FIRST in terms.missed):
        missed = dict(terms.missed)
        for other in _OTHER_FIRSTS:
            if terms.values(other) and _starts_like(claimed, terms, other):
                cause = f"the list does not say its first n, and looks as if that is {other}"
                raise BadInput(f"{cause}; if so, give --first {other}", claimed.name)
        terms.missed = missed
    return result


def _starts_like(claimed: Claimed, terms: Terms, first: int) -> bool:
    """Whether the list is right from that n, as far as terms are already known."""
    given = [entry.value for _, entry in sorted(claimed.entries.items())]
    true: list[int] = []
    n = first
    while len(true) < len(given) and (n in terms.found or n <= max(_OTHER_FIRSTS)):
        true += terms.values(n) or ()
        n += 1
    return all(a == b for a, b in zip(given, true, strict=False))


def _places(indices: Sequence[int], terms: Terms) -> Iterator[_Place]:
    """Tables are flattened row by row, and numbered on from their first n."""
    if terms.of is not Of.TABLE:
        for n in indices:
            values = terms.values(n)
            yield _Place(n, n, None, values[0] if values else None)
        return
    index = n = indices[0]
    while index <= indices[-1]:
        row = terms.values(n)
        if row is None:
            yield _Place(index, n, None, None)
            return
        yield from (_Place(index + k, n, k, count) for k, count in enumerate(row))
        index, n = index + len(row), n + 1


def _compare(
    claimed: Claimed, entries: Mapping[int, Entry], terms: Terms, *, partial: bool
) -> TableAudit:
    places = list(_places(sorted(entries), terms))
    known = [place for place in places if place.true is not None]
    given = [place for place in known if place.at in entries]
    findings = tuple(
        _finding(place, entries[place.at])
        for place in given
        if entries[place.at].value != place.true
    )
    settled = tuple(sorted({place.n for place in given}))
    missed = [place.n for place in places if place.true is None]
    lacking = {place.n for place in known if place.at not in entries}
    right = f"the terms for n = {spans(settled)} are right" if settled else "no term was settled"
    if settled and terms.modulus:
        right += f" modulo {terms.modulus}"
    if findings:
        verdict = Verdict.REFUTED
        summary = f"wrong at n = {spans({one.n for one in findings if one.n is not None})}"
    elif lacking and not partial:
        verdict = Verdict.UNDECIDED
        summary = f"the given counts are right, but some are lacking for n = {spans(lacking)}"
        summary += "; give --partial if that is meant"
    else:
        verdict, summary = Verdict.UNDECIDED if missed else Verdict.VERIFIED, right
    if missed:
        onwards = " and all that follows" if terms.of is Of.TABLE else ""
        summary += f"; out of reach: n = {spans(missed)}{onwards} ({terms.missed[missed[0]]})"
    causes = tuple(_shifts(entries, terms)) if findings else ()
    result = TableAudit(claimed.name, verdict, summary, claimed.reading, findings, causes, settled)
    return replace(result, ignored=claimed.ignored)


def _shifts(entries: Mapping[int, Entry], terms: Terms) -> Iterator[Diagnosis]:
    """One term fits a neighbour too easily, and the rows of a triangle have no one index."""
    if terms.of is Of.TABLE or len(entries) < 2:
        return
    budget = terms.budget.part(_CAUSE_SECONDS)
    spare = replace(terms, budget=budget, found=dict(terms.found), missed=dict(terms.missed))
    for step, way, true_n in ((-1, "high", "n - 1"), (1, "low", "n + 1")):
        if all(entries[n].value in (spare.values(n + step) or ()) for n in sorted(entries)):
            yield Diagnosis("shifted", f"n is one too {way}: the term for n belongs to {true_n}")


def _finding(place: _Place, entry: Entry) -> Finding:
    what = f"the term for n = {place.n}" if place.k is None else f"F({place.k}) for n = {place.n}"
    text = f"{what} is given as {written(entry)}, but is {place.true}"
    return Finding(place.k, written(entry), place.true, entry.line, text, place.n)
