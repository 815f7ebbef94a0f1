"""Counts and lists, as messages and reports put them."""

from collections import Counter
from collections.abc import Sequence
from unicodedata import category


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def by_type(counts: Counter[str]) -> str:
    """
    >>> by_type(Counter(IP=1200, EMAIL=1))
    '1,201 values (IP 1,200, EMAIL 1)'
    """
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    details = ", ".join(f"{type} {count:,}" for type, count in ranked)
    return counted(counts.total(), "value") + (f" ({details})" if details else "")


def first_few(items: Sequence[object], most: int = 5) -> str:
    """
    >>> first_few("abc", 2), first_few([1, 2], 2)
    ('a, b and 1 more', '1, 2')
    """
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


def printable(text: object) -> str:
    r"""Make control characters harmless, since a file or column name may hold terminal codes.

    >>> print(printable("姓\u3000名\x1b[2J") == "姓\u3000名\\x1b[2J")
    True
    """
    return "".join(
        char if char.isprintable() or category(char) == "Zs" else char.encode("unicode_escape").decode()
        for char in str(text)
    )
