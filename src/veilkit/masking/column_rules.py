"""The `columns` part of a policy."""

import re
from collections.abc import Collection, Iterator, Sequence
from fnmatch import translate
from typing import NamedTuple

from veilkit.core.config import Setting
from veilkit.maskers.keys import Keys
from veilkit.maskers.protocol import Masker
from veilkit.maskers.registry import read_masker

AUTO, KEEP, DROP, SEARCH, MASK = "auto", "keep", "drop", "search", "mask"

_OWN_KEYS = ("type", "person", "optional")
_JSON_PATH_MARKS = re.compile(r"^\$(\[\*?\])*\.|\[\*?\]")


class ColumnRule(NamedTuple):
    name: Setting
    """As it was written, with its line."""
    action: str
    type: str | None = None
    masker: Masker | None = None
    person: str | None = None
    """The column that says whose row it is."""
    optional: bool = False

    @property
    def pattern(self) -> str:
        return _JSON_PATH_MARKS.sub("", self.name.text()).casefold()


class ColumnRules:
    """An exact name beats a pattern, and a longer one a shorter; among patterns, the first wins."""

    def __init__(self, setting: Setting | None, types: Collection[str], keys: Keys) -> None:
        self.rules = (
            [_read_rule(name, value, types, keys) for name, value in setting.pairs()] if setting else []
        )
        self.persons = {rule.person.casefold() for rule in self.rules if rule.person}
        self._exact = {rule.pattern: rule for rule in self.rules}
        self._patterns = [
            (re.compile(translate(rule.pattern.replace("[", "[[]"))), rule)
            for rule in self.rules
            if re.search(r"[*?]", rule.pattern)
        ]

    def named(self, pattern: str) -> ColumnRule:
        return self._exact[pattern]

    def matching(self, table: str, name: str, position: int | None) -> list[ColumnRule]:
        """The rules for a column, the one that applies first. A rule for an object holds for all in it."""
        if not self.rules:
            return []
        parts = name.casefold().split(".")
        found = []
        for length in range(len(parts), 0, -1):
            spellings = list(_spellings(table.casefold(), parts[:length], position))
            found += [self._exact[spelling] for spelling in spellings if spelling in self._exact]
            found += [rule for pattern, rule in self._patterns if any(map(pattern.match, spellings))]
        return found


def _spellings(table: str, parts: Sequence[str], position: int | None) -> Iterator[str]:
    whole = [table, *parts] if table else parts
    if parts != [""]:
        yield from (".".join(whole[start:]) for start in range(len(whole)))
    if position:
        yield from (f"{table}.#{position}", f"#{position}")


def _read_rule(name: Setting, setting: Setting, types: Collection[str], keys: Keys) -> ColumnRule:
    if not setting.is_mapping:
        word = setting.text()
        if word in (AUTO, KEEP, DROP, SEARCH):
            return ColumnRule(name, word)
        if word.isupper():
            return ColumnRule(name, MASK, setting.choice(types, "type"))
        return ColumnRule(name, MASK, masker=read_masker(setting, keys))

    parts = {key.text(): value for key, value in setting.pairs()}
    use = parts["use"].text() if "use" in parts else None
    masker = None
    if use in (None, AUTO, KEEP, DROP, SEARCH):
        setting.mapping(("use", *_OWN_KEYS), required=() if use else ("type",))
    else:
        masker = read_masker(setting, keys, _OWN_KEYS)
    return ColumnRule(
        name,
        use if use and not masker else MASK,
        parts["type"].choice(types, "type") if "type" in parts else None,
        masker,
        parts["person"].text() if "person" in parts else None,
        "optional" in parts and parts["optional"].flag(),
    )
