"""Keeps NumPy's matrix products on the thread that asks for them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

_limiting = Lock()


@contextmanager
def on_one_core() -> Iterator[None]:
    """The tagger's products are too small to gain from threads, which would keep every core busy waiting.

    The limit is the whole process's. Only one thread at a time sets it, since a second would take the first
    one's limit for the program's own setting, and leave it in force.
    """
    if not _limiting.acquire(blocking=False):
        yield
        return
    try:
        with _blas().limit(limits=1):
            yield
    finally:
        _limiting.release()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
