"""Read a pipe so that the lines of a log come out as they come in, and a table is still read whole."""

import os
import select
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import BinaryIO, cast

from veilkit.core.errors import InputError
from veilkit.formats.compression import compression_of, split_suffixes
from veilkit.formats.declaration import Format
from veilkit.formats.encodings import WIDE_MARKS
from veilkit.formats.registry import FORMATS, PLAIN_TEXT, format_of
from veilkit.formats.streams import HEAD_BYTES, STDIO, PathLike, Progress, Source, as_source, open_source

PAUSE_SECONDS = 0.03
"""Input that stops for this long has paused."""
LONGEST_WAIT_SECONDS = 0.08
"""Input that only trickles counts as paused after this long."""


def is_pipe(path: PathLike) -> bool:
    """True for a pipe, a socket or a terminal. Windows cannot wait on those, so there it is always False."""
    try:
        mode = (os.fstat(sys.stdin.fileno()) if path == STDIO else Path(path).stat()).st_mode
    except OSError:
        return False
    return os.name == "posix" and not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def is_waiting_for_input() -> bool:
    return is_pipe(STDIO) and _is_silent(sys.stdin.fileno())


def _is_silent(descriptor: int, seconds: float = 0) -> bool:
    """True if nothing arrives within this time."""
    return not select.select([descriptor], [], [], max(seconds, 0))[0]


@contextmanager
def open_live_source(path: PathLike, progress: Progress | None, asked_format: str | None) -> Iterator[Source]:
    """Like `open_source`. If it is plain text in a pipe, the source's stream is a `LiveLines`."""
    if not is_pipe(path):
        with open_source(path, progress) as source:
            yield source
        return
    name = "<stdin>" if path == STDIO else os.fspath(path)
    with open(sys.stdin.fileno() if path == STDIO else path, "rb", 0, closefd=path != STDIO) as file:
        pipe = _Pipe(file.fileno(), name, asked_format)
        source = as_source(cast(BinaryIO, pipe), name, progress)
        is_live = not source.compression and _is_bytewise(source.head) and pipe.is_text(source.head)
        yield source._replace(stream=cast(BinaryIO, LiveLines(source, pipe))) if is_live else source


class _Pipe:
    """Reads a pipe. The first read stops early at a pause, if what has come is sure to be plain text."""

    def __init__(self, descriptor: int, name: str, asked_format: str | None) -> None:
        self._descriptor, self._name, self._asked_format = descriptor, name, asked_format
        self._has_given_head = False
        self._last_arrival = 0.0
        self.waiting_since: float | None = None
        """When the oldest bytes arrived that have not been passed on."""

    def read(self, size: int) -> bytes:
        if self._has_given_head:
            return self._arrived(size)
        head, self._has_given_head = b"", True
        while len(head) < size and (more := self._arrived(size - len(head))):
            head += more
            if self.has_paused() and self._stays_text(head):
                break
        return head

    def has_paused(self) -> bool:
        deadline = (self.waiting_since or self._last_arrival) + LONGEST_WAIT_SECONDS
        until = min(self._last_arrival + PAUSE_SECONDS, deadline)
        return _is_silent(self._descriptor, until - time.monotonic())

    def format_of(self, head: bytes) -> Format:
        source = Source(self._name, split_suffixes(self._name)[0], head, cast(BinaryIO, self))
        return format_of(source, self._asked_format)

    def is_text(self, head: bytes) -> bool:
        return self.format_of(head) is PLAIN_TEXT

    def _arrived(self, size: int) -> bytes:
        data = os.read(self._descriptor, size)
        self._last_arrival = time.monotonic()
        self.waiting_since = self.waiting_since or self._last_arrival
        return data

    def _stays_text(self, head: bytes) -> bool:
        lines = head[: head.rfind(b"\n") + 1]
        if not lines.strip() or compression_of(head) or not _is_bytewise(head):
            return False
        text = lines.decode("utf-8-sig", "replace").replace("\ufffd", "x")
        may_change = any(one.may_become and one.may_become(text) for one in FORMATS)
        return self.is_text(lines) and self.is_text(head) and not (may_change and not self._asked_format)


class LiveLines:
    """A stream whose reads end at a pause, after the last whole line."""

    def __init__(self, source: Source, pipe: _Pipe) -> None:
        self._source, self._pipe = source, pipe
        self._head = b""
        self._unread = bytearray()
        self._is_finished = False
        self.is_paused = False
        """Whether the input paused after the last read."""

    def read(self, size: int) -> bytes:
        stream, unread = cast(BufferedReader, self._source.stream), self._unread
        self.is_paused = False
        while len(unread) < size and not (self._is_finished or self.is_paused):
            more = stream.read1(max(size, HEAD_BYTES))
            unread += more
            self._is_finished = not more
            self.is_paused = b"\n" in unread and bool(more) and self._pipe.has_paused()
        end = unread.rfind(b"\n") + 1 if not self._is_finished and size > HEAD_BYTES else 0
        block = bytes(unread[: end or size])
        del unread[: len(block)]
        self._pipe.waiting_since = None
        self._check_head(block)
        return block

    def readline(self, size: int) -> bytes:
        """Each read has ended with a line already, unless that line is very long."""
        return b""

    def _check_head(self, block: bytes) -> None:
        """Stop if the head, now that more of it is here, is not plain text after all."""
        if len(self._head) < HEAD_BYTES:
            self._head += block[: HEAD_BYTES - len(self._head)]
            if len(self._head) > len(self._source.head) and not self._pipe.is_text(self._head):
                name = self._pipe.format_of(self._head).name
                cause = f"began like a log and, after a pause, went on as {name}; pass --input-format {name}"
                raise InputError(cause, self._source.name)


def _is_bytewise(head: bytes) -> bool:
    """False for UTF-16 and the like, whose lines do not end at a byte 10."""
    return not head.startswith(WIDE_MARKS) and b"\0" not in head
