"""SQL dumps and scripts of PostgreSQL, MySQL, SQLite, SQL Server and Oracle."""

import io
import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from veilkit.core.errors import InputError
from veilkit.formats.decoding import TextReader
from veilkit.formats.encodings import byte_order_mark
from veilkit.formats.rereading import rereadable
from veilkit.formats.sql.dialect import MYSQLDUMP, ORACLE, SQLSERVER, Dialect, declared_encoding, find_dialect
from veilkit.formats.sql.reading import Reading
from veilkit.formats.sql.script import Script
from veilkit.formats.sql.window import Window
from veilkit.formats.streams import Source, as_source, open_source
from veilkit.formats.table import Editor, Options

_ADDS_CHECK = re.compile(rb"ADD\s+(?:CONSTRAINT\s+\S+\s+)?CHECK\b(?![^;]*NOT VALID;)")
_DOMAIN_LISTS_TEXT = re.compile(r"(?i)DOMAIN [^;]{0,500}?(?:\bIN ?\(|ARRAY\[)[\s(]{0,40}'")
_BLOCK_BYTES = 1 << 20


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    reading = Reading(editor, options)
    with ExitStack() as stack:
        if options.schema is not None:
            read_schema(reading)
        if _must_read_ahead(source, reading):
            reopen, source = stack.enter_context(rereadable(source))
            read_ahead(reading, lambda earlier: run_script(reopen(), None, earlier))
        reading.start_again()
        run_script(source, sink, reading)


def read_schema(reading: Reading) -> None:
    assert reading.options.schema is not None
    with open_source(reading.options.schema) as source:
        run_script(source, None, reading.preliminary(of_input=False))
        if not any(table.is_defined for table in reading.catalog):
            raise InputError("has no CREATE TABLE, so it cannot be the --schema", source.name)


def read_ahead(reading: Reading, run: Callable[[Reading], None]) -> None:
    """Learn every table and constraint, and which rows go, before anything is written."""
    reading.catalog.schema = ""
    run(reading.preliminary())
    reading.plan_rows(run)


def run_script(
    source: Source, sink: BinaryIO | None, reading: Reading, dialect: Dialect | None = None
) -> None:
    options = reading.options
    declared = None if options.encoding else declared_encoding(source.head)
    reader = TextReader(source, options.encoding or declared)
    reader.holds_binary = bool(MYSQLDUMP.search(source.head))
    script = Script(Window(reader, sink, source.name), reading, reader.holds_binary or bool(declared))
    try:
        script.run(dialect or (Dialect.named(options.dialect) if options.dialect else None))
    except InputError as error:
        error.source = error.source or source.name
        raise


def edit_definitions(statements: Sequence[str], dialect: Dialect, reading: Reading, name: str) -> list[str]:
    """Edit the defaults and comments in a database's own statements, and learn its tables from them."""
    between = f"\n;{chr(0x1E)}\n"
    source = as_source(io.BytesIO(between.join([*statements, ""]).encode()), f"{name} (its schema)")
    sink = io.BytesIO()
    Script(Window(TextReader(source, "utf-8"), sink, source.name), reading).run(dialect)
    return sink.getvalue().decode().split(between)[:-1]


def _must_read_ahead(source: Source, reading: Reading) -> bool:
    """The tools of SQL Server and Oracle write checks after the rows. pg_dump and mysqldump never do.

    A domain stands before the columns that say what its listed values are.
    """
    tables = reading.options.tables
    if tables and tables.selects_rows:
        return True
    if not reading.masks:
        return False
    mark, encoding = byte_order_mark(source.head)
    head = source.head[len(mark) :].decode(encoding or "utf-8", "replace")
    dialect = reading.options.dialect or find_dialect(head).name
    if dialect in (SQLSERVER, ORACLE) or _DOMAIN_LISTS_TEXT.search(head):
        return True
    is_from_a_tool = re.search(r"(?m)^-- (?:Dumped by pg_dump|(?:MySQL|MariaDB) dump)", head[:2000])
    return source.path is not None and not is_from_a_tool and _adds_checks(source.path)


def _adds_checks(path: Path) -> bool:
    with path.open("rb") as file:
        last = b""
        while block := file.read(_BLOCK_BYTES):
            text, last = (last + block).upper(), block[-1000:]
            if b"CHECK" in text and _ADDS_CHECK.search(text):
                return True
    return False
