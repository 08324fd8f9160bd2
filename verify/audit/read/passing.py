"""All that is passed over. The list is closed, and syntax alone decides."""

import re

from ....solvers.runtime.errors import BadInput
from ...options import Auditing
from ..claimed import Ignored, Parameters, Reason
from .numbers import PASSED

COMMENT = r"""
      ^\s* \# (?! \ ?of\b              # but not `# of sets: 230`,
               | \w+\ ?[=:]            # `#sets = 230`,
               | [(\[{\d]              # a Lisp vector or `#1`,
               | [A-Z/0]+[!?] | N/A    # a spreadsheet's `#NUM!`,
               | [\#>]\ *\[\d          # or knitr's `## [1]`
             ) .*
    | \s\#\ (?!of\b) .*                # a remark at the end of a row
    | ^%[^STUO]\ A\d{6}\b .*           # a row of an OEIS entry that holds no terms
"""
_AMOUNT = r"(?<![\d.])\d+(?:[.,]\d+)?(?:e-\d+)?\ ?"
_UNIT_END = r"(?![\w^*(=]|\ [+=])"  # `5s^2` is a term of a polynomial
_CLOCK = r"\d\d?:\d\d:\d\d(?:\.\d+|,\d{3}(?=\ ))?(?:Z|[-+]\d\d:?\d\d)?"
_DATE = rf"""
    (?<![\d:])
    (?: \d{{4}}[-/]\d\d[-/]\d\d (?:[T\ ](?:{_CLOCK}|\d\d:\d\d))?
      | \d\d?([./])\d\d?\1\d{{4}}
      | {_CLOCK}
    ) (?!\d|:\d)
"""
_DURATION = rf"""
    (?:\b\d+h)? (?:\b\d+m)? {_AMOUNT}
    (?: [mμun]?s | (?:m|milli|micro|nano)?sec(?:ond)?s? | min(?:ute)?s? | hours? ) {_UNIT_END}
"""
_MEMORY = rf"{_AMOUNT}(?i:[kmgt]i?b|bytes){_UNIT_END}"
_NO_NUMBERS = r"""
      \b(?:[uif]|(?i:u?int|float))(?:8|16|32|64|128)(?:_t)?\b (?!\ ?[:=]\ ?\d)    # int64
    | \bA\d{6}\b                                                                  # A181018
    | ^(?: (?:In|Out)\ ?\[\d+\](?://\w+)?:?=? | %\d+\ = | \(%[io]\d+\) )          # prompts
    | "(?:un)?marked":\ \[\]            # `count --json` says that it fixed no cell
"""
_SIDES = r"(?<![\d.])(?<!\d[x×]){}(?![x×.]?\d|\ ?\^)"


class Passing:
    """A file's lines, with a record of those that hold a number which is not judged."""

    def __init__(self, lines: list[str], options: Auditing) -> None:
        self.lines, self._options = lines, options
        self._records: dict[tuple[int, Reason], Ignored] = {}

    @property
    def ignored(self) -> tuple[Ignored, ...]:
        return tuple(record for _, record in sorted(self._records.items()))

    def shown(self, line: int) -> str:
        return self.lines[line - 1][:400].strip()[:200]

    def note(self, line: int, reason: Reason) -> None:
        is_asked_for = reason in (Reason.COMMENT, Reason.IGNORED, Reason.UNMATCHED)
        if self._options.get("strict") and not is_asked_for:
            cause = f"--strict allows no number that is not judged, and here is {reason}"
            raise BadInput(f"{cause}: {self.shown(line)!r:.80}", line=line)
        self._records[line, reason] = Ignored(line, self.shown(line), reason)

    def unignored(self) -> str:
        """The text, with the rows that `--ignore` matches made empty."""
        kept = list(self.lines)
        for source in self._options.get("ignore", ()):
            try:
                pattern = re.compile(source)
            except (re.error, TypeError) as error:
                cause = f"--ignore {source!r:.60} is no regular expression: {error}"
                raise BadInput(cause) from None
            for at, line in enumerate(self.lines):
                if pattern.search(line):
                    kept[at] = ""
                    self.note(at + 1, Reason.IGNORED)
        return "\n".join(kept)

    def without(self, text: str, pattern: str, reason: Reason | None, rest: str = PASSED) -> str:
        """With `rest` in place of each match. Where digits go, the `reason` is noted."""
        lines, passed = text.split("\n"), re.compile(pattern, re.VERBOSE)
        for at, line in enumerate(lines):
            lines[at] = passed.sub(rest, line)
            if reason and sum(map(str.isdigit, lines[at])) < sum(map(str.isdigit, line)):
                self.note(at + 1, reason)
        return "\n".join(lines)

    def without_asides(self, text: str, board: Parameters) -> str:
        """Without the board's name and sides, times, memory sizes, types and prompts."""
        if re.search(r"[a-z]", board.name):
            text = self.without(text, rf"(?<!\w){re.escape(board.name)}(?!\w)", Reason.PARAMETER)
        sizes = (board.full_size or 0) + 1  # a matrix may have a row for each
        for sides in filter(None, (board.sides, board.sides[::-1], (sizes, 1), (sizes, 2))):
            own = r"\ ?[x×]\ ?".join(map(str, sides))
            text = self.without(text, _SIDES.format(own), Reason.PARAMETER)
        text = self.without(text, f"{_DATE} | {_DURATION}", Reason.TIME)
        text = self.without(text, _MEMORY, Reason.MEMORY)
        return self.without(text, _NO_NUMBERS, None)
