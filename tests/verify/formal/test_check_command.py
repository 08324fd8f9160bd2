"""`check --formal`, with the verified program itself."""

import pytest
from support import DATA

from linefree.verify import api
from linefree.verify.answers.reference import SHIPPED

pytestmark = pytest.mark.formal


def test_every_kind_that_was_released_or_ships_is_formal():
    paths = [*DATA.glob("released/certificate-[12]"), *SHIPPED.glob("*-k[0-9]*.json")]
    checked = api.check(*paths, SHIPPED / "run5-5x5-table.cert.json", formal=True)
    assert checked.verdict == "verified"
    assert {claim.evidence for claim in checked.claims} == {"formal"}


def test_a_table_beyond_the_time_limit_is_undecided():
    paths = [SHIPPED / "run5-8x8-k53-bound.cert.json", SHIPPED / "run5-8x8-table.cert.json"]
    api.check(paths[0], formal=True)  # so that the program is built
    checked = api.check(*paths, formal=True, time_limit=2)
    assert checked.verdict == "undecided" and checked.claims[1].evidence is None


def test_a_sum_is_counted_again_or_else_named_as_out_of_reach(tmp_path):
    api.count("run3:4x4", total=True, marked=[5], certify=True, out=tmp_path / "plain")
    (claim,) = api.check(tmp_path / "plain", formal=True).claims
    assert claim.evidence == "formal" and claim.statement.endswith("by counting again")
    api.count("run3:3x3,size=4", certify=True, out=tmp_path / "more")
    api.extremal("run3:3x3", unmarked=[4], certify=True, out=tmp_path / "more")
    for claim in api.check(tmp_path / "more", formal=True).claims:
        assert claim.verdict == "undecided" and "quotas" in claim.statement
