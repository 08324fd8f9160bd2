import sys
from contextlib import closing

import pytest
from support import wait_for

from linefree.verify.output import progress


@pytest.mark.parametrize("terminal", [False, True])
def test_steps_are_shown_only_when_their_number_is_known(terminal, capsys, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET", 0)
    monkeypatch.setattr(progress, "_LOG_EVERY", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setenv("TERM", "xterm")
    for step in (("searching", 0, 0), ("counting", 2, 5)):
        display = progress.ProgressDisplay()
        display(*step)
        display.close()
    shown = capsys.readouterr().err
    assert "searching" in shown and "2 of 5" in shown and "of 0" not in shown


def test_work_that_reports_nothing_is_not_silent(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_LOG_EVERY", 0)
    monkeypatch.setattr(progress, "_LONGEST_SILENCE", 0.01)
    with closing(progress.ProgressDisplay()) as display:
        display("listing", 0, 0)
        capsys.readouterr()
        wait_for(lambda: "listing" in capsys.readouterr().err)
