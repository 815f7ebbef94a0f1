"""pg_dump's custom, tar and directory archives. Each definition and each table's rows is read as a script."""

import io
import shutil
import subprocess
import tarfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack, nullcontext
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from veilkit.core.errors import InputError
from veilkit.formats import sql
from veilkit.formats.adapters import sink_of, stream_of
from veilkit.formats.compression import split_suffixes
from veilkit.formats.pg_archive.containers import Container, Custom, Folder, Part, Tar
from veilkit.formats.pg_archive.contents import CUSTOM, DAMAGED, MAGIC, POST_DATA, Contents, Entry
from veilkit.formats.rereading import rereadable
from veilkit.formats.sql.dialect import POSTGRESQL, Dialect, declared_encoding
from veilkit.formats.sql.reading import Reading
from veilkit.formats.streams import Source, as_source
from veilkit.formats.table import Editor, Options

_FORMAT_BYTE = 10
_ARE_NO_SQL = (b"BLOB METADATA",)  # a list of numbers


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    target = Path(options.target) if sink and options.target else None
    if target and split_suffixes(target.name)[0] == ".sql":
        _rewrite_as_script(source, sink, editor, options)
        return
    try:
        with ExitStack() as stack:
            reopen = None
            if options.tables and options.tables.selects_rows:
                reopen, source = stack.enter_context(rereadable(source))
            container = _open(source, target, stack)
            archive = _Archive(container.contents, source.name)
            reading = Reading(editor, options._replace(encoding=options.encoding or archive.encoding))
            if options.schema is not None:
                sql.read_schema(reading)

            def read_earlier(earlier: Reading) -> None:
                archive.edit_definitions(container.contents.entries, earlier, keeps=False)
                for part in _open(reopen(), None, stack).parts() if reopen else ():
                    if part.entry:
                        archive.edit_rows(part, earlier, writes=False)

            sql.read_ahead(reading, read_earlier)
            reading.start_again()
            archive.edit(container, reading, writes=sink is not None)
            if sink:
                container.finish(sink)
    except tarfile.TarError:
        raise InputError(DAMAGED, source.name) from None


def _open(source: Source, target: Path | None, stack: ExitStack) -> Container:
    if not source.head.startswith(MAGIC):
        return Tar(source, stack)
    is_custom = source.head[_FORMAT_BYTE : _FORMAT_BYTE + 1] == bytes([CUSTOM])
    return Custom(source) if is_custom else Folder(source, target)


class _Archive:
    def __init__(self, contents: Contents, name: str) -> None:
        self._name = name
        settings = {entry.kind: entry.definition or b"" for entry in contents.entries}
        encoding = settings.get(b"ENCODING", b"")
        self.encoding = "utf-8" if b"'UTF8'" in encoding else declared_encoding(encoding)
        self._dialect = Dialect(POSTGRESQL, b"'off'" in settings.get(b"STDSTRINGS", b""))

    def edit(self, container: Container, reading: Reading, writes: bool) -> None:
        """In the order of a plain dump, so that the result is the same."""
        entries = container.contents.entries
        self.edit_definitions((entry for entry in entries if entry.section != POST_DATA), reading)
        for part in container.parts():
            if part.entry:
                self.edit_rows(part, reading, writes)
            else:
                with part.open() if writes else nullcontext() as sink:
                    if reading.editor.keeps_embedded("a large object") and sink:
                        shutil.copyfileobj(part.stream, sink)
        self.edit_definitions((entry for entry in entries if entry.section == POST_DATA), reading)

    def edit_definitions(self, entries: Iterable[Entry], reading: Reading, keeps: bool = True) -> None:
        for entry in entries:
            definition = (
                entry.definition
                if entry.kind in _ARE_NO_SQL
                else self._edited(entry.definition, entry, reading)
            )
            if not keeps:
                continue
            entry.definition = definition
            # Names stay, but for that of a role which is an e-mail address.
            if b"@" in (entry.drop or b""):
                entry.drop = self._edited(entry.drop, entry, reading)
            entry.name, entry.owner = (_edited_name(name, reading) for name in (entry.name, entry.owner))

    def edit_rows(self, part: Part, reading: Reading, writes: bool) -> None:
        """The COPY statement goes through with its rows, as masking may give it another table."""
        entry = part.entry
        assert entry
        statement = entry.copy or b""
        rows = stream_of(chain([statement], iter(lambda: part.stream.read(1 << 20), b"")))
        if not writes:
            sql.run_script(as_source(rows, self._place(entry)), None, reading, self._dialect)
            return
        rerouted_before = reading.rerouted
        with part.open() as sink:
            head = bytearray()
            write = _after_lines(statement.count(b"\n"), head, sink.write)
            sql.run_script(as_source(rows, self._place(entry)), sink_of(write), reading, self._dialect)
        entry.copy = entry.copy and bytes(head)
        if reading.rerouted > rerouted_before:
            # Without this mark, a parallel pg_restore truncates the partition, with the rows of others in it.
            entry.definition = b"-- load via partition root \n"

    def _edited(self, script: bytes | None, entry: Entry, reading: Reading) -> bytes | None:
        if not script:
            return script
        sink = io.BytesIO()
        sql.run_script(as_source(io.BytesIO(script), self._place(entry)), sink, reading, self._dialect)
        return sink.getvalue()

    def _place(self, entry: Entry) -> str:
        """`pg_restore -l` lists the entries by this number."""
        return f"{self._name} (entry {entry.number})"


def _edited_name(name: bytes | None, reading: Reading) -> bytes | None:
    if not name or b"@" not in name:
        return name
    return reading.editor.edit_text([name.decode(errors="replace")], lambda _: 1, names=False)[0].encode()


def _after_lines(count: int, head: bytearray, write: Callable[[bytes], object]) -> Callable[[bytes], None]:
    """A function that writes what it is given, except for the first lines, which it adds to `head`."""

    def write_rest(data: bytes) -> None:
        while data and head.count(b"\n") < count:
            line, end, data = data.partition(b"\n")
            head.extend(line + end)
        write(data)

    return write_rest


def _rewrite_as_script(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    program = shutil.which("pg_restore")
    if program is None or source.path is None:
        cause = "becomes a script only as a plain file, and where pg_restore is installed"
        raise InputError(f"{cause}; give the output the input's suffix to keep its format", source.name)
    path = source.path.resolve()
    command = [program, "--file=-", str(path.parent if path.name == "toc.dat" else path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as restore:
        assert restore.stdout
        sql.rewrite(as_source(restore.stdout, source.name), sink, editor, options)  # type: ignore[arg-type]
    if restore.returncode:
        raise InputError(
            "cannot be read by the pg_restore that is installed; it is damaged, or newer", source.name
        )
