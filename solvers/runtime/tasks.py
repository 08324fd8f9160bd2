"""Running independent tasks, on threads or on a Dask cluster."""

from __future__ import annotations

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from .budget import Budget, Portable
from .errors import Undecided

if TYPE_CHECKING:
    from distributed import Client

Task = TypeVar("Task")
Result = TypeVar("Result")
_POLL = 0.2  # seconds
_SHARE_OF_WORKER_MEMORY = 0.6  # Dask begins to spill to disk above this


def run_tasks(
    work: Callable[[Task, Budget], Result],
    tasks: Sequence[Task],
    budget: Budget,
    cluster: Client | None = None,
) -> Generator[tuple[int, Result], None, None]:
    """Each task's index and result, once, as it ends. Closing the generator stops the rest."""
    if cluster is not None:
        return _on_cluster(work, tasks, budget, cluster)
    return _on_threads(work, tasks, budget)


def _on_threads(
    work: Callable[[Task, Budget], Result], tasks: Sequence[Task], budget: Budget
) -> Generator[tuple[int, Result], None, None]:
    if len(tasks) == 1:
        yield 0, work(tasks[0], budget)
        return
    part, waiting = budget.part(quiet=True), enumerate(tasks)
    running: dict[Future[Result], int] = {}
    with ThreadPoolExecutor(budget.jobs) as pool:
        try:
            while True:
                for index, task in islice(waiting, 2 * budget.jobs - len(running)):
                    running[pool.submit(work, task, part)] = index
                if not running:
                    return
                for future in wait(running, _POLL, FIRST_COMPLETED).done:
                    yield running.pop(future), future.result()
        finally:
            part.stop()
            pool.shutdown(cancel_futures=True)


def _on_cluster(
    work: Callable[[Task, Budget], Result], tasks: Sequence[Task], budget: Budget, cluster: Client
) -> Generator[tuple[int, Result], None, None]:
    """Dask runs a lost worker's tasks again; a future still gives its result only once."""
    import distributed

    waiting = enumerate(tasks)
    running: dict[Any, int] = {}
    try:
        while True:
            budget.check()
            threads = sum(cluster.nthreads().values())
            for index, task in islice(waiting, max(0, 2 * threads + 2 - len(running))):
                limits = (budget.portable(), budget.asked_memory)
                running[cluster.submit(_remotely, work, task, *limits, pure=False)] = index
            if not running:
                return
            with suppress(TimeoutError), cluster.as_current():
                distributed.wait(list(running), _POLL, "FIRST_COMPLETED")
            for future in [future for future in running if future.done()]:
                try:
                    result = future.result(_POLL * 10)
                except TimeoutError:  # its worker died before the result was fetched
                    continue
                yield running.pop(future), result
    except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
        raise Undecided(f"the cluster could not finish a task: {error}") from None
    finally:
        with suppress(OSError, RuntimeError):
            cluster.cancel(list(running))


def _remotely(
    work: Callable[[Task, Budget], Result], task: Task, time: Portable, memory: int | None
) -> Result:
    """On a worker, `memory` and the threads that share it are that worker's."""
    import distributed

    worker = distributed.get_worker()
    if not memory and worker.memory_manager.memory_limit:
        memory = int(worker.memory_manager.memory_limit * _SHARE_OF_WORKER_MEMORY)
    budget = time.budget(memory, worker.state.nthreads)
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
