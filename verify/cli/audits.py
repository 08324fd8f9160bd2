"""`audit`."""

import os
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from ...solvers.runtime.errors import BadInput, InternalError, Undecided
from .. import api
from ..audit import settings
from ..audit.claimed import LAYOUTS
from ..audit.judge import REQUIREMENTS
from ..audit.meaning import KINDS
from ..audit.numerals import readings
from ..audit.results import Diagnosis, Finding
from ..output import reporters
from ..output.audit import describe
from ..output.junit import Case, write_junit
from ..output.terminal import STATUS, complain, say, say_json, write
from ..verdicts import Verdict
from . import options

_TITLE = "linefree.audit"


@click.command()
@click.argument("tables", metavar="[TABLE]...", type=options.FILE, nargs=-1)
@click.option(
    "--board", type=options.FILE, metavar="BOARD", help="The board, or --command's rules."
)
@click.option("--command", metavar="CMD", help="Test this program on many boards instead.")
@click.option("--as", "holds", type=click.Choice(KINDS), help="What the table holds.")
@click.option("--modulus", metavar="M", help="The counts are reduced modulo M, such as 10^9+7.")
@click.option("--partial/--no-partial", default=None, help="Sizes may be left out.")
@click.option("--rounded/--no-rounded", default=None, help="Counts may be rounded.")
@click.option(
    "--total", is_flag=False, flag_value="", metavar="[N]",
    help="Judge only the total: N, or the one number in TABLE.",
)  # fmt: skip
@click.option("--require", type=click.Choice(REQUIREMENTS), help="The least evidence that passes.")
@click.option(
    "--column", metavar="NAME", help="The column, key or label of the counts; or its number."
)
@click.option("--layout", type=click.Choice(LAYOUTS), help="How the sizes run.")
@click.option("--decimal", type=click.Choice((".", ",")), help="The decimal mark.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--max-cells", type=int, metavar="N", help="The largest board for --command.")
@click.option("--timeout", type=float, metavar="SECONDS", help="For one run of CMD. Default: 60.")
@options.junit
@click.option(
    "--github/--no-github", default=None, help="Annotate for GitHub. Default: in Actions."
)
@options.board_format
@options.long_running
def audit(
    tables: tuple[str, ...], command: str | None, total: str | None, modulus: str | None,
    github: bool | None, as_json: bool, **flags: Any,
) -> int:  # fmt: skip
    """Judge a DP's output, or the DP itself, and say what went wrong.

    A TABLE is CSV, .xlsx, JSON, Markdown, a log, a printed list or polynomial, and more; - is
    standard input. CMD runs without a shell, with {rows}, {cols} and {run}, or {board} (the path of
    a JSON board), filled in. Defaults may stand in [tool.linefree] of pyproject.toml.

    \b
    Examples:
      linefree audit counts.csv --board 8x8
      linefree audit --command "python dp.py {rows} {cols} {run}"
    """
    github = os.environ.get("GITHUB_ACTIONS") == "true" if github is None else github
    annotate = _annotate_aside if as_json else write
    junit = flags["junit"]
    try:
        flags["modulus"] = None if modulus is None else settings.parse_modulus(modulus)
        flags["total"] = None if total is None else True
        chosen = _with_defaults(flags, command)
        junit = chosen.pop("junit", None)
        result = _run(tables, total, command, chosen, as_json)
    except (BadInput, Undecided, InternalError) as error:
        # An earlier run's green report must not stand.
        verdict = Verdict.UNDECIDED if isinstance(error, Undecided) else "unreadable"
        if junit:
            write_junit(junit, _TITLE, [Case("the audit", verdict, str(error))])
        if github:
            annotate(reporters.error_annotation(str(error), tables) + "\n")
            reporters.append_summary(verdict, [str(error)])
        raise
    if as_json:
        say_json(_tables_json(result) if isinstance(result, api.Audit) else _program_json(result))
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


def _with_defaults(flags: dict[str, Any], command: str | None) -> dict[str, Any]:
    given = {key: value for key, value in flags.items() if value is not None}
    idle = settings.PROGRAM_ONLY if command is None else settings.TABLES_ONLY
    for key in given.keys() & idle:
        need = "needs" if command is None else "does not go with"
        raise click.UsageError(f"--{key.replace('_', '-')} {need} --command")
    defaults, path = settings.read_settings(Path.cwd())
    used = {key: value for key, value in defaults.items() if key not in (*given, *idle)}
    if used:
        complain(f"defaults from {path}: " + ", ".join(f"{k} = {v}" for k, v in used.items()))
    return used | given


def _run(
    tables: tuple[str, ...], total: str | None, command: str | None, chosen: dict[str, Any],
    as_json: bool,
) -> api.Audit | api.ProgramAudit:  # fmt: skip
    # What follows --total is the total itself, or else the first table.
    stated = bool(total and readings(total) and not Path(total[:200]).is_file())
    sources = [total.encode() if stated else Path(total)] if total else []
    sources += map(Path, tables)
    if (command is None) == (not sources):
        raise click.UsageError("give either tables (- is standard input) or --command")
    if command is None and "board" not in chosen:
        raise click.UsageError("say which board the table is for, such as --board 8x8")
    limits = {key: chosen.pop(key, None) for key in ("time_limit", "memory", "jobs")}
    with options.limited(as_json, **limits) as within:
        format = chosen.pop("format", None)
        if "board" in chosen:
            chosen["board"] = api.load_board(chosen["board"], format)
        if command is not None:
            return api.audit_command(command, **chosen, **within)
        result = api.audit(*sources, **chosen, **within)
    if stated:
        return replace(
            result, tables=(replace(result.tables[0], name="--total"), *result.tables[1:])
        )
    return result


def _faults(
    findings: tuple[Finding, ...], diagnoses: tuple[Diagnosis, ...], **more: str
) -> dict[str, Any]:
    def exact(value: int | Fraction | None) -> str | Fraction | None:
        return str(value) if isinstance(value, int) else value

    return {
        "findings": [vars(one) | {"expected": exact(one.expected)} | more for one in findings],
        "diagnoses": [vars(one) | more for one in diagnoses],
    }


def _tables_json(result: api.Audit) -> dict[str, Any]:
    each = [vars(t) | _faults(t.findings, t.diagnoses, file=t.name) for t in result.tables]
    faults = {key: [f for table in each for f in table[key]] for key in ("findings", "diagnoses")}
    basis = {"board": result.board.name, "evidence": result.evidence, "source": result.source}
    return {"verdict": result.verdict, **basis, **faults, "tables": each}


def _program_json(result: api.ProgramAudit) -> dict[str, Any]:
    example = None
    if failure := result.counterexample:
        board, faults = failure.board, _faults(failure.findings, failure.diagnoses)
        first = {
            key: f[key] for f in faults["findings"][:1] for key in ("k", "claimed", "expected")
        }
        shape = {"board": board.name, "cells": board.cells, "lines": board.lines}
        example = vars(failure) | shape | faults | first
    return {
        "verdict": result.verdict,
        "summary": result.summary,
        "evidence": result.evidence,
        "boards": len(result.passed),
        "passed": [board.name for board in result.passed],
        "largest_passed": result.largest_passed and result.largest_passed.name,
        "counterexample": example,
    }
