"""The table of contents that starts each of pg_dump's archives: every definition, and where the rows are."""

from dataclasses import dataclass
from typing import BinaryIO

from veilkit.core.errors import InputError

MAGIC = b"PGDMP"
CUSTOM = 1
"""The number of the custom format. Tar and directory archives share another, and keep rows in files."""
POST_DATA = 4
DAMAGED = "is not a whole pg_dump archive: it is cut short or damaged"

_OLDEST, _NEWEST = (1, 12), (1, 16)  # PostgreSQL 9.0 to 18
_COMPRESSIONS = (None, "gzip", "lz4", "zstd")
_LONGEST_TEXT = 1 << 30
_HAS_POSITION, _HAS_NO_DATA = 2, 3


@dataclass
class Entry:
    number: int
    start: bytes
    """What comes before its name, as it is stored."""
    name: bytes | None
    kind: bytes | None
    section: int
    definition: bytes | None
    drop: bytes | None
    copy: bytes | None
    """The COPY statement for its rows, unless they are INSERTs."""
    middle: bytes
    owner: bytes | None
    end: bytes
    file: str = ""
    position: int | None = None
    """Of its rows in a custom archive; 0 if they have not been written yet, and None if it has none."""

    @property
    def holds_large_objects(self) -> bool:
        return self.kind == b"BLOBS"


class Contents:
    """Reads from the stream when it is made, and leaves it at whatever follows."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._recorded = stream, bytearray()
        start = self.read(11)
        self._version, (self._int_size, self._offset_size, self.format) = tuple(start[5:7]), start[8:]
        if not start.startswith(MAGIC) or not _OLDEST <= self._version <= _NEWEST:
            cause = "is an archive of a version that veilkit cannot read; pipe it through `pg_restore -f -`"
            raise InputError(cause)
        method = self.read(1)[0] if self._version >= (1, 15) else int(self.read_int() != 0)
        self.compression = _COMPRESSIONS[method] if method < len(_COMPRESSIONS) else "unknown"
        for read in [self.read_int] * 7 + [self._text] * 3:  # the time; the database and two versions
            read()
        self._header = self._take_recorded()
        self.entries = [self._entry() for _ in range(self.read_int())]
        self._is_recording = False

    _is_recording = True

    def read(self, size: int) -> bytes:
        data = self._stream.read(size) if 0 <= size < _LONGEST_TEXT else b""
        if len(data) != size:
            raise InputError(DAMAGED)
        if self._is_recording:
            self._recorded += data
        return data

    def read_int(self) -> int:
        data = self.read(1 + self._int_size)
        return int.from_bytes(data[1:], "little") * (-1 if data[0] else 1)

    def packed_int(self, number: int) -> bytes:
        return bytes([number < 0]) + abs(number).to_bytes(self._int_size, "little")

    def packed(self, data_start: int = 0) -> bytes:
        """The table of contents as bytes, with `data_start` added to each entry's position."""
        parts = [self._header, self.packed_int(len(self.entries))]
        for entry in self.entries:
            parts += [entry.start, self._packed_text(entry.name), self._packed_text(entry.kind)]
            parts += [
                self.packed_int(entry.section),
                *map(self._packed_text, (entry.definition, entry.drop, entry.copy)),
            ]
            parts += [entry.middle, self._packed_text(entry.owner), entry.end]
            if self.format == CUSTOM:
                position = 0 if entry.position is None else data_start + entry.position
                flag = _HAS_NO_DATA if entry.position is None else _HAS_POSITION
                parts.append(bytes([flag]) + position.to_bytes(self._offset_size, "little"))
            else:
                parts.append(self._packed_text(entry.file.encode()))
        return b"".join(parts)

    def _entry(self) -> Entry:
        self._take_recorded()
        number, _, _, _ = self.read_int(), self.read_int(), self._text(), self._text()
        start = self._take_recorded()
        name, kind, section = self._text(), self._text(), self.read_int()
        statements = self._text(), self._text(), self._text()
        self._take_recorded()
        self._text()  # the schema
        self._text()  # the tablespace
        if self._version >= (1, 14):
            self._text()  # the access method
        if self._version >= (1, 16):
            self.read_int()  # the kind of relation
        middle, owner = self._take_recorded(), self._text()
        self._take_recorded()
        self._text()
        while self._text() is not None:  # the entries that it depends on
            pass
        entry = Entry(number, start, name, kind, section, *statements, middle, owner, self._take_recorded())
        if self.format == CUSTOM:
            entry.position = None if self.read(1 + self._offset_size)[0] == _HAS_NO_DATA else 0
        else:
            entry.file = (self._text() or b"").decode(errors="replace")
        return entry

    def _text(self) -> bytes | None:
        size = self.read_int()
        return None if size < 0 else self.read(size)

    def _packed_text(self, text: bytes | None) -> bytes:
        return self.packed_int(-1) if text is None else self.packed_int(len(text)) + text

    def _take_recorded(self) -> bytes:
        recorded, self._recorded = bytes(self._recorded), bytearray()
        return recorded
