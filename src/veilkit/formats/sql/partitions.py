"""Partitioned tables. A masked row may belong in another partition, so it is loaded through the parent."""

from collections.abc import Iterator, Sequence

from veilkit.core.errors import OutputError
from veilkit.formats.sql.catalog import Table
from veilkit.formats.sql.check_reader import CheckReader
from veilkit.formats.sql.checks import Check
from veilkit.formats.sql.expressions import TRUE, Tree, walk
from veilkit.formats.sql.field_cells import is_read
from veilkit.formats.sql.literals import Literal
from veilkit.formats.sql.reading import Reading
from veilkit.formats.sql.tokens import Sort, Token, split_at_commas, token_at

BOUNDS = "its partition bounds"
_MINIMUM, _MAXIMUM = ("value", "MINVALUE"), ("value", "MAXVALUE")


def read_partitioning(table: Table, options: Sequence[Token], reader: CheckReader) -> None:
    """From what follows the columns in a CREATE TABLE. MySQL and Oracle list the partitions there too."""
    words = [token.word for token in options]
    start = next((at for at in range(len(words)) if words[at : at + 2] == ["PARTITION", "BY"]), len(words))
    groups = [token.inner for token in options[start:] if token.sort is Sort.GROUP]
    if not groups:
        return
    key, _ = reader.parse(groups[0], table.fields, table.generated)
    table.partition_key = key[1:] if key[0] == "ROW" else (key,)
    listed = split_at_commas(groups[-1]) if token_at(groups[-1], 0).word == "PARTITION" else []
    bounds = [_read_bound(table, item, reader) for item in listed]
    if bounds and "INTERVAL" not in words[start:] and "AUTOMATIC" not in words[start:]:
        table.set_checks(BOUNDS, _any_of(bounds))


def attach(partition: Table, parent: Table, clause: Sequence[Token], reader: CheckReader) -> Table:
    """A partition's rows are its parent's, so its columns go by the parent's name."""
    if parent.is_part_of(partition):
        return partition
    if partition not in parent.partitions:
        parent.partitions.append(partition)
    partition.parent, partition.bound = parent, _read_bound(parent, clause, reader)
    _inherit(partition, parent)
    parent.root.set_checks(BOUNDS, list(_bounds_below(parent.root)))
    return partition


def new_target(table: Table, lists_columns: bool, reading: Reading) -> str:
    """What to write in place of a partition's name, if masking may change which partition a row is in."""
    if not (table.parent and reading.masks and reading.edits_rows and table.root.written_name):
        return ""
    if not any(is_read(table.field(name), reading.editor) for name in _key_columns(table)):
        return ""
    reading.rerouted += 1
    if lists_columns or list(table.fields) == list(table.root.fields):
        return table.root.written_name
    names = (
        field.column.name.replace('"', '""')
        for name, field in table.fields.items()
        if name not in table.generated
    )
    return table.root.written_name + ' ("' + '", "'.join(names) + '")'


def _key_columns(table: Table) -> set[str]:
    """The columns that decide which partition a row of this one belongs in."""
    if table.parent is None:
        return set()
    leaves = walk(("ROW", *table.parent.partition_key))
    return {leaf[1] for leaf in leaves if leaf[0] == "column"} | _key_columns(table.parent)


def _inherit(partition: Table, parent: Table) -> None:
    partition.name, partition.is_defined = parent.name, partition.is_defined or parent.is_defined
    partition.set_fields(
        parent.fields.get(name, field) for name, field in (partition.fields or parent.fields).items()
    )
    partition.generated = partition.generated or parent.generated
    for below in partition.partitions:
        _inherit(below, partition)


def _bounds_below(table: Table) -> Iterator[Check]:
    """A row must fit some partition, and meet the checks that only that partition has."""
    yield from _any_of([partition.bound for partition in table.partitions])
    for partition in table.partitions:
        own = [check for check in partition.checks.values() if check.description != BOUNDS]
        for check in [*(one for one in own if one.original not in table.checks), *_bounds_below(partition)]:
            bound = partition.bound or Check.of(BOUNDS, TRUE)
            yield Check(
                BOUNDS,
                ("OR", ("NOT", bound.tree), check.tree),
                ("OR", ("NOT", bound.original), check.original),
            )


def _any_of(bounds: Sequence[Check | None]) -> list[Check]:
    known = [bound for bound in bounds if bound]
    if not known or len(known) < len(bounds):
        return []
    listed = [item for bound in known if bound.tree[0] == "IN" for item in bound.tree[2:]]
    if len(set(listed)) < len(listed):
        raise OutputError(
            "has partitions whose listed values are the same once masked; choose another masker"
        )
    # Unlike a check, a bound is not met by a null.
    trees = [("IS", ("OR", *(bound[at] for bound in known)), TRUE) for at in (1, 2)]
    return [Check(BOUNDS, *trees)]


def _read_bound(parent: Table, clause: Sequence[Token], reader: CheckReader) -> Check | None:
    """None for a partition that may take any row: the default one, or one of a hash."""
    words = [token.word for token in clause]
    if "VALUES" not in words or not parent.partition_key:
        return None
    clause, words = clause[words.index("VALUES") + 1 :], words[words.index("VALUES") + 1 :]
    parsed = [reader.parse(token.inner, {}) for token in clause[:4] if token.sort is Sort.GROUP]
    lists = [tree[1:] if tree[0] == "ROW" else (tree,) for tree, _ in parsed]
    if not lists or words[0] == "WITH" or ("value", "DEFAULT") in lists[0]:
        return None
    key, literals = parent.partition_key, [literal for _, found in parsed for literal in found]
    if words[0] == "FROM" and len(lists) > 1:
        return _range(
            ("AND", _limit(key, lists[0], ">"), _limit(key, lists[1], "<")), literals, parent, reader
        )
    if words[0] == "LESS":
        return _range(_limit(key, lists[0], "<"), literals, parent, reader)
    tree = ("IN", key[0] if len(key) == 1 else ("ROW", *key), *lists[0])
    return Check(BOUNDS, reader.masked(tree, literals, parent.fields), tree)


def _range(tree: Tree, literals: Sequence[Literal], parent: Table, reader: CheckReader) -> Check:
    if reader.masked(tree, literals, parent.fields) != tree:
        columns = ", ".join(Check.of("", tree).columns)
        cause = (
            f"has personal values in the partition bounds of {parent.name}, and masked they would not load"
        )
        raise OutputError(f"{cause}; partition it by other values of {columns} before dumping it")
    return Check.of(BOUNDS, tree)


def _limit(key: Sequence[Tree], values: Sequence[Tree], side: str) -> Tree:
    """A lower limit is part of its range and an upper one is not. MINVALUE and MAXVALUE end a limit early."""
    end = next((at for at, value in enumerate(values) if value in (_MINIMUM, _MAXIMUM)), len(values))
    if not end:
        return TRUE
    is_included = (side == ">") != (_MAXIMUM in values[end : end + 1])
    return side + "=" * is_included, ("ROW", *key[:end]), ("ROW", *values[:end])
