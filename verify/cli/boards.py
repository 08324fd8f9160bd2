"""`board`."""

from collections import Counter

import click

from .. import api, text
from ..files.board_formats import FORMATS
from ..files.writing import write_file
from ..output.terminal import say, say_json, write
from ..proofs.certify import fingerprint
from . import options


@click.command()
@click.argument("name", metavar="BOARD", type=options.FILE)
@click.option("--to", type=click.Choice(FORMATS), help="Convert it to this format.")
@click.option("--out", type=options.FILE, metavar="FILE", help="Where --to writes. Default: print.")
@options.board_format
@options.time_limit
@options.as_json
def board(
    name: str, to: str | None, out: str | None, format: str | None, time_limit: float | None,
    as_json: bool,
) -> None:  # fmt: skip
    """Describe and draw a board, or convert it.

    \b
    Examples:
      linefree board bingo:5x5,free
      linefree board run3:4x4 --to pace --out board.hgr
    """
    if (out and not to) or (to and as_json):
        raise click.UsageError("--out needs --to, and --to does not go with --json")
    with options.limited(as_json, time_limit):
        subject = api.load_board(name, format)
    if to and out:
        write_file(out, api.write_board(subject, to))
    elif to:
        write(api.write_board(subject, to))
    elif as_json:  # this is a board file too
        facts = {"name": subject.name, "cells": subject.cells, "lines": subject.lines}
        say_json({**facts, "labels": subject.labels, "fingerprint": fingerprint(subject)})
    else:
        lengths = sorted(Counter(map(len, subject.lines)).items())
        loose = subject.cells - len(set().union(*subject.lines))
        rows = [f"board {subject.name}: {text.size_of(subject)}"]
        rows += [f"{text.plural(n, 'line')} of {text.plural(size, 'cell')}" for size, n in lengths]
        rows += [f"{text.plural(loose, 'cell')} on no line"] * bool(loose)
        say([*rows, f"fingerprint {fingerprint(subject)}", "", *text.draw_board(subject)])
