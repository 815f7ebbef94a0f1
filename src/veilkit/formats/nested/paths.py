"""Turn nested data into columns: one for each path and kind, with the keys of objects as columns too."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from veilkit.formats.table import Batch, Column, Editor, Edits, Kind

ANY_KEY = "*"
LONG_LIST = 100
"""A row is a document, an element of a top-level list, or a record past this many in any other container."""

HEADER_KEYS = frozenset(
    {"columns", "cols", "column_names", "columnNames", "fields", "header", "headers", "meta"}
)
"""Where rows are lists, one of these keys holds the column names, as texts or as objects with a `name`."""

_HEADING = re.compile(r"(?!.*(?:@|\d{3}))[^\W\d].{0,63}|")
_SECRET_HEADERS = frozenset({"cookie", "set-cookie", "authorization", "proxy-authorization"})
_LIKE_A_VALUE = re.compile(r"(?=.{7})(?:.*[\d@=]|Basic |Bearer )")
# A key like these is data (an address, a number, a date, a hash), and all of them share one path.
_DATA_KEY = re.compile(
    r"^[^\w$@#]*\d+(?![^\W\d]|_)|\d{4}|\w@|://|.{65}|^(?=.*\d)[0-9a-fA-F:-]{12,}$", re.DOTALL
)
# A key also counts as data once its object has had this many keys, or this many objects as values.
_MAX_KEYS = 1000
_MAX_OBJECTS = 50


class Gathered:
    """The cells of one column so far. Each has a `place`, which the format needs to write a new value."""

    def __init__(self, column: Column, path: "Path") -> None:
        self.column, self.path = column, path
        self.cells: list[Any] = []
        self.rows: list[int] = []
        self.places: list[Any] = []


class Path:
    """A place in nested data, and the cells that were found there."""

    def __init__(self, tree: "Tree", name: str, parent: "Path | None" = None) -> None:
        self._tree, self._name, self._parent = tree, name, parent
        self._objects = 0
        self.children: dict[str, Path] = {}
        self._columns: dict[Kind, Gathered] = {}
        self.plain_keys: set[str] = set()
        """Keys that the editor saw at this path and did not change. It need not see them again."""
        self.dropped = bool(name) and tree.editor.drops(Column(tree.table, name))

    def child(self, key: str) -> "Path":
        if known := self.children.get(key):
            return known
        # However many keys came before it, a field's name still says what its value is.
        # Under ANY_KEY the members of many objects come together, so there it is usual to have many.
        has_many_objects = self._objects >= _MAX_OBJECTS and not self._name.endswith(ANY_KEY)
        too_many = has_many_objects or len(self.children) >= _MAX_KEYS
        if key != ANY_KEY and (
            _DATA_KEY.search(key) or (too_many and not self._tree.editor.is_field_name(key))
        ):
            return self.child(ANY_KEY)
        if self._parent and not self.children:
            self._parent._objects += 1
        child = self.children[key] = Path(self._tree, f"{self._name}.{key}" if self._name else key, self)
        return child

    def column(self, kind: Kind) -> Column:
        return Column(self._tree.table, self._name, kind, flexible=True)

    def add(self, kind: Kind, cell: str | bytes, row: int, place: Any) -> None:
        gathered = self._columns.get(kind)
        if gathered is None:
            gathered = self._columns[kind] = Gathered(self.column(kind), self)
        if not gathered.cells:
            self._tree.filled.append(gathered)
        gathered.cells.append(cell)
        gathered.rows.append(row)
        gathered.places.append(place)


class Tree:
    """All the paths of one document, or of many documents with the same shape."""

    def __init__(self, editor: Editor, table: str, root: str = "") -> None:
        self.editor, self.table = editor, table
        self.filled: list[Gathered] = []
        self.root = Path(self, root)

    def is_header(self, names: Sequence[Any], is_first_row: bool) -> bool:
        """True for a list of column names. A first row needs more evidence: `["Cookie", "a=b"]` is a pair."""
        if is_first_row and not all(isinstance(name, str) and _HEADING.fullmatch(name) for name in names):
            return False
        known = sum(self.editor.is_field_name(name) for name in names if isinstance(name, str))
        return known > (is_first_row and len(names) < 3)

    def is_pair(self, first: str, second: str) -> bool:
        """Whether the first of two texts names the second, as in a list of HTTP headers."""
        return (
            (first.lower() in _SECRET_HEADERS or self.editor.is_field_name(first))
            and bool(_LIKE_A_VALUE.match(second))
            and not (_HEADING.fullmatch(second) and second.istitle())
        )

    def edit(self, line: Callable[[Any, int], int]) -> Iterator[tuple[Any, Kind, Any]]:
        """Hand over what was gathered. `line` is given a cell's place and row."""
        filled = self.filled
        are_offsets = bool(filled) and isinstance(filled[0].places[0], int)  # as in JSON
        batch = Batch(
            [gathered.column for gathered in filled],
            [gathered.cells for gathered in filled],
            lambda column, cell: line(filled[column].places[cell], filled[column].rows[cell]),
            [gathered.rows for gathered in filled],
            offsets=[gathered.places for gathered in filled] if are_offsets else None,
        )
        return self.changes(self.editor.edit(batch))

    def changes(self, edits: Edits) -> Iterator[tuple[Any, Kind, Any]]:
        """The place, kind and new text of each cell that changed. The tree is empty afterwards."""
        filled, self.filled = self.filled, []
        for position, new in edits.items():
            gathered = filled[position]
            for place, before, after in zip(gathered.places, gathered.cells, new, strict=True):
                if before != after:
                    yield place, gathered.column.kind, after
        for position, gathered in enumerate(filled):
            if gathered.column.kind is Kind.NAMES:
                unchanged = gathered.path.children.keys() & edits.get(position, gathered.cells)
                gathered.path.plain_keys |= unchanged
            gathered.cells, gathered.rows, gathered.places = [], [], []
