"""`verify`."""

from typing import Any

import click

from .. import api
from ..files.writing import require_writable_file
from ..output.terminal import STATUS, say, say_json, say_table
from . import options


@click.command()
@options.full
@click.option("--only", multiple=True, metavar="IDS", help="Just these claims, such as '8x8-*'.")
@click.option("--list", "listing", is_flag=True, help="List the claims, and test none.")
@options.junit
@options.long_running
def verify(
    full: bool, only: tuple[str, ...], listing: bool, junit: str | None, as_json: bool,
    **limits: Any,
) -> int:  # fmt: skip
    """Test the published figures of asymmetric bingo, afresh.

    \b
    Example:
      linefree verify --only 5x5-top,race-win
    """
    patterns = [pattern.strip() for value in only for pattern in value.split(",")]
    if listing:
        _list_claims(patterns, as_json)
        return 0
    if junit:
        require_writable_file(junit)
    with options.limited(as_json, **limits) as within:
        suite = api.verify(only=patterns, full=full, **within)
    if as_json:
        say_json({"verdict": suite.verdict, "claims": list(map(vars, suite.claims))})
    else:
        rows = []
        for claim in suite.claims:
            how = f"{claim.evidence} by {', '.join(claim.methods)}" if claim.methods else ""
            rows += [f"{claim.verdict:9} {claim.id}: {claim.statement}"]
            rows += [f"{'':9}   {row}" for row in (claim.detail, how) if row]
        say([*rows, f"{suite.verdict}: {suite.summary}"])
    if junit:
        from ..output.junit import Case, write_junit

        cases = [
            Case(
                c.id,
                c.verdict,
                c.detail or c.statement,
                (c.statement, c.detail, *c.methods),
                c.seconds,
            )
            for c in suite.claims
        ]
        write_junit(junit, "linefree.verify", cases)
    return STATUS[suite.verdict]


def _list_claims(patterns: list[str], as_json: bool) -> None:
    from ..suite.run import select

    claims = select(patterns, full=True)
    if as_json:
        say_json(
            {"claims": [{"id": c.id, "statement": c.statement, "full": c.full} for c in claims]}
        )
    else:
        rows = ((claim.id, "--full" * claim.full, claim.statement) for claim in claims)
        say_table(("claim", "needs", "statement"), rows)
