"""Cells that hold several values, or an encoded one: arrays, composites, hstores, points and bytes."""

import re
import struct
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from veilkit.core.splices import spliced
from veilkit.formats.sql import types
from veilkit.formats.sql.dates import read_written_date
from veilkit.formats.sql.escapes import ELEMENT
from veilkit.formats.sql.types import Layout, SqlType
from veilkit.formats.stray_bytes import raw_bytes, raw_text
from veilkit.formats.table import Kind

_QUOTED = r'"(?:[^"\\]++|\\.|"")*+"'
_BARE_ELEMENT = r'[^\s{},"]++(?:\s++[^\s{},"]++)*+'
_ELEMENT = re.compile(rf"{_QUOTED}|{_BARE_ELEMENT}", re.DOTALL)
_IS_ARRAY = re.compile(
    rf"\s*(?:(?:\[[-\d:]+\])+=)?\{{(?:[\s{{}},]++|(?:{_QUOTED}|{_BARE_ELEMENT})(?=\s*[,}}]))*+(?<=\}})",
    re.DOTALL,
).fullmatch
_ATTRIBUTE = re.compile(rf'(?:(?<=,)|(?<=\A.))({_QUOTED}|[^,"]*?)(?:,|\)\Z)', re.DOTALL)
_HSTORE_TEXT = rf'{_QUOTED}|[^\s",=]++'
_HSTORE_PAIR = re.compile(rf"(?:\A|(?<=,))\s*({_HSTORE_TEXT})\s*=>\s*({_HSTORE_TEXT})\s*(?:,|\Z)", re.DOTALL)
_NEEDS_QUOTES = re.compile(r'[\s{}(),"\\=>]|\A\Z|\A(?i:null)\Z').search
_DEGREES = r"\s{0,20}(-?[\d.]+(?:e[-+]?\d+)?)\s{0,20}"
_POINT = re.compile(rf"(?:SRID=\d+;)?(?:POINT ?)?\({_DEGREES}[, ]{_DEGREES}\)", re.IGNORECASE)
# Well-known binary, little-endian: PostGIS puts the reference system after the type, and MySQL before it.
_HEX_POINT = re.compile(r"(?:0101000020.{8}|(?:.{8})?0101000000)(.{16})(.{16})")
_IS_HEX = re.compile(r"(?:[0-9A-Fa-f]{2})*+").fullmatch
_IS_LEXEMES = re.compile(r"(?:'(?:[^']|'')++':[\dA-D,]++(?: |\Z))++").fullmatch
_PLACED_WORD = re.compile(r"'([^']++)':(\d{1,9})")
_NOT_TEXT = re.compile("[\0\udc80-\udcff]").search
_NOT_PRINTABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\udc80-\udcff]").search
_MAY_BE_DISGUISED = re.compile(r"\n(?:\\x|\{|')").search

_NUMBER = r"[-+]?[\d.]*+(?:[eE][-+]?\d+)?"
_CONFORMING = {
    Kind.INTEGER: r"-?\d*+",
    Kind.DECIMAL: _NUMBER,
    Kind.DATE: r"(?:\d{4}-\d\d-\d\d(?:[ T]\d\d:[\d:.]{2,15}+ ?(?:Z|UTC|[-+][\d:]{2,5}+)?)?)?",
    Kind.UUID: r"(?:[0-9A-Fa-f-]{32,36}+)?",
    Kind.NETWORK: r"[0-9A-Fa-f:./-]*+",
    Kind.FIXED: r"(?i:true|false|[tfyn01]?|\d\d:[\d:.]{2,12}+)",
}


class Piece(NamedTuple):
    """A value inside a cell."""

    name: str
    type: SqlType
    value: str | bytes
    spell: Callable[[Any], Any]
    span: tuple[int, int] | None = None
    """None where it is the whole cell."""


def is_laid_out(cell_type: SqlType, cells: Sequence[Any], has_stray_bytes: bool) -> bool:
    """False where a whole column's cells can be edited as they are."""
    if cell_type.layout is Layout.UNKNOWN:
        text = "\n" + "\n".join(filter(None, cells))
        return bool(_MAY_BE_DISGUISED(text) or "\0" in text or (has_stray_bytes and _NOT_TEXT(text)))
    if cell_type.layout is Layout.UNCHECKED:
        conforming = f"(?:{_CONFORMING[cell_type.kind]}\n)*+"
        return not re.fullmatch(conforming, "\n".join(filter(None, cells)) + "\n")
    if cell_type.layout is Layout.WRITTEN_DATE:
        return not re.fullmatch(r"(?:\d{4}\D[^\n]*+\n)*+", "\n".join([*filter(None, cells), ""]))
    return cell_type.layout in _SPLITTERS


def judged(cell_type: SqlType, cells: Collection[Any]) -> SqlType:
    """The type, with `may_be_text` kept only if most cells are text, as a few may look so by chance."""
    if not cell_type.may_be_text:
        return cell_type
    texts = sum(_text_in(_bytes(cell, types.BYTES)[0].value) is not None for cell in cells)
    return cell_type._replace(may_be_text=2 * texts >= len(cells))


def split(cell: Any, cell_type: SqlType) -> Sequence[Piece]:
    """A cell that is not laid out as its type says is one piece of text."""
    pieces = _SPLITTERS[cell_type.layout](cell, cell_type)
    return [_whole(cell, types.TEXT)] if pieces is None else pieces


def join(cell: Any, changes: Sequence[tuple[Piece, Any]]) -> Any:
    piece, new = changes[0]
    if piece.span is None:
        return None if new is None else piece.spell(new)
    return spliced(cell, [(*piece.span, piece.spell(new)) for piece, new in changes if piece.span])


def _whole(cell: Any, cell_type: SqlType) -> Piece:
    return Piece("", cell_type, cell, lambda new: new)


def _element(
    name: str, element_type: SqlType, match: re.Match[str], group: int, null: str
) -> Iterator[Piece]:
    raw = match[group]

    def spell(new: str | None) -> str:
        if new is None:
            return null
        return f'"{ELEMENT.encode(new, raw[1:-1])}"' if raw[0] == '"' or _NEEDS_QUOTES(new) else new

    if raw.upper() != null:
        value = raw[1:-1] if raw[0] == '"' else raw
        value = ELEMENT.decode(value) if "\\" in value or '"' in value else value
        yield Piece(name, element_type, value, spell, match.span(group))


def _array(cell: str, array_type: SqlType) -> list[Piece] | None:
    if not _IS_ARRAY(cell):
        return None
    elements = _ELEMENT.finditer(cell, cell.index("{"))
    return [piece for match in elements for piece in _element("", array_type.members[0][1], match, 0, "NULL")]


def _composite(cell: str, composite: SqlType) -> list[Piece] | None:
    attributes = list(_ATTRIBUTE.finditer(cell, 1))
    if len(attributes) != len(composite.members) or "(" + "".join(match[0] for match in attributes) != cell:
        return None
    pairs = zip(composite.members, attributes, strict=True)
    return [piece for member, match in pairs for piece in _element(*member, match, 1, "")]


def _hstore(cell: str, _: SqlType) -> list[Piece] | None:
    pairs = list(_HSTORE_PAIR.finditer(cell))
    if "".join(pair[0] for pair in pairs) != cell:
        return None
    pieces: list[Piece] = []
    for pair in pairs:
        key = pair[1].strip('"')
        # A key that is itself data must not become part of a column's name, which reports show.
        name = key if re.fullmatch(r"[^\d@]{1,40}\d{0,2}", key) else "*"
        pieces += _element("", SqlType(Kind.NAMES), pair, 1, "")
        pieces += _element(name, types.TEXT, pair, 2, "NULL")
    return pieces


def _bytes(cell: str | bytes, declared: SqlType) -> list[Piece]:
    binary = types.BINARY._replace(width=declared.width)
    if isinstance(cell, bytes):
        piece = _whole(cell, binary)
    elif cell.startswith("\\x") and _IS_HEX(cell, 2):
        piece = Piece("", binary, bytes.fromhex(cell[2:]), lambda new: "\\x" + new.hex())
    else:
        piece = Piece("", binary, raw_bytes(cell), raw_text)
    if not declared.may_be_text or (text := _text_in(piece.value)) is None:
        return [piece]
    return [Piece("", _text_of_bytes(declared.width), text, lambda new: piece.spell(new.encode()))]


def _text_in(data: Any) -> str | None:
    """BINARY pads its text with zeros, and does so again when it is loaded."""
    text = raw_text(data.rstrip(b"\0"))
    return None if _NOT_PRINTABLE(text) or (data and not text) else text


@cache
def _text_of_bytes(width: int | None) -> SqlType:
    return types.TEXT._replace(width=width, checks=types.byte_limit(width))


def _written_date(cell: str, declared: SqlType) -> list[Piece]:
    plain, written = declared._replace(layout=Layout.PLAIN), read_written_date(cell)
    return [Piece("", plain, *written) if written else _whole(cell, plain)]


def _geometry(cell: str | bytes, _: SqlType) -> list[Piece]:
    """The coordinates of a point. Lines and areas are left alone, as nothing else would load."""
    hex_point = SqlType(Kind.UNTYPED, layout=Layout.HEX_POINT)
    if isinstance(cell, bytes):
        return [Piece("", hex_point, cell.hex(), bytes.fromhex)]
    if point := _POINT.fullmatch(cell):
        return _coordinates(point, str, lambda new: new or "0")
    if _IS_HEX(cell):
        return [_whole(cell, hex_point)]
    return [Piece("", hex_point, raw_bytes(cell).hex(), lambda new: raw_text(bytes.fromhex(new)))]


def _hex_point(cell: str, _: SqlType) -> list[Piece]:
    def degrees(digits: str) -> str:
        return f"{struct.unpack('<d', bytes.fromhex(digits))[0]:.7f}"

    point = _HEX_POINT.fullmatch(cell)
    return _coordinates(point, degrees, lambda new: struct.pack("<d", float(new or 0)).hex()) if point else []


def _coordinates(
    point: re.Match[str], read: Callable[[str], str], spell: Callable[[Any], str]
) -> list[Piece]:
    piece = partial(Piece, type=types.DECIMAL, spell=spell)
    return [
        piece(name=name, value=read(point[group]), span=point.span(group))
        for group, name in enumerate(("longitude", "latitude"), 1)
    ]


def in_word_order(lexemes: str) -> str:
    """A search vector lists its words alphabetically, which would part a given name from its surname.

    >>> in_word_order("'call':1 'okafor':3A 'tunde':2A")
    'call tunde okafor'
    """
    placed = sorted(_PLACED_WORD.findall(lexemes), key=lambda entry: int(entry[1]))
    return " ".join([word for word, _ in placed]) if 2 * len(placed) == lexemes.count("'") else lexemes


def _unknown(cell: str, _: SqlType) -> list[Piece]:
    """Without a schema, tell bytes, arrays and search vectors from text by how they are written."""
    untyped = SqlType(Kind.UNTYPED)
    if _NOT_TEXT(cell) or (cell.startswith("\\x") and _IS_HEX(cell, 2)):
        return _bytes(cell, types.BINARY)
    if cell.startswith("{") and _IS_ARRAY(cell):
        return [_whole(cell, types.array_of(untyped))]
    return [_whole(cell, types.LEXEMES if _IS_LEXEMES(cell) else untyped)]


def _unchecked(cell: str, declared: SqlType) -> list[Piece] | None:
    conforms = re.fullmatch(_CONFORMING[declared.kind], cell)
    return [_whole(cell, declared._replace(layout=Layout.PLAIN))] if conforms else None


_SPLITTERS: dict[Layout, Callable[[Any, SqlType], list[Piece] | None]] = {
    Layout.ARRAY: _array,
    Layout.COMPOSITE: _composite,
    Layout.HSTORE: _hstore,
    Layout.BYTES: _bytes,
    Layout.GEOMETRY: _geometry,
    Layout.HEX_POINT: _hex_point,
    Layout.WRITTEN_DATE: _written_date,
    Layout.UNKNOWN: _unknown,
    Layout.UNCHECKED: _unchecked,
}
