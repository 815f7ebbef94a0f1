"""Hold requests until their sessions are known."""

import weakref
from collections.abc import Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from threading import Lock

import pyarrow as pa

from veilkit.core.errors import OutputError

IN_MEMORY_BYTES = 1 << 27


class Store:
    """Past `IN_MEMORY_BYTES` it moves to a nameless temporary file, but only if what it holds is masked."""

    def __init__(self, masked: bool) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY_BYTES if masked else 0)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._lock = Lock()
        self._places: list[tuple[int, int]] = []
        self.first_rows = [0]
        """Of each part, and then the count of all rows."""
        self.schema = pa.schema([])

    def append(self, part: pa.Table) -> None:
        packed = pa.BufferOutputStream()
        with pa.ipc.new_stream(packed, part.schema) as writer:
            writer.write(part)
        try:
            self._places.append((self._file.seek(0, 2), self._file.write(packed.getvalue())))
            self._file.flush()
        except OSError as error:
            with suppress(OSError):  # or it would fail again when it is collected
                self._file.close()
            raise OutputError(
                f"the temporary folder cannot be written ({error.strerror}); set TMPDIR"
            ) from None
        self.first_rows.append(self.first_rows[-1] + len(part))
        self.schema = pa.unify_schemas([self.schema, part.schema])

    def rows(self) -> Iterator[slice]:
        return map(slice, self.first_rows, self.first_rows[1:])

    def part(self, number: int) -> pa.Table:
        """With every column that any part has."""
        start, size = self._places[number]
        with self._lock:
            self._file.seek(start)
            part = pa.ipc.open_stream(self._file.read(size)).read_all()
        columns = [
            part[field.name] if field.name in part.schema.names else pa.nulls(len(part), field.type)
            for field in self.schema
        ]
        return pa.table(columns, self.schema)
