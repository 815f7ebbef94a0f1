"""Primary keys, unique constraints and foreign keys."""

from collections.abc import Sequence

from veilkit.formats.sql.catalog import Catalog, Table
from veilkit.formats.sql.tokens import Sort, Token, dotted_name, position_of, split_at_commas, token_at


def listed_columns(table: Table, tokens: Sequence[Token]) -> list[str]:
    """The columns in the first parentheses. An index on `lower(email)` counts as one on `email`."""
    names = []
    for item in split_at_commas(next((token.inner for token in tokens if token.sort is Sort.GROUP), ())):
        while inner := next((token.inner for token in item[:2] if token.inner), None):
            if item[0].is_name and item[0].name.lower() in table.fields:
                break
            item = list(inner)
        if item[0].is_name and (item[0].name.lower() in table.fields or not table.is_defined):
            names.append(item[0].name)
    return names


def make_key(table: Table, columns: Sequence[str], primary: bool = False) -> None:
    facts = {"unique": True} if len(columns) == 1 else {"key": True}
    if primary:
        table.primary_key = columns
        facts |= {"key": True, "nullable": False}
    for column in columns:
        table.update(column, **facts)


def add_foreign_key(catalog: Catalog, table: Table, columns: Sequence[str], item: Sequence[Token]) -> None:
    name, after = dotted_name(item, position_of(item, "REFERENCES") + 1)
    if not name:
        return
    parent = table if name[-1].lower() == table.name.lower() else catalog.table(name)
    targets = listed_columns(parent, item[after : after + 1]) or parent.primary_key
    in_schema = name if len(name) > 1 else (table.schema or catalog.schema, *name)
    named = [one[0].name for one in split_at_commas(token_at(item, after).inner) if one[0].is_name]
    table.foreign_keys[tuple(map(str.lower, columns)), in_schema] = named
    for column, target in zip(columns, targets, strict=False):
        table.update(column, references=(parent.name, parent.field(target).column.name))
