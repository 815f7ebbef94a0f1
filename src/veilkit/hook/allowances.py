"""The paths, columns and types that a policy lets through a scan."""

from collections.abc import Callable, Collection
from fnmatch import fnmatchcase
from typing import NamedTuple

from veilkit.core.config import Setting
from veilkit.core.hit import Hit


class _Allowance(NamedTuple):
    covers_path: Callable[[str], bool]
    columns: tuple[str, ...]
    types: frozenset[str]

    def covers(self, hit: Hit) -> bool:
        field = hit.field.lower()
        in_column = field and any(
            fnmatchcase(field, pattern) or fnmatchcase(field, f"*.{pattern}") for pattern in self.columns
        )
        return bool(in_column or not self.columns) and (hit.type in self.types or not self.types)


class Allowances:
    def __init__(self, setting: Setting | None, types: Collection[str]) -> None:
        parts = setting.mapping(("allow",)) if setting else {}
        self._entries = [_read(entry, types) for entry in parts["allow"].items()] if parts else []

    def whole_file(self, path: str) -> bool:
        return any(not (entry.columns or entry.types) and entry.covers_path(path) for entry in self._entries)

    def for_file(self, path: str) -> Callable[[Hit], bool]:
        entries = [entry for entry in self._entries if entry.covers_path(path)]
        return lambda hit: any(entry.covers(hit) for entry in entries)


def _read(entry: Setting, types: Collection[str]) -> _Allowance:
    parts = entry.mapping(("paths", "columns", "types"))
    for part in parts.values() or [entry]:
        if part is entry or not part.items():
            raise part.error(f"{part.name} is empty, and would let everything through")
    return _Allowance(
        _path_test(parts["paths"]) if "paths" in parts else lambda _: True,
        tuple(name.lower() for name in parts["columns"].texts()) if "columns" in parts else (),
        frozenset(item.choice(types, "type") for item in parts["types"].items())
        if "types" in parts
        else frozenset(),
    )


def _path_test(patterns: Setting) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns.texts()).match_file
    except ValueError:
        raise patterns.error("`paths` takes patterns as .gitignore writes them") from None
