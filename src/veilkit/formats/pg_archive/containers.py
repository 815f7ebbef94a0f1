"""The three places where pg_dump puts rows beside their table of contents: one file, a tar or a folder."""

import io
import re
import shutil
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Protocol, cast

from veilkit.core.errors import InputError, OutputError
from veilkit.formats.adapters import sink_of, stream_of
from veilkit.formats.builtin.pg_archive import PG_CONTENTS, PG_DATA_FILE
from veilkit.formats.compression import compressing, decompressing, split_suffixes
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.pg_archive.contents import DAMAGED, Contents, Entry
from veilkit.formats.rereading import HeldBytes
from veilkit.formats.streams import Source, open_source

_ROWS, _LARGE_OBJECTS = b"\1", b"\3"
_BLOCK_BYTES = 1 << 20
_OBJECT = re.compile(r"blob_\d+\.dat")


class Part(NamedTuple):
    entry: Entry | None
    """The table whose rows it holds. None for a large object."""
    stream: BinaryIO
    open: Callable[[], AbstractContextManager[BinaryIO]]
    """Gives the place for its masked form."""


class Container(Protocol):
    contents: Contents

    def parts(self) -> Iterator[Part]: ...

    def finish(self, sink: BinaryIO) -> None:
        """Write the table of contents, and whatever waited for it."""


class Custom:
    def __init__(self, source: Source) -> None:
        self.contents, self._stream = Contents(source.stream), source.stream
        self._held = HeldBytes()
        if self.contents.compression not in (None, "gzip", "zstd"):
            raise InputError(
                f"is compressed with {self.contents.compression}, which veilkit cannot read; "
                "dump it with gzip or zstd, or name the output .sql"
            )

    def parts(self) -> Iterator[Part]:
        contents = self.contents
        waiting = {entry.number: entry for entry in contents.entries if entry.position is not None}
        while kind := self._stream.read(1):
            entry = waiting.pop(contents.read_int(), None)
            if entry is None or kind not in (_ROWS, _LARGE_OBJECTS):
                raise InputError(DAMAGED)
            entry.position = self._held.size
            self._held.write(kind + contents.packed_int(entry.number))
            if kind == _ROWS:
                yield from self._part(entry)
                continue
            while number := contents.read_int():
                self._held.write(contents.packed_int(number))
                yield from self._part(None)
            self._held.write(contents.packed_int(0))
        if waiting:
            raise InputError(DAMAGED)

    def finish(self, sink: BinaryIO) -> None:
        sink.write(self.contents.packed(len(self.contents.packed())))
        shutil.copyfileobj(self._held.reader(), sink)

    def _part(self, entry: Entry | None) -> Iterator[Part]:
        chunks = self._chunks()
        stream = stream_of(_inflated(chunks) if self.contents.compression == "gzip" else chunks)
        yield Part(
            entry,
            decompressing(stream, ".zst") if self.contents.compression == "zstd" else stream,
            self._open,
        )
        for _ in chunks:
            pass

    def _chunks(self) -> Iterator[bytes]:
        while size := self.contents.read_int():
            yield self.contents.read(size)

    @contextmanager
    def _open(self) -> Iterator[BinaryIO]:
        def write_chunk(data: bytes) -> None:
            if data:
                self._held.write(self.contents.packed_int(len(data)) + data)

        if self.contents.compression == "gzip":
            deflater = zlib.compressobj()
            yield sink_of(lambda data: write_chunk(deflater.compress(data)))
            write_chunk(deflater.flush())
        else:
            sink = sink_of(write_chunk)
            with compressing(sink, ".zst") if self.contents.compression else nullcontext(sink) as packed:
                yield packed
        self._held.write(self.contents.packed_int(0))


class Tar:
    def __init__(self, source: Source, stack: ExitStack) -> None:
        self._archive = stack.enter_context(tarfile.open(fileobj=source.stream, mode="r|"))  # noqa: SIM115
        self._members = iter(self._archive)
        self._first = next(self._members)
        self.contents = Contents(cast(BinaryIO, self._archive.extractfile(self._first)))
        self._held = HeldBytes()
        self._written: list[tuple[str, int]] = []
        """The name and size of each file."""

    def parts(self) -> Iterator[Part]:
        waiting = {
            entry.file: entry
            for entry in self.contents.entries
            if entry.file and not entry.holds_large_objects
        }
        for member in self._members:
            entry, stream = waiting.pop(member.name, None), cast(BinaryIO, self._archive.extractfile(member))
            start = self._held.size
            if member.name == "restore.sql":
                continue
            if not stream or not (
                entry or (member.name.startswith("blob") and PG_DATA_FILE.fullmatch(member.name))
            ):
                raise InputError(
                    "holds a file that pg_dump did not put there; unpack it, and mask the folder"
                )
            if member.name.endswith(".toc"):
                self._held.write(_list_of_objects(stream))
            else:
                yield Part(entry, stream, lambda: nullcontext(cast(BinaryIO, self._held)))
            self._written.append((member.name, self._held.size - start))
        if waiting:
            raise InputError(DAMAGED)

    def finish(self, sink: BinaryIO) -> None:
        with tarfile.open(fileobj=sink, mode="w|", format=tarfile.GNU_FORMAT) as archive:

            def add(name: str, stream: BinaryIO, size: int) -> None:
                member = _UstarInfo(name)
                member.size, member.mode, member.mtime = size, self._first.mode, self._first.mtime
                archive.addfile(member, stream)

            add(PG_CONTENTS, io.BytesIO(contents := self.contents.packed()), len(contents))
            held = self._held.reader()
            for name, size in self._written:
                add(name, held, size)
            add("restore.sql", io.BytesIO(script := self._script()), len(script))

    def _script(self) -> bytes:
        """pg_restore does not read this. It is for loading the unpacked files by hand."""
        parts = [b"-- Replace $$PATH$$ with the folder that holds the data files.\n\n"]
        for entry in self.contents.entries:
            path = b"$$PATH$$/" + entry.file.encode()
            if entry.copy:
                parts.append(entry.copy.replace(b"FROM stdin", b"FROM '" + path + b"'"))
            elif entry.file and not entry.holds_large_objects:
                parts.append(b"\\i " + path + b"\n")
            elif entry.kind not in (b"DATABASE", b"DATABASE PROPERTIES", b"BLOB METADATA"):
                parts.append(entry.definition or b"")
        return b"\n".join(parts)


class _UstarInfo(tarfile.TarInfo):
    def tobuf(self, format: Any = None, *others: Any, **named: Any) -> bytes:
        """Only the GNU format can give a size of 8 GiB or more."""
        return super().tobuf(tarfile.USTAR_FORMAT if self.size < 1 << 33 else format, *others, **named)


class Folder:
    """The source is the folder's toc.dat. The other files are written beside any `target`."""

    def __init__(self, source: Source, target: Path | None) -> None:
        if source.path is None:
            raise InputError(
                "belongs to a pg_dump in directory format, which has to be a plain folder; unpack it first"
            )
        if target and target.name != PG_CONTENTS:
            raise OutputError("is part of a pg_dump in directory format; name the whole folder", source.name)
        self.contents, self._folder, self._target = Contents(source.stream), source.path.parent, target

    def parts(self) -> Iterator[Part]:
        for entry in self.contents.entries:
            if entry.file and entry.holds_large_objects:
                path = self._path(entry.file)
                with open_source(path) as listing, self._open(path) as sink:
                    sink.write(listed := _list_of_objects(listing.stream))
                for name in _OBJECT.findall(listed.decode()):
                    yield from self._part(None, name)
            elif entry.file:
                yield from self._part(entry, entry.file)

    def finish(self, sink: BinaryIO) -> None:
        sink.write(self.contents.packed())

    def _part(self, entry: Entry | None, name: str) -> Iterator[Part]:
        path = self._path(name)
        with path.open("rb") as file:
            method = split_suffixes(path.name)[1]
            yield Part(entry, decompressing(file, method) if method else file, lambda: self._open(path))

    def _path(self, name: str) -> Path:
        if not PG_DATA_FILE.fullmatch(name):
            raise InputError(DAMAGED)
        paths = (self._folder / (name + ending) for ending in ("", ".gz", ".zst"))
        if path := next(filter(Path.is_file, paths), None):
            return path
        is_lz4 = (self._folder / f"{name}.lz4").exists()
        raise InputError(
            "is compressed with lz4; dump it with gzip or zstd" if is_lz4 else f"lacks its file {name}"
        )

    def _open(self, path: Path) -> AbstractContextManager[BinaryIO]:
        return open_sink(self._target.with_name(path.name)) if self._target else nullcontext(sink_of(len))


def _list_of_objects(stream: BinaryIO) -> bytes:
    listed = stream.read()
    if not re.fullmatch(rb"(?:\d+ blob_\d+\.dat\r?\n)*+", listed):
        raise InputError(DAMAGED)
    return listed


def _inflated(chunks: Iterator[bytes]) -> Iterator[bytes]:
    inflater, is_empty = zlib.decompressobj(), True
    for chunk in chunks:
        is_empty = False
        while chunk:
            yield inflater.decompress(chunk, _BLOCK_BYTES)
            chunk = inflater.unconsumed_tail
    yield inflater.flush()
    if not (inflater.eof or is_empty):
        raise InputError(DAMAGED)
