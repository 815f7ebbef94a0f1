"""JSON Lines, or a JSON list of objects, as a table. Numbers keep their spelling; nested values stay JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from veilkit.core.errors import InputError
from veilkit.formats.decoding import TextReader
from veilkit.formats.streams import Source
from veilkit.formats.tabular.converting import arrow_column
from veilkit.formats.tabular.literals import NUMBER, Literal, literal_cells, text_column, without_blanks
from veilkit.formats.tabular.options import ReadOptions
from veilkit.formats.tabular.table import Layout, Table
from veilkit.formats.tabular.texts import TEXT, text_array

_DECODER = json.JSONDecoder(
    parse_float=Literal, parse_int=Literal, parse_constant=lambda word: None if word == "NaN" else word
)
_NEXT = re.compile(r"\S").search
_quote = json.JSONEncoder(ensure_ascii=False).encode
_WRITTEN_ROWS = 1 << 16
_FREE_CELLS, _MAX_CELLS_A_VALUE = 50_000_000, 1000


def read(source: Source, options: ReadOptions) -> Table:
    try:
        return _read(source, options)
    except json.JSONDecodeError as error:
        raise InputError(f"is not valid JSON: {error.msg.lower()}", source.name, error.lineno) from None
    except RecursionError:
        raise InputError("is nested too deeply", source.name) from None
    except UnicodeEncodeError:
        raise InputError("has a string that is not valid Unicode", source.name) from None


def _read(source: Source, options: ReadOptions) -> Table:
    documents, lines = [], []
    for line, document in _documents("".join(TextReader(source, options.encoding))):
        documents.append(document)
        lines.append(line)
    records = _records(documents[0]) if len(documents) == 1 else documents
    if not records:
        raise InputError("is empty", source.name)
    by_line = records is documents
    for row, record in enumerate(records):
        if not isinstance(record, dict):
            cause = "is not a table: it should be a list of objects, or one object a line"
            raise InputError(cause, source.name, lines[row] if by_line else None)
    names = dict.fromkeys(key for record in records for key in record)
    if len(names) * len(records) > max(_FREE_CELLS, _MAX_CELLS_A_VALUE * sum(map(len, records))):
        cause = f"is not a table: its {len(records):,} objects have {len(names):,} keys, and share few"
        raise InputError(cause, source.name)
    columns, literals = {}, {}
    for name in names:
        cells = [record.get(name) for record in records]
        if set(map(type, cells)) & {bool, dict, list}:
            cells = [
                cell if cell is None or isinstance(cell, str) else Literal(_dump(cell)) for cell in cells
            ]
        columns[name], strings = text_column(cells)
        if strings is not None:
            literals[name] = strings
    layout = Layout("jsonl" if by_line else "json", literals=literals)
    return Table(pd.DataFrame(columns), source.name, layout, options, np.array(lines) if by_line else None)


def write(frame: pd.DataFrame, sink: BinaryIO, layout: Layout, as_list: bool) -> None:
    members = []
    for at, (name, column) in enumerate(frame.items()):
        members += [
            pa.scalar((", " if at else "{") + _quote(str(name)) + ": ", TEXT),
            _values(column, layout),
        ]
    rows = pc.binary_join_element_wise(*members, pa.scalar("}", TEXT), pa.scalar("", TEXT))
    between = ",\n" if as_list else "\n"
    sink.write(b"[\n" * as_list)
    for start in range(0, len(frame), _WRITTEN_ROWS):
        text = between.join(rows[start : start + _WRITTEN_ROWS].to_pylist())
        sink.write((between * bool(start) + text).encode())
    sink.write(b"\n" * bool(len(frame)) + b"]\n" * as_list)


def _documents(text: str) -> Iterator[tuple[int, Any]]:
    line, start, end = 1, 0, 0
    while found := _NEXT(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        document, end = _DECODER.raw_decode(text, start)
        yield line, document


def _records(document: Any) -> list[Any]:
    """An API wraps its rows in an object, and pandas writes an object of columns."""
    if isinstance(document, list):
        return document
    if isinstance(document, dict):
        values = list(document.values())
        lists = [
            value for value in values if isinstance(value, list) and value and isinstance(value[0], dict)
        ]
        if len(lists) == 1:
            return lists[0]
        if values and all(isinstance(value, dict) and value.keys() == values[0].keys() for value in values):
            return [{name: column[row] for name, column in document.items()} for row in values[0]]
    return [document]


def _dump(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_quote(key)}: {_dump(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_dump, value)) + "]"
    return value if isinstance(value, Literal) else _quote(value)


def _values(column: pd.Series, layout: Layout) -> pa.Array:
    kind, types = arrow_column(column).type, pa.types
    texts = without_blanks(text_array(column), layout)
    if types.is_boolean(kind) or types.is_nested(kind) or types.is_integer(kind):
        return texts.fill_null("null")
    if types.is_floating(kind) or types.is_decimal(kind):
        bare = pc.match_substring_regex(texts, f"^{NUMBER}$")
    else:
        bare = literal_cells(column.name, texts, layout)
    strings = (texts if bare is None else pc.if_else(bare, None, texts)).dictionary_encode()
    distinct = strings.dictionary.to_pylist()
    quoted = pa.array([_quote(text) for text in distinct], TEXT).take(strings.indices)
    return pc.coalesce(quoted, texts).fill_null("null")
