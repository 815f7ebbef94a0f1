"""Spread work over processes, in order and in bounded memory."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from veilkit.core.errors import VeilkitError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

_work: Callable[[Any], Any]
_stop: "Connection"


def ordered_map(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result. `work` is sent to each process once."""
    items = iter(items)
    first = list(islice(items, 2 if jobs > 1 else 0))
    if len(first) < 2:
        for item in chain(first, items):
            yield item, work(item)
        return

    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import Pipe

    stop, stopping = Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(work, stop))
    waiting: deque[tuple[Item, Future[Result]]] = deque()
    try:
        for item in chain(first, items):
            waiting.append((item, pool.submit(_do_work, item)))
            if len(waiting) > 2 * jobs:
                done, future = waiting.popleft()
                yield done, future.result()
        for done, future in waiting:
            yield done, future.result()
    except BrokenExecutor:
        raise VeilkitError("a worker process died, perhaps for want of memory; try fewer --jobs") from None
    finally:
        with stop, stopping:
            stopping.send_bytes(b"")  # without this, an interrupted run would wait for whole files
            pool.shutdown(cancel_futures=True)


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
