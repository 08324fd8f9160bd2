"""`export`, `check` and `crosscheck`."""

from typing import Any

import click

from .. import api, text
from ..options import Checking, Crosschecking, Exporting
from .options import FILE, board_format, finish, flags, limited


@click.command()
@click.argument("board", type=FILE, required=False)
@click.option("--out", type=FILE, required=True, metavar="DIR", help="The folder to fill.")
@board_format
@flags(Exporting)
def export(board: str | None, out: str, format: str | None, as_json: bool, **options: Any) -> int:
    """Prove afresh, and write certificates and the checker.

    With no board, they are those of the built-in suite. No file in the folder is ever changed. If
    a certificate is out of reach, what could be proved is written, and the exit status is 3.

    \b
    Examples:
      linefree export run4:5x5 --out proofs
      linefree export any3:6x6 --only maximum --out largest
    """
    with limited(as_json, options):
        subject = None if board is None else api.load_board(board, format)
        made = api.export(subject, out=out, **options)
    (checker,) = (path.name for path in made.files if path.suffix == ".py")
    wrote = f"wrote {text.plural(len(made.files), 'file')} to {out}; the checker is {checker}"
    return finish(made, as_json, lambda _: [*text.reading_rows(subject), *made.claims, wrote])


@click.command()
@click.argument("paths", metavar="PATH...", type=FILE, nargs=-1, required=True)
@board_format
@flags(Checking)
def check(
    paths: tuple[str, ...],
    format: str | None,
    as_json: bool,
    board: str | None = None,
    **options: Any,
) -> int:
    """Check certificate files or folders, and print their claims.

    \b
    Example:
      linefree check proofs --board run4:5x5
    """
    from ..output.check import check_text

    with limited(as_json, options):
        subject = None if board is None else api.load_board(board, format)
        result = api.check(*paths, board=subject, **options)
    return finish(result, as_json, lambda _: [*text.reading_rows(subject), *check_text(result)])


@click.command()
@click.argument("board", type=FILE)
@board_format
@flags(Crosschecking)
def crosscheck(board: str, format: str | None, as_json: bool, **options: Any) -> int:
    """Test the DP against PySAT and CP-SAT on samples.

    A size with few sets is listed whole, and one with few that hold a line by its complement. At
    any other, seeded cells are fixed until few sets remain; --json lists them.

    \b
    Example:
      linefree crosscheck run4:5x5 --seed 1
    """
    from ..output.crosscheck import crosscheck_rows

    with limited(as_json, options):
        result = api.crosscheck(api.load_board(board, format), **options)
    return finish(result, as_json, crosscheck_rows)
