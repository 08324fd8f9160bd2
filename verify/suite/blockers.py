"""Claims about the largest line-free sets, and so about the smallest blockers."""

from collections import Counter
from itertools import permutations

from ...solvers.blockers import cpsat, sat
from ...solvers.blockers.packing import packings
from ...solvers.blockers.workers import COVER, CPSAT, PYSAT
from ...solvers.boards.board import NOTHING_FIXED, Plain
from ...solvers.boards.families import parse_spec
from ...solvers.boards.symmetry import image
from ..answers.portfolio import require_equal
from ..answers.reference import SHIPPED
from ..checker import check
from ..proofs.certificate import fingerprint, is_about, stem
from ..proofs.count import prove_count
from ..proofs.packing import prove_packing
from ..verdicts import Evidence
from . import brute
from .claim import Claims, Refuted, Shown, require, require_value
from .facts import EIGHT, FIVE, Facts

claims = Claims()
_ROUTES = ("PySAT", "CP-SAT", "exact cover", "DP")
_PUBLISHED = (
    (3, 9, 14, 20, 26, 31, 32, 37, 43, 49, 54, 60),
    (4, 9, 14, 19, 24, 29, 34, 39, 44, 49, 54, 59),
)


@claims.add("lines", "5x5 has 12 lines and 8x8 has 96, or 72 with only the main diagonals")
def _lines(facts: Facts) -> Shown:
    for board, lines in ((FIVE, 12), (EIGHT, 96), (parse_spec("8x8,diagonals=main"), 72)):
        require_value(f"the number of lines of {board.name}", lines, {"its spec": len(board.lines)})
        built = check.spec_board(board.name)
        require(
            check.fingerprint(built) == fingerprint(board),
            f"the checker builds another {board.name}",
        )
    return Shown(Evidence.AGREED, ("the board builder", "the checker's board builder"))


def _top(facts: Facts, board: Plain, maximum: int, optima: int) -> Shown:
    found, counts = facts.extremal(board), facts.counted(board)
    top = max((k for k, count in enumerate(counts) if count), default=None)
    require_value("the maximum", maximum, {"the solvers": found.maximum, "the DP": top})
    require_value(f"F({maximum})", optima, {"the solvers": found.optima, "the DP": counts[maximum]})
    prove_count(board, maximum, NOTHING_FIXED, found.blockers, facts.budget)
    prove_count(board, maximum + 1, NOTHING_FIXED, [], facts.budget)
    _require_shipped_bound(board, maximum + 1)
    evidence = facts.table(board).evidence if facts.formal else Evidence.PROVED
    return Shown(evidence, (*_ROUTES, "witnesses", "LRAT", "an LP bound"))


def _require_shipped_bound(board: Plain, size: int) -> None:
    path = SHIPPED / f"{stem(board)}-k{size}-bound.cert.json"
    try:
        claim = check.check_file(path)
    except (check.Rejected, check.Unreadable) as error:
        raise Refuted(f"the shipped {path.name} fails: {error}; reinstall") from None
    says_so = is_about(claim, board) and (claim.kind, claim.size) == ("bound", size)
    require(says_so, f"the shipped {path.name} proves something else: {claim.statement}")


@claims.add("5x5-top", "F_5(20) = 48 and F_5(21) = 0: there are 48 smallest blockers")
def _five_top(facts: Facts) -> Shown:
    return _top(facts, FIVE, 20, 48)


@claims.add("5x5-permutations", "those 48 are the permutations that touch both diagonals")
def _permutations(facts: Facts) -> Shown:
    touching = [
        tuple(5 * row + col for row, col in enumerate(cols))
        for cols in permutations(range(5))
        if any(col == row for row, col in enumerate(cols))
        and any(col == 4 - row for row, col in enumerate(cols))
    ]
    require_equal({"the solvers": facts.extremal(FIVE).blockers, "the permutations": touching})
    return Shown(Evidence.AGREED, (*_ROUTES, "all 120 permutations"))


@claims.add(
    "5x5-minimal", "inclusion-minimal blockers of 5 to 9 cells number 48, 1216, 2432, 872 and 9"
)
def _minimal(facts: Facts) -> Shown:
    answers = {
        "PySAT": PYSAT.call(facts.budget, sat.minimal_blockers, FIVE),
        "Berge's method": brute.minimal_blockers(FIVE),
    }
    sizes = dict(Counter(map(len, require_equal(answers))))
    require_value("their number by size", {5: 48, 6: 1216, 7: 2432, 8: 872, 9: 9}, {"both": sizes})
    return Shown(
        Evidence.AGREED, tuple(answers), 'the published "48 minimal blockers" are the smallest'
    )


@claims.add("8x8-top", "F_8(52) = 2 and F_8(53) = 0")
def _eight_top(facts: Facts) -> Shown:
    return _top(facts, EIGHT, 52, 2)


@claims.add(
    "8x8-boards",
    "the two 52-cell boards are the published ones and mirror images, and their blockers meet "
    "every line exactly once",
)
def _boards(facts: Facts) -> Shown:
    one, other = require_equal(
        {"the solvers": facts.extremal(EIGHT).blockers, "the write-up": _PUBLISHED}
    )
    mirror = tuple(8 * row + 7 - col for row in range(8) for col in range(8))
    require(image(mirror, one) == other, "the boards are not mirror images")
    meetings = {len(set(blocker) & set(line)) for blocker in (one, other) for line in EIGHT.lines}
    require_value("the set of times that a line is met", {1}, {"the solvers' blockers": meetings})
    return Shown(Evidence.AGREED, _ROUTES)


@claims.add(
    "8x8-pinwheel", "12 lines are disjoint in exactly two ways, pinwheels round the central 2x2"
)
def _pinwheel(facts: Facts) -> Shown:
    searched = sorted(map(sorted, brute.packings(EIGHT, 12)))
    walked = COVER.call(facts.budget, packings, EIGHT.lines)
    require_value("the number of packings", 2, {"exhaustive search": len(searched)})
    require(walked == searched, "a local search and the exhaustive one find different packings")
    for packing in searched:
        left = EIGHT.complement(cell for line in packing for cell in line)
        require_value("what a packing leaves", (27, 28, 35, 36), {"both": left})
        prove_packing(EIGHT, 53, packing)
    return Shown(Evidence.AGREED, ("exhaustive search", "local search", "packing certificates"))


@claims.add(
    "exactly-once", "10 sets meet every 8x8 line exactly once (2 of 12 cells, 8 of 13); 5x5 has 20"
)
def _exactly_once(facts: Facts) -> Shown:
    for board, sizes in ((EIGHT, {12: 2, 13: 8}), (FIVE, {5: 20})):
        found = require_equal(
            {
                "CP-SAT": CPSAT.call(facts.budget, cpsat.exact_blockers, board, 1_000),
                "exhaustive search": list(brute.exact_blockers(list(map(frozenset, board.lines)))),
            }
        )
        by_size = dict(Counter(map(len, found)))
        require_value(f"their number by size on {board.name}", sizes, {"both": by_size})
    return Shown(Evidence.AGREED, ("CP-SAT", "exhaustive search"))
