"""Follow foreign keys from the rows that a policy removes to all the rows that depend on them."""

from array import array
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from typing import Any, NamedTuple

from veilkit.core.errors import InputError
from veilkit.formats.relations import COMPUTED, ForeignKey, Ignored, Relation, Rows, TableName
from veilkit.formats.stray_bytes import raw_text
from veilkit.masking.rows.rules import plain_number

NO_KEY = 0
"""The hash of a key with a null in it, which refers to nothing."""

Key = tuple[TableName, tuple[str, ...]]
"""A table, and those of its columns that a foreign key refers to."""


class Reference(NamedTuple):
    child: TableName
    columns: tuple[str, ...]
    key: Key
    nulls: tuple[str, ...] = ()
    """The columns that are set to null when the parent goes. With none, the row goes too."""


def references_from(starts: Sequence[TableName], relations: Mapping[TableName, Relation]) -> list[Reference]:
    """Every reference that can be reached from these tables.

    One that would close a circle is set to null. Those that cannot be null are placed first, so that a circle
    is closed by one that can, if it has any.
    """
    into: dict[TableName, list[Reference]] = {}
    children: dict[TableName, set[TableName]] = {}
    for relation in relations.values():
        for key in relation.foreign_keys:
            reference = Reference(
                relation.name, key.columns, (key.parent, key.parent_columns), _nullable(key, relation)
            )
            into.setdefault(key.parent, []).append(reference)
            if not reference.nulls:
                children.setdefault(key.parent, set()).add(relation.name)
    found, reached = [], list(starts)
    for parent in reached:
        for reference in into.get(parent, ()):
            if not reference.nulls or not _leads_to(reference.child, parent, children):
                reference = reference._replace(nulls=())
                children.setdefault(parent, set()).add(reference.child)
                reached += [reference.child] * (reference.child not in reached)
            found.append(reference)
    return found


def _nullable(key: ForeignKey, relation: Relation) -> tuple[str, ...]:
    """A column that other keys share, such as a tenant's number, is left if another can be null."""
    nullable = [name for name in key.columns if name not in relation.required]
    shared = {name for other in relation.foreign_keys if other != key for name in other.columns}
    return tuple([name for name in nullable if name not in shared] or nullable)


def _leads_to(start: TableName, end: TableName, children: Mapping[TableName, set[TableName]]) -> bool:
    reached, waiting = {start}, [start]
    while waiting:
        new = children.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return end in reached


def comparable(cells: Sequence[Any], relation: Relation, column: str) -> list[str | None]:
    """Cells in the one spelling that stands for all that this column holds equal."""
    if any(cell is COMPUTED for cell in cells):
        cause = (
            f"computes values of {relation.name[1]}.{column}, so the rules under `tables` cannot be applied"
        )
        raise InputError(cause + "; load the script and mask a dump of the database")
    texts = [raw_text(cell) if isinstance(cell, bytes) else cell for cell in cells]
    ignored = relation.columns.get(column, Ignored.NOTHING)
    if not ignored and column not in relation.numbers:
        return texts
    normal = plain_number if column in relation.numbers else ignored.normal
    return [text and normal(text) for text in texts]


def key_hashes(
    rows: Rows, columns: Sequence[str], parent: Relation, parent_columns: Sequence[str]
) -> list[int]:
    """For each row, a hash of what it has in `columns`, compared as the parent compares them."""
    if not set(columns) <= set(rows.names):
        return [NO_KEY] * rows.size
    cells = [
        comparable(rows.column(own), parent, name) for own, name in zip(columns, parent_columns, strict=False)
    ]
    return [NO_KEY if None in key else hash(key) or 1 for key in zip(*cells, strict=True)]


class _EveryKey:
    def __contains__(self, key: object) -> bool:
        return key != NO_KEY


class Cascade:
    """Keeps 8 bytes for each key in the tables that others refer to, and nothing of the other tables."""

    def __init__(
        self,
        relations: Mapping[TableName, Relation],
        references: Sequence[Reference],
        emptied: Collection[TableName],
    ) -> None:
        self._relations, self._references = relations, references
        keys = {reference.key for reference in references}
        self.gone: dict[Key, Container[int]] = {key: _EveryKey() for key in keys if key[0] in emptied}
        self._keys = {key: array("q") for key in keys if key[0] not in emptied}
        self.parents = {table for table, _ in self._keys}
        self._links = {one: array("q") for one in references if one.child in self.parents and not one.nulls}
        self._is_removed = {table: bytearray() for table in self.parents}

    def add(self, rows: Rows, removed_by_rule: Callable[[Rows], Collection[int]]) -> None:
        relation = self._relations[rows.table]
        for (table, columns), hashes in self._keys.items():
            if table == rows.table:
                if missing := set(columns) - set(rows.names):
                    cause = f"leaves it to the server to fill in {table[1]}.{min(missing)}, so the rows "
                    raise InputError(cause + "that refer to a dropped one are not known; mask a full dump")
                hashes.extend(key_hashes(rows, columns, relation, columns))
        for reference, hashes in self._links.items():
            if reference.child == rows.table:
                hashes.extend(self.hashes(rows, reference))
        removed = removed_by_rule(rows)
        self._is_removed[rows.table] += bytes(number in removed for number in range(rows.size))

    def hashes(self, rows: Rows, reference: Reference) -> list[int]:
        return key_hashes(rows, reference.columns, self._relations[reference.key[0]], reference.key[1])

    def has_rows(self, table: TableName) -> bool:
        return bool(self._is_removed[table])

    def settle(self) -> None:
        """Remove rows until none that is left refers to one that is gone."""
        import numpy as np

        removed = {table: np.frombuffer(flags, bool) for table, flags in self._is_removed.items()}
        keys = {key: np.frombuffer(hashes, np.int64) for key, hashes in self._keys.items()}
        waiting = dict.fromkeys(self._links)
        while waiting:
            reference = waiting.popitem()[0]
            links, key = np.frombuffer(self._links[reference], np.int64), reference.key
            orphans = (links != NO_KEY) & ~removed[reference.child]
            if key in keys:
                orphans &= np.isin(links, keys[key][removed[key[0]]])
            if orphans.any():
                removed[reference.child] |= orphans
                waiting |= dict.fromkeys(one for one in self._links if one.key[0] == reference.child)
        self.gone |= {key: set(hashes[removed[key[0]]].tolist()) - {NO_KEY} for key, hashes in keys.items()}
        self._keys, self._links = {}, {}
