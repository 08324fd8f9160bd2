"""A recurrence in the OEIS's notation, or in LaTeX."""

from collections.abc import Iterable, Sequence

from ..answers.strips import Recurrence
from ..text import harmless

_TERMS_IN_A_ROW = 4  # of LaTeX, which breaks no formula by itself


def recurrence_rows(found: Recurrence) -> list[str]:
    earlier = _sum(_earlier_terms(found), "*")
    numerator, denominator = (
        " ".join(_sum(_powers(one, "x^{}"), "*")) for one in (found.numerator, found.denominator)
    )
    return [
        f"a(n) = {' '.join(earlier)} for n > {found.start - 1}.",
        f"G.f.: ({numerator}) / ({denominator}).",
        f"Limsup_{{n->oo}} a(n)^(1/n) = {found.growth}.",
        f"# a(n) is the total of {found.template}, from n = 1",
        f"# evidence: {found.evidence}",
    ]


def recurrence_latex(found: Recurrence) -> str:
    """It needs the package amsmath."""

    def broken(terms: Sequence[str]) -> str:
        starts = range(0, len(terms), _TERMS_IN_A_ROW)
        return " \\\\\n  &\\quad ".join(" ".join(terms[at : at + _TERMS_IN_A_ROW]) for at in starts)

    numerator, denominator = (
        broken(_sum(_powers(one, "x^{{{}}}"), "")) for one in (found.numerator, found.denominator)
    )
    rows = [
        rf"a(n) &= {broken(_sum(_earlier_terms(found), ''))} \qquad (n \geq {found.start}),",
        r"\sum_{n \geq 1} a(n) x^n &= P(x) / Q(x),",
        f"P(x) &= {numerator},",
        f"Q(x) &= {denominator},",
        rf"\limsup_{{n \to \infty}} a(n)^{{1/n}} &\approx {found.growth}.",
    ]
    remark = f"% a(n) is the total of {harmless(found.template)}; evidence: {found.evidence}"
    return "\n".join([remark, r"\begin{align*}", " \\\\\n".join(rows), r"\end{align*}", ""])


def _earlier_terms(found: Recurrence) -> Iterable[tuple[int, str]]:
    return ((factor, f"a(n-{back})") for back, factor in enumerate(found.coefficients, 1))


def _powers(coefficients: Sequence[int], power: str) -> Iterable[tuple[int, str]]:
    names = ["", "x", *map(power.format, range(2, len(coefficients)))]
    return zip(coefficients, names, strict=False)


def _sum(terms: Iterable[tuple[int, str]], times: str) -> list[str]:
    """Each term with its sign, without those that are 0."""
    written = []
    for factor, name in terms:
        number = "" if abs(factor) == 1 and name else str(abs(factor))
        if factor:
            written.append(
                f"{'-' if factor < 0 else '+'} {times.join(filter(None, [number, name]))}"
            )
    first, *rest = written or ["0"]
    return [first.removeprefix("+ ").replace("- ", "-"), *rest]
