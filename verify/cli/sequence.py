"""`sequence`."""

from typing import Any

import click

from ...solvers.runtime.errors import Undecided
from .. import api
from ..answers.sequence import Term
from ..files.boards import with_format
from ..options import Of, Recurring, span_of
from ..output.recurrence import recurrence_latex, recurrence_rows
from ..output.sequence import BFile
from ..output.terminal import STATUS, complain, say, say_json
from ..verdicts import Verdict, worst
from .flags import board_format, flags
from .replies import Reply, finish, limited, require_mode


@click.command()
@click.argument("template")
@click.option("--n", metavar="FIRST..LAST", help="The values of n.")
@click.option("--to", type=click.Choice(["latex"]), help="Print the recurrence in this format.")
@board_format
@flags(Recurring)
def sequence(template: str, as_json: bool, **options: Any) -> int:
    """Print a term for each size of a board, as an OEIS b-file, or a strip's recurrence.

    TEMPLATE is a spec or a file name in which {n} is filled in. Terms are printed as they are
    found. At a time limit, or if a term cannot be certified, they stand and the exit status is 3.

    \b
    Examples:
      linefree sequence 'run3:{n}x{n}' --n 1..6 --of total
      linefree sequence 'run3:{n}x3' --recurrence
    """
    require_mode(as_json, options)
    if options.pop("recurrence", False):
        return _recurrence(template, as_json, **options)
    if "n" not in options:
        raise click.UsageError("give the values of n, such as --n 1..12, or else --recurrence")
    return _terms(template, span_of(options.pop("n")), as_json, options)


def _recurrence(template: str, as_json: bool, to: str | None = None, **options: Any) -> int:
    with limited(as_json, options):
        found = api.sequence(template, recurrence=True, **options)
    document = recurrence_latex(found) if to else None
    return finish(Reply(found, lambda: recurrence_rows(found), document), as_json)


def _terms(template: str, ns: range, as_json: bool, options: dict[str, Any]) -> int:
    template = with_format(template, options.pop("format", None))
    terms: list[Term] = []
    of = Of(options.get("of", Of.TOTAL))
    b_file, document = BFile(template, options.get("modulus")), {"template": template, "of": of}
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
