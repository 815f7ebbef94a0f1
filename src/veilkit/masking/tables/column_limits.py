"""Whether a replacement would load into its column."""

import re
from ipaddress import ip_interface

from veilkit.formats.table import Column, Kind

_INTEGER = re.compile(r"-?(?:0|[1-9][0-9]*)")
_DECIMAL = re.compile(r"[-+]?(?=\.?[0-9])0*+([0-9]*)(?:\.[0-9]*)?(?:[eE][-+]?[0-9]+)?")
_DATE = re.compile(r"[0-9]{4}([-/.]?)[0-9]{1,2}\1[0-9]{1,2}(?![0-9]).*")
_HEX_DIGITS = re.compile(r"\{?(?:[0-9A-Fa-f]{2}[-:.]?)+\}?")
_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?![\d\s().,-]*$))")

TEXT_KINDS = (Kind.UNTYPED, Kind.TEXT, Kind.NAMES)


def fits(new: str, old: str, column: Column, width: int | None) -> bool:
    kind = column.kind
    if kind in TEXT_KINDS or column.flexible:
        # SQLite does not hold its text to the declared width, so a value that was too long may stay so.
        return width is None or kind not in TEXT_KINDS or len(new) <= max(width, len(old))
    if kind is Kind.INTEGER:
        return bool(_INTEGER.fullmatch(new)) and (column.maximum is None or abs(int(new)) <= column.maximum)
    if kind is Kind.DECIMAL:
        number = _DECIMAL.fullmatch(new)
        return bool(number and (width is None or len(number[1]) <= width))
    if kind is Kind.DATE:
        return bool(_DATE.fullmatch(new))
    if kind is Kind.NETWORK and _is_ip(old):
        return _is_ip(new)
    return kind in (Kind.NETWORK, Kind.UUID) and len(new) == len(old) and bool(_HEX_DIGITS.fullmatch(new))


def as_text(new: str, old: str) -> str:
    """Keep a spreadsheet from running a cell as a formula, unless it already would have.

    >>> as_text("=1+1", "Ann =1+1"), as_text("+86 139 0000 0000", "13800138000"), as_text("-", "x")
    ("'=1+1", '+86 139 0000 0000', '-')
    """
    return f"'{new}" if _FORMULA.match(new) and not _FORMULA.match(old) else new


def _is_ip(text: str) -> bool:
    try:
        ip_interface(text)
    except ValueError:
        return False
    return True
