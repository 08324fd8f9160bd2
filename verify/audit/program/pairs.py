"""`--out`: each case as `NAME.in`, with its true answer as `NAME.out`."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ....solvers.runtime.budget import Budget, warn
from ....solvers.runtime.errors import Undecided
from ...files.reading import PathLike
from ...files.writing import require_writable, write_files
from ...options import Of
from ...text import plural
from ..cases.case import Case
from ..judge import NoMaximum, Referee
from ..results import WrittenCases
from .subjects import Call

_LONGEST_NAME = 60


class Folder:
    """With no path, nothing is kept."""

    def __init__(self, path: PathLike | None, cases: int) -> None:
        self._path, self._digits = None if path is None else Path(path), len(str(cases))
        self.files: tuple[Path, ...] = ()
        if self._path:
            require_writable(self._path)
            if earlier := len(list(self._path.glob("*.in"))):
                warn(f"{path} already holds {plural(earlier, 'case')}, and none is deleted")

    def write(self, place: int, case: Case, call: Call, answer: str) -> None:
        about = [f"{name}{value}" for name, value in case.values.items()]
        about = about or ["x".join(map(str, case.spec.sides)) if case.spec else f"cells{case.size}"]
        name = re.sub(r"[^A-Za-z0-9]+", "-", " ".join([f"{place + 1:0{self._digits}}", *about]))
        self._write(name[:_LONGEST_NAME].rstrip("-"), call, answer)

    def write_counterexample(
        self, cases: Sequence[Case], call: Call, referee: Referee, budget: Budget
    ) -> None:
        if self._path:
            truths = (referee.truth(case, referee.last_question, budget) for case in cases)
            self._write("counterexample", call, "".join(map(referee.answer, truths)))

    def _write(self, name: str, call: Call, answer: str) -> None:
        """The input is the standard input; or else the board's file, or else the arguments."""
        if self._path:
            text = call.stdin or call.board or " ".join(call.arguments) + "\n"
            texts = {self._path / f"{name}.in": text, self._path / f"{name}.out": answer}
            write_files(texts)
            self.files += tuple(texts)


def write_all(
    cases: Sequence[Case],
    call_of: Callable[[Sequence[Case]], Call],
    referee: Referee,
    path: PathLike,
    budget: Budget,
) -> WrittenCases:
    folder, missing = Folder(path, len(cases)), []
    for done, case in enumerate(cases):
        budget.progress("writing the cases", done, len(cases))
        try:
            truth = referee.truth(case, referee.meaning.quantity or Of.TABLE)
            referee.require_evidence(truth)
            folder.write(done, case, call_of([case]), referee.answer(truth))
        except NoMaximum:
            continue
        except Undecided as reason:
            missing.append(f"{case.title}: {reason}")
    return WrittenCases(folder.files, referee.evidence, tuple(missing))
