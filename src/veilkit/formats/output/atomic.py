"""Write a result so that it appears whole or not at all."""

import io
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from veilkit.core.errors import OutputError
from veilkit.formats.checksum_files import remove_checksum_of
from veilkit.formats.compression import compressing, split_suffixes
from veilkit.formats.streams import STDIO, PathLike

_PARTIAL = ".partial"
_OPEN_FILES = "/proc/self/fd"

_waiting: ContextVar[list["_Draft"] | None] = ContextVar("waiting", default=None)
_open_instead: ContextVar[Callable[[str], BinaryIO] | None] = ContextVar("open_instead", default=None)


@contextmanager
def open_sink(path: PathLike, compression: str | None = None) -> Iterator[BinaryIO]:
    """Open `path`, or standard output for `-`; compressed as asked or, failing that, as its name says."""
    name = os.fspath(path)
    compression = compression or split_suffixes(name)[1]
    with open_as_is(name) as stream:
        if compression is None:
            yield stream
        else:
            with compressing(stream, compression) as packed:
                yield packed


@contextmanager
def open_as_is(path: PathLike) -> Iterator[BinaryIO]:
    """Like `open_sink`, but without compressing."""
    name = os.fspath(path)
    open_instead = _open_instead.get()
    with _writing(name), nullcontext(open_instead(name)) if open_instead else _open(name) as stream:
        yield stream


@contextmanager
def diverted(open_instead: Callable[[str], BinaryIO]) -> Iterator[None]:
    """Inside, every output goes to the stream that `open_instead` gives for its path."""
    token = _open_instead.set(open_instead)
    try:
        yield
    finally:
        _open_instead.reset(token)


class Drafts(list["_Draft"]):
    """Outputs that are written and have not appeared yet."""

    is_discarded = False

    def discard(self) -> None:
        """Let none of them appear, not even those that are still being written."""
        self.is_discarded = True


@contextmanager
def together() -> Iterator[Drafts]:
    """The files that are written inside appear at its end: all of them or, after an error, none."""
    drafts = Drafts()
    token = _waiting.set(drafts)
    try:
        yield drafts
        for step in () if drafts.is_discarded else (_Draft.stage, _Draft.publish):
            for draft in drafts:
                with _writing(draft.name):
                    step(draft)
    finally:
        _waiting.reset(token)
        for draft in drafts:
            draft.close()


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        file = str(error.filename or name)
        if file != name and not file.endswith(_PARTIAL) and not file.startswith(_OPEN_FILES):
            raise  # some other file's, opened while we were writing
        shown = "<stdout>" if name == STDIO else name
        raise OutputError(f"cannot be written: {error.strerror}", shown) from None


@contextmanager
def _open(name: str) -> Iterator[BinaryIO]:
    path = Path(name)
    if name == STDIO:
        # Under PYTHONUNBUFFERED the stream is raw, and may write only part of what it is given.
        raw = isinstance(sys.stdout.buffer, io.RawIOBase)
        with (
            open(sys.stdout.fileno(), "wb", closefd=False)
            if raw
            else nullcontext(sys.stdout.buffer) as stream
        ):
            yield stream
            stream.flush()
    elif path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/null, must be written to and not replaced.
        with path.open("wb") as stream:
            yield stream
    else:
        with _replacing(name) as stream:
            yield stream


@contextmanager
def _replacing(name: str) -> Iterator[BinaryIO]:
    with ExitStack() as stack:
        draft = stack.enter_context(closing(_Draft(name)))
        yield draft.open()
        draft.save()
        if (waiting := _waiting.get()) is None:
            draft.stage()
            draft.publish()
        else:
            waiting.append(draft)
            stack.pop_all()


class _Draft:
    """A file being written. On Linux it has no name until it is whole, so even a kill leaves nothing."""

    def __init__(self, name: str) -> None:
        self.name, self._path = name, Path(name).resolve()
        self._partial = self._path.with_name(f".veilkit-{os.urandom(6).hex()}{_PARTIAL}")
        self._stream: BinaryIO | None = None
        self._nameless: Path | None = None

    def open(self) -> BinaryIO:
        if hasattr(os, "O_TMPFILE") and Path(_OPEN_FILES).is_dir():
            with suppress(OSError):  # not every file system has these
                self._stream = os.fdopen(os.open(self._path.parent, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
                self._nameless = Path(_OPEN_FILES, str(self._stream.fileno()))
        self._stream = self._stream or self._partial.open("xb")
        if self._path.exists():
            (self._nameless or self._partial).chmod(stat.S_IMODE(self._path.stat().st_mode))
        return self._stream

    def save(self) -> None:
        assert self._stream
        self._stream.flush()
        os.fsync(self._stream.fileno())

    def stage(self) -> None:
        """Give the file a temporary name. This is the last step that can fail for want of room."""
        assert self._stream
        if self._nameless:
            # Given a folder, which an absolute path ignores, Python follows the link.
            os.link(self._nameless, self._partial, src_dir_fd=self._stream.fileno())
        self._stream.close()

    def publish(self) -> None:
        self._partial.replace(self._path)
        remove_checksum_of(self._path)

    def close(self) -> None:
        with suppress(OSError):  # what is still buffered is not wanted
            if self._stream:
                self._stream.close()
        with suppress(OSError):
            self._partial.unlink()
