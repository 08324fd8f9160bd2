"""`audit`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from .. import api
from ..answers.sequence import Of
from ..audit import settings
from ..audit.claimed import LAYOUTS
from ..audit.judge import REQUIREMENTS
from ..audit.meaning import Holds
from ..files.inputs import protect
from ..files.numerals import numeral
from ..files.writing import require_writable_file
from ..output import audit_json, reporters
from ..output.audit import AnyAudit, describe
from ..output.junit import Case, write_junit
from ..output.terminal import STATUS, complain, say, say_json, write
from . import options

_TITLE = "linefree.audit"
_NEEDS = dict.fromkeys(settings.PROGRAM_ONLY, "--command") | dict.fromkeys(
    ("of", "first"), "--sequence"
)


@click.command()
@click.argument("tables", metavar="[TABLE]...", type=options.FILE, nargs=-1)
@click.option(
    "--board",
    type=options.FILE,
    metavar="BOARD",
    help="The table's board, or the largest that CMD must pass.",
)
@click.option("--command", metavar="CMD", help="Test this program on many boards instead.")
@click.option(
    "--as", "holds", type=click.Choice(list(map(str, Holds))), help="What the table holds."
)
@click.option("--modulus", metavar="M", help="The counts are reduced modulo M, such as 10^9+7.")
@click.option("--partial/--no-partial", default=None, help="Sizes may be left out.")
@click.option("--rounded/--no-rounded", default=None, help="Counts may be rounded.")
@click.option(
    "--total",
    is_flag=False,
    flag_value="",
    metavar="[N]",
    help="Judge only the total: N, or the one number in TABLE.",
)
@click.option(
    "--require",
    type=click.Choice(list(map(str, REQUIREMENTS))),
    help="The least evidence that passes.",
)
@click.option(
    "--ignore",
    metavar="REGEX",
    multiple=True,
    help="Pass over the lines that match. May be repeated.",
)
@click.option(
    "--pattern",
    metavar="TEXT",
    multiple=True,
    help="Read only what matches, as in 'F({k}) = {count}'; also {total} and {_}. May be repeated.",
)
@click.option("--stdin", metavar="TEXT", help="Standard input for CMD, such as '{rows} {cols}'.")
@click.option(
    "--strict/--no-strict",
    default=None,
    help="Refuse any number that is not judged, ignored or in a # comment.",
)
@click.option(
    "--column", metavar="NAME", help="The column, key or label of the counts; or its number."
)
@click.option("--layout", type=click.Choice(LAYOUTS), help="How the sizes run.")
@click.option("--decimal", type=click.Choice((".", ",")), help="The decimal mark.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option(
    "--boards",
    type=options.FILE,
    metavar="BOARD",
    multiple=True,
    help="A board that CMD must pass. May be repeated.",
)
@click.option(
    "--max-cells",
    type=int,
    metavar="N",
    help="Try CMD on boards of up to N cells.",
)
@click.option("--timeout", type=float, metavar="SECONDS", help="For one run of CMD. Default: 60.")
@click.option(
    "--sequence", metavar="TEMPLATE", help="TABLE holds terms by n, such as for run3:{n}x{n}."
)
@click.option("--of", type=click.Choice(list(map(str, Of))), help="What a term is. Default: total.")
@click.option("--first", type=int, metavar="N", help="The first n of a bare list. Default: 1.")
@options.junit
@click.option(
    "--github/--no-github", default=None, help="Annotate for GitHub. Default: in Actions."
)
@options.board_format
@options.long_running
def audit(
    tables: tuple[str, ...],
    command: str | None,
    total: str | None,
    modulus: str | None,
    github: bool | None,
    as_json: bool,
    **flags: Any,
) -> int:
    """Judge a DP's output, or the DP itself, and say what went wrong.

    A TABLE is CSV, .xlsx, JSON, Markdown, a log, a printed list or polynomial, and more; - is
    standard input. CMD runs without a shell, with {rows}, {cols} and {run}, or {board} (the path of
    a JSON board), filled in. Defaults may stand in [tool.linefree] of pyproject.toml.

    \b
    Examples:
      linefree audit counts.csv --board 8x8
      linefree audit --command "python dp.py {rows} {cols} {run}"
      linefree audit b181218.txt --sequence 'run3:{n}x{n}' --of total
    """
    github = os.environ.get("GITHUB_ACTIONS") == "true" if github is None else github
    annotate = _annotate_aside if as_json else write
    junit = flags["junit"]
    try:
        _protect_inputs(total, command)
        flags["modulus"] = None if modulus is None else settings.parse_modulus(modulus)
        flags["total"] = None if total is None else True
        chosen = _with_defaults(flags, command)
        junit = chosen.pop("junit", None)
        if junit:
            require_writable_file(junit)
        result = _run(tables, total, command, chosen, as_json)
    except (BadInput, Undecided, InternalError) as error:
        # An earlier run's green report must not stand.
        verdict = reporters.error_verdict(error)
        if junit:
            write_junit(junit, _TITLE, [Case("the audit", verdict, str(error))])
        if github:
            annotate(reporters.error_annotation(error) + "\n")
            reporters.append_summary(verdict, [str(error)])
        raise
    if as_json:
        say_json(audit_json.document(result))
    else:
        say(describe(result))
    if junit:
        write_junit(junit, _TITLE, reporters.cases(result))
    if github:
        annotate("".join(row + "\n" for row in reporters.annotations(result)))
        reporters.append_summary(result.verdict, describe(result))
    return STATUS[result.verdict]


def _annotate_aside(rows: str) -> None:
    """GitHub reads standard error too, and standard output must stay JSON."""
    click.echo(rows, nl=False, err=True)


def _protect_inputs(total: str | None, command: str | None) -> None:
    """These may name files, which the report must not replace."""
    if total:
        protect(total)
    if command:
        from ..audit.program.subjects import command_words

        for word in command_words(command):
            protect(word)


def _with_defaults(flags: dict[str, Any], command: str | None) -> dict[str, Any]:
    given = {key: value for key, value in flags.items() if value not in (None, ())}
    idle: tuple[str, ...]
    if command is not None:
        idle, subject = settings.NOT_FOR_PROGRAMS, "--command"
    elif "sequence" in given:
        idle, subject = settings.NOT_FOR_SEQUENCES, "--sequence"
    else:
        idle, subject = settings.NOT_FOR_TABLES, "one board's table"
    for key in sorted(given.keys() & idle):
        flag = "as" if key == "holds" else key.replace("_", "-")
        need = f"needs {_NEEDS[key]}" if key in _NEEDS else f"does not go with {subject}"
        raise click.UsageError(f"--{flag} {need}")
    defaults, path = settings.read_settings(Path.cwd())
    used = settings.in_force(defaults, given, idle)
    if used:
        complain(f"defaults from {path}: " + ", ".join(f"{k} = {v}" for k, v in used.items()))
    return used | given


def _run(
    tables: tuple[str, ...],
    total: str | None,
    command: str | None,
    chosen: dict[str, Any],
    as_json: bool,
) -> AnyAudit:
    # What follows --total is the total itself, or else the first table.
    is_number = total and any(numeral(total.strip(), mark) for mark in ".,")
    is_stated = bool(is_number and not os.path.isfile(total or ""))  # noqa: PTH113 (any name)
    sources = [total.encode() if is_stated else Path(total)] if total else []
    sources += map(Path, tables)
    if (command is None) == (not sources):
        raise click.UsageError("give either tables (- is standard input) or --command")
    if command is None and not chosen.keys() & {"board", "sequence"}:
        raise click.UsageError("say which board the table is for, such as --board 8x8")
    limits = {key: chosen.pop(key, None) for key in ("time_limit", "memory", "jobs")}
    with options.limited(as_json, **limits) as within:
        if "sequence" in chosen:
            return api.audit_sequence(*sources, template=chosen.pop("sequence"), **chosen, **within)
        format = chosen.pop("format", None)
        if "board" in chosen:
            chosen["board"] = api.load_board(chosen["board"], format)
        if command is not None:
            boards = [api.load_board(board, format) for board in chosen.pop("boards", ())]
            return api.audit_command(command, boards=boards, **chosen, **within)
        result = api.audit(*sources, **chosen, **within)
    if is_stated:
        stated = replace(result.tables[0], name="--total")
        return replace(result, tables=(stated, *result.tables[1:]))
    return result
