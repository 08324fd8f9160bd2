"""Lines that name what they hold: `F(12) = 4297872`, `total: 7`, and model counters' answers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from .claimed import TOTAL, Draft, Field
from .grids import names_count
from .numerals import plain, readings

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
    re.compile(rf"^\[?{_SIZE}(?P<label>)[])] +(?=\d\S*$)"),
)
_VALUE = re.compile(
    r"[-+]?\.?\d(?:[,._']?\d| \d{3}\b)*+(?:\.(?=[eE]))?"
    r"(?:[eE][-+]?\d++| ?[×x] ?10\^\{?-?\d++\}?|/\d++| ?%)?"
)
_AFTER = re.compile(
    r"\.?$|[,;](?: |$)"
    r"|\s++(?![-+*/^×·\\\d≠]|!=|[eEx] ?\d|(?:[kKMG]|thousand|[mbtr]+illion|mod)\b(?! *[=:]))"
)
_LABELLED = re.compile(rf"(?<![\w.])(?P<label>[A-Za-z][\w()]{{0,30}}+) *{_IS}(?=\d)")
_BESIDE = re.compile(r"(?:t|ms|sec\w*|elapsed|\w*time|\w*states|mem\w*|total|sum)(?:\b|_)", re.I)
_UNREAD = "numbers after the values not judged"
_COUNTER = re.compile(r"(?:c s (exact|approx) \w+ \w+|s (mc)) +(\S+)")


class _Mention(NamedTuple):
    """Where a labelled value stands. `rest` runs from it to the line's next mention."""

    k: int
    rest: str
    line: int


def read_log(draft: Draft, lines: Mapping[int, str]) -> set[int] | None:
    """The lines that were used, or None if none names a size."""
    series: dict[str, list[_Mention]] = defaultdict(list)
    for number, line in lines.items():
        for label, k, rest in _mentions(plain(line).replace("$", "")):
            series[label].append(_Mention(k, rest, number))
    numeric = [name for name, found in series.items() if any(_VALUE.match(m.rest) for m in found)]
    if not numeric:
        return None
    # One line with a total states the total. On every line, it is a running sum.
    totals = [name for name in numeric[1:] if TOTAL.fullmatch(name) and len(series[name]) == 1]
    labels = [name for name in numeric if name not in totals]
    likely = [i for i, name in enumerate(labels) if names_count(name)]
    likely = likely or [i for i, name in enumerate(labels) if not _BESIDE.match(name)]
    label = labels[
        draft.choose(labels, likely or range(len(labels)), series[labels[-1]][0].line, "label")
    ]
    draft.form = "log lines" + f" labelled {label!r}" * bool(label)
    draft.values += [(mention.k, _value(draft, mention)) for mention in series[label]]
    draft.values += [(None, _value(draft, series[name][0])) for name in totals]
    draft.note_unjudged("label", [repr(other) for other in labels if other != label])
    return {mention.line for name in numeric for mention in series[name]}


def states_count(line: str) -> bool:
    """Whether a line gives some F(k): under a name for counts, or as any table starts."""
    return any(
        _VALUE.match(rest) and (names_count(label or "count") or (k, rest) == (0, "1"))
        for label, k, rest in _mentions(plain(line))
    )


def _mentions(text: str) -> Iterator[tuple[str, int, str]]:
    """Each label on a line, with its size and what follows. A later label keeps the last size."""
    found: list[tuple[int, int, str, int]] = []
    upcoming = [pattern.search(text) for pattern in (*_ENTRIES, _LABELLED)]
    while usable := [match for match in upcoming[: len(_ENTRIES) + bool(found)] if match]:
        match = min(usable, key=re.Match.start)
        label = match["label"] or ""
        is_chance = ">" in match[0][:-2].replace("->", "").replace("=>", "")
        k = found[-1][3] if match.re is _LABELLED else int(match["k"])
        found.append((match.start(), position := match.end(), label + "[>]" * is_chance, k))
        upcoming = [
            old.re.search(text, position) if old and old.start() < position else old
            for old in upcoming
        ]
    for (_, end, label, k), (start, *_) in pairwise([*found, (len(text), 0, "", 0)]):
        yield label, k, text[end:start].rstrip()


def _value(draft: Draft, mention: _Mention) -> Field:
    value = _VALUE.match(mention.rest)
    if not value or not _AFTER.match(mention.rest, value.end()):
        raise draft.fail(mention.line, f"{mention.rest[:60]!r} is not a number")
    after = mention.rest[value.end() :]
    if re.match(r"[,;] +\d", after) and not re.match(r"[,;] +\S+ *[a-z=:]", after[:60]):
        raise draft.fail(mention.line, f"{mention.rest[:60]!r} is more than one number")
    if re.search(r"\d", after) and not any(note.startswith(_UNREAD) for note in draft.notes):
        draft.notes.append(f"{_UNREAD}, such as {after.strip()!r:.40} on line {mention.line}")
    return Field(value[0], mention.line)


def take_totals(draft: Draft, lines: Mapping[int, str]) -> set[int]:
    """The lines that state a total, whatever the rest of the file is."""
    used, kinds = set(), set()
    for number, line in lines.items():
        text = re.sub(r"(?<=\d) (?:line.?free )?(?:sub)?sets(?: in all)?\.?$", "", line.strip())
        stated = re.fullmatch(r"([^\d=:,;|\t]{1,40}?) *[=: ] *(\d[^=]*)", text)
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
