"""Read a source several times, even if it is a pipe."""

import io
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, BinaryIO, cast

from veilkit.formats.output.spool import Spool, SpoolWriter
from veilkit.formats.streams import Source


@contextmanager
def rereadable(source: Source) -> Iterator[tuple[Callable[[], Source], Source]]:
    """A function that opens the source from its start, and the source for the last reading.

    What is not a plain file waits in a spool, which is encrypted.
    """
    with ExitStack() as stack:
        if path := source.path:
            yield (lambda: source._replace(stream=stack.enter_context(path.open("rb")))), source
            return
        held = HeldBytes()
        shutil.copyfileobj(source.stream, held)

        def reopen() -> Source:
            return source._replace(stream=held.reader())

        yield reopen, reopen()


class HeldBytes(SpoolWriter):
    """Bytes that are written once, and may then be read any number of times."""

    def __init__(self) -> None:
        super().__init__(Spool())
        self.size = 0

    def write(self, data: Any) -> int:
        self.size += len(data)
        return super().write(data)

    def reader(self) -> BinaryIO:
        return stream_of(data for _, data in self._spool)


def stream_of(pieces: Iterator[bytes]) -> BinaryIO:
    return cast(BinaryIO, io.BufferedReader(_Pieces(pieces)))


class _Pieces(io.RawIOBase):
    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._rest = filter(None, pieces), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._pieces, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size
