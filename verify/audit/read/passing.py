"""All that is passed over. The list is closed, and syntax alone decides."""

import re

from ....solvers.runtime.errors import BadInput
from ...options import Auditing
from ..claimed import Ignored, Parameters, Reason
from .numbers import PASSED

# `# of sets: 230`, `#sets = 230`, a Lisp vector, `#NUM!` and knitr's `## [1]` are no comments.
COMMENT = r"""^\s*\#(?!\ ?of\b | [(\[{\d] | \w+\ ?[=:] | [A-Z/0]+[!?] | N/A | [\#>]\ *\[\d).*
    | \s\#\ (?!of\b).* | ^%[^STUO]\ A\d{6}\b.*"""
_AMOUNT = r"(?<![\d.])\d+(?:[.,]\d+)?(?:e-\d+)?\ ?"
_UNIT_END = r"(?![\w^*(=]|\ [+=])"
_CLOCK = r"\d\d?:\d\d:\d\d(?:\.\d+|,\d{3}(?=\ ))?(?:Z|[-+]\d\d:?\d\d)?"
_TIME = rf"""(?<![\d:])(?: \d{{4}}[-/]\d\d[-/]\d\d(?:[T\ ](?:{_CLOCK}|\d\d:\d\d))?
    | \d\d?([./])\d\d?\1\d{{4}} | {_CLOCK} )(?![\d]|:\d)
    | (?:\b\d+h)?(?:\b\d+m)?{_AMOUNT}
      (?:[mμun]?s|(?:m|milli|micro|nano)?sec(?:ond)?s?|min(?:ute)?s?|hours?){_UNIT_END}"""
_MEMORY = rf"{_AMOUNT}(?i:[kmgt]i?b|bytes){_UNIT_END}"
_TYPE = r"\b(?:[uif]|(?i:u?int|float))(?:8|16|32|64|128)(?:_t)?\b(?!\ ?[:=]\ ?\d)"
_PROMPT = r"\bA\d{6}\b | ^(?:(?:In|Out)\ ?\[\d+\](?://\w+)?:?=?|%\d+\ =|\(%[io]\d+\))"
_SIDES = r"(?<![\d.])(?<!\d[x×]){}(?![x×.]?\d|\ ?\^)"


class Passing:
    """A file's lines, with a record of those that hold a number which is not judged."""

    def __init__(self, lines: list[str], options: Auditing) -> None:
        self.lines, self._options = lines, options
        self.records: dict[tuple[int, Reason], Ignored] = {}

    def shown(self, line: int) -> str:
        return self.lines[line - 1][:400].strip()[:200]

    def note(self, line: int, reason: Reason) -> None:
        is_asked_for = reason in (Reason.COMMENT, Reason.IGNORED, Reason.UNMATCHED)
        if self._options.get("strict") and not is_asked_for:
            cause = f"--strict allows no number that is not judged, and here is {reason}"
            raise BadInput(f"{cause}: {self.shown(line)!r:.80}", line=line)
        self.records[line, reason] = Ignored(line, self.shown(line), reason)

    def unignored(self) -> str:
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
        lines, passed = text.split("\n"), re.compile(pattern, re.VERBOSE)
        for at, line in enumerate(lines):
            lines[at] = passed.sub(rest, line)
            if reason and sum(map(str.isdigit, lines[at])) < sum(map(str.isdigit, line)):
                self.note(at + 1, reason)
        return "\n".join(lines)

    def without_asides(self, text: str, board: Parameters) -> str:
        if re.search(r"[a-z]", board.name):
            text = self.without(text, rf"(?<!\w){re.escape(board.name)}(?!\w)", Reason.PARAMETER)
        sizes = (board.full_size or 0) + 1  # a matrix may have a row for each
        for sides in filter(None, (board.sides, board.sides[::-1], (sizes, 1), (sizes, 2))):
            own = r"\ ?[x×]\ ?".join(map(str, sides))
            text = self.without(text, _SIDES.format(own), Reason.PARAMETER)
        text = self.without(text, _TIME, Reason.TIME)
        text = self.without(text, _MEMORY, Reason.MEMORY)
        # `count --json` says that it fixed no cell.
        return self.without(text, rf'{_TYPE} | {_PROMPT} | "(?:un)?marked":\ \[\]', None)
