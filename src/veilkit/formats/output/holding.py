"""Keep the files of a run out of sight until all of them are known to be fit to share."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

from veilkit.core.errors import OutputError
from veilkit.formats.adapters import sink_of
from veilkit.formats.output.atomic import diverted, open_as_is, together
from veilkit.formats.output.spool import Spool

Written = Spool[str]
"""The bytes of some files, each block under the path of its file."""


@contextmanager
def held_back() -> Iterator[Written]:
    """The files that are written inside do not appear, and their bytes go to the spool that this yields."""
    written = Written()

    def open_held(path: str) -> BinaryIO:
        written.add(path, b"")  # an empty file is written too
        return sink_of(partial(written.add, path))

    with diverted(open_held):
        yield written


class HeldOutputs:
    """The latest output of each of many inputs, which are known by their numbers."""

    def __init__(self) -> None:
        self._spool = Spool[tuple[int, int, str]]()
        self._versions: dict[int, int] = {}

    def keep(self, number: int, written: Written) -> None:
        version = self._versions[number] = self._versions.get(number, 0) + 1
        for path, data in written:
            self._spool.add((number, version, path), data)

    def publish(
        self, moves: Mapping[int, tuple[Path, Path]], on_error: Callable[[int, OutputError], None]
    ) -> None:
        """`moves` has the path that each wanted output was written to, and the one that it gets."""
        for (number, version), blocks in groupby(self._spool, lambda block: block[0][:2]):
            if number in moves and version == self._versions[number]:
                try:
                    _write(((path, data) for (_, _, path), data in blocks), *moves[number])
                except OutputError as error:
                    on_error(number, error)


def _write(blocks: Iterator[tuple[str, bytes]], old: Path, new: Path) -> None:
    """Files that were written beside the output, as for pg_dump's directories, stay beside it."""
    try:
        new.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"cannot be written: {error.strerror}", str(new)) from None
    sinks: dict[str, BinaryIO] = {}
    with together(), ExitStack() as stack:
        for path, data in blocks:
            if path not in sinks:
                target = new if Path(path) == old else new.with_name(Path(path).name)
                sinks[path] = stack.enter_context(open_as_is(target))
            sinks[path].write(data)
