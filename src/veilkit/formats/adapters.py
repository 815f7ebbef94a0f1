"""Give a function or an iterator the interface of a file."""

import io
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, cast


def sink_of(write: Callable[[bytes], object]) -> BinaryIO:
    return cast(BinaryIO, Sink(write))


class Sink(io.RawIOBase):
    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write
        self.size = 0
        """How many bytes have been written."""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._write(block := bytes(data))
        self.size += len(block)
        return len(block)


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
