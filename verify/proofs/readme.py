"""The README of a folder of certificates: what they claim, and the command that checks them."""

import hashlib
import os
import shlex
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from ..checker import check

_SEAL = "<!-- linefree rewrites this file when it adds a certificate, unless it is edited: {} -->\n"
_TEXT = """\
# Certificates

These files claim the following.

{claims}

To check them, run this in this folder. It needs only Python 3.11 or later.

    {command}

It prints what it accepts, so compare that with the list above. It ends with `verified`, and with
the exit status 0, only if each file is there and is accepted. Add `--lines` to see the rules of
each board.

A board has *cells*, some of which are marked. A *line* is a set of cells that must not all be
marked, and a *quota* bounds how many of some cells are marked. A set of marked cells is *valid*,
or *line-free*, if it holds no whole line and meets every quota. Its *size* is its number of cells,
or the sum of their weights if they have any. F(k) counts the valid sets of size k. The cells that
a valid set leaves out are a *blocker*: a cover of the lines, or a dominating set.

`proved` means a deductive proof. `certified` means a probabilistic one, which a false claim passes
with a chance below 2^-100 for each try.

Believe the checker's output, not this page. `{checker}` is all that you must trust, so read it,
or use a copy that you got from linefree yourself.

"""
_MOST_BYTES = 4 << 20


def readme_text(folder: Path, fresh: Mapping[Path, check.Claim], checker: str) -> str:
    """For the fresh claims, and for all others in the folder that the checker accepts."""
    claims = dict(sorted({**dict(_earlier_claims(folder, fresh)), **fresh}.items()))
    boards = dict.fromkeys(
        claim.board.name
        if claim.board.has_spec or claim.kind == "recurrence"
        else check.fingerprint(claim.board)
        for claim in claims.values()
    )
    files = [f"./{path.relative_to(folder).as_posix()}" for path in claims]
    pins = [word for board in boards for word in ("--board", board)]
    command = ["python3", "-I", checker, *files, *pins]
    stated = [
        f"{claim.evidence} {check.quoted(path.relative_to(folder))}: "
        f"on {claim.board.name}, {claim.statement}"
        for path, claim in claims.items()
    ]
    rows = (f"    {row}" for row in (*stated, *check.conclusions(list(claims.values()))))
    body = _TEXT.format(claims="\n".join(rows), command=shlex.join(command), checker=checker)
    return body + _seal(body.encode(errors="backslashreplace"))


def is_ours_to_write(path: Path) -> bool:
    """Whether nothing is there, or only a README of ours that nobody has edited."""
    if not os.path.lexists(path):
        return True
    if path.is_symlink() or not path.is_file() or path.stat().st_size > _MOST_BYTES:
        return False
    data, length = path.read_bytes(), len(_seal(b""))
    return data[-length:] == _seal(data[:-length]).encode()


def _seal(body: bytes) -> str:
    return _SEAL.format(hashlib.sha256(body).hexdigest()[:16])


def _earlier_claims(
    folder: Path, fresh: Mapping[Path, check.Claim]
) -> Iterator[tuple[Path, check.Claim]]:
    for path in check.json_files(folder):
        if path not in fresh and path.exists() and str(path.relative_to(folder)).isprintable():
            outcome = _outcome(path.resolve(), path.stat().st_mtime_ns)
            if isinstance(outcome, check.Claim):
                yield path, outcome


@lru_cache(maxsize=1_000)
def _outcome(path: Path, changed: int) -> check.Outcome:
    """A sequence adds its terms one by one, and each is checked again only once."""
    return check.outcome_of(path)
