"""Spare a long job most of Python's searches for garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""Masking makes many small objects and few cycles. At Python's default, collecting takes a sixth of a run."""


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """The setting belongs to the whole process, so only the call that raised it puts it back."""
    usual = gc.get_threshold()[0]
    if not 0 < usual < OBJECTS_BETWEEN_COLLECTIONS:
        yield
        return
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(usual)
