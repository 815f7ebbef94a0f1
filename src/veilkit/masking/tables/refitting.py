"""Find another replacement for a value whose first one the schema would reject."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from difflib import SequenceMatcher
from hashlib import shake_256
from ipaddress import ip_network
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

from veilkit.core.finding import TAG
from veilkit.formats.stray_bytes import raw_bytes
from veilkit.formats.table import CellCheck, Column, Kind
from veilkit.maskers.dates import read_date
from veilkit.maskers.keys import Keys
from veilkit.masking.tables.column_limits import fits

Allows = Callable[[Any], bool]

LONGEST_WALK = 200
"""How often a one-to-one pseudonym is applied again, in search of one that the checks allow."""

_WORDS = re.compile(r"[A-Za-z0-9]+|.", re.DOTALL)
_COMMON_HAN = "安白昌德方高和华佳金康兰林明宁平青荣山松天文西欣阳永宇云中舟"
_DAY_RANGES = (1800, 365, 90, 20, 5, 1)
_LONGEST_COMPARED = 20_000


def walked(step: Callable[[str], str], start: str, allows: Allows) -> str | None:
    """Repeat a permutation until its result is allowed. Among allowed values this is a permutation too."""
    value = start
    for _ in range(LONGEST_WALK):
        if (value := step(value)) == start:
            break
        if allows(value):
            return value
    return None


def refit(
    keys: Keys,
    column: Column,
    old: Any,
    new: Any,
    allows: Allows,
    attempt: int = 0,
) -> Any:
    """A keyed replacement that `allows` takes and that fits the column, or None. `new` is what it refused."""
    checks = column.checks or ()
    seed = keys.derive("constraints") + bytes([attempt % 256])
    if isinstance(old, bytes):
        return next(filter(allows, [shake_256(seed + old).digest(len(old))]), None)
    random = Random(shake_256(seed + raw_bytes(old.lower())).digest(32))

    def is_good(candidate: str) -> bool:
        is_document = column.kind in (Kind.JSON, Kind.XML)
        return (is_document or fits(candidate, old, column, column.width)) and allows(candidate)

    def candidates() -> Iterator[str]:
        if not attempt and not TAG.search(new):
            yield from (new.lower(), new.upper(), *_as_network(new, column))
        if column.kind is Kind.DATE or (read_date(old) and not old.isdigit()):
            yield from _shifted_dates(old, random)
        else:
            yield _scrambled(old, _hidden_places(old, new), random, is_good, checks)
        if re.fullmatch(r"\d{1,30}", old):
            yield from (
                str(abs(int(old) + random.randint(-size, size))).zfill(len(old)) for size in _DAY_RANGES * 3
            )
        listed = sorted({choice for check in checks for choice in check.choices})
        yield from random.sample(listed, len(listed))

    return next((one for one in candidates() if one.lower() != old.lower() and is_good(one)), None)


def _as_network(text: str, column: Column) -> list[str]:
    try:
        return [str(ip_network(text, strict=False))] if column.kind is Kind.NETWORK else []
    except ValueError:
        return []


def _shifted_dates(old: str, random: Random) -> Iterator[str]:
    if written := read_date(old):
        for days in (random.randint(-size, size) for size in _DAY_RANGES for _ in range(6)):
            if 6 < written.day.year < 9993:
                yield written.rewrite(written.day + timedelta(days))


def _hidden_places(old: str, new: str) -> list[int]:
    """The letters and digits of `old` that its replacement does not show anyway."""
    before, after = _WORDS.findall(old), _WORDS.findall(new)
    shown: set[int] = set()
    if len(before) < _LONGEST_COMPARED:
        for start, _, size in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks():
            shown.update(range(start, start + size))
    is_hidden = (number not in shown for number, word in enumerate(before) for _ in word)
    return [at for at, hidden in enumerate(is_hidden) if hidden and old[at].isalnum()]


def _scrambled(
    old: str, places: Sequence[int], random: Random, allows: Allows, checks: Sequence[CellCheck]
) -> str:
    """The value meets its checks, so change its characters for as long as it still does.

    A character stays only if no other would do, as the `1` of `^1[3-9]\\d{9}$`. The schema shows that anyway.
    """
    characters = list(old)
    others = {at: _others(old[at], random) for at in places}

    def change(some: Sequence[int]) -> int:
        """Returns how many of these characters had to stay."""
        first = some[0]
        tries = (
            [[one] for one in others[first] if one != old[first]]
            if len(some) == 1
            else [[others[at][0] for at in some]]
        )
        for chosen in (*tries, None):
            for at, char in zip(some, chosen or [old[at] for at in some], strict=True):
                characters[at] = char
            if chosen and allows("".join(characters)):
                return 0
        return 1 if len(some) == 1 else change(some[: len(some) // 2]) + change(some[len(some) // 2 :])

    # Give up if more characters had to stay than the checks spell out, as too much would then be shown.
    spelled_out = sum(len(literal) for check in checks for literal in check.literals)
    return "".join(characters) if places and change(places) <= max(spelled_out, len(places) // 3) else old


def _others(char: str, random: Random) -> list[str]:
    """The characters of its kind, in a keyed order."""
    if char.isdigit():
        alphabet = digits
    elif char >= "\u2e80":
        alphabet = _COMMON_HAN
    else:
        alphabet = ascii_uppercase if char.isupper() else ascii_lowercase
    return random.sample(alphabet, len(alphabet))
