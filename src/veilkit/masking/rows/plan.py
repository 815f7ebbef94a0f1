"""Decide what becomes of each row, from the policy's `tables` and the foreign keys between them."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from veilkit.core.config import Setting
from veilkit.core.errors import InputError
from veilkit.formats.relations import Relation, RowReader, Rows, TableName
from veilkit.formats.stray_bytes import raw_bytes
from veilkit.maskers.keys import Keys
from veilkit.masking.rows.references import Cascade, comparable, references_from
from veilkit.masking.rows.rules import Selection, TableRule, unknown_name

ColumnName = tuple[TableName, str]


class Tables:
    """The policy's rules, as a format sees them. Without `keys`, no sample is drawn."""

    def __init__(self, rules: Sequence[TableRule], keys: Keys | None) -> None:
        self._rules, self._keys = rules, keys
        self.selects_rows = any(rule.removes_rows or rule.spare for rule in rules)

    def ignores_checks(self, table: str) -> bool:
        return any(rule.ignores_checks and rule.is_for_one_called(table) for rule in self._rules)

    def plan(self, relations: Sequence[Relation], read: RowReader) -> "RowPlan":
        return RowPlan(self._rules, self._keys, relations, read)


class RowPlan:
    """All the rules that name a table apply to it."""

    def __init__(
        self, rules: Sequence[TableRule], keys: Keys | None, relations: Sequence[Relation], read: RowReader
    ) -> None:
        self._keys = keys
        self._relations = {relation.name: relation for relation in relations}
        matching = {name: [rule for rule in rules if rule.is_for(name)] for name in self._relations}
        self._rules = {name: own for name, own in matching.items() if own}
        _check_schemas(rules, self._relations)
        ruled = [name for name, own in self._rules.items() if any(rule.removes_rows for rule in own)]
        self._emptied = {name for name in ruled if any(rule.is_empty for rule in self._rules[name])}
        self._references = references_from(ruled, self._relations)
        self._shrinking = {*ruled, *(one.child for one in self._references if not one.nulls)}
        self._cascade = Cascade(self._relations, self._references, self._emptied)

        self._sparing = {name for name, own in self._rules.items() if any(rule.spare for rule in own)}
        self._sources = _sources(relations)
        self._referred_to = set(self._sources.values())
        keys_of_spared = {(name, column) for name in self._sparing for column in self._relations[name].keys}
        keys_of_spared |= {column for column in self._referred_to if column[0] in self._sparing}
        self._spared_keys: dict[ColumnName, set[str | None]] = {
            column: set() for column in keys_of_spared if column not in self._sources
        }
        self._covered = self._shrinking | self._sparing | {one.child for one in self._references}
        self._covered |= {column[0] for column, source in self._sources.items() if source[0] in self._sparing}
        if wanted := self._cascade.parents | {table for table, _ in self._spared_keys}:
            read(wanted, self._note)
        self._without_rows = {name for name in self._cascade.parents if not self._cascade.has_rows(name)}
        self._cascade.settle()

    def covers(self, table: TableName) -> bool:
        return table in self._covered

    def may_remove(self, table: TableName) -> bool:
        return table in self._shrinking

    def empties(self, table: TableName) -> bool:
        return table in self._emptied

    def removed(self, rows: Rows) -> Collection[int]:
        if rows.table in self._emptied:
            return range(rows.size)
        return self._removed_by_rule(rows).union(
            *(found for nulls, found in self._orphans(rows) if not nulls)
        )

    def nulled(self, rows: Rows) -> Mapping[str, Collection[int]]:
        nulled: dict[str, set[int]] = {}
        for nulls, found in self._orphans(rows):
            for name in nulls if found else ():
                nulled.setdefault(name, set()).update(found)
        return nulled

    def spared(self, rows: Rows) -> Mapping[str, Collection[int]]:
        """A foreign key stays if the key that it refers to does, whether or not its own row is spared."""
        own = self._selected(rows, "spare")
        own -= set(self.removed(rows)) if own else set()
        spared: dict[str, Collection[int]] = {}
        for name in rows.names:
            source = self._sources.get((rows.table, name), (rows.table, name))
            if source not in self._referred_to:
                spared[name] = own
            elif keys := self._spared_keys.get(source):
                cells = comparable(rows.column(name), self._relations[source[0]], source[1])
                spared[name] = {number for number, cell in enumerate(cells) if cell in keys}
        return spared

    def is_spared_key(self, table: TableName, column: str, value: Any) -> bool:
        source = self._sources.get((table, column), (table, column))
        keys = self._spared_keys.get(source)
        return bool(keys and value and comparable([value], self._relations[source[0]], source[1])[0] in keys)

    def _note(self, rows: Rows) -> None:
        if rows.table in self._cascade.parents:
            self._cascade.add(rows, self._removed_by_rule)
        if spared := self._selected(rows, "spare"):
            spared -= self._removed_by_rule(rows)
        for name in rows.names if spared else ():
            if (keys := self._spared_keys.get((rows.table, name))) is not None:
                cells = rows.column(name)
                keys.update(
                    comparable([cells[number] for number in spared], self._relations[rows.table], name)
                )

    def _orphans(self, rows: Rows) -> list[tuple[tuple[str, ...], set[int]]]:
        """For each foreign key: the columns to set to null, and the rows whose parent is gone."""
        found = []
        for reference in (one for one in self._references if one.child == rows.table):
            hashes, gone = self._cascade.hashes(rows, reference), self._cascade.gone[reference.key]
            if reference.key[0] in self._without_rows and any(hashes):
                raise InputError(
                    f"has rows of {rows.table[1]} but none of {reference.key[0][1]}, to which they refer, "
                    "so it is not known which of them go; dump both tables into one file"
                )
            found.append((reference.nulls, {number for number, key in enumerate(hashes) if key in gone}))
        return found

    def _removed_by_rule(self, rows: Rows) -> set[int]:
        removed = self._selected(rows, "drop")
        share = min((rule.share for rule in self._rules.get(rows.table, ())), default=1)
        if share < 1 and self._keys:
            removed.update(number for number, draw in enumerate(self._draws(rows)) if draw >= share)
        return removed

    def _draws(self, rows: Rows) -> list[float]:
        """A number from 0 to 1 for each row, which depends on the masking key and the row's own key alone."""
        from hashlib import blake2b

        relation = self._relations[rows.table]
        has_key = relation.primary_key and set(relation.primary_key) <= set(rows.names)
        columns = [
            comparable(rows.column(name), relation, name)
            for name in (relation.primary_key if has_key else rows.names)
        ]
        texts = (
            "\0".join([rows.table[1], *(cell or "" for cell in row)]) for row in zip(*columns, strict=True)
        )
        return [
            int.from_bytes(blake2b(raw_bytes(text), digest_size=8, key=self._sample_key).digest()) / 2**64
            for text in texts
        ]

    @cached_property
    def _sample_key(self) -> bytes:
        assert self._keys
        return self._keys.derive("sample")

    def _selected(self, rows: Rows, part: str) -> set[int]:
        selected: set[int] = set()
        for rule in self._rules.get(rows.table, ()):
            selection: Selection = getattr(rule, part)
            for conditions in selection:
                numbers: Collection[int] = range(rows.size)
                for condition in conditions:
                    cells = self._cells(rows, condition.column, rule)
                    numbers = [number for number in numbers if cells and condition.holds(cells[number])]
                selected.update(numbers)
        return selected

    def _cells(self, rows: Rows, column: Setting, rule: TableRule) -> Sequence[str | None]:
        name, table = column.text().lower(), rows.table[1]
        if name in rows.names:
            return comparable(rows.column(name), Relation(rows.table, {}), name)
        known = self._relations[rows.table].columns
        if name in known:
            return [None] * rows.size
        if rule.optional:
            return []
        advice = "" if any(rows.names) else " (its rows come without their columns' names: pass --schema)"
        raise unknown_name(
            column, f"{table or 'the table'} has no column `{column.text()}`{advice}", [*known, *rows.names]
        )


def _check_schemas(rules: Sequence[TableRule], tables: Collection[TableName]) -> None:
    """Refuse a rule for `public.users` where the data has only `users` or `shop.users`."""
    for rule in rules:
        name = rule.name.text().lower().rpartition(".")[2]
        others = [".".join(filter(None, table)) for table in tables if table[1] == name]
        if others and not rule.optional and not any(map(rule.is_for, tables)):
            raise rule.name.error(f"the data has no table `{rule.name.text()}`; did you mean `{others[0]}`?")


def _sources(relations: Sequence[Relation]) -> dict[ColumnName, ColumnName]:
    """For each column of a foreign key, the column at the end of its chain of references."""
    parents = {
        (relation.name, column): (key.parent, target)
        for relation in relations
        for key in relation.foreign_keys
        for column, target in zip(key.columns, key.parent_columns, strict=False)
        if (relation.name, column) != (key.parent, target)
    }
    sources = {}
    for column in parents:
        chain = [column]
        while chain[-1] in parents and parents[chain[-1]] not in chain:
            chain.append(parents[chain[-1]])
        # In a circle, all its columns must agree on one.
        source = min(chain[chain.index(parents[chain[-1]]) :]) if chain[-1] in parents else chain[-1]
        if source != column:
            sources[column] = source
    return sources
