"""The parts of a file that are not read: comments, and the lines that `--ignore` matches."""

import re
from collections.abc import Sequence

from ....solvers.runtime.errors import BadInput
from ..results import Ignored, Reason

_COMMENT = re.compile(r"^\s*(?:#|//|%(?!\d)|\$ (?=[./a-z])).*|(?<=[\d,;)\]}])\s+(?:#|//) .*")
# These only look like comments: `# of sets: 230`, `#sets = 230`, a Lisp vector and an OEIS row.
# A program that writes C or LaTeX states its results in their comments, so those are read too.
_CLAIM = re.compile(
    r"""\s*(?: \#(?:\ ?of\ |(?:sub)?sets|solutions|models|\(\d) | %[STU]\ A\d
    | (?://|%) .*? (?:\b(?:total|sum\b)|(?:\b(?:counts?|sets)|\b[Fa][(\[]\d+[)\]])\ *[=:]) )""",
    re.VERBOSE | re.IGNORECASE,
)
# NumPy comments its header out, and R's notebooks do that to their output.
_NO_COMMENT = re.compile(
    r"[#%] ?((?:[kn]|size)(?:[\s,;]+[^\s\d=,;]+){1,5}\s*)|#[#>]( *\[?\d[^a-df-z]*)"
)
_COUNTER_ANSWER = re.compile(r"(?:c s (?:exact|approx) \w+ \w+|s mc) +(\S+)\s*")
_OTHER_COUNT = re.compile(r"(?:c s type|s) (pmc|wmc|pwmc)\b")


def without_comments(
    lines: Sequence[str], ignore: Sequence[str]
) -> tuple[list[str], list[Ignored]]:
    """What is to be read of each line, and a record of the lines that lose a number."""
    patterns = [re.compile(pattern) for pattern in ignore]
    is_counter = any(map(_COUNTER_ANSWER.fullmatch, lines))
    kept, skipped = [], []
    for number, line in enumerate(lines, 1):
        text, reason = line, None
        if any(pattern.search(line) for pattern in patterns):
            text, reason = "", Reason.IGNORED
        elif other := _OTHER_COUNT.match(line):
            cause = f"the counter ran in mode {other[1]}, which counts projected or weighted models"
            raise BadInput(f"{cause} and not sets; run it in mode mc", line=number)
        elif answer := _COUNTER_ANSWER.fullmatch(line):
            text = f"total: {answer[1]}"
        elif is_counter and line.startswith("c "):
            text, reason = "", Reason.NOTE
        elif content := _NO_COMMENT.fullmatch(line):
            text = content[1] or content[2]
        elif (comment := _COMMENT.search(line)) and not _CLAIM.match(comment[0]):
            text = line[: comment.start()]
            if any(map(str.isdigit, comment[0])):
                reason = Reason.COMMENT if comment[0].lstrip().startswith("#") else Reason.NOTE
        kept.append(text)
        if reason:
            skipped.append(Ignored.of(lines, number, reason))
    return kept, skipped
