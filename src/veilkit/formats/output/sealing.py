"""Stop a writer from finishing a failed result, which would then look whole to whoever reads the pipe."""

import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, BinaryIO, TypeVar, cast

Writer = TypeVar("Writer")


@contextmanager
def sealed_on_success(
    sink: BinaryIO, open_writer: Callable[[BinaryIO], AbstractContextManager[Writer]]
) -> Iterator[Writer]:
    """After an error, the checksum, index or footer that the writer ends with does not reach `sink`."""
    valve = _Valve(sink)
    with open_writer(cast(BinaryIO, valve)) as writer:
        try:
            yield writer
        except BaseException:
            valve.is_shut = True
            raise


class _Valve(io.RawIOBase):
    """Passes writes on until it is shut. It has no `seek`, since a compressing sink cannot go back."""

    def __init__(self, sink: BinaryIO) -> None:
        self._sink, self.is_shut = sink, False

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        try:
            if not self.is_shut:
                self._sink.write(data)
        except BaseException:
            self.is_shut = True  # or the writer would try again when it is collected
            raise
        return len(data)
