"""Where the personal values of one column are. Each distinct cell is looked at once."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, compress, filterfalse
from typing import Any

import re2

from veilkit.core.finding import Finding
from veilkit.core.missing import MISSING_MARKERS
from veilkit.detect.columns.names import column_meaning, table_subject
from veilkit.detect.columns.searching import search_cells
from veilkit.detect.columns.values import LOGIN, NAME
from veilkit.detect.columns.verdict import ColumnVerdict
from veilkit.detect.columns.vocabulary import ends_in
from veilkit.detect.copies.memory import Origin
from veilkit.detect.scanner import Scanner
from veilkit.detect.validators.people import login
from veilkit.entities import entity
from veilkit.formats.table import Cells, Column
from veilkit.masking.tables.plan import ColumnPlan

SHORT_FIGURE = re.compile(
    r"-?[0-9]{1,8}(?:\.[0-9]{1,2})?|[0-9]{4}-[01][0-9]-[0-3][0-9](?:[ T][0-9:.]{5,15}(?:Z|[+-][0-9:]{2,5})?)?"
)
"""Most cells of most tables. No built-in detector finds anything in one, so it need not be searched."""

_MOST = 0.6
_MANY_VALUES = 200


@dataclass
class Located:
    whole: dict[str, list[str]] = field(default_factory=dict)
    """By type, the values that are wholly of it."""
    inside: dict[str, list[Finding]] = field(default_factory=dict)
    by_cell: dict[int, list[Finding]] = field(default_factory=dict)
    """Findings that depend on the rest of the row. They replace those of `inside`."""
    copies: dict[Origin, list[str]] = field(default_factory=dict)
    """The values that are wholly a copy of one that was hidden elsewhere, by how that was hidden."""
    left_some: bool = False
    has_repeats: bool = False

    def __bool__(self) -> bool:
        return bool(self.whole or self.inside or self.by_cell or self.copies)

    def values(self) -> Iterator[str]:
        return chain(*self.whole.values(), *self.copies.values(), self.inside)

    def counts(self, cells: Cells) -> Iterator[tuple[Finding, int, int]]:
        """For each type: a finding, how many there are, and the first cell with one."""
        copies = ((origin.type, values) for origin, values in self.copies.items())
        for type_, values in chain(self.whole.items(), copies):
            count = sum(map(set(values).__contains__, cells)) if self.has_repeats else len(values)
            yield whole_cell(type_), count, cells.index(values[0])
        firsts: dict[str, tuple[Finding, int]] = {}
        counts: Counter[str] = Counter()
        places = compress(range(len(cells)), map(self.inside.__contains__, cells)) if self.inside else ()
        for at in sorted({*places, *self.by_cell}):
            for found in self.by_cell.get(at) or self.inside[cells[at]]:
                firsts.setdefault(found.type, (found, at))
                counts[found.type] += 1
        yield from ((found, counts[type_], at) for type_, (found, at) in firsts.items())

    def add(self, value: str, findings: list[Finding]) -> None:
        if _is_whole(value, findings):
            self.whole.setdefault(findings[0].type, []).append(value)
        else:
            self.inside[value] = findings


def whole_cell(type_: str) -> Finding:
    """What is reported of a column whose cells are each one value."""
    return Finding(0, 0, type_, 1.0, "column")


def locate(verdict: ColumnVerdict, cells: Cells, scanner: Scanner, skips_figures: bool = False) -> Located:
    distinct = dict.fromkeys(cells)
    nulls = cells.count(None) if distinct.pop(None, False) is None else 0
    located = Located(has_repeats=len(distinct) + nulls < len(cells))
    if verdict.type:
        values = scanner.reported(
            [value for value in distinct if value.strip() not in MISSING_MARKERS], verdict.type
        )
        if verdict.may_hold_other_types and (strangers := _strangers(values, verdict.type, scanner)):
            for value in values:
                located.whole.setdefault(strangers.get(value, verdict.type), []).append(value)
        elif values:
            located.whole[verdict.type] = values
        return located

    values = without_short_figures(distinct) if skips_figures else list(distinct)
    for value, findings in search_cells(verdict, values, scanner) if values else ():
        located.add(value, findings)
    blanks = sum(map(distinct.__contains__, MISSING_MARKERS))
    located.left_some = sum(map(len, located.whole.values())) + blanks < len(distinct)
    return located


def without_short_figures(values: Collection[str]) -> list[str]:
    """One pass of RE2 tells that a long column has nothing else, in a tenth of the time."""
    if len(values) > _MANY_VALUES and SHORT_FIGURE.fullmatch(next(iter(values))):
        lines = "\n".join(values).encode("utf-8", "replace") + b"\n"
        if lines.count(b"\n") == len(values) and _only_short_figures()(lines):
            return []
    return list(filterfalse(SHORT_FIGURE.fullmatch, values))


@cache
def _only_short_figures() -> Any:
    return re2.compile(f"(?:(?:{SHORT_FIGURE.pattern})\n)*".encode()).fullmatch


def locate_names(column: Column, names: Cells, scanner: Scanner, plans: Collection[ColumnPlan]) -> Located:
    """Headers and keys. One that the name model takes for a person is one only if the context agrees."""
    located = Located(has_repeats=True)
    values = list(dict.fromkeys(filter(None, names)))
    for value, findings in zip(values, scanner.find(values, ner=False), strict=True):
        if findings:
            located.add(value, findings)
    if logins := _logins(column.name, values, located, plans):
        located.whole.setdefault("ACCOUNT", []).extend(logins)
    taken = set(located.values())
    unknown = [value for value in values if value not in taken and _may_be_a_name(value)]
    if not unknown or not scanner.has_ner:
        return located
    found = scanner.find(unknown)
    people = [
        value
        for value, findings in zip(unknown, found, strict=True)
        if findings and findings[0].type == "PERSON"
    ]
    if len(people) >= max(_MOST * (len(values) - 1), 1 if table_subject(column.name) == "person" else 2):
        people = [value for value in unknown if value in people or not column_meaning(value).role]
    elif people:
        # A table of names without a header has lost its first row to one.
        headed = {plan.column.name for plan in plans if plan.type == "PERSON"}
        people = [value for value in people if value.strip() in headed]
    if people:
        located.whole.setdefault("PERSON", []).extend(people)
    return located


def _logins(path: str, keys: list[str], located: Located, plans: Collection[ColumnPlan]) -> list[str]:
    """Keys that each have a user's record under them. Among a user's own fields, some have plain values."""
    if not path.endswith("s") or not (table_subject(path) == "person" or ends_in(path, "logins")):
        return []
    fields = {plan.column.name for plan in plans if plan.verdict}
    if any(f"{path}.{key}" in fields for key in keys):
        return []
    taken = set(located.values())
    return [
        key
        for key in keys
        if key not in taken and LOGIN.fullmatch(key) and login(key) and not column_meaning(key).role
    ]


def _may_be_a_name(header: str) -> bool:
    """True if a header may be a person's name and is no field's name. "Sam Farmer" only ends in one."""
    if not NAME.fullmatch(header.strip()):
        return False
    meaning = column_meaning(header)
    return not meaning.role or (meaning.owner == "other" and meaning.role in ("people", "things"))


def _strangers(values: list[str], type_: str, scanner: Scanner) -> dict[str, str]:
    """Values of another type, such as a phone number among user names. They keep that type's pseudonym."""
    if not (suspects := list(filter(_unlike(type_), values))):
        return {}
    found = zip(suspects, scanner.find(suspects, ner=False), strict=True)
    return {value: findings[0].type for value, findings in found if _is_whole(value, findings)}


@cache
def _unlike(type_: str) -> Callable[[str], object]:
    return re.compile(entity(type_).unlike or "@").search


def _is_whole(value: str, findings: list[Finding]) -> bool:
    return len(findings) == 1 and findings[0].end - findings[0].start == len(value.strip())
