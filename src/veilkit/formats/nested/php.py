"""PHP's `serialize`, as WordPress keeps it in cells. Each string states its length in bytes."""

import re
from collections.abc import Callable, Iterator, Sequence

from veilkit.core.splices import spliced
from veilkit.formats.nested.paths import Path, Tree
from veilkit.formats.stray_bytes import raw_bytes, raw_text
from veilkit.formats.table import MAX_DEPTH, Column, Editor, Kind

_TOKEN = re.compile(
    rb's:(?P<length>\d{1,9}):"|[id]:(?P<number>[-+.\w]+);|(?P<open>(?:a|O:\d+:"[^"]*"):\d+:\{)|\}|b:[01];|N;|[rR]:\d+;'
)
_OPEN, _CLOSE, _OTHER = "{", "}", ""

_Token = tuple[str, str, int, int]
"""A kind of column, or one of the marks above; its text; and where it starts and ends."""


def is_document(text: str) -> bool:
    try:
        return text.startswith(("a:", "O:")) and bool(list(_tokens(raw_bytes(text))))
    except ValueError:
        return False


def edit_documents(
    texts: Sequence[str], editor: Editor, column: Column, line: Callable[[int], int]
) -> list[str]:
    """Edit cells that hold serialised arrays or objects. Their paths continue the name of their column."""
    tree = Tree(editor, column.table, column.title)
    documents = list(map(raw_bytes, texts))
    for row, document in enumerate(documents):
        _gather(document, row, tree)
    splices: list[list[tuple[int, int, bytes]]] = [[] for _ in documents]
    for (row, start, end), kind, new in tree.edit(lambda _, row: line(row)):
        splices[row].append((start, end, _serialise(kind, new)))
    return [raw_text(spliced(document, own)) for document, own in zip(documents, splices, strict=True)]


def _gather(document: bytes, row: int, tree: Tree) -> None:
    parents: list[Path] = []
    path, wants_key = tree.root, False
    for kind, text, start, end in _tokens(document):
        if kind == _OPEN:
            parents.append(path)
        elif kind == _CLOSE:
            parents.pop()
        elif wants_key:
            # The keys of a list are numbers. The key of a private property starts with its class and a NUL.
            path = parents[-1].child(text.rpartition("\0")[2]) if kind == Kind.TEXT else parents[-1]
            if kind == Kind.TEXT:
                parents[-1].add(Kind.NAMES, text, row, (row, start, end))
        elif kind != _OTHER:
            path.add(Kind(kind), text, row, (row, start, end))
        wants_key = kind in (_OPEN, _CLOSE) or not wants_key


def _tokens(document: bytes) -> Iterator[_Token]:
    """Raises ValueError unless the document is one whole array or object."""
    at = depth = 0
    while token := _TOKEN.match(document, at):
        kind, text, at = _OTHER, b"", token.end()
        if token["length"]:
            end = at + int(token["length"])
            if document[end : end + 2] != b'";':
                break
            kind, text, at = Kind.TEXT, document[at:end], end + 2
        elif token["number"]:
            kind, text = Kind.INTEGER if token[0].startswith(b"i") else Kind.DECIMAL, token["number"]
        elif token["open"] or token[0] == b"}":
            kind = _OPEN if token["open"] else _CLOSE
            depth += 1 if token["open"] else -1
        yield kind, raw_text(text), token.start(), at
        if not 0 < depth <= MAX_DEPTH:
            break
    if depth or at != len(document):
        raise ValueError("not serialised by PHP")


def _serialise(kind: Kind, value: str | None) -> bytes:
    if value is None:
        return b"N;"
    text = raw_bytes(value)
    if kind is Kind.INTEGER and re.fullmatch(rb"-?\d+", text):
        return b"i:%s;" % text
    if kind is Kind.DECIMAL and re.fullmatch(rb"-?[\d.]+", text):
        return b"d:%s;" % text
    return b's:%d:"%s";' % (len(text), text)
