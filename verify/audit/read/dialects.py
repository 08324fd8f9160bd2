"""Notations with a grammar of their own, rewritten as lists and rows. Lines keep their places."""

import re
from itertools import count

from ....solvers.runtime.errors import BadInput
from .numbers import COMMA, SPACE, numbers_of

_COEFFICIENT = rf"\d[\d_{COMMA}{SPACE}]*(?:\.\d*)?(?:[eE][-+]?\d+)?(?![\d.{COMMA}{SPACE}])"
_TERM = rf"""
      (?: ({_COEFFICIENT}) [ ]?[*·×]?[ ]? | (?<!\w) )                       # a factor, or none
      (?![eE][-+]\d) ([^\W\d_]) (?![\w(])                                   # the variable
      (?: [ ]?(?:\^|\*\*)[ ]? (\d+(?!\d) | \{{\d+\}} | \(\d+\)) )?          # its power
    | ({_COEFFICIENT}) (?!\w)                                               # or a constant
"""
_SIGN = r"[\s\\&]*[-+][\s\\&]*"
_SUM = re.compile(
    rf"(?<![\w.^])-?(?:{_TERM})(?:{_SIGN}(?:{_TERM}))+(?:{_SIGN}O\(\w\W+\d+\}}?\))?", re.VERBOSE
)
_SIGNED_TERM = re.compile(rf"({_SIGN})?(?:O\(.*|{_TERM})", re.VERBOSE)
_OEIS = re.compile(r"%S (A\d{6}) (.*(?:\n%[TU] \1 .*)*)(?:(\s*)%O \1 (-?\d{1,9})\b.*)?")
_PLACE = re.compile(
    r"(?:#[#>])? *(?:\[(\d{1,9})\](?= +\S)|Columns? (\d{1,9})(?: \w+ \d+)?:?)([-+\d.e ]*)"
)


def rewritten(text: str) -> str:
    text = _SUM.sub(_as_rows, text)
    text = re.sub(r"poly1d\(\[([^\]]*)\]", _from_the_top, text)
    text = _OEIS.sub(_numbered_terms, text)
    return "\n".join(_unplaced(text.split("\n")))


def _as_rows(polynomial: re.Match[str]) -> str:
    terms = [term.groups("") for term in _SIGNED_TERM.finditer(polynomial[0])]
    variables = {variable for _, _, variable, _, _ in terms if variable}
    if len(variables) != 1 or "+" not in polynomial[0]:
        return polynomial[0]
    if _is_operand(polynomial):
        if len(terms) < 3:
            return polynomial[0]
        cause = "the polynomial is cut short, or is no plain sum of terms such as 5*z^2"
        raise BadInput(cause, line=polynomial.string.count("\n", 0, polynomial.start()) + 1)
    rows = ""
    for sign, factor, variable, power, constant in terms:
        rows += "\n" * sign.count("\n")
        if variable or constant:  # the last term may be O(x^9)
            k = power.strip("{()}") or ("1" if variable else "0")
            minus = "-" if "-" in sign else ""
            rows += f"k={k} coefficient={minus}{factor or constant or 1}, "
    return f"[{rows}]"


def _is_operand(polynomial: re.Match[str]) -> bool:
    """Whether a sign or a factor stands beside it, as in `3 (1 + x)` or `(1 + x)^2`."""
    text, (start, end) = polynomial.string, polynomial.span()
    before, after = text[max(0, start - 4) : start], text[end : end + 4]
    return bool(
        re.search(r"[-+*/^·×] ?\(?\Z|\b\w ?\(\Z", before)
        or re.match(r"\)? ?[-+*/^·×]|\) ?(?:\(|\w\b)", after)
    )


def _from_the_top(poly1d: re.Match[str]) -> str:
    """NumPy lists a polynomial's coefficients from the highest power down."""
    values = poly1d[1].split(",")
    rows = (f"k={len(values) - at} coefficient={value}" for at, value in enumerate(values, 1))
    return f"([{', '.join(rows)}]"


def _numbered_terms(entry: re.Match[str]) -> str:
    """The `%S`, `%T` and `%U` rows of an OEIS entry are one list, and `%O` has its first n."""
    terms = re.sub(r"%[TU] A\d+ ", "", entry[2]).replace(COMMA, ",")
    if entry[4]:
        indices = count(int(entry[4]))
        terms = re.sub(r"-?\d+", lambda term: f"k={next(indices)} term={term[0]}", terms)
    return f"[{terms}]{entry[3] or ''}"


def _unplaced(lines: list[str]) -> list[str]:
    """R and MATLAB head each part of a long list with its place: `[8]`, `Columns 8 through 14`.

    If those places are all right, the parts become one list in brackets.
    """
    parts = {at: match for at, line in enumerate(lines) if (match := _PLACE.fullmatch(line))}
    plain, values, last = list(lines), 0, 0
    for at, match in parts.items():
        of_r, of_matlab, own_values = match.groups()
        if int(of_r or of_matlab) != values + 1:
            return lines
        plain[at], last = own_values, at
        if of_matlab:  # the values are on the next line that is not empty
            last = next((i for i in range(at + 1, len(lines)) if lines[i].strip()), at)
        values += len(numbers_of(plain[last]))
    if values > len(parts) > 0:
        plain[min(parts)] = "[" + plain[min(parts)]
        plain[last] += "]"
        return plain
    return plain if len(parts) == 1 else lines  # `[1] 230` is R's way to print one number
