"""A folder of finished cubes, from which a count resumes. docs/counting.md gives the format."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...solvers.boards.board import Board, Fixed
from ...solvers.runtime.errors import BadInput
from .sealed import digest, read_sealed, write_sealed
from .writing import require_writable

if TYPE_CHECKING:
    from ...solvers.dp.plan import Plan

FORMAT, VERSION = "linefree-checkpoint", 1


class Checkpoint:
    """Each part names the question and the plan that it answers, so parts need no index.

    The plan is stored too. A resumed run adopts it, so a better planner orphans no checkpoint.
    """

    def __init__(self, folder: Path, board: Board, fixed: Fixed) -> None:
        self.folder = folder
        self.question = digest([board.cells, board.lines, fixed.marked, fixed.unmarked])
        require_writable(folder)
        for path in sorted(folder.glob("piece*.json")):
            content = read_sealed(path)
            if content and (content.get("format"), content.get("version")) != (FORMAT, VERSION):
                raise BadInput(f"{path}: is not a checkpoint that this release can read")
            if content and content.get("question") != self.question:
                raise BadInput(
                    f"{path}: is the checkpoint of another board or other fixed cells; "
                    "give an empty folder"
                )

    def ledger(self, piece: int) -> PieceLedger:
        return PieceLedger(self, f"piece{piece}")


class PieceLedger:
    """The finished cubes of one connected piece."""

    def __init__(self, checkpoint: Checkpoint, name: str) -> None:
        self._folder, self._name = checkpoint.folder, name
        self._head = {"format": FORMAT, "version": VERSION, "question": checkpoint.question}
        self._plan = ""

    def adopt(self, board: Board, fresh: Plan) -> Plan:
        """The stored plan, or else `fresh`, which is then stored."""
        from ...solvers.dp.plan import Plan

        path = self._folder / f"{self._name}-plan.json"
        piece = digest([board.cells, board.lines])
        stored = read_sealed(path)
        if stored and stored["piece"] != piece:
            raise BadInput(f"{path}: is the plan of another board; give an empty folder")
        plan = Plan.from_lists(stored["plan"]) if stored else fresh
        self._plan = digest(
            [piece, plan.order, plan.core, plan.cubes.tolist(), plan.weights.tolist()]
        )
        parts = list(self._parts())
        for part, content in parts:
            if content["plan"] != self._plan:
                raise BadInput(f"{part}: was made under another plan; give an empty folder")
        if not stored:
            write_sealed(path, {**self._head, "piece": piece, "plan": plan.to_lists()})
        return plan

    def finished(self) -> Iterator[tuple[range, list[int]]]:
        for _, content in self._parts():
            yield range(*content["cubes"]), list(map(int, content["counts"]))

    def record(self, cubes: range, counts: list[int]) -> None:
        content = {"plan": self._plan, "cubes": [cubes.start, cubes.stop]}
        path = self._folder / f"{self._name}-cubes{cubes.start}-{cubes.stop}.json"
        write_sealed(path, {**self._head, **content, "counts": list(map(str, counts))})

    def _parts(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        """A damaged part is passed over, and so its cubes are swept again."""
        for path in sorted(self._folder.glob(f"{self._name}-cubes*.json")):
            if content := read_sealed(path):
                yield path, content
