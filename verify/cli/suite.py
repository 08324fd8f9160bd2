"""`verify`."""

from functools import wraps
from pathlib import Path
from typing import Any

import click

from .. import api
from ..files.writing import require_writable_file
from ..options import Verifying
from ..output.junit import Case, write_junit
from ..text import columns
from ..verdicts import Verdict
from .flags import Command, flags, junit, verbose
from .replies import Reply, Stated, replying

_TITLE = "linefree.verify"


def _with_report_reset(command: Command) -> Command:
    """If this run ends with no result, an earlier run's green report must not stand."""

    @wraps(command)
    def run(**given: Any) -> Any:
        if (report := given.get("junit")) and not given["listing"]:
            require_writable_file(report)
            if Path(report).is_file():
                unfinished = Case("the suite", Verdict.UNDECIDED, "it gave no result")
                write_junit(report, _TITLE, [unfinished])
        return command(**given)

    return run


@click.command()
@click.option("--list", "listing", is_flag=True, help="List the claims, and test none.")
@junit
@verbose("the methods and details of every claim")
@flags(Verifying)
@_with_report_reset
@replying
def verify(listing: bool, verbose: bool, junit: str | None = None, **options: Any) -> Reply:
    """Test the published figures of asymmetric bingo.

    That is the race of a 5x5 card against an 8x8 to five in a row. All is computed afresh.
    F_5 and F_8 count their line-free sets by size, and X and Y are the marks at their first lines.

    \b
    Example:
      linefree verify --only 5x5-top,race-win
    """
    from ..output import suite as output
    from ..suite.run import select

    only = [id.strip() for ids in options.pop("only", ()) for id in ids.split(",")]
    if listing:
        claims = select(only, full=True)
        listed = [{"id": c.id, "statement": c.statement, "full": c.full} for c in claims]
        rows = [(claim.id, "--full" * claim.full, claim.statement) for claim in claims]
        header = ("claim", "needs", "statement")
        return Reply(Stated({"claims": listed}), lambda: columns([header, *rows], str.ljust))
    suite = api.verify(only=only, **options)
    if junit:
        write_junit(junit, _TITLE, output.suite_cases(suite))
    return Reply(suite, lambda: output.suite_rows(suite, verbose))
