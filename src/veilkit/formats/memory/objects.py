"""Python's own containers, database rows and models. The input is never changed: containers are copied."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from ipaddress import IPv4Address, IPv4Interface, IPv4Network, IPv6Address, IPv6Interface, IPv6Network
from itertools import islice
from numbers import Integral, Real
from pathlib import PurePath
from typing import Any
from uuid import UUID

from veilkit.core.errors import InputError
from veilkit.formats.memory.containers import members_of, rebuilt
from veilkit.formats.memory.timestamps import ANY_TIME, DAY_CHARS
from veilkit.formats.nested.paths import HEADER_KEYS, LONG_LIST, Path, Tree
from veilkit.formats.table import MAX_DEPTH, Editor, Kind

_BATCH_ROWS = 1 << 14
_NETWORKS = (IPv4Network, IPv6Network)


def rewrite_object(data: Any, editor: Editor) -> Any:
    if isinstance(data, list) and not hasattr(data, "keys"):  # psycopg2's row is a list with keys
        return list(rewrite_rows(iter(data), editor, _BATCH_ROWS))
    walker = Walker(Tree(editor, ""))
    return walker.finish(walker.take([data], walker.tree.root))[0]


def rewrite_rows(
    rows: Iterator[Any], editor: Editor, batch_rows: int, names: Sequence[str] = ()
) -> Iterator[Any]:
    """Edit the rows a batch at a time, as they are asked for. `names` are those of a tuple's cells."""
    walker, start, header = Walker(Tree(editor, "")), 0, names
    while batch := list(islice(rows, batch_rows)):
        header = header if start or names else walker.first_row_as_header(batch)
        yield from walker.finish(walker.take(batch, walker.tree.root, start, header))
        start += len(batch)


class _Draft:
    """A container's keys and values, as lists that can be edited in place."""

    __slots__ = ("keys", "original", "values")

    def __init__(self, original: Any) -> None:
        self.original = original
        self.keys, self.values = members_of(original)


class Walker:
    """Gathers the values in Python objects into a tree, and builds the edited objects afterwards."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._row = 0

    def take(self, rows: list[Any], path: Path, first_row: int = 0, header: Sequence[str] = ()) -> list[Any]:
        """Gather `rows`, which becomes the draft of the result."""
        self._row = first_row
        for at in range(len(rows)):
            self._take(rows, at, path, 0, labels=() if rows[at] is header else header)
            self._row += 1
        return rows

    def first_row_as_header(self, rows: Sequence[Any]) -> Sequence[str]:
        is_header = (
            rows and type(rows[0]) in (list, tuple) and self.tree.is_header(rows[0], is_first_row=True)
        )
        return rows[0] if is_header else ()

    def finish(self, rows: list[Any]) -> list[Any]:
        for place, _, new in self.tree.edit(lambda _, row: row + 1):
            self.put(place, new)
        return self.build(rows)

    @staticmethod
    def put(place: tuple[list[Any], int], new: Any) -> None:
        holder, at = place
        holder[at] = _like(holder[at], new)

    def build(self, values: list[Any]) -> list[Any]:
        return [
            rebuilt(value.original, value.keys, self.build(value.values)) if type(value) is _Draft else value
            for value in values
        ]

    def _take(
        self,
        holder: list[Any],
        at: int,
        path: Path,
        depth: int,
        header: Sequence[str] = (),
        labels: Sequence[str] = (),
    ) -> None:
        """If the value is a list, `labels` names its cells, and `header` names those of the lists in it."""
        value = holder[at]
        if cell := _as_cell(value):
            path.add(*cell, self._row, (holder, at))
            return
        if _holds_nothing(value):
            return
        if depth >= MAX_DEPTH:
            raise InputError(f"the data is nested more than {MAX_DEPTH} levels deep, or contains itself")
        draft = holder[at] = _Draft(value)
        if draft.keys is None:
            paths = [path] * len(draft.values)
            paths[: len(labels)] = map(path.child, labels[: len(paths)])
            if not labels and list(map(type, draft.values[:3])) == [str, str]:
                paths[1] = path.child(draft.values[0]) if self.tree.is_pair(*draft.values) else path
            header, labels = (), header or self.first_row_as_header(draft.values)
        else:
            header, labels = () if HEADER_KEYS.isdisjoint(draft.keys) else self._header_in(draft), ()
            paths = [path.child(str(key)) for key in draft.keys]
            if any(child.dropped for child in paths):
                kept = [
                    member
                    for member in zip(draft.keys, draft.values, paths, strict=True)
                    if not member[2].dropped
                ]
                draft.keys, draft.values, paths = ([member[part] for member in kept] for part in range(3))
            for position, key in enumerate(draft.keys):
                if isinstance(key, str | int) and key not in path.plain_keys:
                    path.add(Kind.NAMES, str(key), self._row, (draft.keys, position))
        for position, child in enumerate(paths):
            own = () if labels is draft.values[position] else labels
            self._take(draft.values, position, child, depth + 1, header, own)
            self._row += position >= LONG_LIST and type(draft.values[position]) is _Draft

    def _header_in(self, draft: _Draft) -> Sequence[str]:
        for key, value in zip(draft.keys or (), draft.values, strict=True):
            if key in HEADER_KEYS and isinstance(value, list | tuple):
                names = [str(item.get("name") if isinstance(item, Mapping) else item) for item in value]
                if self.tree.is_header(names, is_first_row=False):
                    return names
        return ()


def as_text(value: Any) -> str | bytes | None:
    """A single value as text or bytes, which are empty for a null or a flag. None for a container."""
    if cell := _as_cell(value):
        return str(value) if cell[0] is Kind.DATE else cell[1]
    return "" if _holds_nothing(value) else None


def _as_cell(value: Any) -> tuple[Kind, str | bytes] | None:
    if isinstance(value, str):
        return Kind.TEXT, value
    if isinstance(value, dict | list) or _holds_nothing(value):
        return None
    if isinstance(value, Integral):
        return Kind.INTEGER, str(value)
    if isinstance(value, Real | Decimal):
        return Kind.DECIMAL, str(value)
    if isinstance(value, date):
        return Kind.DATE, date.isoformat(value) + ANY_TIME * isinstance(value, datetime)
    if isinstance(value, bytes | bytearray | memoryview):
        return Kind.BINARY, bytes(value)
    if isinstance(value, (IPv4Address, IPv6Address, *_NETWORKS)):
        return Kind.NETWORK, str(value).partition("/")[0]
    if isinstance(value, PurePath) or hasattr(value, "unicode_string"):  # pydantic's URLs
        return Kind.TEXT, str(value)
    return (Kind.UUID, str(value)) if isinstance(value, UUID) else None


def _holds_nothing(value: Any) -> bool:
    """Nulls (pandas' too), flags, times of day and durations."""
    return (
        value is None
        or isinstance(value, bool | time | timedelta | complex | Enum)
        or type(value).__name__ in ("NAType", "NaTType", "bool", "bool_", "Period", "Interval")
    )


def _like(old: Any, new: Any) -> Any:
    """The new cell as the old one's type, wherever it can be that."""
    if new is None or isinstance(old, str):
        return new
    try:
        if isinstance(old, date):
            day = date.fromisoformat(new[:DAY_CHARS])
            if isinstance(old, datetime) and not new.endswith(ANY_TIME):
                return type(old)(day.year, day.month, day.day, tzinfo=old.tzinfo)
            return old.replace(year=day.year, month=day.month, day=day.day)
        if isinstance(old, _NETWORKS):
            return type(old)(f"{new}/{old.prefixlen}", strict=False)
        if isinstance(old, IPv4Interface | IPv6Interface):
            return type(old)(f"{new}/{old.network.prefixlen}")
        return type(old)(new)
    except (ValueError, ArithmeticError):
        return new
