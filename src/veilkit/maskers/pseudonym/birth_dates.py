"""A birth date becomes another date of its decade."""

import re
from calendar import monthrange
from datetime import date

from veilkit.maskers.dates import is_no_date, read_date
from veilkit.maskers.pseudonym.permutation import Permutation, walk

# The years from here on were not over when pseudonyms were fixed, and nobody is born in the future.
_FIRST_OPEN_YEAR = 2026


def birth_date(text: str, permutation: Permutation) -> str | None:
    written = read_date(text)
    if written is None:
        return text if is_no_date(text) else None
    old = written.day
    decade = old.year // 10 * 10
    years = range(max(decade, 1), min(decade + 10, _FIRST_OPEN_YEAR))
    if old.year not in years:
        years = range(old.year, old.year + 1)
    months = 1 if written.precision == "year" else 12
    # A day that could be a month stays one, so the result is valid whichever way 03/04/1980 is read.
    days = range(1, 2) if written.precision != "day" else range(1, 13) if old.day <= 12 else range(13, 32)

    def fields(number: int) -> tuple[int, int, int]:
        month, day = divmod(number, len(days))
        return years[month // months], month % months + 1, days[day]

    def exists(number: int) -> bool:
        year, month, day = fields(number)
        return day <= 28 or day <= monthrange(year, month)[1]

    size, tweak = len(years) * months * len(days), f"date{years[0]}"
    start = (years.index(old.year) * months + old.month - 1) * len(days) + days.index(old.day)
    new = walk(permutation.below(size, tweak), start, exists)
    return written.rewrite(date(*fields(new)))


def birth_day(text: str, permutation: Permutation) -> str | None:
    """A day or a month alone. None comes out above 28, so that the two still make a date."""
    if named := text.isalpha() and read_date(f"{text} 2000"):
        month = permutation.below(12, "day")(named.day.month - 1) + 1
        return named.rewrite(date(2000, month, 1)).removesuffix(" 2000")
    if not (number := re.fullmatch(r"([0-3]?[0-9])(\.0|[月日])?", text)):
        return None
    if not (old := int(number[1])):
        return text
    first, size = (1, 12) if old <= 12 else (13, 16)
    new = first + permutation.below(size, "day")((old - first) % size)
    return str(new).zfill(1 + text.startswith("0")) + (number[2] or "")
