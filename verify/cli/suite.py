"""`verify`."""

from typing import Any

import click

from .. import api
from ..files.writing import require_writable_file
from ..output.terminal import STATUS, Status, say, say_json
from . import options


@click.command()
@options.full
@click.option("--only", multiple=True, metavar="IDS", help="Just these claims, such as '8x8-*'.")
@click.option("--formal", is_flag=True, help="Count both tables with the program verified in Lean.")
@click.option("--list", "listing", is_flag=True, help="List the claims, and test none.")
@options.junit
@options.long_running
def verify(
    full: bool,
    only: tuple[str, ...],
    formal: bool,
    listing: bool,
    junit: str | None,
    as_json: bool,
    **limits: Any,
) -> int:
    """Test the published figures of asymmetric bingo, afresh.

    \b
    Example:
      linefree verify --only 5x5-top,race-win
    """
    from ..output import suite as output
    from ..output.junit import write_junit
    from ..suite.run import select

    patterns = [pattern.strip() for value in only for pattern in value.split(",")]
    if listing:
        claims = select(patterns, full=True)
        if as_json:
            say_json(output.listing_json(claims))
        else:
            output.say_listing(claims)
        return Status.DONE
    if junit:
        require_writable_file(junit)
    with options.limited(as_json, **limits) as within:
        suite = api.verify(only=patterns, full=full, formal=formal, **within)
    if as_json:
        say_json(output.suite_json(suite))
    else:
        say(output.suite_rows(suite))
    if junit:
        write_junit(junit, "linefree.verify", output.suite_cases(suite))
    return STATUS[suite.verdict]
