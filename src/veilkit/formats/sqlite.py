"""SQLite databases. The masked rows go into a new file, so nothing is left in free pages or in indexes."""

import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from veilkit.core.errors import InputError, OutputError
from veilkit.formats.relations import Rows
from veilkit.formats.sql import edit_definitions, types
from veilkit.formats.sql.catalog import Table
from veilkit.formats.sql.dialect import SQLITE, Dialect
from veilkit.formats.sql.field_cells import FieldCells, is_read
from veilkit.formats.sql.reading import Reading
from veilkit.formats.sql.row_edits import edit_rows
from veilkit.formats.sql.types import Field
from veilkit.formats.sql.values import number_field, string_field
from veilkit.formats.streams import Source
from veilkit.formats.table import SAMPLE_ROWS, Editor, Options

_BATCH_ROWS = 10_000
_BATCH_BYTES = 1 << 24
_SETTINGS = ("encoding", "page_size", "auto_vacuum", "user_version", "application_id")
_VIRTUAL = re.compile(r"CREATE\s+VIRTUAL\s+TABLE\b.*?\bUSING\s+(\w+)", re.IGNORECASE | re.DOTALL)
_CONTENT = re.compile(r"""[(,]\s*content\s*=\s*(''|""|)""", re.IGNORECASE)
_DAMAGED = "is not a whole SQLite database: it is cut short, damaged or encrypted"
_MODULES_WITH_ROWS = ("fts3", "fts4", "fts5", "rtree", "rtree_i32", "geopoly")


class _Entry(NamedTuple):
    type: str
    name: str
    sql: str


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    if sqlite3.sqlite_version_info < (3, 37):
        raise InputError("needs a Python with SQLite 3.37 or later; mask its .dump instead", source.name)
    reading = Reading(editor, options, provisional=False, server_checks=True)
    try:
        with closing(_open(source)) as old:
            if sink is None:
                _copy(old, None, reading, source.name)
                return
            with _in_memory(sink) if options.unmasks else _on_disk(sink) as new:
                _copy(old, new, reading, source.name)
    except sqlite3.IntegrityError as error:
        raise OutputError(f"would not load once masked ({error}); change its policy", source.name) from None
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
            raise OutputError(f"the temporary folder cannot be written ({error}); set TMPDIR") from None
        raise InputError(_cause(error), source.name) from None
    except UnicodeDecodeError:  # of SQLite's own message, where it quotes a damaged schema
        raise InputError(_DAMAGED, source.name) from None


@contextmanager
def _in_memory(sink: BinaryIO) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as new:
        new.execute("PRAGMA temp_store = MEMORY")
        yield new
        sink.write(new.serialize())


@contextmanager
def _on_disk(sink: BinaryIO) -> Iterator[sqlite3.Connection]:
    with tempfile.TemporaryDirectory() as folder, Path(folder, "masked.db").open("x+b") as file:
        with closing(sqlite3.connect(file.name, isolation_level=None)) as new:
            new.execute("PRAGMA journal_mode = OFF")
            # The file is deleted while it is open, so that a killed run leaves nothing behind.
            # Windows refuses that, and the folder then goes at the end.
            shutil.rmtree(folder, ignore_errors=True)
            yield new
        shutil.copyfileobj(file, sink)


def _cause(error: sqlite3.Error) -> str:
    """SQLite's own messages may quote a value, so only known ones are shown."""
    if undecodable := re.match(r"Could not decode to UTF-8 column '(.*?)' with", str(error)):
        return f"has text that is not UTF-8 in the column {undecodable[1]}"
    if re.match("no such (module|collation|function|tokenizer)|unknown (function|tokenizer)", str(error)):
        return f"needs an extension of SQLite that is not built in ({error})"
    if "locked" in str(error):
        return f"cannot be copied: {error}"
    return _DAMAGED


def _open(source: Source) -> sqlite3.Connection:
    data = bytearray() if source.path else bytearray(source.stream.read())
    size = source.path.stat().st_size if source.path else len(data)
    # SQLite reads what is missing of a last page as zeros. A page of 65,536 bytes is written as 1.
    page = int.from_bytes(source.head[16:18])
    if size % (page if page > 1 else 1 << 16):
        raise InputError(_DAMAGED, source.name)
    if source.path:
        has_log = any(Path(f"{source.path}-{ending}").exists() for ending in ("wal", "journal"))
        # Without its log beside it, a file in WAL mode is whole, and opening it should not make one.
        is_at_rest = source.head[18:19] == b"\2" and not has_log
        connection = sqlite3.connect(
            f"{source.path.resolve().as_uri()}?mode=ro&immutable={is_at_rest:d}", uri=True
        )
    else:
        data[18:20] = b"\1\1"  # a database in memory cannot be in WAL mode
        connection = sqlite3.connect(":memory:")
        connection.deserialize(data)
    connection.execute("BEGIN")
    return connection


def _copy(old: sqlite3.Connection, new: sqlite3.Connection | None, reading: Reading, name: str) -> None:
    shadows = {row[1] for row in old.execute("PRAGMA main.table_list") if row[2] == "shadow"}
    listed = [_Entry(*row) for row in old.execute("SELECT type, name, sql FROM sqlite_master ORDER BY rowid")]
    entries = [e for e in listed if e.sql and e.name not in shadows and not e.name.startswith("sqlite_")]
    statements = edit_definitions([entry.sql for entry in entries], Dialect(SQLITE), reading, name)
    entries = [entry._replace(sql=sql) for entry, sql in zip(entries, statements, strict=True)]
    tables = [entry for entry in entries if entry.type == "table"]
    if new:
        for setting in _SETTINGS:
            new.execute(f"PRAGMA {setting} = {old.execute(f'PRAGMA {setting}').fetchone()[0]!r}")
        new.executescript("PRAGMA synchronous = OFF; BEGIN")
        for entry in tables:
            new.execute(entry.sql)
    with_rows = [entry for entry in tables if _has_own_rows(entry, reading.editor, is_copied=new is not None)]

    def read(reading: Reading, into: sqlite3.Connection | None = None) -> None:
        for entry in with_rows:
            table = reading.catalog.table((entry.name,))
            if table.full_name in reading.visited or (
                reading.edits_rows and not reading.discards_unread(table)
            ):
                _copy_rows(old, into, entry, table, reading)

    reading.plan_rows(read)
    read(reading, new)
    if new:
        _finish(old, new, entries, {entry.name for entry in listed})


def _has_own_rows(entry: _Entry, editor: Editor, is_copied: bool) -> bool:
    virtual = _VIRTUAL.match(entry.sql)
    content = virtual and _CONTENT.search(entry.sql)
    if content and content[1] and editor.keeps_embedded(entry.name) and is_copied:
        raise InputError(
            f"the full-text index {entry.name} has no text to be rebuilt from, so it cannot be kept"
        )
    return not virtual or (virtual[1].lower() in _MODULES_WITH_ROWS and not content)


def _finish(
    old: sqlite3.Connection, new: sqlite3.Connection, entries: Sequence[_Entry], names: set[str]
) -> None:
    """Triggers come last, so that copying fires none."""
    for entry in sorted(entries, key=lambda entry: entry.type == "trigger"):
        if entry.type != "table":
            new.execute(entry.sql)
    for entry in entries:
        if _VIRTUAL.match(entry.sql) and (content := _CONTENT.search(entry.sql)) and not content[1]:
            new.execute(f"INSERT INTO {_quoted(entry.name)} ({_quoted(entry.name)}) VALUES ('rebuild')")
    if new.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'").fetchone():
        new.execute("DELETE FROM sqlite_sequence")
        new.executemany(
            "INSERT INTO sqlite_sequence VALUES (?, ?)", old.execute("SELECT * FROM sqlite_sequence")
        )
    if "sqlite_stat1" in names:
        new.execute("ANALYZE")
    new.execute("COMMIT")


def _copy_rows(
    old: sqlite3.Connection, new: sqlite3.Connection | None, entry: _Entry, table: Table, reading: Reading
) -> None:
    described = old.execute(f"PRAGMA table_xinfo({_quoted(entry.name)})").fetchall()
    names = [name for _, name, *_, hidden in described if not hidden]
    fields = [table.field(name) for name in names]
    keys = [declared.upper() for _, _, declared, _, _, in_key, _ in described if in_key]
    has_no_rowid = old.execute(f"PRAGMA main.table_list({_quoted(entry.name)})").fetchone()[4]
    # Full-text indexes and some applications refer to rows by their hidden number.
    if (
        not has_no_rowid
        and keys != ["INTEGER"]
        and not re.search(r"\bUSING\s+rtree", entry.sql, re.IGNORECASE)
    ):
        names.append("_rowid_")
    listed = ", ".join(map(_quoted, names))
    done = 0
    for rows in _batches(old.execute(f"SELECT {listed} FROM {_quoted(entry.name)}")):
        edited = _edited(rows, done, fields, table, reading)
        done += len(rows)
        if new:
            # A table's own ON CONFLICT clause could drop rows in silence.
            slots = ", ".join("?" * len(names))
            new.executemany(f"INSERT OR ABORT INTO {_quoted(entry.name)} ({listed}) VALUES ({slots})", edited)


def _edited(
    rows: Sequence[Any], rows_before: int, fields: Sequence[Field], table: Table, reading: Reading
) -> Iterator[Any]:
    names = [field.column.name.lower() for field in fields]

    def as_text(name: str) -> list[Any]:
        at = names.index(name)
        return [repr(row[at]) if isinstance(row[at], int | float) else row[at] for row in rows]

    whole = Rows(table.full_name, len(rows), names, cache(as_text))
    if not reading.edits_rows:
        reading.visit(whole)
        return iter(())
    columns = [list(column) for column in zip(*rows, strict=True)]
    by_field = {
        gathered: cells
        for field, cells in zip(fields, columns, strict=False)
        for gathered in _by_storage_class(field, cells, reading.editor)
    }
    edits = edit_rows(table, whole, list(by_field), reading, lambda one, at: rows_before + 1 + one.row(at))
    for gathered, changes in edits.items():
        cells = by_field[gathered]
        for at, value in changes:
            cells[gathered.row(at)] = _like(cells[gathered.row(at)], value)
    plan, removed = reading.plan_for(table), reading.removed(table, whole)
    for name, numbers in plan.nulled(whole).items() if plan else ():
        for number in numbers:
            columns[names.index(name)][number] = None
    edited = zip(*columns, strict=True)
    return (row for number, row in enumerate(edited) if number not in removed) if removed else edited


def _batches(cursor: sqlite3.Cursor) -> Iterator[list[Any]]:
    """Batches are limited in bytes as well as rows, since a cell may hold a whole file."""
    rows: list[Any] = []
    size = 0
    while more := cursor.fetchmany(SAMPLE_ROWS // 20):
        rows += more
        size += len(more) * sum(len(cell) for cell in more[0] if isinstance(cell, str | bytes))
        if len(rows) >= _BATCH_ROWS or size > _BATCH_BYTES:
            yield rows
            rows, size = [], 0
    if rows:
        yield rows


def _by_storage_class(field: Field, cells: list[Any], editor: Editor) -> Iterator[FieldCells]:
    """One for each of SQLite's storage classes in a column."""
    classes = set(map(type, cells)) - {type(None)}
    for stored in sorted(classes, key=str):
        if stored is str:
            typed = string_field(field, Dialect(SQLITE))
        else:
            typed = field.part("", types.BINARY) if stored is bytes else number_field(field, stored is int)
        if is_read(typed, editor):
            own = cells if len(classes) == 1 else [cell if type(cell) is stored else None for cell in cells]
            if stored in (int, float):
                own = [None if cell is None else repr(cell) for cell in own]
            yield FieldCells.of(typed, list(own), ())


def _like(old: Any, new: Any) -> Any:
    """A number stays a number where it can."""
    try:
        number = type(old)(new) if isinstance(old, int | float) and new is not None else new
    except ValueError:
        return new
    return new if isinstance(number, int) and (str(number) != new or abs(number) >= 2**63) else number


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
