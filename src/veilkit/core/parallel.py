"""Spread work over processes, in order and in bounded memory."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from veilkit.core.errors import VeilkitError

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

_work: Callable[[Any], Any]
_stop: "Connection"


class Workers(Generic[Item, Result]):
    """Processes that all do one kind of `work`, which is sent to each once. They start when first needed."""

    def __init__(self, work: Callable[[Item], Result], jobs: int) -> None:
        self._work, self._jobs = work, jobs
        self._pool: Executor | None = None
        self._running = ExitStack()

    def map(self, items: Iterable[Item]) -> Iterator[tuple[Item, Result]]:
        """Each item with its result, in order."""
        items = iter(items)
        first = list(islice(items, 2 if self._jobs > 1 else 0))
        if len(first) < 2:
            for item in chain(first, items):
                yield item, self._work(item)
            return

        from concurrent.futures import BrokenExecutor, Future

        pool = self._pool or self._start()
        waiting: deque[tuple[Item, Future[Result]]] = deque()
        try:
            for item in chain(first, items):
                waiting.append((item, pool.submit(_do_work, item)))
                if len(waiting) > 2 * self._jobs:
                    done, future = waiting.popleft()
                    yield done, future.result()
            for done, future in waiting:
                yield done, future.result()
        except BrokenExecutor:
            cause = "a worker process died, perhaps for want of memory; try fewer --jobs"
            raise VeilkitError(cause) from None

    def close(self) -> None:
        """End the processes. A later `map` starts new ones."""
        self._pool = None
        self._running.close()

    def _start(self) -> "Executor":
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import Pipe

        stop, stopping = map(self._running.enter_context, Pipe(duplex=False))
        self._pool = ProcessPoolExecutor(self._jobs, initializer=_start_worker, initargs=(self._work, stop))
        self._running.callback(self._pool.shutdown, cancel_futures=True)
        self._running.callback(stopping.send_bytes, b"")  # or an interrupted run would wait for whole files
        return self._pool


def ordered_map(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, from processes that end with the last."""
    with closing(Workers(work, jobs)) as workers:
        yield from workers.map(items)


def _start_worker(work: Callable[[Any], Any], stop: "Connection") -> None:
    import multiprocessing.connection
    import threading

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            multiprocessing.connection.wait([parent.sentinel, stop])
            os.kill(os.getpid(), signal.SIGINT)
            parent.join()
            os._exit(1)

    global _work, _stop
    _work, _stop = work, stop
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):  # a forked worker must not run the parent's handlers
            signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def _do_work(item: Any) -> Any:
    """Allow an interrupt only during the work. A result that was half sent would hang the pool."""
    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if _stop.poll():
            raise KeyboardInterrupt
        return _work(item)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
