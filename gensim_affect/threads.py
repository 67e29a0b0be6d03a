"""A pool of threads that works through a stream in order, holding little of it."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, TimeoutError
from contextlib import suppress
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def core_count() -> int:
    """Of those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def worker_count(workers: int) -> int:
    """`workers`, with -1 meaning every core that this process may use."""
    if workers == -1:
        return core_count()
    if workers < 1:
        raise ValueError(f"workers must be at least 1, or -1 for every core, not {workers}")
    return int(workers)


class Workers(ThreadPoolExecutor):
    """Leaving the `with` block waits for every thread to end. More threads than cores would only slow each other."""

    most_threads: int | None = None  # in place of the number of cores

    def __init__(self, workers: int, queue_factor: int = 2) -> None:
        self.count = min(worker_count(workers), self.most_threads or core_count())
        super().__init__(self.count, thread_name_prefix="gensim_affect")
        self.backlog = self.count * (1 + max(queue_factor, 1))

    def stream(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Like `map`, but lazy. `items` is read in the calling thread, so its errors surface there."""
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(self.submit(function, item))
            if len(pending) >= self.backlog:
                yield _wait_for(pending.popleft())
        while pending:
            yield _wait_for(pending.popleft())


def _wait_for(future: Future[Result]) -> Result:
    # In short spells, because on Windows Ctrl-C does not end a wait.
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=0.1)
    return future.result()
