"""Which options go together. Each mode of a command lists what it takes, and the rest is refused.

Options have their names in Python, whether they came from a flag, a keyword or pyproject.toml.
`to=csv` stands for the option `to` with just that value.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from ..solvers.runtime.errors import BadInput

ALWAYS_TAKEN = frozenset({"time_limit", "memory", "jobs", "progress"})
_ON_BY_DEFAULT = ("enumerate",)
_FLAGS = {"holds": "as", "sizes": "k", "enumerate": "no-enumerate", "listing": "list"}


class Mode(NamedTuple):
    chosen_by: frozenset[str]
    """The options that together choose it."""
    takes: frozenset[str]
    """Those, and all others that it uses."""


def _mode(chosen_by: str = "", *, takes: str = "") -> Mode:
    return Mode(frozenset(chosen_by.split()), frozenset(f"{chosen_by} {takes}".split()))


def _combined(*choices: Sequence[Mode] | str) -> list[Mode]:
    """Of choices that are made apart from each other. A text lists what all of them take."""
    lists = [[_mode(takes=one)] if isinstance(one, str) else one for one in choices]
    return [
        Mode(
            frozenset().union(*(part.chosen_by for part in parts)),
            frozenset().union(*(part.takes for part in parts)),
        )
        for parts in product(*lists)
    ]


def _without(options: str, modes: Sequence[Mode]) -> list[Mode]:
    return [Mode(mode.chosen_by, mode.takes.difference(options.split())) for mode in modes]


_BOARD = "board format"
_FIXED = f"{_BOARD} marked unmarked"
_JSON = _mode(takes="json")
_CERTIFIED = [_mode("certify", takes="out"), _mode()]
_BY_CELL = _combined([_mode("by_cell")], [_mode("to=csv"), _mode("to=svg"), _JSON])

_COUNT = _combined(
    f"{_FIXED} engine=frontier",
    [
        *_combined(
            [_mode("plan", takes="certify verbose json")], [_mode("total"), _mode("top"), _mode()]
        ),
        *_combined(_BY_CELL, "activity total"),  # it gives the total anyway
        *_combined([_mode("activity", takes="total json")], _CERTIFIED),
        *_combined(
            [_mode("up_to_symmetry"), _mode("formal"), *_CERTIFIED],
            [_mode("engine=rows"), _mode(takes="checkpoint cluster")],
            [
                _mode("total", takes="json modulus"),
                _mode("top", takes="json"),
                _mode("to=csv", takes="verbose"),
                _mode("to=latex", takes="verbose"),
                _mode(takes="verbose json"),
            ],
        ),
    ],
)

_EXTREMAL = _combined(
    f"{_FIXED} grace show",
    [_mode("enumerate"), _mode(takes="up_to_symmetry")],
    [
        _mode("to out", takes="certify verbose json"),
        _mode("to", takes="certify"),
        *_combined(_CERTIFIED, "verbose json"),
    ],
)

_COUNTS = "holds=counts holds=blockers holds=orbits holds=with-line require"
_REDUCED = [_mode("modulus"), _mode(takes="rounded")]
_WEIGHED = [
    _mode("p", takes="total of=total holds=free holds=complete require=certified"),
    _mode("activity", takes="total of=total require=certified"),
]
_TOPS = [
    _mode("of=maximum", takes="holds=counts holds=blockers modulus require"),
    _mode("of=optima", takes="holds=counts holds=orbits modulus require"),
]
_ONE_NUMBER = [
    *_WEIGHED,
    *_combined([_mode("total", takes="of=total"), _mode("of=total")], _REDUCED, _COUNTS),
    *_TOPS,
]
_TABLE = _combined(
    f"{_COUNTS} of=table partial", [_mode("modulus"), _mode(takes="holds=probabilities rounded")]
)
_TERMS = [
    *_WEIGHED,
    *_combined([_mode("total")], _REDUCED, f"{_COUNTS} of=total"),
    *_TOPS,
    *_combined([_mode("of=table", takes="partial"), _mode(takes="of=total")], _REDUCED, _COUNTS),
]

_READ = "ignore decimal strict junit github"
_NUMBER_READ = _combined(_READ, [_mode("pattern"), _mode()])
_TABLE_READ = _combined(_READ, [_mode("pattern"), _mode(takes="column layout")])
_CASES = [
    _mode("cases"),
    _mode("vary", takes="board format stdin max_cells seed"),
    _mode(takes="board format stdin max_cells seed boards"),
]
_COMMAND = _combined([_mode("command", takes="timeout out")], _CASES)
_WRITING = [*_combined([_mode("stdin out")], _CASES[1:]), _mode("cases out")]

_AUDIT = _combined(
    "require=computed json",
    [
        *_combined(_COMMAND, _ONE_NUMBER, _NUMBER_READ, "batch"),
        *_combined(_COMMAND, _TABLE, _TABLE_READ),
        *_combined([_mode("sequence", takes="format first n sheet")], _TERMS, _TABLE_READ),
        *_without(
            "rounded partial", _combined(_WRITING, [*_combined(_ONE_NUMBER, "batch"), *_TABLE])
        ),
        *_combined("board format sheet", _ONE_NUMBER, _NUMBER_READ),
        *_combined("board format sheet", _TABLE, _TABLE_READ),
    ],
)

_SIMULATED = [_mode("simulate", takes="seed"), _mode()]
_FIGURE = [_mode("to out", takes="json"), _mode("to"), _JSON]

MODES: Mapping[str, Sequence[Mode]] = {
    "count": _COUNT,
    "extremal": _EXTREMAL,
    "chance": _combined(f"{_FIXED} p", [*_BY_CELL, *_combined(_CERTIFIED, "json")]),
    "sample": _combined(f"{_FIXED} n seed activity", _FIGURE),
    "sequence": [
        *_combined([_mode("recurrence", takes="of=total")], [_mode("to"), _JSON], _CERTIFIED),
        *_combined(
            "n format json", [_mode("modulus", takes="of=total"), _mode(takes="of")], _CERTIFIED
        ),
    ],
    "audit": _AUDIT,
    "export": _combined(
        "out json require",
        [_mode("board", takes="format verbose"), _mode(takes="shipped")],
        [_mode("only=extremal"), _mode("only=maximum"), _mode(takes="only cluster")],
    ),
    "check": _combined(
        "paths formal",
        [_mode("board", takes="format"), _mode()],
        [_mode("lines", takes="verbose"), _mode(takes="verbose json")],
    ),
    "crosscheck": [_mode(takes=f"{_BOARD} seed sizes samples out json")],
    "verify": [
        _mode("listing", takes="only json"),
        _mode(takes="only full formal junit verbose json"),
    ],
    "odds": _combined(f"{_BOARD} balls", _SIMULATED, [_mode("to"), _JSON]),
    "race": _combined(f"{_BOARD} other json", _SIMULATED),
    "report": _combined("out json seed", [_mode("board", takes="format"), _mode(takes="full")]),
    "board": _combined(_BOARD, _FIGURE),
}
"""Each command's modes. The first whose options are all given is the one that holds."""


class NotTaken(BadInput):
    """An option that the mode would not use."""

    def __init__(self, cause: str, involved: Sequence[str]) -> None:
        super().__init__(cause)
        self.involved = involved
        """That option, and any that it does not go with."""


Given = Mapping[str, object]
Value = TypeVar("Value")


def in_effect(given: Mapping[str, Value]) -> dict[str, Value]:
    """Without those that ask for nothing: None, an empty list, or a switch as it is anyway."""

    def asks_nothing(name: str, value: object) -> bool:
        is_idle_switch = value is (name in _ON_BY_DEFAULT)
        return value is None or is_idle_switch or (isinstance(value, list | tuple) and not value)

    return {name: value for name, value in given.items() if not asks_nothing(name, value)}


def mode_of(command: str, given: Given) -> Mode:
    words = {word for name in given for word in _words(name, given)}
    return next(mode for mode in MODES[command] if mode.chosen_by <= words)


def require_taken(command: str, given: Given) -> None:
    """`given` has only the options that are `in_effect`."""
    mode = mode_of(command, given)
    name = next(_refused(command, given), None)
    if name is None:
        return
    flag = _flag(name, given, command)
    for other in sorted(given.keys() - {name}, key=lambda one: (one == "command", one)):
        rest = {key: value for key, value in given.items() if key != other}
        if _is_chooser(other, given, mode) and name not in _refused(command, rest):
            raise NotTaken(f"{flag} does not go with {_flag(other, given, command)}", [name, other])
    if needed := _needed(command, given, name):
        raise NotTaken(f"{flag} needs {' or '.join(needed)}", [name])
    others = [other for other in given if _is_chooser(other, given, mode)]
    flags = " and ".join(_flag(other, given, command) for other in others)
    raise NotTaken(f"{flag} does not go with {flags or f'this use of {command}'}", [name, *others])


def _words(name: str, given: Given) -> set[str]:
    value = given[name]
    return {name, f"{name}={value}"} if isinstance(value, str) else {name}


def _is_chooser(name: str, given: Given, mode: Mode) -> bool:
    return not mode.chosen_by.isdisjoint(_words(name, given))


def _refused(command: str, given: Given) -> Iterator[str]:
    taken = mode_of(command, given).takes | ALWAYS_TAKEN
    return (name for name in sorted(given) if taken.isdisjoint(_words(name, given)))


def _needed(command: str, given: Given, refused: str) -> list[str]:
    """The flags of which any one, if it were added, would have this option taken."""
    choosers = {word for mode in MODES[command] for word in mode.chosen_by}
    names = sorted(word for word in choosers - given.keys() if "=" not in word)
    enough = [name for name in names if refused not in _refused(command, {**given, name: True})]
    return [_flag(name, {name: True}, command) for name in enough]


def _flag(name: str, given: Given, command: str) -> str:
    """As the user would type it, with its value if that matters."""
    if name == "board" and command not in ("audit", "check"):
        return "a board"
    flag = "--" + _FLAGS.get(name, name).replace("_", "-")
    words = {word for mode in MODES[command] for word in mode.takes}
    is_by_value = any(word.startswith(f"{name}=") for word in words)
    return f"{flag} {given[name]}" if is_by_value and isinstance(given[name], str) else flag
