"""A folder of finished cubes, from which a count resumes. docs/long-runs.md has the format."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...solvers.boards.board import Board, Fixed
from ...solvers.dp.questions import Counts, Question, dense, sparse
from ...solvers.dp.trees import Tree
from ...solvers.runtime.errors import BadInput
from .sealed import digest, read_sealed, write_sealed
from .writing import require_writable

if TYPE_CHECKING:
    from ...solvers.dp.planning.plan import Plan

FORMAT = "linefree-checkpoint"
VERSION = 3
"""Version 2 has no `least`: its counts start from size 0. Version 1 also has no `asks` and no
`parents`: it is always a table, swept along a path."""
_VERSIONS = (1, 2, VERSION)


class Checkpoint:
    """Each part names the question and the plan that it answers, so parts need no index.

    The plan is stored too. A resumed run adopts it, so a better planner orphans no checkpoint.
    """

    def __init__(self, folder: Path, board: Board, fixed: Fixed, question: Question) -> None:
        self.folder, self.question = folder, question
        self.subject = digest([*board.definition, fixed.marked, fixed.unmarked])
        require_writable(folder)
        self.files = {
            path: content
            for path in sorted(folder.glob("piece*.json"))
            if (content := read_sealed(path))  # a damaged part's cubes are swept again
        }
        for path, content in self.files.items():
            if content.get("format") != FORMAT or content.get("version") not in _VERSIONS:
                raise BadInput("is not a checkpoint that this release can read", str(path))
            if content.get("question") != self.subject:
                raise _foreign(path, "is the checkpoint of another board or other fixed cells")
            if (asked := content.get("asks", Question.TABLE)) != question:
                raise _foreign(path, f"is a checkpoint of the {asked}, not of the {question}")

    def saved_parts(self) -> int:
        return len(list(self.folder.glob("piece*-cubes*.json")))

    def ledger(self, piece: int) -> PieceLedger:
        return PieceLedger(self, f"piece{piece}")


class PieceLedger:
    """The finished cubes of one connected piece."""

    def __init__(self, checkpoint: Checkpoint, name: str) -> None:
        self._checkpoint, self._name = checkpoint, name
        self._plan_path = checkpoint.folder / f"{name}-plan.json"
        self._plan = ""

    def stored_plan(self, board: Board, question: Question) -> Plan | None:
        import numpy as np

        from ...solvers.dp.planning.plan import Plan

        stored = self._checkpoint.files.get(self._plan_path)
        if stored is None:
            return None
        if stored["piece"] != digest(board.definition):
            raise _foreign(self._plan_path, "is the plan of another board")
        plan = stored["plan"]
        tree = Tree.path(plan["order"])
        return Plan(
            question=question,
            tree=Tree(tree.order, tuple(plan.get("parents", tree.parents))),
            core=plan["core"],
            cubes=np.array(plan["cubes"]),
            copies=np.array(plan["weights"]),
            batch=plan["batch"],
            bits=np.array(plan["bits"]),
        )

    def begin(self, board: Board, plan: Plan) -> Iterator[tuple[range, Counts]]:
        piece = digest(board.definition)
        cubes, copies = plan.cubes.tolist(), plan.copies.tolist()
        # A part's counts depend on its cubes alone, so the tree's parents need no place here.
        self._plan = digest([piece, plan.tree.order, plan.core, cubes, copies])
        parts = {
            path: content
            for path, content in self._checkpoint.files.items()
            if path.name.startswith(f"{self._name}-cubes")
        }
        for path, content in parts.items():
            if content["plan"] != self._plan:
                raise _foreign(path, "was made under another plan")
        if self._plan_path not in self._checkpoint.files:
            stored = {
                "order": plan.tree.order,
                "parents": plan.tree.parents,
                "core": plan.core,
                "cubes": cubes,
                "weights": copies,
                "batch": plan.batch,
                "bits": plan.bits.tolist(),
            }
            self._write(self._plan_path, {"piece": piece, "plan": stored})
        return (
            (range(*part["cubes"]), sparse(map(int, part["counts"]), part.get("least", 0)))
            for part in parts.values()
        )

    def record(self, cubes: range, counts: Counts) -> None:
        path = self._checkpoint.folder / f"{self._name}-cubes{cubes.start}-{cubes.stop}.json"
        sizes = range(min(counts, default=0), max(counts, default=0) + 1)
        part = {
            "plan": self._plan,
            "cubes": [cubes.start, cubes.stop],
            "least": sizes.start,
            "counts": list(map(str, dense(counts, sizes))),
        }
        self._write(path, part)

    def _write(self, path: Path, content: dict[str, Any]) -> None:
        about = {"question": self._checkpoint.subject, "asks": self._checkpoint.question.value}
        write_sealed(path, {"format": FORMAT, "version": VERSION, **about, **content})


def _foreign(path: Path, cause: str) -> BadInput:
    return BadInput(f"{cause}; give an empty folder", str(path))
