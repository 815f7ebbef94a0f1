"""Gather the cells of some rows by field, hand them to the editor, and learn which of them changed."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress, count
from operator import ne
from typing import Any

from veilkit.core.errors import InputError
from veilkit.formats.sql import layouts
from veilkit.formats.sql.types import Field, Layout, SqlType
from veilkit.formats.stray_bytes import STRAY_BYTE
from veilkit.formats.table import Batch, Editor, Kind

_CONTAINERS = (Layout.ARRAY, Layout.COMPOSITE, Layout.HSTORE, Layout.GEOMETRY)


class Lane:
    """The cells of one field. Each has its row, and whatever its owner needs to find it again."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.cells: list[Any] = []
        self.places: Sequence[Any] = []
        self.rows: Sequence[int] | None = []
        """None where there is one cell for each row."""

    @classmethod
    def of(cls, field: Field, cells: list[Any], places: Sequence[Any]) -> "Lane":
        lane = cls(field)
        lane.cells, lane.places, lane.rows = cells, places, None
        return lane

    def row(self, position: int) -> int:
        return position if self.rows is None else self.rows[position]


class Lanes(dict[Any, Lane]):
    """Lanes that are filled a few cells at a time."""

    def add(
        self, key: Any, field: Field, cells: Sequence[Any], rows: Sequence[int], places: Sequence[Any]
    ) -> None:
        lane = self.get(key) or self.setdefault(key, Lane(field))
        assert isinstance(lane.rows, list) and isinstance(lane.places, list)
        lane.cells += cells
        lane.rows += rows
        lane.places += places


def is_read(field: Field, editor: Editor) -> bool:
    return field.type.layout not in (Layout.PLAIN, Layout.ARRAY) or editor.reads(field.column)


def check_decoded(texts: Sequence[Any], line: Callable[[int], int]) -> None:
    """Text in another encoding than the dump names would pass unsearched."""
    if STRAY_BYTE.search("".join(filter(None, texts))):
        position = next(at for at, text in enumerate(texts) if text and STRAY_BYTE.search(text))
        cause = "has text that is not in the encoding that the dump names; pass its --encoding"
        raise InputError(cause, None, line(position))


def edit_lanes(
    lanes: Sequence[Lane], editor: Editor, line: Callable[[Lane, int], int], has_stray_bytes: bool = False
) -> Iterator[tuple[Lane, list[tuple[int, Any]]]]:
    """Yield each lane that changed, with the position and new value of each cell that did."""
    for lane in lanes:
        if lane.field.type.layout in _CONTAINERS and editor.drops(lane.field.column):
            lane.field = lane.field.part("", SqlType(Kind.FIXED))
    roots = [_Node(lane, partial(line, lane), has_stray_bytes) for lane in lanes]
    leaves = [leaf for root in roots for leaf in root.leaves() if leaf.lane.cells]
    if has_stray_bytes:
        for leaf in leaves:
            if leaf.lane.field.column.kind not in (Kind.BINARY, Kind.FIXED):
                check_decoded(leaf.lane.cells, leaf.line)
    rows = [leaf.lane.rows for leaf in leaves]
    batch = Batch(
        [leaf.lane.field.column for leaf in leaves],
        [leaf.lane.cells for leaf in leaves],
        lambda column, cell: leaves[column].line(cell),
        rows if any(rows) else None,
    )
    for position, new in (editor.edit(batch) if leaves else {}).items():
        leaves[position].take(new)
    for leaf in leaves:
        if leaf.lane.field.type.layout in (Layout.LABEL, Layout.LEXEMES) and not leaf.changed:
            _search_whole_cells(leaf, leaves, editor)
    for root in roots:
        if changes := root.changes():
            yield root.lane, changes


class _Node:
    """A lane and, if its cells are laid out, the lanes of the pieces inside them."""

    def __init__(self, lane: Lane, line: Callable[[int], int], has_stray_bytes: bool) -> None:
        self.lane, self.line = lane, line
        self.changed: list[tuple[int, Any]] = []
        self._children: list[_Node] | None = None
        if layouts.is_laid_out(lane.field.type, lane.cells, has_stray_bytes):
            self._children = [
                _Node(inner, partial(_outer_line, line, inner), False) for inner in self._split()
            ]

    def leaves(self) -> list["_Node"]:
        if self._children is None:
            return [self]
        return [leaf for child in self._children for leaf in child.leaves()]

    def take(self, new: Sequence[Any]) -> None:
        self.changed = list(compress(enumerate(new), map(ne, self.lane.cells, new)))

    def changes(self) -> list[tuple[int, Any]]:
        if self._children is None:
            return self.changed
        by_cell = defaultdict(list)
        for child in self._children:
            for at, new in child.changes():
                position, piece = child.lane.places[at]
                by_cell[position].append((piece, new))
        return [(at, layouts.join(self.lane.cells[at], pieces)) for at, pieces in by_cell.items()]

    def _split(self) -> Iterator[Lane]:
        outer = self.lane
        found: dict[tuple[str, SqlType], list[tuple[int, layouts.Piece]]] = defaultdict(list)
        pieces = {cell: layouts.split(cell, outer.field.type) for cell in set(outer.cells) - {None}}
        for position, cell in enumerate(outer.cells):
            for piece in pieces.get(cell, ()):
                found[piece.name, piece.type].append((position, piece))
        for (name, piece_type), places in found.items():
            field = outer.field.part(name, piece_type)
            if outer.field.type.layout is Layout.ARRAY:
                field = field._replace(column=field.column._replace(unique=False))
            lane = Lane.of(field, [piece.value for _, piece in places], places)
            lane.rows = [outer.row(position) for position, _ in places]
            yield lane


def _outer_line(line: Callable[[int], int], inner: Lane, position: int) -> int:
    return line(inner.places[position][0])


def _search_whole_cells(leaf: _Node, leaves: Sequence[_Node], editor: Editor) -> None:
    """An enum's labels change as they do in its definition. Lexemes go when their row has changed."""
    cells = leaf.lane.cells
    places = dict(zip(cells, count()))
    places.pop(None, None)
    distinct = list(places)
    masked = editor.edit_text(distinct, lambda at: leaf.line(places[distinct[at]]), names=False)
    found = {old: new for old, new in zip(distinct, masked, strict=True) if old != new}
    if leaf.lane.field.type.layout is Layout.LEXEMES:
        rows = {other.lane.row(at) for other in leaves for at, _ in other.changed}
        if rows or found:
            leaf.take(
                [c and ("" if c in found or leaf.lane.row(at) in rows else c) for at, c in enumerate(cells)]
            )
    elif found:
        leaf.take([found.get(cell, cell) for cell in cells])
