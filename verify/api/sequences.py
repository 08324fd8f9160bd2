"""`sequence`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Unpack

from ...solvers.runtime.budget import Budget
from ...solvers.runtime.errors import BadInput
from ..answers.sequence import Of, Term, find_terms
from ..files.reading import PathLike
from ..files.writing import require_writable
from .limits import Limits


def sequence(
    template: str,
    n: Iterable[int],
    *,
    of: str = "total",
    certify: bool = False,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Iterator[Term]:
    """A term for each n, as it is found: the `total`, `maximum`, `optima` or `table` of a board.

    The board is the template with `{n}` filled in. With `certify`, each term is proved if that is
    in reach, and the folder `out` keeps the certificates. The limits are for all terms together.
    """
    if not isinstance(template, str) or not isinstance(n, Iterable):
        raise BadInput("a sequence is asked for like sequence('run3:{n}x{n}', range(1, 9))")
    if of not in list(Of):
        raise BadInput(f"a sequence can be of {', '.join(Of)}; not of {of!r:.40}")
    if out is not None and not certify:
        raise BadInput("--out keeps certificates, so it needs --certify; the terms are printed")
    folder = None if out is None else Path(out)
    if folder:
        require_writable(folder)
    return find_terms(template, n, Of(of), certify, folder, Budget(**limits))
