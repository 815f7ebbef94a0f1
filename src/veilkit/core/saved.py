"""Keep what is worked out from the shipped rules, so that the next run need not parse or compile them.

The file lies with Python's compiled modules, since whoever can write there can already change the code. Like
them, it is ignored once a source has changed, and a run that cannot write it only starts more slowly.
"""

import atexit
import os
import pickle
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cache, wraps
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any, TypeVar, cast

from veilkit.core.data import RULES

_PACKAGE = Path(__file__).parent.parent
_SOURCES = [RULES, *(_PACKAGE / name for name in ("core", "detect", "entities", "text"))]
"""The folders of everything that a saved function may depend on, besides its arguments."""
_MOST_RESULTS = 2000
_SLOW_SECONDS = 0.005
"""A result that took longer is written at once, because a worker process ends without running `atexit`."""

Function = TypeVar("Function", bound=Callable[..., Any])


class SavedResults:
    """Pickled results in one file, which are good for as long as no file in `sources` changes."""

    def __init__(self, path: Path, sources: list[Path]) -> None:
        self._path = path
        self._sources = sorted(version for folder in sources for version in _versions(folder))
        self._results: dict[Hashable, bytes] = {}
        # Unpickling a damaged file can raise nearly anything.
        with suppress(Exception):
            written_for, results = pickle.loads(path.read_bytes())
            self._results = results if written_for == self._sources else {}
        self._count_on_disk = len(self._results)

    def call(self, function: Callable[..., Any], *arguments: Hashable) -> Any:
        key = function.__module__, function.__qualname__, arguments
        if pickled := self._results.get(key):
            return pickle.loads(pickled)
        started = time.thread_time()
        result = function(*arguments)
        if len(self._results) < _MOST_RESULTS:
            self._results[key] = pickle.dumps(result)
            if time.thread_time() - started > _SLOW_SECONDS:
                self.write()
        return result

    def write(self) -> None:
        if len(self._results) == self._count_on_disk:
            return
        self._count_on_disk = len(self._results)
        draft = self._path.with_suffix(f".{os.urandom(8).hex()}")
        with suppress(OSError):
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with draft.open("wb") as file:
                    pickle.dump((self._sources, self._results.copy()), file)
                draft.replace(self._path)
            finally:
                draft.unlink(missing_ok=True)


def saved(function: Function) -> Function:
    """Like `functools.cache`, but across runs. It must never be given a user's rules or data."""
    results = _shared_results()
    return cast(Function, wraps(function)(lambda *arguments: results.call(function, *arguments)))


@cache
def _shared_results() -> SavedResults:
    results = SavedResults(Path(cache_from_source(__file__)).with_suffix(".pickle"), _SOURCES)
    atexit.register(results.write)
    return results


def _versions(folder: Path | str) -> Iterator[tuple[str, int, int]]:
    for entry in os.scandir(folder):
        if entry.name.endswith((".py", ".yaml")):
            yield entry.path, entry.stat().st_size, entry.stat().st_mtime_ns
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _versions(entry.path)
