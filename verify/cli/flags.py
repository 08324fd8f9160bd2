"""From declared options to flags."""

from collections.abc import Callable, Iterable
from functools import partial, wraps
from typing import Any

import click

from ...solvers.runtime.errors import BadInput
from ..files.board_formats import FORMATS
from ..files.fixed_cells import numbers_in
from ..files.inputs import protect
from ..options import Cells, Limits, Numbers, Option, Texts, declared

Command = Callable[..., Any]
OUTPUTS = ("out", "junit", "checkpoint")


class _File(click.Path):
    """A path that shells complete. Unless it is an output, nothing may be written over it."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":  # as an unset variable of the shell gives
            self.fail("it is empty", param, ctx)
        if param and param.name not in OUTPUTS:
            protect(value)
        return super().convert(value, param, ctx)


FILE = _File(readable=False)  # our readers give the errors
board_format = click.option(
    "--format",
    type=click.Choice(FORMATS),
    metavar="NAME",
    help=f"A board file's format, if its name does not say: {', '.join(FORMATS)}.",
)
junit = click.option("--junit", type=FILE, metavar="FILE", help="Also write JUnit XML.")
_as_json = click.option("--json", "as_json", is_flag=True, help="Print the whole result as JSON.")


def verbose(more: str) -> Callable[[Command], Command]:
    return click.option("-v", "--verbose", is_flag=True, help=f"Also print {more}.")


def flags(*classes: type, negatable: bool = False) -> Callable[[Command], Command]:
    """A flag for each option, and --json. The command gets only the options that were given.

    With `negatable`, each switch also has its opposite, which overrides a default from a file.
    """
    options = {name: one for name, one in declared(*classes).items() if one[1].has_flag}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_given(**values: Any) -> Any:
            return command(**{name: one for name, one in values.items() if one not in (None, ())})

        decorated: Command = _as_json(with_given)
        for name, (kind, option) in sorted(options.items(), key=_is_limit)[::-1]:
            decorated = _flag(name, kind, option, negatable)(decorated)
        return decorated

    return decorate


def _is_limit(item: tuple[str, object]) -> bool:
    return item[0] in declared(Limits)


def _flag(name: str, kind: Any, option: Option, negatable: bool) -> Callable[[Command], Command]:
    word = option.flag or name.replace("_", "-")
    declare = partial(click.option, help=option.help, metavar=option.metavar)
    if kind is bool:
        opposite = f"/--no-{word}" if negatable or option.default else ""
        return declare(f"--{word}{opposite}", name, is_flag=True, default=None)
    if kind == Numbers:
        return declare(f"--{word}", name, multiple=True, callback=_numbers)
    is_repeated = option.is_repeated or kind in (Texts, Cells)
    form = str if option.parse or is_repeated else kind
    if option.metavar in ("FILE", "DIR", "BOARD"):
        form = FILE
    elif option.choices:
        form = click.Choice(list(map(str, option.choices)))
    return declare(f"--{word}", name, type=form, multiple=is_repeated)


def _numbers(context: click.Context, flag: click.Parameter, texts: Iterable[str]) -> list[int]:
    try:
        return numbers_in(",".join(texts))
    except BadInput as error:
        raise click.BadParameter(error.cause) from None
