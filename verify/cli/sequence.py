"""`sequence`."""

import re
from typing import Any

import click

from ...solvers.runtime.errors import Undecided
from .. import api
from ..answers.sequence import Term
from ..options import Of, Sequencing
from ..output.sequence import BFile
from ..output.terminal import STATUS, complain, say, say_json
from ..verdicts import Verdict, worst
from .flags import board_format, flags, with_format
from .replies import limited, require_mode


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
@board_format
@flags(Sequencing)
def sequence(template: str, ns: range, as_json: bool, **options: Any) -> int:
    """Print a term for each size of a board, as an OEIS b-file.

    TEMPLATE is a spec or a file name in which {n} is filled in. Terms are printed as they are
    found. At a time limit, or if a term cannot be certified, they stand and the exit status is 3.

    \b
    Example:
      linefree sequence 'run3:{n}x{n}' --n 1..6 --of total
    """
    require_mode(as_json, options)
    template = with_format(template, options.pop("format", None))
    terms: list[Term] = []
    of = Of(options.get("of", Of.TOTAL))
    b_file, document = BFile(template, of), {"template": template, "of": of}
    try:
        with limited(False, options):
            for term in api.sequence(template, ns, **options):
                terms.append(term)
                if not as_json:
                    say(b_file.rows(term))
    except Undecided as reason:
        document |= {"verdict": Verdict.UNDECIDED, "reason": str(reason)}
        raise
    finally:
        if as_json and (len(terms) == len(ns) or "reason" in document):
            say_json({**document, "terms": [term.json() for term in terms]})
    for term in terms:
        for shortfall in term.shortfalls:
            complain(f"undecided: for n = {term.n}, {shortfall}")
    return STATUS[worst(term.status for term in terms)]
