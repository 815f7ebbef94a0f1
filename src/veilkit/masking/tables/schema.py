"""The constraints that a file has declared so far."""

from veilkit.formats.table import Column, Kind
from veilkit.masking.tables.plan import ColumnPlan, Limits

ColumnName = tuple[str, str]
"""A table and a column, in lower case."""

_NO_LIMITS = Limits()


class Schema:
    """It can outlive a reading of the file, so that the next one knows every constraint from its start."""

    def __init__(self) -> None:
        self.keys: dict[ColumnName, Column] = {}
        """Columns that are unique, or part of a key."""
        self.leaders: dict[ColumnName, ColumnPlan] = {}
        """For each column with a foreign key, the plan that an earlier reading chose for all its group."""
        self._groups: dict[ColumnName, list[ColumnName]] = {}
        self._widths: dict[ColumnName, int] = {}
        self._constrained: dict[ColumnName, Column] = {}
        """As each was last declared, if it has checks or a collation."""

    def learn(self, column: Column) -> None:
        name = name_of(column)
        if column.width:
            self._widths[name] = column.width
        if column.checks is not None and (column.checks or column.ignores or name in self._constrained):
            self._constrained[name] = column
        if column.unique or column.key:
            self.keys[name] = column
        if column.references:
            table, referred = column.references
            parent = table.casefold(), referred.casefold()
            group = list(
                dict.fromkeys([*self._groups.get(parent, [parent]), *self._groups.get(name, [name])])
            )
            self._groups |= dict.fromkeys(group, group)

    def group(self, column: Column) -> list[ColumnName]:
        """The column and all that foreign keys join to it, the one that they refer to first; or nothing."""
        group = self._groups.get(name_of(column), []) if self._groups else []
        return group if len(group) > 1 else []

    def limits(self, column: Column) -> Limits:
        is_bare = not (column.width or column.checks or column.ignores or column.kind is Kind.NAMES)
        if is_bare and not self.keys and not self._groups:
            return _NO_LIMITS
        name = name_of(column)
        group, key = self._groups.get(name, ()), self.keys.get(name)
        width = min(filter(None, (column.width, *map(self._widths.get, group))), default=None)
        # The names in a header, and the keys of an object, have to stay different from each other.
        is_names = column.kind is Kind.NAMES
        ignores, checks = column.ignores, dict.fromkeys(column.checks or ())
        for other in filter(None, (self._constrained.get(member) for member in group if member != name)):
            ignores, checks = ignores | other.ignores, checks | dict.fromkeys(other.checks or ())
        own = () if column.checks is None else tuple(checks)
        return Limits(
            width, bool(key) or is_names, key.unique if key else is_names, bool(group), ignores, own
        )


def name_of(column: Column) -> ColumnName:
    return column.table.casefold(), column.name.casefold()
