from dataclasses import replace
from fractions import Fraction

import pytest
from support import boards

from linefree.solvers.boards.board import Board
from linefree.solvers.runtime.budget import Budget
from linefree.verify import api
from linefree.verify.answers import game


def test_the_published_fraction_in_either_order(cli):
    win = "168595011352371735292698028937805844025867/253277040108360538108423570771821588537600"
    for order in (("5x5", "8x8"), ("8x8", "5x5")):
        found = cli("race", *order, "--json").json
        assert (found["win"], found["evidence"]) == (win, "certified")
    assert sum(map(Fraction, found["large"]["distribution"])) + Fraction(found["never"]) == 1


def test_a_race_states_its_rule(cli):
    words = ("race", "bingo:3x3,free", "bingo:3x3")
    assert "the larger gets at most 1 mark." in " ".join(cli(*words).out.split())
    assert "A shared number marks only the smaller board" in cli(*words, "--json").json["rule"]


def test_odds_as_fractions(cli):
    found = cli("odds", "bingo:3x3,free", "--json").json
    assert (found["mean"], found["median"], found["distribution"][:3]) == (
        "243/70",
        3,
        ["0/1", "0/1", "1/7"],
    )


def test_a_board_that_stays_line_free_says_so(cli):
    assert "stays line-free for ever with chance 1" in cli("odds", "run5:4x4").out
    assert cli("odds", "run5:4x4", "--json").json["mean"] is None


def test_simulations_fit_on_any_board():
    large = api.load_board("run3:4x4")
    for seed, board in enumerate(boards(15, 8)):
        assert (
            api.odds(board, balls=12, simulate=20_000, seed=seed).simulation.verdict == "verified"
        )
        assert api.race(board, large, simulate=20_000, seed=seed).simulation.verdict == "verified"


def test_a_simulation_can_refute():
    wrong = replace(api.odds("5x5"), board=Board(25, api.load_board("5x5").lines[1:]))
    assert game.simulate_odds(wrong, 100_000, 0, Budget()).verdict == "refuted"
    wrong = replace(api.race("5x5", "8x8"), win=Fraction(2, 3) + Fraction(1, 50))
    assert game.simulate_race(wrong, 100_000, 0, Budget()).verdict == "refuted"


@pytest.mark.parametrize(
    "words",
    ["odds 5x5 --balls 24", "odds 5x5 --balls 99999999", "odds 5x5 --simulate 0", "race 5x5 5x5"],
)
def test_bad_games(words, cli):
    assert cli(*words.split()).status == 2
