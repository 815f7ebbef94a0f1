"""Progress bars, for a person at a terminal."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from veilkit.formats.streams import STDIO, PathLike, Progress, file_size

_QUICK_BYTES = 1 << 20


@contextmanager
def progress_bar(paths: Sequence[PathLike]) -> Iterator[Progress | None]:
    """Yields what to call with each count of bytes read; None where nobody watches, or would have to wait."""
    if not sys.stderr.isatty():
        yield None
        return
    total = None if STDIO in paths else sum(map(file_size, paths))
    if total is not None and total < _QUICK_BYTES:
        yield None
        return
    with _bar(total=total, unit="B", unit_scale=True, delay=0.5, miniters=1) as bar:
        yield bar.update


def counting(jobs: Sequence[Any], unit: str) -> Iterable[Any]:
    """The jobs, with a bar that shows how many have been taken."""
    bar: Iterable[Any] = _bar(jobs, unit=unit, delay=0.5)
    return bar


@contextmanager
def stage(description: str) -> Iterator[None]:
    """Say what is going on, for work whose end cannot be foreseen."""
    with _bar(desc=description, bar_format="{desc} ..."):
        yield


def _bar(jobs: Sequence[Any] | None = None, **style: Any) -> Any:
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would make forking workers unsafe
    return tqdm(jobs, leave=False, disable=not sys.stderr.isatty(), **style)
