"""`audit`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from .. import api
from ..audit.results import WrittenCases
from ..audit.settings import apply_format, defaults_for, require_all_taken
from ..files.boards import with_format
from ..files.inputs import protect
from ..files.numerals import is_numeral
from ..files.writing import require_writable_file
from ..modes import in_effect
from ..options import AuditingCommand, AuditingSequence
from ..output import reporters
from ..output.audit import AnyAudit, describe, written_rows
from ..output.junit import Case, write_junit
from ..output.terminal import complain
from .flags import FILE, board_format, flags, junit
from .replies import Reply, finish, limited

_TITLE = "linefree.audit"


@click.command()
@click.argument("tables", metavar="[TABLE]...", type=FILE, nargs=-1)
@click.option("--command", metavar="CMD", help="Test this program on many boards instead.")
@click.option("--sequence", metavar="TEMPLATE", help="TABLE holds terms, as of run3:{n}x{n}.")
@click.option(
    "--total",
    is_flag=False,
    flag_value="",
    metavar="[N]",
    help="Judge only the total: N, or the one number in TABLE.",
)
@click.option("--no-total", is_flag=True, help="Undo `total = true` of pyproject.toml.")
@click.option("--unset", multiple=True, metavar="KEY", help="Undo this key of pyproject.toml.")
@junit
@click.option("--github/--no-github", default=None, help="Annotate. Default: in GitHub Actions.")
@board_format
@flags(AuditingCommand, AuditingSequence, negatable=True)
def audit(as_json: bool, tables: tuple[str, ...] = (), **options: Any) -> int:
    """Judge your program, or its counts, and say what went wrong.

    Give the program as CMD. It runs without a shell on many cases, with placeholders filled in
    there and in --stdin: the names of --vary, {rows}, {cols}, {run}, {map}, {cells}, {lines},
    {weights}, {edges}, and {board} for the path of a JSON board.

    Or give its output as a TABLE: CSV, .xlsx, JSON, Markdown, a log, or a printed list or
    polynomial; - is standard input. Defaults may stand in [tool.linefree] of pyproject.toml.

    \b
    Examples:
      linefree audit --command "python dp.py {rows} {cols} {run}" --board run4:4x5
      linefree audit --stdin '{n}' --board 'run2:{n}x3' --vary n=1..9 --total --out tests
      linefree audit counts.csv --board 8x8
      linefree audit --total 36 --board tiling:4x4,shape=XX,turns
      linefree audit b181218.txt --sequence 'run3:{n}x{n}' --of total
    """
    github = options.pop("github", os.environ.get("GITHUB_ACTIONS") == "true")
    try:
        _add_defaults(options)
        if "junit" in options:
            require_writable_file(options["junit"])
        result = _run(tables, dict(options), as_json)
    except (BadInput, Undecided, InternalError) as error:
        # An earlier run's green report must not stand.
        verdict = reporters.error_verdict(error)
        if "junit" in options:
            write_junit(options["junit"], _TITLE, [Case("the audit", verdict, str(error))])
        if github:  # it reads standard error too, and standard output must stay JSON
            click.echo(reporters.error_annotation(error), err=as_json)
            reporters.append_summary(verdict, [str(error)])
        raise
    if isinstance(result, WrittenCases):
        return finish(Reply(result, lambda: written_rows(result)), as_json)
    status = finish(Reply(result, lambda: describe(result)), as_json)
    if "junit" in options:
        write_junit(options["junit"], _TITLE, reporters.cases(result))
    if github:
        for annotation in reporters.annotations(result):
            click.echo(annotation, err=as_json)
        reporters.append_summary(result.verdict, describe(result))
    return status


def _add_defaults(options: dict[str, Any]) -> None:
    """It also notes the files that the flags name, which no report may replace."""
    protect(options.get("total", ""))
    if "command" in options:
        from ..audit.program.subjects import command_words

        for word in command_words(options["command"]):
            protect(word)
    unset = list(options.pop("unset", ()))
    if options.pop("no_total"):
        if "total" in options:
            raise click.UsageError("--total does not go with --no-total")
        unset.append("total")
    defaults = defaults_for(Path.cwd(), options, unset)
    if defaults.values:
        listed = ", ".join(f"{name} = {value}" for name, value in defaults.values.items())
        complain(f"defaults from {defaults.path}: {listed}")
    options |= defaults.values
    require_all_taken(options, defaults)


def _run(
    tables: tuple[str, ...], options: dict[str, Any], as_json: bool
) -> AnyAudit | WrittenCases:
    format, _ = options.pop("format", None), options.pop("junit", None)
    sources: list[Path | bytes] = list(map(Path, tables))
    is_stated = False
    if isinstance(total := options.get("total"), str):  # it is the total, or else the first table
        options["total"] = True
        is_stated = is_numeral(total) and not os.path.isfile(total)  # noqa: PTH113 (any name)
        sources[:0] = [total.encode() if is_stated else Path(total)] if total else []
    is_of_cases = "command" in options or "stdin" in options
    if is_of_cases == bool(sources):
        raise click.UsageError("give either tables (- is standard input) or --command")
    with limited(as_json, options):
        options = in_effect(options)
        if "sequence" in options:
            template = with_format(options.pop("sequence"), format)
            return api.audit_sequence(*sources, template=template, **options)
        apply_format(options, format)
        if is_of_cases:
            done: AnyAudit | WrittenCases = api.audit_command(
                options.pop("command", None), **options
            )
            return done
        result = api.audit(*sources, **options)
    if is_stated:
        stated = replace(result.tables[0], name="--total")
        return replace(result, tables=(stated, *result.tables[1:]))
    return result
