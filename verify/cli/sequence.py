"""`sequence`."""

from typing import Any

import click

from ...solvers.runtime.errors import Undecided
from .. import api
from ..answers.sequence import Term
from ..files.boards import with_format
from ..options import Of, Sequencing, span_of
from ..output.sequence import BFile
from ..output.terminal import STATUS, complain, say, say_json
from ..verdicts import Verdict, worst
from .flags import board_format, flags
from .replies import limited, require_mode


@click.command()
@click.argument("template")
@click.option("--n", "span", required=True, metavar="FIRST..LAST", help="The values of n.")
@board_format
@flags(Sequencing)
def sequence(template: str, span: str, as_json: bool, **options: Any) -> int:
    """Print a term for each size of a board, as an OEIS b-file.

    TEMPLATE is a spec or a file name in which {n} is filled in. Terms are printed as they are
    found. At a time limit, or if a term cannot be certified, they stand and the exit status is 3.

    \b
    Example:
      linefree sequence 'run3:{n}x{n}' --n 1..6 --of total
    """
    require_mode(as_json, options)
    ns = span_of(span)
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
