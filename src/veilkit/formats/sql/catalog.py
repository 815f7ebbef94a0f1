"""The tables and types that a script has defined so far."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from veilkit.formats.relations import ForeignKey, Ignored, Relation, TableName
from veilkit.formats.sql import types
from veilkit.formats.sql.checks import Check
from veilkit.formats.sql.expressions import Tree
from veilkit.formats.sql.types import Field, SqlType
from veilkit.formats.table import Column, Kind

Name = tuple[str, ...]
"""The parts of a dotted name."""


def new_field(table: str, name: str, field_type: SqlType = types.UNKNOWN, **facts: Any) -> Field:
    facts.update(checks=field_type.checks, ignores=field_type.ignores)
    return Field(
        Column(table, name, field_type.kind, field_type.width, field_type.maximum, **facts), field_type
    )


class Table:
    def __init__(self, name: str, provisional: bool = True) -> None:
        self.name, self.provisional = name, provisional
        self.fields: dict[str, Field] = {}
        """Its columns in their order, by name in lower case."""
        self.is_defined = False
        self.schema = ""
        self.written_name = ""
        """Its name as its CREATE TABLE spells it."""
        self.generated: dict[str, Tree] = {}
        self.identity = ""
        """The column that SQL Server numbers itself, and which an INSERT therefore leaves out."""
        self.collation = ""
        self.primary_key: Sequence[str] = ()
        self.foreign_keys: dict[tuple[tuple[str, ...], Name], Sequence[str]] = {}
        """Maps a key's columns and parent table to the parent's columns, where the key names them."""
        self.checks: dict[Tree, Check] = {}
        """Keyed by each check's tree as it was before masking."""
        self.masked_columns: set[str] = set()
        self.partitions: list[Table] = []
        self.partition_key: Sequence[Tree] = ()
        self.parent: Table | None = None
        self.bound: Check | None = None
        """Which of its parent's rows this partition takes; None if it may be any."""
        self.rows = 0
        """How many of its rows have been read."""

    @property
    def root(self) -> "Table":
        return self.parent.root if self.parent else self

    @property
    def full_name(self) -> TableName:
        return self.root.schema, self.name.lower()

    @property
    def holds_statistics(self) -> bool:
        name = self.name.lower()
        is_of_mariadb = name == "column_stats" and (self.schema == "mysql" or "min_value" in self.fields)
        return is_of_mariadb or name in ("sqlite_stat2", "sqlite_stat3", "sqlite_stat4")

    def is_part_of(self, other: "Table") -> bool:
        return self is other or bool(self.parent and self.parent.is_part_of(other))

    def set_checks(self, description: str, checks: Iterable[Check]) -> None:
        """Replace the checks of this description. Each column gets those that concern it alone."""
        self.checks = {tree: one for tree, one in self.checks.items() if one.description != description}
        self.add_checks(checks)

    def add_checks(self, checks: Iterable[Check]) -> None:
        self.checks |= {check.original: check for check in checks}
        by_column: dict[str, list[Check]] = {}
        for check in self.root.checks.values():
            if len(columns := check.columns) == 1 and check.is_understood:
                by_column.setdefault(columns[0], []).append(check)
        for name, field in list(self.root.fields.items()):
            if field.type.is_checked_by_editor:
                own = (*field.type.checks, *by_column.get(name, ()))
                if own != field.column.checks:
                    self.root.update(name, checks=own)

    def field(self, name: str, position: int | None = None) -> Field:
        """A column that the table was not known to have is untyped."""
        if known := self.fields.get(name.lower()):
            return known
        # SQLite's own tables hold the names of tables, and counts.
        field_type = types.LABEL if self.name.startswith("sqlite_") else types.UNKNOWN
        return new_field(self.name, name, field_type, position=None if name else position, provisional=True)

    def set_fields(self, fields: Iterable[Field]) -> None:
        fields, self.fields = list(fields), {}
        for field in fields:
            self.add_field(field)

    def add_field(self, field: Field) -> None:
        position = len(self.fields) + 1
        column = field.column._replace(table=self.name, position=position, provisional=self.provisional)
        self.fields[column.name.lower()] = Field(column, field.type)

    def update(self, name: str, **facts: Any) -> None:
        field = self.field(name)
        self.fields[name.lower()] = field._replace(column=field.column._replace(**facts))
        for partition in self.partitions:
            partition.update(name, **facts)


class Catalog:
    def __init__(self) -> None:
        self._tables: dict[str, dict[str, Table]] = {}
        self.types: dict[str, SqlType] = {}
        self.collations: dict[str, Ignored] = {}
        self.names: set[str] = set()
        """The names of all tables and columns, in lower case."""
        self.schema = ""
        """The schema of a table whose name has none."""

    def __iter__(self) -> Iterator[Table]:
        return (table for by_schema in self._tables.values() for table in by_schema.values())

    def find(self, name: Name) -> Table | None:
        by_schema = self._tables.get(name[-1].lower(), {}) if name else {}
        # A schema file and its data may differ in whether they name the schema.
        others = [by_schema.get("")] if len(name) > 1 else reversed(by_schema.values())
        found = [table for table in (by_schema.get(self.schema_of(name)), *others) if table]
        return max(found, key=lambda table: table.is_defined, default=None)

    def table(self, name: Name) -> Table:
        """A table that has not been defined is known from here on, without its columns."""
        return self.find(name) or self.put(name, Table("".join(name[-1:])))

    def put(self, name: Name, table: Table) -> Table:
        self._tables.setdefault("".join(name[-1:]).lower(), {})[self.schema_of(name)] = table
        table.schema = self.schema_of(name)
        self.names.update(part.lower() for part in name)
        return table

    def relations(self) -> list[Relation]:
        """A partition's keys count as those of the whole table."""
        by_root: dict[TableName, list[Table]] = {}
        for table in self:
            by_root.setdefault(table.full_name, []).append(table)
        return [self._relation(tables[0].root, tables) for tables in by_root.values()]

    def _relation(self, root: Table, parts: Sequence[Table]) -> Relation:
        foreign_keys = {
            ForeignKey(columns, parent.full_name, tuple(map(str.lower, targets or parent.primary_key))): None
            for part in parts
            for (columns, name), targets in part.foreign_keys.items()
            if (parent := self.find(name) or self.find(name[-1:])) and (targets or parent.primary_key)
        }
        columns = {name: field.column for name, field in root.fields.items()}
        return Relation(
            root.full_name,
            {
                name: Ignored.CASE if column.kind is Kind.UUID else column.ignores
                for name, column in columns.items()
            }
            if root.is_defined
            else {},
            tuple(map(str.lower, root.primary_key)),
            tuple(foreign_keys),
            {name for name, column in columns.items() if not column.nullable},
            {name for name, column in columns.items() if column.unique or column.key},
            {name for name, column in columns.items() if column.kind in (Kind.INTEGER, Kind.DECIMAL)},
        )

    def schema_of(self, name: Name) -> str:
        return (name[-2] if len(name) > 1 else self.schema).lower()
