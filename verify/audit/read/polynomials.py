"""Polynomials in one variable: sums of terms such as `5*z^2`, whatever wraps them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ....solvers.runtime.errors import BadInput
from .labels import Label, Role
from .series import MANY, Form, Pair, Series
from .tokens import Kind, Token

_TIMES = ("*", "·", "×")
_OPERATORS = (*_TIMES, "/", "^")
_END = Token(Kind.MARK, "", 0)


class _Term(NamedTuple):
    coefficient: Token
    variable: str
    power: Token | None
    end: int


def read_polynomials(tokens: Sequence[Token]) -> list[Series]:
    # The marks that align LaTeX's rows mean nothing here.
    signs = [t for t in tokens if t.text != "&" and not (t.text == ";" and _breaks_sum(t))]
    stream = [*signs, *[_END] * 8]
    found = []
    at = 0
    while at < len(signs):
        terms = _sum(stream, at)
        has_power = any(term.power for term in terms)
        is_linear = len(terms) == 2 and {bool(term.variable) for term in terms} == {True, False}
        is_lone_term = len(terms) == 1 and stream[at].kind is Kind.NUMBER
        if (has_power and (len(terms) > 1 or is_lone_term)) or (
            is_linear and _starts_at_one(terms)
        ):
            if len(terms) >= MANY:
                _require_whole(stream, at, terms)
            pairs = [Pair(_power(term), term.coefficient) for term in terms]
            found.append(Series(Form.POLYNOMIAL, Label(Role.RESULT), pairs))
        at = terms[-1].end if terms else at + 1
    return found


def _breaks_sum(mark: Token) -> bool:
    return any(one and one.text in ("+", "&") for one in (mark.previous, mark.next))


def _starts_at_one(terms: Sequence[_Term]) -> bool:
    """Whether two terms on one line are as in `1 + 2*x`."""
    return terms[0].coefficient.line == terms[1].coefficient.line and any(
        not term.variable and term.coefficient.text in ("1", "1.0") for term in terms
    )


def _power(term: _Term) -> Token:
    return term.power or Token(Kind.NUMBER, "1" if term.variable else "0", term.coefficient.line)


def _sum(stream: Sequence[Token], at: int) -> list[_Term]:
    terms: list[_Term] = []
    sign = stream[at - 1].text if stream[at - 1].text == "-" and not stream[at].space else "+"
    while term := _term(stream, at):
        if sign == "-":
            negative = replace(term.coefficient, text=f"-{term.coefficient.text}")
            term = term._replace(coefficient=negative)
        terms.append(term)
        sign, at = stream[term.end].text, term.end + 1
        if stream[term.end].kind is Kind.NUMBER and sign.startswith("-"):
            sign, at = "+", term.end
        elif sign not in ("+", "-"):
            break
    return terms


def _term(stream: Sequence[Token], at: int) -> _Term | None:
    coefficient, at = _number(stream, at)
    start = at + 1 if coefficient and stream[at].text in _TIMES else at
    variable = stream[start]
    is_letter = variable.kind is Kind.WORD and len(variable.text) == 1
    is_apart = coefficient and start == at and variable.line != coefficient.line
    if not is_letter or is_apart or stream[start + 1].text == "(":
        return _Term(coefficient, "", None, at) if coefficient else None
    coefficient = coefficient or Token(Kind.NUMBER, "1", variable.line)
    power, end = _number(stream, start + 2) if stream[start + 1].text == "^" else (None, 0)
    return _Term(coefficient, variable.text, power, end if power else start + 1)


def _number(stream: Sequence[Token], at: int) -> tuple[Token | None, int]:
    """A number, which may stand in brackets, and the place after it."""
    if stream[at].kind is Kind.NUMBER:
        return stream[at], at + 1
    if stream[at + 1].kind is Kind.NUMBER and stream[at].closer is stream[at + 2]:
        return stream[at + 1], at + 3
    return None, at


def _require_whole(stream: Sequence[Token], start: int, terms: Sequence[_Term]) -> None:
    end, line = terms[-1].end, terms[0].coefficient.line
    before = stream[start - 2 if stream[start - 1].text == "(" else start - 1]
    after = end + 1 if stream[end].text == ")" else end
    if stream[after] is not _END and stream[after].text == "+" and stream[after + 1] is _END:
        raise BadInput(
            "the polynomial ends with +; is the file cut short?", line=stream[after].line
        )
    goes_on = stream[after].text in ("+", "-") and stream[after + 1].text not in ("O", "-")
    is_factor = stream[after].text in (*_OPERATORS, "(") and not stream[after].space
    if before.text in (*_OPERATORS, "+") or goes_on or is_factor:
        raise BadInput("this is no sum of terms such as 5*z^2; expand it", line=line)
    if len({term.variable for term in terms} - {""}) > 1:
        raise BadInput("the polynomial has more than one variable", line=line)
    if len({_power(term).text for term in terms}) < len(terms):
        raise BadInput("the polynomial has two terms of one power; collect them", line=line)
