"""Find the columns of health, religion, ethnicity, politics, sex life, biometrics and pay."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from veilkit.detect.columns.heading import heading_of, once_per_column
from veilkit.detect.columns.neighbours import read_names
from veilkit.detect.columns.vocabulary import ends_in, entries_of, has_entry, mentions, section, words_of
from veilkit.formats.table import Column, Kind

_FIRST_CELLS = 40


class _Category(NamedTuple):
    names: frozenset[str] = frozenset()
    names_of_people: frozenset[str] = frozenset()
    values: frozenset[str] = frozenset()


def sensitive_columns(samples: Mapping[Column, Sequence[str]]) -> dict[Column, str]:
    """The category of each sensitive column. `samples` has the first cells of the columns of some tables.

    >>> sensitive_columns({Column("staff", "base_salary"): [], Column("staff", "c2"): ["Sikh"]}).values()
    dict_values(['pay', 'religion'])
    """
    tables: dict[str, list[Column]] = {}
    for column in samples:
        if column.kind is not Kind.NAMES:
            tables.setdefault(column.table, []).append(column)
    found = {}
    for name, columns in tables.items():
        subject = heading_of(columns[0]).table_subject
        beside = read_names(frozenset(column.name for column in columns))
        is_of_somebody = beside.has_identities or beside.refers_to_person
        has_people = subject == "person" or beside.has_traits or is_of_somebody
        # A list of diseases, or of jobs and their salaries, says nothing of anybody.
        if mentions(name, "lookup_tables") or (subject == "thing" and not is_of_somebody):
            continue
        for column in columns:
            category, needs_people = _by_name(column)
            if not category or (needs_people and not has_people):
                category = _by_values(samples[column])
            if category:
                found[column] = category
    return found


@once_per_column
def _by_name(column: Column) -> tuple[str | None, bool]:
    """The category, and whether it holds only in rows of people."""
    heading, leaf = heading_of(column), column.name.rpartition(".")[2]
    if heading.meaning.type or column.kind is Kind.DATE or ends_in(leaf, "dates"):
        return None, False
    names = words_of(column.name), words_of(heading.comment)
    for needs_people in (False, True):
        for name, category in _categories().items():
            entries = category.names_of_people if needs_people else category.names
            if any(has_entry(words, entries) for words in names):
                return name, needs_people
    return None, False


def _by_values(cells: Sequence[str]) -> str | None:
    values = [cell[:40].lower().replace(" ", "") for cell in cells[:_FIRST_CELLS]]
    counts = {name: sum(map(each.values.__contains__, values)) for name, each in _categories().items()}
    return next((name for name, count in counts.items() if 2 * count > len(values)), None)


@cache
def _categories() -> dict[str, _Category]:
    return {
        name: _Category(**{key: entries_of(words) for key, words in lists.mapping(_Category._fields).items()})
        for name, lists in section("sensitive").items()
    }
