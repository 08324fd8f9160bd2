"""Running tasks on a Dask cluster, whose workers may die, freeze or come late."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Generator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import closing
from typing import Any

from . import machine
from .budget import Budget
from .clients import Client
from .errors import Undecided
from .tasks import Result, Task, race

_POLL = 0.2  # seconds
_SHARE_OF_WORKER_MEMORY = 0.6  # Dask begins to spill to disk above this
_LEAST_PATIENCE = 2.0  # seconds before a task is given to a second worker
_MOST_LOSSES = 3  # a task that ends so many workers would end them all

Placed = tuple[int, str]
"""A task's index, and the address of the worker that has it."""


def on_cluster(
    work: Callable[[Task, Budget], Result], tasks: Sequence[Task], budget: Budget, cluster: Client
) -> Generator[tuple[int, Result], None, None]:
    """Each worker is given its own tasks. Once all are given out, an overdue one goes to an idle
    worker as well, so that no dead or frozen worker holds the run up. The first result counts."""
    import distributed

    unfinished = dict.fromkeys(range(len(tasks)), 0.0)  # when each was last given out
    running: dict[Future[Result], Placed] = {}
    losses: Counter[int] = Counter()
    patience = _LEAST_PATIENCE

    def starting(placed: Collection[Placed]) -> list[Placed]:
        while not (threads := cluster.nthreads()):
            budget.check()
            time.sleep(_POLL)
        for future, (index, worker) in list(running.items()):
            if index not in unfinished or worker not in threads:
                losses[index] += index in unfinished
                if losses[index] >= _MOST_LOSSES:
                    raise Undecided(f"{_MOST_LOSSES} workers died at one task")
                future.cancel()
                del running[future]
        loads = Counter(worker for _, worker in placed)
        held, now = dict(iter(placed)), time.monotonic()
        new = []
        for worker, count in threads.items():
            for index, given in unfinished.items():
                if loads[worker] > count:  # one more than its threads, so that it never waits
                    break
                is_overdue = loads[worker] < count and now - given > patience
                if (index not in held or is_overdue) and (index, worker) not in placed:
                    new.append((index, worker))
                    held[index], unfinished[index] = worker, now
                    loads[worker] += 1
        return new

    def submit(placed: Placed) -> Future[Result]:
        executor = cluster.get_executor(workers=[placed[1]], pure=False)
        future: Future[Result] = executor.submit(_remotely, work, tasks[placed[0]], budget)
        return future

    try:
        with closing(race(starting, submit, running)) as rounds:
            while unfinished:
                budget.check()
                for (index, _), result in next(rounds):
                    if index in unfinished:
                        patience = max(patience, time.monotonic() - unfinished.pop(index))
                        yield index, result
    except (distributed.KilledWorker, CancelledError, OSError, RuntimeError) as error:
        cause = str(error) or "it was cancelled"
        raise Undecided(f"the cluster could not finish a task: {cause}") from None


def _remotely(work: Callable[[Task, Budget], Result], task: Task, given: Budget) -> Result:
    """On a worker, the memory and the threads that share it are that worker's."""
    import distributed

    worker: Any = distributed.get_worker()
    own_memory = int((worker.memory_manager.memory_limit or 0) * _SHARE_OF_WORKER_MEMORY)
    memory = given.asked_memory or own_memory or machine.free_memory() // 2
    budget = given.part(jobs=worker.state.nthreads, memory=memory)
    status = worker.state.tasks[worker.get_current_task()]
    ended = threading.Event()

    def stop_if_cancelled() -> None:
        """Dask only marks a running task, when its client cancels it or dies."""
        while not ended.wait(_POLL):
            if status.state == "cancelled":
                budget.stop()

    threading.Thread(target=stop_if_cancelled, daemon=True).start()
    try:
        return work(task, budget)
    finally:
        ended.set()
