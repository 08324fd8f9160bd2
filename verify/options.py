"""Every option, declared once. The API's keyword, the flag and pyproject.toml's key follow from it.

Each class lists what one function of the API takes. A flag's kind comes from the annotation.
`modes.py` says which options go together.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypedDict, TypeVar, cast, get_args

from ..solvers.boards.rules import is_whole
from ..solvers.runtime import limits
from ..solvers.runtime.budget import Budget, Progress
from ..solvers.runtime.clients import Client
from ..solvers.runtime.errors import BadInput
from .files.reading import PathLike
from .modes import in_effect, require_taken

if TYPE_CHECKING:
    from .files.boards import BoardLike
    from .files.cell_numbers import CellNumbers

Options = TypeVar("Options", bound=Mapping[str, object])
Function = TypeVar("Function", bound=Callable[..., object])
Texts = str | Iterable[str]
"""Its flag may be repeated. The code gets a tuple."""
Numbers = Iterable[int]
"""Its flag takes `3,9` or `10-14`, and may be repeated. The code gets a tuple."""
Cells = Iterable[int | str]
"""By their numbers from 0, or by their labels. The code gets a tuple."""


class Option(NamedTuple):
    help: str
    metavar: str | None = None
    """FILE and DIR name something that is written, and BOARD something that is read."""
    default: object = None
    choices: Sequence[str] = ()
    parse: Callable[[str], object] | None = None
    """Turns a value that is given as text into the value."""
    flag: str = ""
    """Its name outside Python, if that differs."""
    is_repeated: bool = False
    """Whether its flag may be repeated, though in Python it may be one value that is no text."""
    has_flag: bool = True


class Of(StrEnum):
    """What a term says about its board."""

    TOTAL = "total"
    MAXIMUM = "maximum"
    OPTIMA = "optima"
    TABLE = "table"


class Holds(StrEnum):
    """What an audited table holds."""

    COUNTS = "counts"
    BLOCKERS = "blockers"
    ORBITS = "orbits"
    PROBABILITIES = "probabilities"
    WITH_LINE = "with-line"
    FREE = "free"
    COMPLETE = "complete"


class Part(StrEnum):
    """What can be exported alone. By default, `extremal` and `table` are."""

    EXTREMAL = "extremal"
    MAXIMUM = "maximum"
    TABLE = "table"
    TOTAL = "total"


def _modulus(text: str) -> int:
    pattern = rf"(\d{{1,{limits.DIGITS}}})|(\d{{1,2}})(\^|\*\*|e)(\d{{1,3}})([-+]\d{{1,30}})?"
    match = re.fullmatch(pattern, re.sub(r"[ _]", "", text.lower()), re.ASCII)
    if not match:
        raise BadInput(f"{text!r:.40} is no modulus; write it like 1000000007, 10^9+7 or 2**32")
    if match[1]:
        return int(match[1])
    base, power = int(match[2]), int(match[4])
    return int(base * 10**power if match[3] == "e" else base**power) + int(match[5] or 0)


def span_of(text: str) -> range:
    match = re.fullmatch(r"(\d{1,9})(?:(?:\.\.|-)(\d{1,9}))?", text.strip(), re.ASCII)
    span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not span:
        raise BadInput(f"{text!r:.40} is no range of n; write it like 1..12")
    return span


_Cluster = Annotated[Client | str | None, Option("Work on this Dask scheduler.", "ADDRESS")]
_Seed = Annotated[int, Option("The same seed repeats a run. Default: 0.", "S", 0)]
_Full = Annotated[bool, Option("Add the claims that take minutes.")]
_Formal = Annotated[bool, Option("Confirm the result with the program that is verified in Lean.")]
_Certify = Annotated[bool, Option("Prove the result too, and check the proof.")]
_Symmetry = Annotated[bool, Option("Take sets that are symmetric images of each other as one.")]
_Kept = Annotated[PathLike | None, Option("Keep the certificates here.", "DIR")]
_Activity = Annotated[
    "CellNumbers | None",
    Option(
        "A set counts as the product of its cells' numbers: one for all, or a file.", "A", parse=str
    ),
]
_Modulus = Annotated[
    int | None, Option("Only the residue modulo M, such as 10^9+7.", "M", parse=_modulus)
]
_Of = Annotated[str, Option("What a term is. Default: total.", None, Of.TOTAL, tuple(Of))]


class Timed(TypedDict, total=False):
    time_limit: Annotated[float | None, Option("Give up, as undecided, after so long.", "SECONDS")]


class Limits(Timed, total=False):
    memory: Annotated[
        str | int | None,
        Option("The most memory to use, such as 2G. Default: 60% of what is free.", "SIZE"),
    ]
    jobs: Annotated[int | None, Option("Threads. Default: one for each processor.", "N")]
    progress: Annotated[
        Progress | None, Option("Is told how far the work has come.", has_flag=False)
    ]


class Fixing(Limits, total=False):
    marked: Annotated[
        Cells, Option("Fix these cells as marked, such as 0,3,10-14 or 'Pump A'.", "CELLS")
    ]
    unmarked: Annotated[
        Cells, Option("Fix these as unmarked. Cells count from 0, or go by labels.", "CELLS")
    ]


class Asking(TypedDict, total=False):
    total: Annotated[bool, Option("Only the number of sets of all sizes, which is quicker.")]
    top: Annotated[bool, Option("Only the largest size, and how many sets reach it.")]


class Planning(Asking, Fixing, total=False):
    pass


class Method(Fixing, total=False):
    up_to_symmetry: _Symmetry
    certify: _Certify
    out: _Kept
    formal: _Formal
    engine: Annotated[
        str,
        Option(
            "`rows` is a slow second DP for run boards.", None, "frontier", ("frontier", "rows")
        ),
    ]
    checkpoint: Annotated[PathLike | None, Option("Save and resume work here.", "DIR")]
    cluster: _Cluster


class Totalling(Method, total=False):
    modulus: _Modulus


class Counting(Asking, Totalling, total=False):
    activity: _Activity
    by_cell: Annotated[bool, Option("The total, and for each cell how many sets mark it.")]


class Chancing(Fixing, total=False):
    by_cell: Annotated[bool, Option("Also how much each cell matters.")]
    certify: _Certify
    out: _Kept


class Sampling(Fixing, total=False):
    n: Annotated[int, Option("How many sets. Default: 1.", "N", 1)]
    seed: _Seed
    activity: _Activity


class Searching(Fixing, total=False):
    enumerate: Annotated[bool, Option("All the largest sets, or just one.", default=True)]
    up_to_symmetry: _Symmetry
    certify: _Certify
    out: Annotated[
        PathLike | None, Option("Keep the certificates here; or with --to, the figure.", "DIR")
    ]
    grace: Annotated[
        float | None,
        Option("Wait so long for other solvers once one has the answer.", "SECONDS"),
    ]


class Sequencing(Limits, total=False):
    of: _Of
    modulus: _Modulus
    certify: _Certify
    out: _Kept


class Recurring(Sequencing, total=False):
    recurrence: Annotated[bool, Option("The least linear recurrence of a strip's totals instead.")]


class Crosschecking(Limits, total=False):
    seed: _Seed
    sizes: Annotated[Numbers, Option("The sizes to sample, such as 20,30-34.", "SIZES", flag="k")]
    samples: Annotated[int | None, Option("How many. Default: 12, or one for each --k.", "N")]
    out: _Kept


class Exporting(Limits, total=False):
    only: Annotated[
        str | None,
        Option(
            "Prove just the largest sets, their size, every count, or the total.",
            choices=tuple(Part),
        ),
    ]
    require: Annotated[
        str,
        Option("With `proved`, only deductive proofs.", None, "certified", ("certified", "proved")),
    ]
    shipped: Annotated[bool, Option("Make all the certificates that come with linefree.")]
    cluster: _Cluster


class Checking(Limits, total=False):
    board: Annotated[
        "BoardLike | Iterable[BoardLike] | None",
        Option(
            "Each certificate must be about one such board, and each board have one.",
            "BOARD",
            is_repeated=True,
        ),
    ]
    formal: _Formal


class Verifying(Limits, total=False):
    only: Annotated[Texts, Option("Just these claims, such as '8x8-*'.", "IDS")]
    full: _Full
    formal: _Formal


class Racing(Limits, total=False):
    simulate: Annotated[int | None, Option("Also play N games, and compare them with this.", "N")]
    seed: _Seed


class Playing(Racing, total=False):
    balls: Annotated[int | None, Option("Count calls from N balls, of which some miss.", "N")]


class Reporting(Limits, total=False):
    seed: _Seed
    full: _Full


class Reading(Limits, total=False):
    """How an audit reads a text."""

    pattern: Annotated[
        Texts,
        Option("Read only what matches, as in 'F({k}) = {count}'; also {total}, {_}.", "TEXT"),
    ]
    ignore: Annotated[Texts, Option("Pass over the rows that match.", "REGEX")]
    column: Annotated[str | int | None, Option("The answer's heading, label or number.", "NAME")]
    layout: Annotated[str | None, Option("How the sizes run.", choices=("down", "across", "list"))]
    decimal: Annotated[str | None, Option("The decimal mark.", choices=(".", ","))]
    sheet: Annotated[str | None, Option("The sheet of a workbook.", "NAME")]
    strict: Annotated[bool, Option("Refuse times and parameters beside the table too.")]


class Auditing(Reading, total=False):
    """What every audit takes."""

    of: Annotated[
        str | None,
        Option("What the answer is. Default: a table; in a sequence, total.", choices=tuple(Of)),
    ]
    # `audit` has a flag of its own for this, which may also give the total.
    total: Annotated[bool, Option("The answer is the total.", has_flag=False)]
    holds: Annotated[
        str | None,
        Option("What is counted.", choices=tuple(Holds), flag="as"),
    ]
    modulus: Annotated[
        int | None, Option("The counts are reduced modulo M, such as 10^9+7.", "M", parse=_modulus)
    ]
    partial: Annotated[bool, Option("Sizes may be left out.")]
    rounded: Annotated[bool, Option("Counts may be rounded.")]
    p: Annotated[
        "CellNumbers | None",
        Option("Judge the chance of a complete line, as `chance` gives it.", "P", parse=str),
    ]
    activity: _Activity
    require: Annotated[
        str,
        Option(
            "The least evidence that passes.", None, "computed", ("computed", "certified", "formal")
        ),
    ]


class AuditingBoard(Auditing, total=False):
    board: Annotated[
        "BoardLike | None",
        Option("The board; for CMD, the largest, or a template such as 'run2:{n}x{n}'.", "BOARD"),
    ]


class AuditingCommand(AuditingBoard, total=False):
    stdin: Annotated[
        str | None, Option("Standard input for CMD, such as '{rows} {cols}\\n{map}'.", "TEXT")
    ]
    vary: Annotated[
        Texts | Mapping[str, object],
        Option("The values of {NAME}, as in n=1..9, 'k=0..n*n' or p=0.1,0.5.", "NAME=VALUES"),
    ]
    batch: Annotated[
        str | None, Option("CMD takes many cases in one input: '{count}\\n{cases}'.", "TEXT")
    ]
    cases: Annotated[
        Iterable[tuple[str, "BoardLike"]] | None,
        Option("Pairs of an input and its board.", has_flag=False),
    ]
    seed: Annotated[int, Option("Choose other random cases. Default: 0.", "S", 0)]
    out: Annotated[PathLike | None, Option("Keep each case here, as NAME.in and NAME.out.", "DIR")]
    boards: Annotated[Texts | Iterable["BoardLike"], Option("A board that CMD must pass.", "BOARD")]
    max_cells: Annotated[int | None, Option("Try CMD on boards of up to N cells.", "N")]
    timeout: Annotated[float, Option("The limit for one run of CMD. Default: 60.", "SECONDS", 60.0)]


class AuditingSequence(Auditing, total=False):
    first: Annotated[int | None, Option("The first n of a bare list. Default: 1.", "N")]
    n: Annotated[
        Sequence[int] | None,
        Option("The terms that must all be there, such as 1..12.", "FIRST..LAST", parse=span_of),
    ]


def declared(*classes: type) -> dict[str, tuple[object, Option]]:
    """Each option with its kind: `bool`, `int`, `float`, `str`, `Texts`, `Numbers` or `Cells`."""
    found: dict[str, tuple[object, Option]] = {}
    for name, annotation in (item for one in classes for item in one.__annotations__.items()):
        hint, option = get_args(annotation)
        members = (hint, *get_args(hint))
        kinds = (
            kind
            for kind in (Iterable[str], Numbers, Cells, bool, float, str, int)
            if kind in members
        )
        kind = next(kinds, str)
        found[name] = Texts if kind == Iterable[str] else kind, option
    return found


def taking(kind: type) -> Callable[[Function], Function]:
    """Shows a function's options to `help` and to completion, in place of its `**given`."""

    def describe(function: Function) -> Function:
        own = inspect.signature(function)
        named = [one for one in own.parameters.values() if one.kind is not one.VAR_KEYWORD]
        rows = [inspect.getdoc(function) or "", "", "Options:"]
        for name, (form, option) in declared(kind).items():
            default = bool(option.default) if form is bool else option.default
            default = str(default) if isinstance(default, StrEnum) else default
            named.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default))
            choices = f" One of: {', '.join(option.choices)}." if option.choices else ""
            rows.append(f"    {name}: {option.help}{choices}")
        function.__doc__ = "\n".join(rows)
        vars(function)["__signature__"] = own.replace(parameters=named)
        return function

    return describe


def completed(
    command: str, kind: type[Options], given: Mapping[str, Any], /, **arguments: object
) -> tuple[Options, Budget]:
    """The options with their defaults, and a budget whose clock starts now.

    `arguments` are those of the function's own that have a say in the command's mode.
    """
    known = declared(kind)
    options: dict[str, Any] = {}
    if unknown := sorted(given.keys() - known.keys()):
        raise TypeError(f"there is no option {unknown[0]!r}; there are {', '.join(known)}")
    for name, (form, option) in known.items():
        value = given.get(name, option.default)
        value = option.parse(value) if option.parse and isinstance(value, str) else value
        if option.choices and value not in (option.default, *option.choices):
            raise BadInput(f"{name} must be one of {', '.join(option.choices)}, not {value!r:.40}")
        if form in (Texts, Numbers, Cells) and not (name == "vary" and isinstance(value, Mapping)):
            value = (value,) if isinstance(value, str) else () if value is None else value
            if not isinstance(value, Iterable):
                raise BadInput(f"{name} must be a list, not {value!r:.40}")
            value = tuple(value)
        options[name] = bool(value) if form is bool else value
    if options.get("modulus") is not None and not (
        is_whole(options["modulus"]) and options["modulus"] > 1
    ):
        raise BadInput(f"the modulus must be a whole number from 2, not {options['modulus']!r:.40}")
    require_taken(command, in_effect({name: options[name] for name in given} | arguments))
    return cast(Options, options), Budget(**{name: options[name] for name in declared(Limits)})
