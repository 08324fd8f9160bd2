"""The options that may follow a file's name, as in `cuts.xlsx,columns=A+B+C`."""

import os
import re
import shlex
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields

from ...solvers.runtime.errors import BadInput

# The mark of `split=` may itself be a comma or a space.
_OPTION = re.compile(r",\s*(?:(split)=(.[^,]*)|([^,=]*)(?:=([^,]*))?)")
_NAMED_MARKS = {"space": " ", "newline": "\n"}
_YES_OR_NO = {"": True, "yes": True, "no": False}


@dataclass(frozen=True)
class FileOptions:
    """How a file's rows and fields are to be read."""

    columns: tuple[str, ...] = ()
    """The columns to read, each by its heading or by its number from 1."""
    headings: bool | None = None
    """Whether the first row is headings. With None, it must be plain from the file."""
    split: str = ""
    """The mark between the names in one field."""
    sheet: str | None = None
    verbatim: bool = False
    """Whether names that look like slips, or like data, are meant as they are written."""
    cell: str = ""
    """Where each row is about one cell, the column of its name."""
    cost: str = ""
    """The column of that cell's weight."""
    covers: tuple[str, ...] = ()
    """The columns that name the lines which it is on."""

    @classmethod
    def of(cls, options: Mapping[str, str]) -> "FileOptions":
        """From those of the options that it knows."""
        for key in ("split", "sheet", "cell", "cost"):
            if options.get(key) == "":
                raise BadInput(f"{key} needs a value after an equals sign")
        mark = options.get("split", "")
        return cls(
            columns=_headings(options, "columns"),
            headings=_yes_or_no(options, "headings"),
            split=_NAMED_MARKS.get(mark, mark),
            sheet=options.get("sheet"),
            verbatim=bool(_yes_or_no(options, "verbatim")),
            cell=options.get("cell", ""),
            cost=options.get("cost", ""),
            covers=_headings(options, "covers"),
        )

    def require_only(self, taken: Collection[str], user: str) -> None:
        """Refuse, in the name of a `user`, any option that is given and that it does not take."""
        for option in fields(self):
            if option.name not in taken and getattr(self, option.name) != option.default:
                raise BadInput(f"{user} takes no option {option.name}")


FILE_OPTIONS = tuple(option.name for option in fields(FileOptions))
NO_OPTIONS = FileOptions()


def _headings(options: Mapping[str, str], key: str) -> tuple[str, ...]:
    headings = tuple(map(str.strip, options[key].split("+"))) if key in options else ()
    if not all(headings):
        raise BadInput(f"{key} needs headings that are joined by +, as in {key}=A+B+C")
    return headings


def _yes_or_no(options: Mapping[str, str], key: str) -> bool | None:
    if key not in options:
        return None
    if options[key].lower() not in _YES_OR_NO:
        raise BadInput(f"write {key} or {key}=no, not {key}={options[key]:.40}")
    return _YES_OR_NO[options[key].lower()]


def file_in(name: str) -> str | None:
    """The longest start of the name, up to a comma, that is a file. `-` is standard input."""
    ends = [len(name), *(comma.start() for comma in re.finditer(",", name))]
    starts = (name[:end] for end in sorted(ends, reverse=True))
    # `Path.exists` would raise on a long name.
    return next((one for one in starts if one == "-" or os.path.exists(one)), None)  # noqa: PTH110


def written_mark(mark: str) -> str:
    """As `split=` takes it."""
    return next((name for name, one in _NAMED_MARKS.items() if one == mark), mark)


def with_name(error: BadInput, path: str, suffix: str) -> str:
    """The cause, whose advice says `FILE,option`, with the file's name and its other options."""

    def advice(match: re.Match[str]) -> str:
        replaced = ("columns", "verbatim") if match[1] == "cell" else (match[1],)
        others = (one for one in _OPTION.finditer(suffix) if (one[1] or one[3]) not in replaced)
        name = path + "".join(one[0] for one in others)
        mark = f"={shlex.quote(match[2])}" if match[2] else ""
        return f"{shlex.quote(name[:200])},{match[1]}{mark}"

    return re.sub(r"FILE,(\w*)(?:(?<=split)=(\W))?", advice, error.cause)


def options_in(text: str, known: Collection[str]) -> dict[str, str]:
    """Of what follows a file's name, such as `,columns=A+B,colours=3`."""
    options: dict[str, str] = {}
    for match in _OPTION.finditer(text):
        key = (match[1] or match[3]).strip().replace("colors", "colours")
        if key not in known:
            raise BadInput(f"there is no option {key!r:.40}; this file takes {', '.join(known)}")
        if key in options:
            raise BadInput(f"the option {key} is given twice")
        options[key] = match[2] or (match[4] or "").strip()
    return options
