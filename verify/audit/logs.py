"""Lines that name what they hold: `F(12) = 4297872`, `total: 7`, and model counters' answers."""

import re
from collections import defaultdict
from collections.abc import Mapping

from linefree.verify.audit.claimed import TOTAL, Draft, Field
from linefree.verify.audit.grids import names_count
from linefree.verify.audit.numerals import plain, readings

_IS = r"(?:[=:≈→]|->|=>|==) *+"
_SIZE = r"(?P<k>-?\d{1,9})"
_ENTRIES = (
    re.compile(
        rf"(?<![\w.])(?P<label>[A-Za-z][\w{{}}]{{0,30}}+) ?"
        rf"[(\[] *(?:k ?= ?|[A-Z] ?> ?)?{_SIZE} *[)\]] *{_IS}"
    ),
    re.compile(
        rf"\b(?:[kK]|size) *[=: ] *{_SIZE}[,;:]?\s+(?P<label>[A-Za-z][\w()]{{0,30}}) *{_IS}"
    ),
    re.compile(
        rf"(?:\b(?:[kK]|size) *[=: ] *|^){_SIZE}(?P<label>)(?: marks| cells)? *{_IS}(?!\d\d:)"
    ),
)
_VALUE = re.compile(
    r"[-+]?\.?\d(?:[,._']?\d| \d{3}\b)*+(?:\.(?=[eE]))?"
    r"(?:[eE][-+]?\d++| ?[×x] ?10\^\{?-?\d++\}?|/\d++| ?%)?"
)
_AFTER = re.compile(
    r"\.?$|[,;](?: |$)|\s++(?![-+*/^×\d]|[eEx] ?\d|(?:thousand|[mbtr]+illion|mod)\b)"
)
_COUNTER = re.compile(r"(?:c s (exact|approx) \w+ \w+|s (mc)) +(\S+)")


def read_log(draft: Draft, lines: Mapping[int, str]) -> set[int] | None:
    """The lines that were used, or None if none names a size."""
    series: dict[str, list[tuple[int, str, int, int]]] = defaultdict(list)
    for number, line in lines.items():
        text = plain(line).replace("$", "")
        for pattern in _ENTRIES:
            matches = list(pattern.finditer(text))
            for match in matches:
                label = match["label"] or ""
                label = (
                    f"{label}[>]"
                    if ">" in match[0][:-2].replace("->", "").replace("=>", "")
                    else label
                )
                series[label].append((int(match["k"]), text, match.end(), number))
            if matches:
                break
    numeric = [
        label
        for label, found in series.items()
        if any(_VALUE.match(t, at) for _, t, at, _ in found)
    ]
    if not numeric:
        return None
    likely = [i for i, label in enumerate(numeric) if names_count(label)] or range(len(numeric))
    label = numeric[draft.choose(numeric, likely, series[numeric[-1]][0][3], "label")]
    draft.form = "log lines" + f" labelled {label!r}" * bool(label)
    for k, text, at, number in series[label]:
        draft.values.append((k, _value(draft, text, at, number)))
    if others := [repr(other) for other in numeric if other != label]:
        draft.notes.append(f"label {', '.join(others[:8])} not judged")
    return {number for name in numeric for *_, number in series[name]}


def _value(draft: Draft, text: str, at: int, line: int) -> Field:
    value = _VALUE.match(text, at)
    if not value or not _AFTER.match(text, value.end()):
        raise draft.fail(line, f"{text[at:][:60]!r} is not a number")
    if re.match(r"[,;] +\d", text[value.end() :][:20]) and not re.match(
        r"[,;] +\S+ *[a-z=:]", text[value.end() :][:60]
    ):
        raise draft.fail(line, f"{text[at:][:60]!r} is more than one number")
    return Field(value[0], line)


def take_totals(draft: Draft, lines: Mapping[int, str]) -> set[int]:
    """The lines that state a total, whatever the rest of the file is."""
    used, kinds = set(), set()
    for number, line in lines.items():
        stated = re.fullmatch(r"([^\d=:,;|\t]{1,40}?) *[=: ] *(\d[^=]*)", line.strip())
        if counter := _COUNTER.fullmatch(line.strip()):
            kinds.add(counter[1] or counter[2])
            draft.values.append((None, Field(counter[3], number)))
        elif stated and TOTAL.fullmatch(plain(stated[1])) and readings(stated[2]):
            draft.values.append((None, Field(stated[2], number)))
        else:
            continue
        used.add(number)
    if kinds:
        doubt = "" if kinds >= {"exact"} else ", which does not say that it is exact"
        draft.notes.append(f"a model counter's total{doubt}")
    return used
