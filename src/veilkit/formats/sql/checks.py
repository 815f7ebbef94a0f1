"""A condition that a table's rows must meet, and its evaluation with SQL's three-valued logic."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any, NamedTuple

from veilkit.formats.relations import COMPUTED, Ignored
from veilkit.formats.sql.expressions import Tree, walk, without_casts
from veilkit.formats.sql.functions import FAILURES, FUNCTIONS, Caseless, Raw, as_datetime, equal
from veilkit.formats.stray_bytes import raw_bytes
from veilkit.formats.table import Column, Kind

Row = Mapping[str, Any]
"""Cells by the lower-case name of their column."""
_Evaluate = Callable[[Row], Any]

VALUE = "value"
"""What a type's own check calls the column."""
_TRUTHS = {"t": True, "true": True, "f": False, "false": False}


class Check(NamedTuple):
    description: str
    """As in "cannot meet ...". It shows no literal, as those may be personal."""
    tree: Tree
    original: Tree
    """The tree before its own literals were masked."""

    @classmethod
    def of(cls, description: str, tree: Tree) -> "Check":
        return cls(description, tree, tree)

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(part[1] for part in walk(self.tree) if part[0] == "column"))

    @property
    def is_understood(self) -> bool:
        return all(part[0] in FUNCTIONS or part[0] in _SPECIAL_FORMS for part in walk(self.tree))

    @property
    def literals(self) -> list[str]:
        return [str(part[1]) for part in walk(self.tree) if part[0] == "value"]

    @property
    def choices(self) -> list[str]:
        """The values that it lists for its column."""
        lists = [part for part in walk(self.tree) if part[0] in ("IN", "=")]
        items = [without_casts(item) for part in lists for item in part[2:]]
        return [str(item[1]) for item in items if item[0] == "value" and isinstance(item[1], str | Decimal)]

    def row_test(self) -> Callable[[Row, Row], bool]:
        """A function of a row before and after masking, which is true if the masked row is sure to load.

        If the original row failed the check, the server does not enforce it, as MySQL 5 does not.
        """
        now, before = _compile(self.tree), _compile(self.original)
        return lambda old, new: _outcome(now, new) is True or _outcome(before, old) is False

    def cell_test(self) -> Callable[[Any, Any], bool]:
        """The same, for a check on one column."""
        (name,), test = self.columns, self.row_test()
        return lambda old, new: test({name: old}, {name: new})


def typed_column(name: str, column: Column) -> Tree:
    """A column's leaf, with how its cells are to be read."""
    return "column", name, column.kind, column.ignores


def computed_cell(check: Check, name: str, row: Row) -> str | None:
    """The one value that a check such as `name = first || ' ' || last` allows in a column."""
    sides = check.tree[1:] if check.tree[0] == "=" else ()
    for side, other in zip(sides, reversed(sides), strict=True):
        if without_casts(side)[:2] == ("column", name):
            with suppress(*FAILURES):
                value = _compile(other)(row)
                return str(value) if isinstance(value, str | Decimal) else None
    return None


def _outcome(evaluate: _Evaluate, row: Row) -> bool | None:
    """None where it cannot be told. A null passes a check."""
    try:
        value = evaluate(row)
        return value is None or bool(value)
    except FAILURES:
        return None


@lru_cache(maxsize=512)
def _compile(tree: Tree) -> _Evaluate:
    if tree[0] == "value":
        value = Raw(tree[1].decode("latin-1")) if isinstance(tree[1], bytes) else tree[1]
        return lambda _: value
    if tree[0] == "column":
        return partial(_cell, *tree[1:])
    operands = list(map(_compile, tree[1:]))
    if form := _SPECIAL_FORMS.get(tree[0]):
        return partial(form, operands)
    keeps_collation = tree[0] not in ("CAST", "COLLATE")

    def call(row: Row) -> Any:
        function, values = FUNCTIONS[tree[0]], [operand(row) for operand in operands]
        if None in values:
            return None
        result = function(*values)
        is_caseless = type(result) is str and keeps_collation and Caseless in map(type, values)
        return Caseless(result) if is_caseless else result

    return call


def _cell(name: str, kind: Kind, ignores: Ignored, row: Row) -> Any:
    cell = row[name]
    if cell is COMPUTED:
        raise ValueError
    if kind is Kind.BINARY and isinstance(cell, str):
        cell = bytes.fromhex(cell[2:]) if cell.startswith("\\x") else raw_bytes(cell)
    if isinstance(cell, bytes):
        return Raw(cell.decode("latin-1"))
    if not isinstance(cell, str):
        return cell
    if kind in (Kind.INTEGER, Kind.DECIMAL):
        return Decimal(cell)
    if kind is Kind.DATE:
        return as_datetime(cell)
    if kind is Kind.FIXED:
        return _TRUTHS.get(cell, cell)
    cell = cell.rstrip(" ") if ignores & Ignored.PADDING else cell
    return Caseless(cell) if ignores & Ignored.CASE else cell


def _join(decisive: bool, operands: Sequence[_Evaluate], row: Row) -> bool | None:
    """AND or OR. One decisive operand settles it, even if another cannot be evaluated."""
    has_null = has_failure = False
    for operand in operands:
        try:
            value = operand(row)
        except FAILURES:
            has_failure = True
            continue
        if value is not None and bool(value) is decisive:
            return decisive
        has_null |= value is None
    if has_failure:
        raise ValueError
    return None if has_null else not decisive


def _in(operands: Sequence[_Evaluate], row: Row) -> bool | None:
    value, *items = (operand(row) for operand in operands)
    if value is not None and any(item is not None and equal(value, item) for item in items):
        return True
    return None if value is None or None in items else False


def _is(operands: Sequence[_Evaluate], row: Row) -> bool:
    left, right = (operand(row) for operand in operands)
    return left is right if left is None or right is None else equal(left, right)


def _case(operands: Sequence[_Evaluate], row: Row) -> Any:
    return next(
        (result(row) for test, result in zip(operands[::2], operands[1::2], strict=True) if test(row)), None
    )


def _coalesce(operands: Sequence[_Evaluate], row: Row) -> Any:
    return next((value for operand in operands if (value := operand(row)) is not None), None)


_SPECIAL_FORMS: dict[str, Any] = {
    "value": None,
    "column": None,
    "AND": partial(_join, False),
    "OR": partial(_join, True),
    "IN": _in,
    "IS": _is,
    "CASE": _case,
    **dict.fromkeys(("COALESCE", "IFNULL", "NVL"), _coalesce),
    "NULLIF": lambda operands, row: None if _is(operands, row) else operands[0](row),
    "NUM_NONNULLS": lambda operands, row: sum(operand(row) is not None for operand in operands),
    "NUM_NULLS": lambda operands, row: sum(operand(row) is None for operand in operands),
}
"""These do not give null for every null argument."""
