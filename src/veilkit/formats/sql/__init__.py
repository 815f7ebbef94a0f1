"""SQL dumps and scripts of PostgreSQL, MySQL and SQLite."""

import io
from collections.abc import Callable, Sequence
from typing import BinaryIO, cast

from veilkit.core.errors import InputError
from veilkit.formats.decoding import TextReader
from veilkit.formats.sql.catalog import Catalog
from veilkit.formats.sql.dialect import MYSQLDUMP, Dialect, declared_encoding
from veilkit.formats.sql.script import Script
from veilkit.formats.sql.window import Window
from veilkit.formats.streams import PathLike, Source, as_source, open_source
from veilkit.formats.table import Batch, Column, Editor, Edits, Options


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    catalog = Catalog()
    if options.schema is not None:
        _read_schema(options.schema, catalog, options.encoding)
        for table in catalog:
            editor.declare([field.column for field in table.fields.values()])
    _run(source, sink, editor, catalog, options.encoding)


def edit_definitions(
    statements: Sequence[str], dialect: Dialect, editor: Editor, name: str
) -> tuple[list[str], Catalog]:
    """Edit the defaults and comments in a database's own statements, and learn its tables from them."""
    between = f"\n;{chr(0x1E)}\n"
    source = as_source(io.BytesIO(between.join([*statements, ""]).encode()), f"{name} (its schema)")
    catalog, sink = Catalog(), io.BytesIO()
    window = Window(TextReader(source, "utf-8"), sink, source.name)
    Script(window, catalog, editor, refuses_stray_bytes=False, provisional=False).run(dialect)
    return sink.getvalue().decode().split(between)[:-1], catalog


def _read_schema(path: PathLike, catalog: Catalog, encoding: str | None) -> None:
    with open_source(path) as source:
        _run(source, None, cast(Editor, _NoEdits()), catalog, encoding, provisional=False)
        if not any(table.is_defined for table in catalog):
            raise InputError("has no CREATE TABLE, so it cannot be the --schema", source.name)


def _run(
    source: Source,
    sink: BinaryIO | None,
    editor: Editor,
    catalog: Catalog,
    encoding: str | None,
    provisional: bool = True,
) -> None:
    declared = None if encoding else declared_encoding(source.head)
    reader = TextReader(source, encoding or declared)
    reader.holds_binary = bool(MYSQLDUMP.search(source.head))
    window = Window(reader, sink, source.name)
    script = Script(
        window,
        catalog,
        editor,
        refuses_stray_bytes=reader.holds_binary or bool(declared),
        provisional=provisional,
    )
    try:
        script.run()
    except InputError as error:
        error.source = error.source or source.name
        raise


class _NoEdits:
    """The editor of a schema file, which is read for its tables and never written."""

    def declare(self, columns: Sequence[Column]) -> None:
        pass

    def is_field_name(self, text: str) -> bool:
        return False

    def reads(self, column: Column) -> bool:
        return False

    def drops(self, column: Column) -> bool:
        return False

    def edit(self, batch: Batch) -> Edits:
        return {}

    def edit_text(self, texts: Sequence[str], line: Callable[[int], int], names: bool = True) -> list[str]:
        return list(texts)
