"""Take a Python container apart, and build a like one from edited members.

The types of other libraries are known by what they offer, so that none of those is imported for nothing.
"""

import copy
import dataclasses
from collections.abc import Mapping
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from veilkit.core.errors import InputError

_SEQUENCES = (list, tuple, set, frozenset)
_PYDANTIC_STORES = ("__pydantic_extra__", "__pydantic_private__")
_SECRET_KEY = "password"
"""What the value in pydantic's `SecretStr` is called, so that it is masked whatever its field's name is."""


def members_of(value: Any) -> tuple[list[Any] | None, list[Any]]:
    """The keys, or None for a sequence, and the values. Both lists are new."""
    if type(value) in _SEQUENCES:
        return None, list(value)
    if isinstance(value, Mapping):
        return list(value), list(value.values())
    if (names := _column_names(value)) is not None:
        return names, list(value)
    if isinstance(value, _SEQUENCES):
        return None, list(value)
    if hasattr(value, "get_secret_value"):
        return [_SECRET_KEY], [value.get_secret_value()]
    if _is_record(value):
        members = {key: member for store in _stores(value) for key, member in store.items()}
        members |= {name: getattr(value, name, None) for name in _dataclass_fields(value)}
        return list(members), list(members.values())
    if type(value).__name__ == "ndarray":
        return None, value.tolist()
    raise InputError(f"a {type(value).__name__} cannot be inspected; turn it into a str, dict or list first")


def rebuilt(original: Any, keys: list[Any] | None, values: list[Any]) -> Any:
    """A container like `original`. In a type with fixed fields, a field whose key is gone holds None."""
    if keys is None:
        return type(original)(values) if isinstance(original, _SEQUENCES) else _array(original, values)
    if isinstance(original, Mapping):
        return _mapping(original, dict(zip(keys, values, strict=True)))
    members = dict(zip(keys, values, strict=True))
    if (names := _column_names(original)) is not None:
        # A join may give two columns one name.
        return _row(original, names, values if keys == names else list(map(members.get, names)))
    if hasattr(original, "get_secret_value"):
        return type(original)(members.get(_SECRET_KEY, ""))
    built = copy.copy(original)
    for store in _stores(built):
        store.update({key: members.get(key) for key in store})
    for name in _dataclass_fields(built):
        object.__setattr__(built, name, members.get(name))
    return built


def cursor_columns(description: Any) -> list[str]:
    """The names in a DB-API cursor's `description`."""
    return [column[0] for column in description or ()]


def _column_names(row: Any) -> list[str] | None:
    if hasattr(row, "_fields") and hasattr(row, "__len__"):  # named tuples and SQLAlchemy
        return list(row._fields)
    if hasattr(row, "cursor_description"):  # pyodbc
        return cursor_columns(row.cursor_description)
    # sqlite3, psycopg2 and asyncpg
    if type(row).__name__ in ("Row", "DictRow", "Record") and hasattr(row, "keys"):
        return list(row.keys())
    return None


def _is_record(value: Any) -> bool:
    is_model = hasattr(type(value), "model_fields") or hasattr(value, "__fields_set__")  # pydantic 2 and 1
    return is_model or dataclasses.is_dataclass(value) or isinstance(value, SimpleNamespace)


def _stores(record: Any) -> list[dict[str, Any]]:
    """Beside its fields, an object may hold cached properties, and extra or private attributes."""
    return [store for name in ("__dict__", *_PYDANTIC_STORES) if (store := getattr(record, name, None))]


def _dataclass_fields(record: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(record)] if dataclasses.is_dataclass(record) else []


def _array(original: Any, values: list[Any]) -> Any:
    import numpy

    return numpy.array(values, dtype=None if original.dtype.kind in "SU" else original.dtype)


def _mapping(original: Mapping[Any, Any], members: dict[Any, Any]) -> Any:
    if type(original) is dict or not isinstance(original, dict):
        return members
    built = copy.copy(original)
    built.clear()
    for key, value in members.items():
        built[key] = value
    return built


def _row(original: Any, names: list[str], values: list[Any]) -> Any:
    library = type(original).__module__.partition(".")[0]
    if library == "sqlalchemy":
        from sqlalchemy.engine import result_tuple

        return result_tuple(names)(values)
    if library == "sqlite3":
        return type(original)(_sqlite_cursor(tuple(names)), tuple(values))
    if hasattr(original, "_make"):
        return original._make(values)
    if isinstance(original, list):
        built = copy.copy(original)
        list.__setitem__(built, slice(None), values)
        return built
    # The other drivers make their rows only from a query.
    return dict(zip(names, values, strict=True))


@lru_cache(maxsize=64)
def _sqlite_cursor(names: tuple[str, ...]) -> Any:
    """A `sqlite3.Row` takes its names from a cursor, which keeps them after its database is closed."""
    import sqlite3
    from contextlib import closing

    columns = ", ".join('NULL AS "{}"'.format(name.replace('"', '""')) for name in names)
    with closing(sqlite3.connect(":memory:")) as database:
        return database.execute(f"SELECT {columns}")
