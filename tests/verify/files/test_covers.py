"""A spreadsheet with a row for each depot, in the layouts that people keep."""

import random
import shlex
from itertools import combinations

import pytest

from linefree.verify import api

TOWNS = ["Otley", "Ripon", "Selby", "Goole", "Malton"]
DEPOTS = ["Leeds", "York", "Hull", "Derby", "Bath"]


def wide(depots):
    rows = [f"{name},{cost},{','.join(towns)}" for name, (cost, towns) in depots.items()]
    return ["Depot,Cost,T1,T2,T3", *rows], "covers=T1+T2+T3"


def joined(depots):
    rows = [f"{name},{cost}.0,{'; '.join(towns)}" for name, (cost, towns) in depots.items()]
    return ["Depot,Cost,Towns", *rows], "covers=Towns,split=;"


def long(depots):
    rows = [f"{town};{cost};{name}" for name, (cost, towns) in depots.items() for town in towns]
    return ["Town;Cost;Depot", *sorted(rows)], "covers=Town"


@pytest.mark.parametrize("layout", [wide, joined, long])
def test_the_board_has_the_covers_and_costs_of_the_sheet(layout, tmp_path):
    rng, path = random.Random(0), tmp_path / "d.csv"
    for _ in range(20):
        depots = {
            name: (rng.randrange(50), rng.sample(TOWNS, rng.randint(1, 3) if at else 3))
            for at, name in enumerate(DEPOTS)
        }
        rows, options = layout(depots)
        path.write_text("\n".join(rows))
        board = api.load_board(f"{path},cell=Depot,cost=Cost,{options}")
        costs = dict(zip(board.labels, board.weights, strict=True))
        assert costs == {name: cost for name, (cost, _) in depots.items()}
        needed = {town for _, towns in depots.values() for town in towns}
        for chosen in (one for size in range(6) for one in combinations(range(5), size)):
            served = {town for cell in chosen for town in depots[board.labels[cell]][1]}
            assert board.is_blocker(chosen) == (served == needed)


@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        ("Leeds,4,Otley,Ripon\nLeeds,5,Selby,", 3, "costs 5 here, but 4"),
        ("Leeds,4,Otley,Ripon\n,4,Selby,", 3, "names no cell"),
        ("Leeds,4,Otley,Ripon\nTotal,4,,", 3, "covers nothing"),
        ("Leeds,4,Otley,Ripon\nYork,,Selby,", 3, "is no number"),
        ("Leeds,4.000,Otley,Ripon\nYork,500,Selby,", 2, "decimal mark or a digit group"),
        ("Leeds,2.5,Otley,Ripon\nYork,5,Selby,", 2, "no whole number"),
        ("Leeds,-2,Otley,Ripon\nYork,5,Selby,", 2, "no whole number"),
        ("Leeds,4,Otley,Ripon\nYork,5,Selby,ripon", 3, "nearly the name"),
        ("Leeds,4,Otley,Ripon\nleeds,4,Selby,", 3, "nearly the name"),
        ("Leeds,4,Otley,Ripon\n#York,5,Selby,Ripon", 3, "may be a comment"),
        ("Leeds,4,Otley,Ripon\nYork,5,Selby,Ripon,Goole", 3, "no heading above it"),
        ("#1,4,Goole,\nYork,5,Selby,Ripon", 2, "may be a comment"),
        ("Leeds,4,1,0\nYork,5,0,1", 2, "may be ticks"),
        ("Leeds,4,x,\nYork,5,,x", 2, "may be ticks"),
        ("Leeds,4,12,30\nYork,5,,25", 2, "may be ticks or distances"),
    ],
)
def test_faults(rows, line, cause, tmp_path):
    path = tmp_path / "d.csv"
    path.write_text(f"Depot,Cost,A,B\n{rows}\n")
    with pytest.raises(api.BadInput, match=cause) as caught:
        api.load_board(f"{path},cell=Depot,cost=Cost,covers=A+B")
    assert (caught.value.file, caught.value.line) == (str(path), line)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("cost=Cost", "needs both cell=NAME and covers="),
        ("cell=Depot,covers=A,columns=B", "takes no option columns"),
        ("cell=Depot,covers=A+B,format=edges", "takes no option cell"),
        ("cell=Depot,covers=Depot+A", "one column is named twice"),
        ("cell=Depot,covers=Cost+A+B", "may be data"),
        ("columns=Depot+Cost+A+B", "only numbers, beside names.*d.csv,cell=NAME,covers="),
    ],
)
def test_options_that_would_ask_another_question(options, cause, tmp_path):
    path = tmp_path / "d.csv"
    path.write_text("Depot,Cost,A,B\nLeeds,4,Otley,Ripon\nYork,5,Selby,Ripon\n")
    with pytest.raises(api.BadInput, match=cause):
        api.load_board(f"{path},{options}")


def test_the_advice_to_split_can_be_pasted_into_a_shell(tmp_path):
    path = tmp_path / "d.csv"
    path.write_text("Depot,Towns\nLeeds,Otley;Ripon\nYork,Ripon\n")
    with pytest.raises(api.BadInput) as caught:
        api.load_board(f"{path},cell=Depot,covers=Towns")
    advice = str(caught.value).split(" give ")[-1]
    assert advice.endswith(",split=';'")
    assert api.load_board(*shlex.split(advice)).lines == ((0,), (0, 1))


@pytest.mark.parametrize("cost", ["4000", "4000.0", "4.000E+03", "4\u00a0000", '"4,000.00"'])
def test_a_cost_as_spreadsheets_write_it(cost, tmp_path):
    path = tmp_path / "d.csv"
    path.write_text(f"Depot,Cost,Town\nLeeds,{cost},Otley\nYork,5,Otley\n", encoding="utf-8")
    assert api.load_board(f"{path},cell=Depot,cost=Cost,covers=Town").weights == (4000, 5)


def test_a_first_row_is_not_lost_as_a_comment(tmp_path):
    path = tmp_path / "d.csv"
    path.write_text("#1\t1\tOtley/Ripon\nLeeds\t4\tOtley/Ripon\nYork\t5\tRipon\n")
    with pytest.raises(api.BadInput, match="may be a comment"):
        api.load_board(f"{path},headings=no,cell=1,cost=2,covers=3,split=/")


def test_a_stray_quote_does_not_swallow_a_row(tmp_path):
    path = tmp_path / "d.csv"
    path.write_text('Depot,Cost,Town\n"Leeds,1,Otley\nYork",5,Otley\nHull,3,Otley\n')
    with pytest.raises(api.BadInput, match="is a quote missing"):
        api.load_board(f"{path},cell=Depot,cost=Cost,covers=Town")
