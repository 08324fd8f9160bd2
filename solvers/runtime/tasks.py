"""Running tasks side by side, on threads or on a Dask cluster."""

from collections.abc import Callable, Collection, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from itertools import islice
from typing import TypeVar

from . import limits
from .budget import Budget
from .clients import Client
from .errors import InternalError
from .process import POLL

Task = TypeVar("Task")
Result = TypeVar("Result")
Starter = Callable[[Collection[Task]], Iterable[Task]]
"""Given the tasks that are running, it says which to start now. It is asked again and again."""


def race(
    starting: Starter[Task],
    submit: Callable[[Task], Future[Result]],
    running: dict[Future[Result], Task],
) -> Generator[list[tuple[Task, Result]], None, None]:
    """At short intervals, the tasks that have ended, with their results; until none is left."""
    try:
        while True:
            running |= {submit(task): task for task in starting(running.values())}
            if not running:
                return
            ended = wait(running, POLL, FIRST_COMPLETED).done
            ended |= {one for one in running if one.cancelled()}
            yield [(running.pop(one), one.result()) for one in ended]
    finally:
        for future in running:
            future.cancel()


def race_on_threads(
    starting: Starter[Task], work: Callable[[Task, Budget], Result], budget: Budget
) -> Generator[list[tuple[Task, Result]], None, None]:
    """Each task has a thread. Closing the generator stops them, by the budget that they get."""
    part = budget.part(quiet=True)
    running: dict[Future[Result], Task] = {}
    with ThreadPoolExecutor(limits.JOBS) as pool:
        try:
            yield from race(starting, lambda task: pool.submit(work, task, part), running)
        finally:
            part.stop()
            for future in running:  # one that failed as the race ended is still an error
                error = None if future.cancelled() else future.exception()
                if isinstance(error, InternalError):
                    raise error


def run_tasks(
    work: Callable[[Task, Budget], Result],
    tasks: Sequence[Task],
    budget: Budget,
    cluster: Client | None = None,
) -> Generator[tuple[int, Result], None, None]:
    """Each task's index and result, once, as it ends. Closing the generator stops the rest."""
    if cluster is not None:
        from .cluster import on_cluster

        yield from on_cluster(work, tasks, budget, cluster)
    elif len(tasks) == 1:
        yield 0, work(tasks[0], budget)
    else:
        waiting = iter(range(len(tasks)))
        rounds = race_on_threads(
            lambda running: islice(waiting, budget.jobs - len(running)),
            lambda index, part: work(tasks[index], part),
            budget,
        )
        with closing(rounds):
            for ended in rounds:
                yield from ended


def all_results(
    work: Callable[[Task, Budget], Result],
    tasks: Sequence[Task],
    doing: str,
    budget: Budget,
    cluster: Client | None = None,
) -> list[Result]:
    """In the order of the tasks. `doing` is for the reports of progress."""
    done: dict[int, Result] = {}
    with closing(run_tasks(work, tasks, budget, cluster)) as results:
        for index, result in results:
            done[index] = result
            budget.progress(doing, len(done), len(tasks))
    return [done[index] for index in sorted(done)]
