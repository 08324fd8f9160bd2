"""Polynomials in one variable, as SymPy, NumPy, Mathematica, PARI and LaTeX print them."""

import re
from collections.abc import Mapping
from itertools import pairwise

from .claimed import Draft, Field
from .numerals import plain

_NUMBER = r"\d(?:[ ,._']?\d)*+\.?(?:[eE][-+]?\d++)?"
_TERM = re.compile(
    rf"(?P<sign>[-+]?) *+(?:(?P<count>{_NUMBER})|\((?P<wrapped>{_NUMBER})\))? *+"
    r"(?:(?:[*·×] *+)?(?P<variable>[a-zA-Z])(?: *+(?:\^|\*\*) *+[{(]?(?P<power>\d{1,9})[})]?)?)? *+"
)
_SIGN = re.compile(
    r"[a-zA-Z] *+(?:\^|\*\*) *+[{(]?\d++[})]? *+[-+]"
    r"|\d *+\+[ \d.*·]*+[a-zA-Z]\b|\b[a-z] *+\+ *+\d|\d[a-z] *+\+ *+\d"
)
_DRESS = re.compile(
    r"\\(?:cdot|times|quad|displaystyle|[\[\]()])|\\\\|[&$]|\{\}"
    r"|^Poly\(|, *\w, *domain='\w+'\)$|[.;\\]$"
)


def lower_exponents(text: str) -> str:
    """SymPy's `pprint`, Mathematica and `poly1d` print exponents on the line above."""
    lines = _unwrapped(text.split("\n"))
    for number, (above, line) in enumerate(pairwise(lines)):
        if not (re.fullmatch(r" +\d[ \d]*+", above) and "+" in line):
            continue
        powers = list(re.finditer(r"\d+", above))
        if all(line[power.start() - 1 : power.start()].isalpha() for power in powers):
            cuts = pairwise([0, *(power.start() for power in powers), len(line)])
            marks = [*(f"^{power[0]}" for power in powers), ""]
            lowered = (line[a:b] + mark for (a, b), mark in zip(cuts, marks, strict=True))
            lines[number : number + 2] = "", "".join(lowered)
    return "\n".join(lines)


def _unwrapped(lines: list[str]) -> list[str]:
    """`pprint` cuts such a picture into strips of two lines, with an arrow at each cut."""
    for at in reversed(range(len(lines) - 4)):
        strip, (gap, *following) = lines[at : at + 2], lines[at + 2 : at + 5]
        ends = all(line.endswith((" >", " ↪")) for line in strip)
        if ends and not gap.strip() and all(line.startswith((">", "↪")) for line in following):
            joined = (a[:-2] + b[2:] for a, b in zip(strip, following, strict=True))
            lines[at : at + 5] = *joined, "", "", ""
    return lines


def read_polynomial(draft: Draft, lines: Mapping[int, str]) -> set[int] | None:
    """The lines that were used, or None if no line starts a polynomial."""
    used: set[int] = set()
    variables = set()
    dangling = ""
    for previous, (number, line) in zip([0, *lines], lines.items(), strict=False):
        text = plain(_DRESS.sub(" ", line.strip())).replace("⋅", "*")
        goes_on = previous in used and bool(dangling or text[:1] in ("+", "-"))
        if not goes_on:
            text = re.sub(r"^[^=:]{1,60}[=:]", "", text).strip()
            if not _SIGN.search(re.sub(r"(?<=[\d.])[eE][-+]?\d", "", text)):
                continue
        text, dangling = (
            (dangling + text, "")
            if text[-1:] not in ("+", "-")
            else (dangling + text[:-1], text[-1])
        )
        terms = _terms(text.strip())
        if terms is None:
            if goes_on or len(re.findall(r"\^|\*\*", text)) > 2:
                raise draft.fail(
                    number, "this is no sum of terms such as 5*z^2; expand it, in one variable"
                )
            dangling = ""
            continue
        if used and not goes_on:
            raise draft.fail(
                number, f"a second polynomial starts here, after that on line {min(used)}; keep one"
            )
        used.add(number)
        for term in terms:
            variables |= {term["variable"]} - {None}
            power = int(term["power"] or bool(term["variable"]))
            count = term["sign"] + (term["count"] or term["wrapped"] or "1")
            draft.values.append((power, Field(count.removeprefix("+"), number)))
        if len(variables) > 1:
            raise draft.fail(number, "the polynomial has more than one variable")
    if dangling:
        raise draft.fail(max(used), f"the polynomial ends with {dangling}; is the file cut short?")
    if len({k for k, _ in draft.values}) < len(draft.values):
        raise draft.fail(min(used), "the polynomial has two terms of one power; collect them")
    draft.form = "a polynomial, by its exponents"
    return used or None


def _terms(text: str) -> list[re.Match[str]] | None:
    terms: list[re.Match[str]] = []
    position = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if (
            not term
            or not (term["count"] or term["wrapped"] or term["variable"])
            or (terms and not term["sign"])
        ):
            return None
        terms.append(term)
        position = term.end()
    return terms
