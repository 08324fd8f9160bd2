"""`verify`."""

from pathlib import Path
from typing import Any

import click

from .. import api
from ..files.writing import require_writable_file
from ..options import Verifying
from ..output.terminal import Status, say, say_json
from ..text import table_rows
from ..verdicts import Verdict
from .options import finish, flags, junit, limited

_TITLE = "linefree.verify"


@click.command()
@click.option("--list", "listing", is_flag=True, help="List the claims, and test none.")
@junit
@flags(Verifying)
def verify(listing: bool, junit: str | None, as_json: bool, **options: Any) -> int:
    """Test the published figures of asymmetric bingo, afresh.

    \b
    Example:
      linefree verify --only 5x5-top,race-win
    """
    from ..output import suite as output
    from ..output.junit import Case, write_junit
    from ..suite.run import select

    only = [id.strip() for ids in options.pop("only", ()) for id in ids.split(",")]
    if listing:
        claims = select(only, full=True)
        if as_json:
            say_json(
                {"claims": [{"id": c.id, "statement": c.statement, "full": c.full} for c in claims]}
            )
        else:
            rows = ((claim.id, "--full" * claim.full, claim.statement) for claim in claims)
            say(table_rows(("claim", "needs", "statement"), rows))
        return Status.DONE
    if junit:
        require_writable_file(junit)
    if junit and Path(junit).is_file():
        # If this run ends with no result, an earlier run's green report must not stand.
        write_junit(junit, _TITLE, [Case("the suite", Verdict.UNDECIDED, "it gave no result")])
    with limited(as_json, options):
        suite = api.verify(only=only, **options)
    status = finish(suite, as_json, output.suite_rows)
    if junit:
        write_junit(junit, _TITLE, output.suite_cases(suite))
    return status
