"""Names that may mean a type, or may not: `sk`, `pass`, `uid`, `p_add`. They are listed in hints.yaml."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from veilkit.detect.columns.vocabulary import ending, entries_of, has_entry, section, words_of


class Hint(NamedTuple):
    """Patterns stay text, since most are never needed, and compiling them all would slow the start."""

    what: str
    """What the name may stand for, in words."""
    type: str
    endings: frozenset[str]
    spelling: str
    """A pattern that is searched for in the words of the name, joined by spaces."""
    near: frozenset[str]
    """If given, one of these must stand in the table's name or in a neighbour's."""
    near_values: frozenset[str]
    """Or one of these must be among a neighbour's first values."""
    values: str
    """If given, half of the values must match this pattern."""
    overrules_name: bool
    """Its type comes before the one that the name has by itself."""
    among_people: bool
    """It counts only in rows that hold people."""


@lru_cache(maxsize=1 << 14)
def hints_in(name: str) -> tuple[Hint, ...]:
    """
    >>> [hint.type for hint in hints_in("cpass")], hints_in("status")
    (['SECRET'], ())
    """
    words, last_part = words_of(name), " ".join(words_of(name.rpartition(".")[2]))
    return tuple(
        hint
        for hint in _hints()
        if ending(words, hint.endings) or (hint.spelling and re.search(hint.spelling, last_part))
    )


@lru_cache(maxsize=1 << 14)
def is_mentioned(hint: Hint, text: str) -> bool:
    """Whether a name has one of the words that the hint needs nearby."""
    return has_entry(words_of(text), hint.near)


@cache
def _hints() -> tuple[Hint, ...]:
    return tuple(_read_hints())


def _read_hints() -> Iterator[Hint]:
    for what, setting in section("hints").items():
        parts = setting.mapping(Hint._fields, required=("type",))
        endings, near, near_values = (
            entries_of(parts[key]) if key in parts else frozenset()
            for key in ("endings", "near", "near_values")
        )
        spelling, values = (parts[key].text() if key in parts else "" for key in ("spelling", "values"))
        yield Hint(
            what,
            parts["type"].text(),
            endings,
            spelling,
            near,
            near_values,
            values,
            "overrules_name" in parts,
            "among_people" in parts,
        )
