"""JSON, XML, YAML and PHP's arrays inside cells, which are edited by their own paths and stay valid."""

import re
from collections.abc import Callable, Container, Sequence
from types import ModuleType

from veilkit.formats.nested import json, php, yaml
from veilkit.formats.table import Cells, Column, Editor, Kind

_OPENS = re.compile(rf"\s*[{{\[]|[aO]:|{yaml.OPENING}").match
_MARKS = ("{", "[", "---", ":\n- ", ":\r\n- ")


def document_cells(column: Column, cells: Cells, skip: Container[int]) -> list[int]:
    if column.kind in (Kind.JSON, Kind.XML):
        return [at for at, cell in enumerate(cells) if cell and at not in skip]
    text = "".join(filter(None, cells)) if column.kind in (Kind.TEXT, Kind.UNTYPED) else ""
    if not any(map(text.__contains__, _MARKS)):
        return []
    documents = set(filter(_is_document, filter(_OPENS, set(filter(None, cells)))))
    return [at for at, cell in enumerate(cells) if cell in documents and at not in skip] if documents else []


def edit_documents(
    texts: Sequence[str], editor: Editor, column: Column, line: Callable[[int], int]
) -> list[str]:
    if column.kind is Kind.XML:
        from veilkit.formats.nested import xml

        return xml.edit_documents(texts, editor, column, line)
    readers = [json if column.kind is Kind.JSON else _reader_of(text) for text in texts]
    edited = list(texts)
    # A column may hold several kinds. Each reader is given empty documents in place of the others'.
    for reader in dict.fromkeys(readers):
        empty = "{}" if reader is json else ""
        own = [text if each is reader else empty for text, each in zip(texts, readers, strict=True)]
        for at, new in enumerate(reader.edit_documents(own, editor, column, line)):
            if readers[at] is reader:
                edited[at] = new
    return edited


def _reader_of(text: str) -> ModuleType:
    return yaml if re.match(yaml.OPENING, text) else php if text.startswith(("a:", "O:")) else json


def _is_document(text: str) -> bool:
    return bool(_reader_of(text).is_document(text))
