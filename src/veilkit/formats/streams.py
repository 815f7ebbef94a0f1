"""Open a file, standard input or an archive member as a stream of decompressed bytes."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

from veilkit.core.errors import InputError
from veilkit.formats.compression import compression_of, decompressing, split_suffixes

STDIO = "-"
HEAD_BYTES = 1 << 16
MAX_COMPRESSION_LAYERS = 3

PathLike = str | os.PathLike[str]
Progress = Callable[[int], object]
"""Called with each count of bytes read, before they are decompressed."""


class Source(NamedTuple):
    name: str
    """What messages call it."""
    suffix: str
    """In lower case and without a compression ending: `.csv` for `A.CSV.gz`."""
    head: bytes
    """The first `HEAD_BYTES`, for recognising the format. `stream` still starts with them."""
    stream: BinaryIO
    """Not seekable. A failed read raises InputError."""
    compression: str | None = None
    path: Path | None = None
    """Set where the same bytes are in a plain file, for formats that must seek."""

    def __repr__(self) -> str:
        return f"Source({self.name!r})"


@contextmanager
def open_source(path: PathLike, progress: Progress | None = None) -> Iterator[Source]:
    """Open `path`, or standard input for `-`."""
    name = "<stdin>" if path == STDIO else os.fspath(path)
    try:
        if path == STDIO:
            yield as_source(sys.stdin.buffer, name, progress)
        else:
            yield from _file_source(path, progress)
    except MemoryError:
        raise InputError("needs more memory than there is", name) from None


def _file_source(path: PathLike, progress: Progress | None) -> Iterator[Source]:
    try:
        file = Path(path).open("rb")  # noqa: SIM115 - the caller's own errors must not be caught here
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", os.fspath(path)) from None
    with file:
        source = as_source(file, os.fspath(path), progress)
        yield source if source.compression or not Path(path).is_file() else source._replace(path=Path(path))


def file_size(path: PathLike) -> int:
    return Path(path).stat().st_size if Path(path).is_file() else 0


def as_source(stream: BinaryIO, name: str, progress: Progress | None = None) -> Source:
    """Compression is recognised by content, so a pipe or a misnamed file is unpacked too."""
    outermost = None
    for _ in range(MAX_COMPRESSION_LAYERS + 1):
        reader = _Reader(stream, name, None if outermost else progress)
        stream = cast(BinaryIO, io.BufferedReader(reader))
        compression = compression_of(reader.head)
        if compression is None:
            return Source(name, split_suffixes(name)[0], reader.head, stream, outermost)
        outermost = outermost or compression
        stream = decompressing(stream, compression)
    raise InputError(f"is compressed more than {MAX_COMPRESSION_LAYERS} times over", name)


class _Reader(io.RawIOBase):
    """Reads the head of a stream in advance, and still returns those bytes to the first reads."""

    def __init__(self, stream: BinaryIO, name: str, progress: Progress | None) -> None:
        self._stream, self._name, self._progress = stream, name, progress
        self.head = self._unread = self._read(HEAD_BYTES)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = len(buffer)
        data, self._unread = self._unread[:size] or self._read(size), self._unread[size:]
        buffer[: len(data)] = data
        if self._progress:
            self._progress(len(data))
        return len(data)

    def _read(self, size: int) -> bytes:
        try:
            return self._stream.read(size)
        except (InputError, MemoryError):
            raise
        except Exception as error:  # every decompressor has error classes of its own
            cause = getattr(error, "strerror", None) or "the compressed data is truncated or damaged"
            raise InputError(f"cannot be read: {cause}", self._name) from None
