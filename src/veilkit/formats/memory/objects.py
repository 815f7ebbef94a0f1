"""Python's dicts, lists and tuples. The input is never changed: containers are copied."""

import copy
import dataclasses
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from numbers import Integral, Real
from typing import Any
from uuid import UUID

from veilkit.core.errors import InputError
from veilkit.formats.memory.timestamps import ANY_TIME, DAY_CHARS
from veilkit.formats.nested.paths import HEADER_KEYS, LONG_LIST, Path, Tree
from veilkit.formats.table import MAX_DEPTH, Editor, Kind

_BATCH_ROWS = 1 << 14
_SEQUENCES = (list, tuple, set, frozenset)


def rewrite_object(data: Any, editor: Editor) -> Any:
    walker = Walker(Tree(editor, ""))
    if not isinstance(data, list):
        return walker.finish(walker.take([data], walker.tree.root))[0]
    edited: list[Any] = []
    header = walker.first_row_as_header(data)
    for start in range(0, len(data), _BATCH_ROWS):
        edited += walker.finish(
            walker.take(data[start : start + _BATCH_ROWS], walker.tree.root, start, header)
        )
    return edited


class _Draft:
    """A container's keys and values, as lists that can be edited in place."""

    __slots__ = ("keys", "original", "values")

    def __init__(self, original: Any, keys: list[Any] | None, values: list[Any]) -> None:
        self.original, self.keys, self.values = original, keys, values


class Walker:
    """Gathers the values in Python objects into a tree, and builds the edited objects afterwards."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._row = 0

    def take(self, rows: list[Any], path: Path, first_row: int = 0, header: Sequence[str] = ()) -> list[Any]:
        """Gather `rows`, which becomes the draft of the result."""
        self._row = first_row
        for at in range(len(rows)):
            self._take(rows, at, path, 0, labels=header if self._row else ())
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
        return [self._build(value) if type(value) is _Draft else value for value in values]

    def _take(
        self,
        holder: list[Any],
        at: int,
        path: Path,
        depth: int,
        header: Sequence[str] = (),
        labels: Sequence[str] = (),
    ) -> None:
        """Should the value be a list, `labels` names its cells, and `header` those of the lists in it."""
        value = holder[at]
        if cell := _as_cell(value):
            path.add(*cell, self._row, (holder, at))
            return
        if _holds_nothing(value):
            return
        if depth >= MAX_DEPTH:
            raise InputError(f"the data is nested more than {MAX_DEPTH} levels deep, or contains itself")
        draft = holder[at] = _draft(value)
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

    def _build(self, draft: _Draft) -> Any:
        original, values = draft.original, self.build(draft.values)
        if draft.keys is None:
            if isinstance(original, _SEQUENCES):
                return type(original)(values)
            import numpy

            return numpy.array(values, dtype=None if original.dtype.kind in "SU" else original.dtype)
        members = dict(zip(draft.keys, values, strict=True))
        if isinstance(original, tuple):
            named: Any = original
            return named._make(map(members.get, named._fields))
        if type(original) is dict or (isinstance(original, Mapping) and not isinstance(original, dict)):
            return members
        built = copy.copy(original)
        if isinstance(built, dict):
            built.clear()
            for key, value in members.items():
                built[key] = value
        else:
            for field in dataclasses.fields(built):
                object.__setattr__(built, field.name, members.get(field.name))
        return built


def _draft(value: Any) -> _Draft:
    if isinstance(value, Mapping):
        return _Draft(value, list(value), list(value.values()))
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return _Draft(value, list(value._fields), list(value))
    if isinstance(value, _SEQUENCES):
        return _Draft(value, None, list(value))
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        return _Draft(value, names, [getattr(value, name) for name in names])
    if type(value).__name__ == "ndarray":
        return _Draft(value, None, value.tolist())
    raise InputError(f"a {type(value).__name__} cannot be inspected; turn it into a str, dict or list first")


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
    if isinstance(value, bytes | bytearray):
        return Kind.BINARY, bytes(value)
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
        return type(old)(new)
    except (ValueError, ArithmeticError):
        return new
