"""How much an archive may unpack, so that a zip bomb is refused."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, BinaryIO

from veilkit.core.errors import InputError
from veilkit.formats.streams import Source

MAX_MEMBERS = 100_000
MAX_NESTING = 4
FREE_BYTES = 1 << 28
MAX_EXPANSION = 200
"""Past `FREE_BYTES`, an archive with all that is in it may unpack to this many times its size."""


class Allowance:
    """What an archive, and the archives inside it, may still unpack."""

    def __init__(self, source: Source, packed_bytes: int | None) -> None:
        self._name, self.depth = source.name, 0
        self._bytes = float("inf") if packed_bytes is None else max(FREE_BYTES, MAX_EXPANSION * packed_bytes)
        self._members = MAX_MEMBERS

    def spend(self, size: int, members: int = 0) -> None:
        self._bytes -= size
        self._members -= members
        if self._members < 0:
            raise InputError(f"holds more than {MAX_MEMBERS:,} files", self._name)
        if self._bytes < 0:
            cause = f"unpacks to over {MAX_EXPANSION} times its size; if that is right, unpack it first"
            raise InputError(cause, self._name)


_allowance: ContextVar[Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def unpacking(source: Source, packed_bytes: int | None = None) -> Iterator[Allowance]:
    """An archive inside another shares the outer one's allowance."""
    allowance = _allowance.get()
    if allowance is None:
        is_file = Path(source.name).is_file()
        allowance = Allowance(source, Path(source.name).stat().st_size if is_file else packed_bytes)
    if allowance.depth >= MAX_NESTING:
        raise InputError(f"is an archive inside more than {MAX_NESTING - 1} others", source.name)
    token = _allowance.set(allowance)
    allowance.depth += 1
    try:
        yield allowance
    finally:
        allowance.depth -= 1
        _allowance.reset(token)


class Counted(io.RawIOBase):
    """A stream whose bytes are charged to an allowance as they are read."""

    def __init__(self, stream: BinaryIO, allowance: Allowance) -> None:
        self._stream, self._allowance = stream, allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._allowance.spend(len(data))
        buffer[: len(data)] = data
        return len(data)
