import sys

import pytest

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
