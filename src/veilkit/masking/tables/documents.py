"""JSON, XML and PHP's arrays inside cells, which are edited by their own paths and stay valid."""

import re
from collections.abc import Callable, Container, Sequence

from veilkit.formats.nested import json, php
from veilkit.formats.table import Cells, Column, Editor, Kind

_OPENS = re.compile(r"\s*[{\[]|[aO]:").match


def document_cells(column: Column, cells: Cells, skip: Container[int]) -> list[int]:
    if column.kind in (Kind.JSON, Kind.XML):
        return [at for at, cell in enumerate(cells) if cell and at not in skip]
    text = "".join(filter(None, cells)) if column.kind in (Kind.TEXT, Kind.UNTYPED) else ""
    if "{" not in text and "[" not in text:
        return []
    documents = set(filter(_is_document, filter(_OPENS, set(filter(None, cells)))))
    return [at for at, cell in enumerate(cells) if cell in documents and at not in skip] if documents else []


def edit_documents(
    texts: Sequence[str], editor: Editor, column: Column, line: Callable[[int], int]
) -> list[str]:
    if column.kind is Kind.XML:
        from veilkit.formats.nested import xml

        return xml.edit_documents(texts, editor, column, line)
    # A column may hold both kinds. Each reader is given empty documents in place of the other's.
    if column.kind is not Kind.JSON and any(is_php := [text.startswith(("a:", "O:")) for text in texts]):
        phps = php.edit_documents(
            [text * mine for text, mine in zip(texts, is_php, strict=True)], editor, column, line
        )
        jsons = ["{}" if mine else text for text, mine in zip(texts, is_php, strict=True)]
        return [
            one or other
            for one, other in zip(phps, json.edit_documents(jsons, editor, column, line), strict=True)
        ]
    return json.edit_documents(texts, editor, column, line)


def _is_document(text: str) -> bool:
    return json.is_document(text) or php.is_document(text)
