"""Each command that the other parts have timed, once more, in turns with an earlier release."""

import math
import sys
from collections.abc import Iterator
from pathlib import Path

import measure as measuring
from measure import LINEFREE, Run, Target, heading, measure, require_same, row

_ALLOWED = 1.1  # times the release
_TIMEOUT = 120
# The first turn may compile kernels. Past the second, turns go on only to settle a close result.
_FEWEST_TURNS, _MOST_TURNS, _CLOSE = 2, 6, 1.05


def compare(release: Path, folder: Path) -> Iterator[Target]:
    """A command that the release cannot finish has no target."""
    heading("command", "now", "in the release", "ratio")
    ratios = {}
    commands = list(measuring.timed_commands)
    for words in commands[:1] if measuring.is_rehearsal else commands:
        shown = " ".join(words).replace(f"{folder}/", "")
        now, then = _in_turns(words, release)
        if then.is_done:
            for label in ("total", "maximum"):
                if now.figures(label) and then.figures(label):
                    require_same(shown, label, now, then)
            ratios[shown] = now.seconds / then.seconds if now.is_done else math.inf
        row(f"`{shown}`", now, then, f"{ratios[shown]:.2f}" if shown in ratios else "")
    if not ratios:
        sys.exit(f"{release} finished none of the commands, so nothing was compared")
    for shown, ratio in ratios.items():
        if ratio > _ALLOWED or ratio == max(ratios.values()):
            yield Target(f"`{shown}` / the release", ratio, _ALLOWED)


def _in_turns(words: tuple[str, ...], release: Path) -> tuple[Run, Run]:
    """Our quickest run and the release's. They take turns, since the machine's speed may drift."""
    ours, theirs = [], []
    for turn in range(1, _MOST_TURNS + 1):
        theirs.append(measure([release, *words], _TIMEOUT, repeats=1))
        ours.append(measure([*LINEFREE, *words], _TIMEOUT, repeats=1))
        now, then = (min(runs, key=_finished_soonest) for runs in (ours, theirs))
        if not then.is_done or (turn >= _FEWEST_TURNS and now.seconds < _CLOSE * then.seconds):
            break
    return now, then


def _finished_soonest(run: Run) -> tuple[bool, float]:
    return not run.is_done, run.seconds
