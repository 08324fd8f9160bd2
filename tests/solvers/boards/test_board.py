"""Boards from Python's own objects."""

import pickle

import igraph
import networkx as nx
import numpy as np
import pytest

from linefree.solvers.boards.board import Board
from linefree.solvers.runtime.errors import BadInput
from linefree.verify.files.boards import load_board

PATH = Board(4, [[0, 1], [1, 2]])


def test_numpy_numbers_and_a_plain_grid():
    board = Board(np.int64(4), np.array([[0, 1], [2, 1]]), grid=(np.int32(2), 2))
    assert board == PATH and type(board.cells) is int and type(board.lines[0][0]) is int
    assert (board.grid, board.geometry.sides) == (None, (2, 2))


def test_sets_of_any_labels():
    board = Board.from_sets([{"b", "a"}, ("c", "b")], cells="abcd")
    assert (board, board.labelled([3, 0]), board.numbered("da")) == (PATH, ("a", "d"), (0, 3))
    assert Board.from_sets([[10, 9], [(1, 2), 9]]).labelled(range(3)) == ((1, 2), 10, 9)
    assert Board.from_sets([[10, 9], [100]]).labels == ("9", "10", "100")
    assert PATH.labelled([2, 1]) == (1, 2)


def test_an_incidence_matrix():
    rows = [[1, 1, 0, 0], [0, 1, 1, 0]]
    for matrix in (rows, np.array(rows, bool), np.array(rows, float), np.array(rows, object)):
        assert Board.from_incidence(matrix) == PATH
    assert Board.from_incidence(rows, labels="wxyz").labelled([1]) == ("x",)


def test_graphs_keep_their_labels():
    graph = nx.MultiGraph([((0, 0), "b"), ("b", 3.5), (3.5, "b")])
    graph.add_node("alone")
    assert load_board(graph) == PATH
    assert load_board(graph).labelled([0, 2]) == ((0, 0), 3.5)
    assert load_board(nx.Graph([(2, 0), (1, 1)])).lines == ((0, 2), (1,))
    named = igraph.Graph(4, [(0, 1), (2, 1)], vertex_attrs={"name": list("abcd")})
    assert (load_board(named), load_board(named).labelled([3])) == (PATH, ("d",))


def test_any_board_can_be_pickled():
    class Local:
        def __str__(self):
            return "local"

    plain = Board(2, [[0]], "b", (1, 2), [(1, "a"), 7], reading="read as a test")
    assert vars(pickle.loads(pickle.dumps(plain))) == vars(plain)
    assert pickle.loads(pickle.dumps(Board.from_sets([[Local()]]))).labelled([0]) == ("local",)


def weighted():
    graph = nx.path_graph(2)
    graph.nodes[0]["weight"] = 2.5
    return graph


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Board(5, nx.to_numpy_array(nx.cycle_graph(5))), "from_incidence.*graph"),
        (lambda: Board(3, [[0, 1, 0], [1, 0, 1], [0, 1, 0]]), "from_incidence.*graph"),
        (lambda: Board(3, np.eye(3, dtype=bool)), "from_incidence"),
        (lambda: Board(3, [0, 1]), r"lines\[0\] is not a list"),
        (lambda: Board(3, None), "list of lists"),
        (lambda: Board(9, [], grid=(2, 2)), "places for 4"),
        (lambda: Board(9, [], grid="3x3"), "a grid is"),
        (lambda: Board(2, [], labels="abc"), "3 labels"),
        (lambda: Board.from_sets([1, 2]), "collection"),
        (lambda: Board.from_sets({"a": [1]}), "values"),
        (lambda: Board.from_sets([[1]], cells=[2]), "holds 1"),
        (lambda: Board.from_sets([], cells=[2, 2]), "two cells"),
        (lambda: Board.from_incidence([[0, 2]]), "holds 2"),
        (lambda: Board.from_incidence([["1", "0"]]), "entries are 0 or 1"),
        (lambda: Board.from_incidence([[0, 1], [1]]), "one length"),
        (lambda: Board.from_incidence([0, 1]), "a row for each line"),
        (lambda: PATH.numbered(["a"]), "no cell has the label"),
        (lambda: load_board(nx.DiGraph([(0, 1)])), "directed"),
        (lambda: load_board(igraph.Graph(2, directed=True)), "directed"),
        (lambda: load_board(weighted()), "vertex 0 must be a whole number"),
        (lambda: load_board([[0, 1]]), "from_sets"),
    ],
)
def test_mistakes_are_named(make, cause):
    with pytest.raises(BadInput, match=cause):
        make()


def test_a_string_is_not_taken_for_a_line_of_letters():
    with pytest.raises(BadInput, match="is the string 'ann bob'"):
        Board.from_sets(["ann bob", "bob cy"])


def test_other_rules_lose_the_spec():
    board = load_board("run3:3x3")
    fewer = board.changed(lines=board.lines[:2])
    assert fewer.grid is None and "run3" not in fewer.name and fewer.geometry == board.geometry
    assert board.changed(labels="abcdefghi").grid == board.grid


def test_a_size_and_weights_may_come_in_either_order():
    board, weights = load_board("run3:3x3"), [2] * 9
    one = board.changed(size=4).changed(weights=weights)
    assert one == board.changed(weights=weights).changed(size=4) and not one.quotas
    assert board.changed(size=4) == board.changed(quotas=[(range(9), 4, 4)])


def test_pickling_hands_out_no_live_dictionary():
    board = Board(2, [[0, 1]])
    state = board.__getstate__()
    assert board.scopes and "scopes" not in state
