"""A sequence as an OEIS b-file."""

from ..answers.sequence import Term


class BFile:
    """Gives the rows of each term as it comes. Tables' counts are numbered on from the first n."""

    def __init__(self, template: str, modulus: str | None = None) -> None:
        self._subject = f"{template}, modulo {modulus}" if modulus else template
        self._last: Term | None = None
        self._index = 0

    def rows(self, term: Term) -> list[str]:
        last, self._last = self._last, term
        rows = []
        if last is None:
            rows.append(f"# {term.meaning} of {self._subject}")
            self._index = term.n
        if isinstance(term.value, int):
            if last is None or last.evidence != term.evidence:
                rows.append(f"# evidence from n = {term.n} on: {term.evidence}")
            return [*rows, f"{term.n} {term.value}"]
        rows.append(f"# row n = {term.n}, evidence: {term.evidence}")
        rows += [f"{index} {count}" for index, count in enumerate(term.value, self._index)]
        self._index += len(term.value)
        return rows
