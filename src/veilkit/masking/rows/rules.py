"""Read the `tables` part of a policy."""

import re
from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase, translate
from typing import Any, NamedTuple

from veilkit.core.config import Setting
from veilkit.formats.relations import TableName

_KEYS = ("empty", "spare", "drop", "sample", "checks", "optional")
_SPELLINGS = {True: ("true", "t", "1", "yes", "y"), False: ("false", "f", "0", "no", "n")}
_IS_NUMBER = re.compile(r"[-+]?\d{1,40}(?:\.\d*)?").fullmatch


class Condition(NamedTuple):
    """What one column must hold. Case and trailing spaces are ignored."""

    column: Setting
    pattern: re.Pattern[str]
    takes_null: bool

    def holds(self, cell: str | None) -> bool:
        if not cell:
            return self.takes_null or (cell == "" and bool(self.pattern.match("")))
        return bool(self.pattern.match(cell.rstrip(" ")) or self.pattern.match(plain_number(cell)))


Selection = Sequence[Sequence[Condition]]
"""A row is selected if it meets all the conditions of any one entry."""


class TableRule(NamedTuple):
    name: Setting
    is_empty: bool = False
    spare: Selection = ()
    drop: Selection = ()
    share: float = 1
    """The share of the rows that stay."""
    ignores_checks: bool = False
    optional: bool = False

    @property
    def removes_rows(self) -> bool:
        return self.is_empty or bool(self.drop) or self.share < 1

    def is_for_one_called(self, table: str) -> bool:
        """True if the rule is for a table of this name, whatever its schema."""
        return self.is_for((self.name.text().lower().rpartition(".")[0], table.lower()))

    def is_for(self, table: TableName) -> bool:
        pattern = self.name.text().lower().replace("[", "[[]")
        return fnmatchcase(table[1], pattern) or fnmatchcase(".".join(table), pattern)


def read_table_rules(setting: Setting | None) -> list[TableRule]:
    return [_read_rule(name, value) for name, value in setting.pairs()] if setting else []


def unknown_name(name: Setting, cause: str, known: Collection[str]) -> Exception:
    from difflib import get_close_matches

    spellings = {one.lower(): one for one in known}
    close = get_close_matches(name.text().lower(), spellings, n=1, cutoff=0.75)
    hint = (
        f"did you mean `{spellings[close[0]]}`?" if close else "if that is as expected, add `optional: true`"
    )
    return name.error(f"{cause}; {hint}")


def plain_number(text: str) -> str:
    """
    >>> plain_number("0100.00"), plain_number("x")
    ('100', 'x')
    """
    if not _IS_NUMBER(text) or (text.isdigit() and text[0] != "0"):
        return text
    whole, _, fraction = text.lstrip("+-").partition(".")
    return "-" * text.startswith("-") + f"{int(whole)}.{fraction.rstrip('0')}".rstrip(".")


def _read_rule(name: Setting, setting: Setting) -> TableRule:
    if not setting.is_mapping:
        setting.choice(["empty"], "rule for a table")
        return TableRule(name, is_empty=True)
    parts = setting.mapping(_KEYS)
    return TableRule(
        name,
        "empty" in parts and parts["empty"].flag(),
        _read_selection(parts["spare"]) if "spare" in parts else (),
        _read_selection(parts["drop"]) if "drop" in parts else (),
        _read_share(parts["sample"]) if "sample" in parts else 1,
        "checks" in parts and parts["checks"].choice(("meet", "ignore"), "value") == "ignore",
        "optional" in parts and parts["optional"].flag(),
    )


def _read_selection(setting: Setting) -> Selection:
    entries = [[_read_condition(*pair) for pair in entry.pairs()] for entry in setting.items()]
    if not entries or not all(entries):
        raise setting.error(f"{setting.name} needs a column and a value, as in {{status: deleted}}")
    return entries


def _read_condition(column: Setting, setting: Setting) -> Condition:
    patterns: list[str] = []
    items = setting.items()
    values: list[Any] = [item.value() for item in items]
    for item, value in zip(items, values, strict=True):
        if value is not None:
            patterns += [item.text(), *(_SPELLINGS[value] if isinstance(value, bool) else ())]
    pattern = "|".join(translate(one.replace("[", "[[]")) for one in patterns) or "(?!)"
    return Condition(column, re.compile(pattern, re.IGNORECASE), None in values or not items)


def _read_share(setting: Setting) -> float:
    found = re.fullmatch(r"(\d*\.\d+|\d+) ?(%?)", setting.text())
    share = float(found[1]) / (100 if found[2] else 1) if found else 0
    # A bare 1 could mean one row, or one in a hundred.
    if not found or not 0 < share <= 1 or (share == 1 and not found[2]):
        raise setting.error("`sample` must be a share of the rows, such as 10%")
    return share
