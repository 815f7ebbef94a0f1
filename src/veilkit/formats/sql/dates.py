"""Dates that a script writes in a layout of its own. The editor sees them year first, like any others."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from veilkit.core.months import MONTH_NUMBERS, MONTHS
from veilkit.core.splices import spliced

IsoDate = tuple[str, Callable[[str], str]]
"""A date as 1984-03-09, and a function that writes another such date in the first one's layout."""

_PARTS = re.compile(r"\s*(\d{1,4}|[A-Za-z]++)\W++(\d{1,4}|[A-Za-z]++)月?\W++(\d{1,4})(?!\d)")
_PACKED = {"YMD": r"(\d{4})(\d\d)(\d\d)", "DMY": r"(\d\d)(\d\d|[A-Za-z]{3})(\d\d(?:\d\d)?)"}
_PACKED["MDY"] = r"(\d\d)(\d\d)(\d\d(?:\d\d)?)"
_MASK_PARTS = re.compile(r"(?P<Y>[YR]{2,4}|%Y)|(?P<M>MM|MON|%[MBC])|(?P<D>DD|%[DE])", re.IGNORECASE)
_FIRST_YEAR_OF_LAST_CENTURY = 50


def order_in(mask: str) -> str:
    """
    >>> order_in("DD-MON-RR HH.MI"), order_in("%m/%d/%Y")
    ('DMY', 'MDY')
    """
    return "".join(dict.fromkeys(part.lastgroup or "" for part in _MASK_PARTS.finditer(mask)))


def read_written_date(text: str, order: str = "") -> IsoDate | None:
    """None for a date that is already year first, and for what is no date.

    Without an `order`, 03/04/1980 is read month first. Its pseudonym is valid either way.

    >>> day, spell = read_written_date("09-MAR-84 10.30.00 AM", "DMY")
    >>> day, spell("1981-12-02")
    ('1984-03-09', '02-DEC-81 10.30.00 AM')
    """
    found = _PARTS.match(text) or (re.match(_PACKED[order], text) if order in _PACKED else None)
    if not found or (len(found[1]) == 4 and found[1].isdigit()):
        return None
    if len(order) != 3:
        order = "DMY" if found[2].isalpha() or (found[1].isdigit() and int(found[1]) > 12) else "MDY"
    parts = {part: found[at] for at, part in enumerate(order, 1)}
    try:
        year = int(parts["Y"])
        year += 0 if year > 99 else 1900 if year >= _FIRST_YEAR_OF_LAST_CENTURY else 2000
        day = date(year, MONTH_NUMBERS.get(parts["M"].lower()) or int(parts["M"]), int(parts["D"]))
    except ValueError:
        return None

    def spell(new: str) -> str:
        numbers = dict(zip("YMD", map(int, re.findall(r"\d+", new)), strict=False))
        spelled = [_spell_part(part, numbers[part], parts[part]) for part in order]
        return spliced(text, [(*found.span(at), part) for at, part in enumerate(spelled, 1)])

    return day.isoformat(), spell


def _spell_part(part: str, number: int, old: str) -> str:
    if old.isalpha():
        name = MONTHS[number - 1][: 3 if len(old) == 3 else None]
        return name.upper() if old.isupper() else name.lower() if old.islower() else name
    return f"{number:04}"[-len(old) :] if part == "Y" else str(number).zfill(len(old))


def read_binary_date(data: bytes, type_name: str) -> tuple[str, Callable[[str], bytes]] | None:
    """Older SQL Server tools script a date as its stored bytes: `CAST(0x0000781C00000000 AS DateTime)`."""
    if type_name in ("DATETIME", "SMALLDATETIME"):
        start, end, origin = 0, len(data) // 2, date(1900, 1, 1)
    else:
        end = len(data) - 2 * (type_name == "DATETIMEOFFSET")
        start, origin = end - 3, date.min
    is_old_type = origin != date.min
    is_signed = type_name == "DATETIME"

    def spell(new: str) -> bytes:
        days = (date.fromisoformat(new[:10]) - origin).days
        packed = days.to_bytes(end - start, "big" if is_old_type else "little", signed=is_signed)
        return data[:start] + packed + data[end:]

    try:
        days = int.from_bytes(data[start:end], "big" if is_old_type else "little", signed=is_signed)
        return ((origin + timedelta(days)).isoformat(), spell) if 0 <= start < end else None
    except OverflowError:
        return None
