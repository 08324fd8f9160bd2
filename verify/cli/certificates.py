"""`export` and `check`."""

from typing import Any

import click

from .. import api, text
from ..answers.export import PARTS
from ..output.terminal import STATUS, complain, say, say_json
from ..verdicts import Verdict
from . import options


@click.command()
@click.argument("board", type=options.FILE, required=False)
@click.option("--out", type=options.FILE, required=True, metavar="DIR", help="The folder to fill.")
@click.option("--only", type=click.Choice(PARTS), help="Just the largest sets, or just the table.")
@click.option("--shipped", is_flag=True, help="Make all the certificates that come with linefree.")
@options.cluster
@options.board_format
@options.long_running
def export(
    board: str | None, out: str, only: str | None, shipped: bool, cluster: str | None,
    format: str | None, as_json: bool, **limits: Any,
) -> int:  # fmt: skip
    """Prove afresh, and write certificates and the checker.

    With no board, they are those of the built-in suite. No file in the folder is ever changed. If
    a certificate is out of reach, the others are written and the exit status is 3.

    \b
    Example:
      linefree export run4:5x5 --out proofs
    """
    with options.limited(as_json, **limits) as within:
        subject = None if board is None else api.load_board(board, format)
        made = api.export(subject, out=out, only=only, shipped=shipped, cluster=cluster, **within)
    if as_json:
        say_json(vars(made))
    else:
        (checker,) = (path.name for path in made.files if path.suffix == ".py")
        wrote = f"wrote {text.plural(len(made.files), 'file')} to {out}; the checker is {checker}"
        say([*made.claims, wrote])
    for reason in made.missing:
        complain(f"undecided: no certificate for {reason}")
    return 3 if made.missing else 0


@click.command()
@click.argument("paths", metavar="PATH...", type=options.FILE, nargs=-1, required=True)
@click.option("--board", type=options.FILE, metavar="BOARD", help="What all must be about.")
@options.board_format
@options.time_limit
@options.as_json
def check(
    paths: tuple[str, ...], board: str | None, format: str | None, time_limit: float | None,
    as_json: bool,
) -> int:  # fmt: skip
    """Check certificate files or folders, and print their claims.

    \b
    Example:
      linefree check proofs --board run4:5x5
    """
    with options.limited(as_json, time_limit):
        result = api.check(*paths, board=None if board is None else api.load_board(board, format))
    if as_json:
        claims = [vars(one) | {"counts": list(map(str, one.counts))} for one in result.claims]
        say_json({"verdict": result.verdict, "claims": claims})
        return STATUS[result.verdict]
    rows = []
    for claim in result.claims:
        if claim.verdict == Verdict.VERIFIED:
            rows += [f"{claim.evidence} {claim.path}: on {claim.board}, {claim.statement}"]
            rows += [f"  F({k}) = {count}" for k, count in enumerate(claim.counts)]
        else:
            rows += [f"REJECTED {claim.path}: {claim.statement}"]
    accepted = sum(claim.verdict == Verdict.VERIFIED for claim in result.claims)
    checked = text.plural(len(result.claims), "certificate")
    say([*rows, f"{result.verdict}: {accepted} of {checked} accepted"])
    return STATUS[result.verdict]
