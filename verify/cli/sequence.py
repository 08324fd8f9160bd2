"""`sequence`."""

import re
from typing import Any

import click

from ...solvers.runtime.errors import Undecided
from .. import api
from ..answers.sequence import Of, Term
from ..output.sequence import BFile, sequence_json
from ..output.terminal import Status, complain, say, say_json
from ..verdicts import Verdict
from . import options


def _span(context: click.Context, option: click.Parameter, text: str) -> range:
    match = re.fullmatch(r"(\d{1,9})(?:(?:\.\.|-)(\d{1,9}))?", text.strip(), re.ASCII)
    span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not span:
        raise click.BadParameter(f"{text!r:.40} is no range of n; write it like 1..12")
    return span


@click.command()
@click.argument("template")
@click.option(
    "--n", "ns", required=True, callback=_span, metavar="FIRST..LAST", help="The values of n."
)
@click.option(
    "--of",
    type=click.Choice([of.value for of in Of]),
    default=Of.TOTAL.value,
    show_default=True,
    help="The number of line-free sets, their largest size, how many reach it, or all F(k).",
)
@click.option("--certify", is_flag=True, help="Prove each term too, and check the proof.")
@click.option("--out", type=options.FILE, metavar="DIR", help="Keep the certificates here.")
@options.long_running
def sequence(
    template: str, ns: range, of: str, certify: bool, out: str | None, as_json: bool, **limits: Any
) -> int:
    """Print a term for each size of a board, as an OEIS b-file.

    TEMPLATE is a spec or a file name in which {n} is filled in. Terms are printed as they are
    found. At a time limit, or if a term cannot be certified, they stand and the exit status is 3.

    \b
    Example:
      linefree sequence 'run3:{n}x{n}' --n 1..6 --of total
    """
    terms: list[Term] = []
    b_file = BFile(template, Of(of))
    try:
        with options.limited(False, **limits) as within:
            for term in api.sequence(template, ns, of=of, certify=certify, out=out, **within):
                terms.append(term)
                if not as_json:
                    say(b_file.rows(term))
    except Undecided as reason:
        if as_json:
            stopped = {"verdict": Verdict.UNDECIDED, "reason": str(reason)}
            say_json(sequence_json(template, Of(of), terms) | stopped)
        raise
    if as_json:
        say_json(sequence_json(template, Of(of), terms))
    uncertified = [term for term in terms if term.note]
    for term in uncertified:
        complain(f"undecided: the term for n = {term.n} is {term.evidence}, but {term.note}")
    return Status.UNDECIDED if uncertified else Status.DONE
