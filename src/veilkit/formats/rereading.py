"""Read a source several times, even if it is a pipe."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import BinaryIO

from veilkit.formats.adapters import Sink, stream_of
from veilkit.formats.output.spool import Spool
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


class HeldBytes(Sink):
    """Bytes that are written once, and may then be read any number of times."""

    def __init__(self) -> None:
        self._spool = Spool[None]()
        super().__init__(partial(self._spool.add, None))

    def reader(self) -> BinaryIO:
        return stream_of(data for _, data in self._spool)
