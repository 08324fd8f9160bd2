import pytest
from support import boards, brute_blockers, brute_counts, free_sets, random_fixed

from linefree.solvers.boards.families import parse_spec
from linefree.solvers.boards.symmetry import image
from linefree.solvers.boards.symmetry_group import symmetry_group
from linefree.solvers.runtime.budget import Budget
from linefree.solvers.runtime.errors import InternalError
from linefree.verify.answers.orbits import Burnside, representatives
from linefree.verify.verdicts import Evidence

SPECS = ("run3:3x3", "bingo:3x3,free", "run2:2x2x2,diagonals=none", "pattern:3x3,shape=XX/X.")


@pytest.mark.parametrize("with_fixed_cells", [False, True])
def test_orbits_match_brute_force(with_fixed_cells):
    for seed, board in enumerate([*map(parse_spec, SPECS), *boards(25, 6)]):
        fixed = random_fixed(board, seed) if with_fixed_cells else board.fixing()
        burnside = Burnside(board, Budget(), fixed)
        moves = burnside.group.elements(Budget())

        def firsts(sets, moves=moves):
            return sorted({min(image(move, cells) for move in moves) for cells in sets})

        counts = brute_counts(board, fixed)
        expected = [len(firsts(free_sets(board, k, fixed))) for k in range(board.cells + 1)]
        assert burnside.counts(counts) == expected
        assert burnside.total(sum(counts)) == sum(expected)
        if not any(counts):
            assert burnside.optima(None, 0) == 0
            continue
        top = max(k for k, count in enumerate(counts) if count)
        assert burnside.optima(top, counts[top]) == expected[top]
        blockers = brute_blockers(board, board.cells - top, fixed)
        found = representatives(blockers, burnside.group, Budget())
        assert found == firsts(blockers)


def test_a_certificate_of_the_table_does_not_cover_its_orbits():
    burnside = Burnside(parse_spec("run2:2x2"), Budget())
    assert burnside.evidence(Evidence.CERTIFIED) == Evidence.COMPUTED


def test_answers_that_are_not_symmetric_are_an_internal_error():
    board = parse_spec("run2:2x2")
    with pytest.raises(InternalError):
        Burnside(board, Budget()).total(6)
    with pytest.raises(InternalError):
        representatives([(0, 1, 2)], symmetry_group(board, Budget()), Budget())
