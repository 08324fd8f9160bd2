"""A result with a verdict is true only if it is verified."""

from dataclasses import replace

import pytest
from support import DATA

from linefree.verify import api
from linefree.verify.verdicts import Verdict


def test_audits():
    assert api.audit([1, 4, 6, 4, 1], board="2x2")
    assert not api.audit([1, 4, 6, 4, 2], board="2x2")
    assert not api.audit([1, 4, 6], board="2x2").tables[0]
    assert not api.audit_sequence([2, 17], template="{n}x{n}")
    assert not api.audit_command(lambda board: [1, 0], board="2x2")


@pytest.mark.parametrize(
    ("make", "parts"),
    [
        (lambda: api.check(DATA / "released/certificate-2"), "claims"),
        (lambda: api.verify(only=["lines"]), "claims"),
        (lambda: api.crosscheck("run2:2x2", sizes=[1]), "samples"),
    ],
)
@pytest.mark.parametrize("verdict", [Verdict.REFUTED, Verdict.UNDECIDED])
def test_other_results(make, parts, verdict):
    whole = make()
    part = replace(getattr(whole, parts)[0], verdict=verdict)
    assert whole and not part and not verdict and not replace(whole, **{parts: (part,)})


def test_a_refuted_simulation_is_false_and_is_exit_1(cli, monkeypatch):
    odds = api.odds("run2:2x2", simulate=9)
    refuted = replace(odds, simulation=replace(odds.simulation, verdict=Verdict.REFUTED))
    monkeypatch.setattr(api, "odds", lambda *_, **__: refuted)
    assert odds.simulation and not refuted.simulation
    assert cli("odds", "run2:2x2", "--simulate", 9).status == 1
