from itertools import product

import pytest
from support import shuffled

from linefree.solvers.boards import symmetry
from linefree.solvers.boards.board import Board
from linefree.solvers.boards.families import DIAGONALS, parse_spec
from linefree.solvers.runtime.budget import Budget, parse_bytes
from linefree.solvers.runtime.errors import BadInput, Undecided
from linefree.verify.checker import check


@pytest.mark.parametrize(
    ("spec", "cells", "lines"),
    [
        ("5x5", 25, 12),
        ("8x8", 64, 96),
        ("8x8,diagonals=main", 64, 72),
        ("run4:6x7", 42, 69),
        ("8x8,diagonals=down", 64, 80),
        ("bingo:8x8", 64, 18),
        ("bingo:3x4", 12, 7),
        ("any5:8x8", 64, 18 * 56),
        ("bingo:5x5,free", 24, 12),
        ("run5:4x4", 16, 0),
        ("run3:4x4,wrap", 16, 64),
        ("run3:3x3,wrap", 9, 12),
        ("any2:4x4,diagonals=all", 16, 76),
        ("run1:1x1,free", 0, 1),
        (" RUN2:2×2 ", 4, 6),
    ],
)
def test_sizes(spec, cells, lines):
    board = parse_spec(spec)
    assert (board.cells, len(board.lines)) == (cells, lines)


def test_cells_go_row_by_row_and_skip_a_free_centre():
    assert (0, 4, 8) in parse_spec("run3:3x3,diagonals=down").lines
    assert (2, 4, 6) in parse_spec("run3:3x3,diagonals=up").lines
    assert parse_spec("bingo:3x3,free").lines == (
        (0, 1, 2),
        (0, 3, 5),
        (0, 7),
        (1, 6),
        (2, 4, 7),
        (2, 5),
        (3, 4),
        (5, 6, 7),
    )


def test_the_checker_builds_the_same_boards():
    families = ("run1", "run2", "run3", "run4", "any1", "any2", "any3", "bingo")
    options = ("", ",wrap", ",free", ",wrap,free")
    for family, rows, cols, diagonals, option in product(
        families, *[range(1, 6)] * 2, DIAGONALS, options
    ):
        spec = f"{family}:{rows}x{cols},diagonals={diagonals}{option}"
        try:
            board = parse_spec(spec)
        except BadInput:
            assert ("wrap" in option) or rows * cols % 2 == 0
            continue
        if board.grid is None:
            assert board.name.startswith("run2:1x1") and option == ",wrap"
            continue
        plain = check.Board(board.cells, frozenset(board.lines), "")
        for name in (spec, board.name):
            assert check.definition(check.spec_board(name)) == check.definition(plain), spec
        assert parse_spec(board.name) == board


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("8", "no board spec"),
        ("run:8x8", "no board spec"),
        ("8x8,torus", "unknown option"),
        ("8x8,diagonals=some", "unknown option"),
        ("8x8,wrap,wrap", "twice"),
        ("0x3", "one row"),
        ("run0:3x3", "one cell"),
        ("4x4,free", "odd"),
        ("bingo:5x5,wrap", "wrap is for"),
        ("run5:4x8,wrap", "at least 5"),
        ("run5:100000x100000", "limit"),
        ("any20:60x60", "limit"),
        ("８x８", "no board spec"),
    ],
)
def test_bad_specs(spec, cause):
    with pytest.raises(BadInput, match=cause):
        parse_spec(spec)


@pytest.mark.parametrize(
    ("cells", "lines"),
    [
        (-1, []),
        (True, []),
        (2.0, []),
        (2, [[2]]),
        (2, [[-1]]),
        (2, [[True]]),
        (2, [[0.0]]),
        (2, [["0"]]),
    ],
)
def test_bad_boards(cells, lines):
    with pytest.raises(BadInput):
        Board(cells, lines)


@pytest.mark.parametrize(("spec", "order"), [("8x8", 8), ("run4:6x7", 4), ("run3:5x5,wrap", 200)])
def test_symmetries_are_found_from_the_lines_alone(spec, order):
    board = shuffled(parse_spec(spec))
    group = symmetry.elements(board.cells, symmetry.generators(board, Budget()), 1000)
    assert len(group) == order
    assert all({symmetry.image(g, line) for line in board.lines} == set(board.lines) for g in group)


def test_budgets():
    assert [parse_bytes(text) for text in ("2G", "1.5m", "512MiB", "7")] == [
        2 << 30,
        3 << 19,
        1 << 29,
        7,
    ]
    for bad in ({"memory": "lots"}, {"memory": 0}, {"jobs": 0}, {"time_limit": float("nan")}):
        with pytest.raises(BadInput):
            Budget(**bad)
    whole = Budget()
    part = whole.part()
    part.stop()
    whole.check()
    with pytest.raises(Undecided):
        part.part().check()
