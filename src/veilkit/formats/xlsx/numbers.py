"""Cells that Excel stores as numbers, as people see them: phone numbers whole, and dates as dates."""

import re
from datetime import datetime, timedelta
from decimal import Decimal, InvalidOperation

from veilkit.formats.office.package import PREFIX, TAG_REST, tags

_BUILT_IN_DATES = {*range(14, 18), 22, *range(27, 32), 36, *range(50, 55), 57, 58}
_DECORATION = re.compile(r'"[^"]*"|\[[^\[\]]*\]|[\\_*].')
_IS_EXACT = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?").fullmatch


class Numbers:
    def __init__(self, styles: str, counts_from_1904: bool) -> None:
        self._day_zero = datetime(1904, 1, 1) if counts_from_1904 else datetime(1899, 12, 30)
        codes = {tag.get("numFmtId"): tag.get("formatCode", "") for tag in tags(styles, "numFmt")}
        listed = re.search(rf"<{PREFIX}cellXfs\b.*?(?:</{PREFIX}cellXfs>|\Z)", styles, re.DOTALL)
        cell_styles = re.findall(rf"<{PREFIX}xf\b{TAG_REST}", listed[0] if listed else "")
        formats = [found[1] if (found := re.search(r'numFmtId="(\d+)"', xf)) else "0" for xf in cell_styles]
        self._date_styles = {
            str(style) for style, number in enumerate(formats) if _is_date(number, codes.get(number))
        }

    def is_date(self, style: str) -> bool:
        return style in self._date_styles

    def text(self, stored: str, is_date: bool) -> str:
        """
        >>> numbers = Numbers("", False)
        >>> numbers.text("1.3800138E10", False), numbers.text("32874", True)
        ('13800138000', '1990-01-01')
        """
        try:
            if is_date:
                moment = self._day_zero + timedelta(seconds=round(float(stored) * 86400))
                return moment.isoformat(" ").removesuffix(" 00:00:00")
            if len(stored) < 16 and "E" not in stored.upper():
                return stored.removesuffix(".0")
            return stored if stored.isdecimal() else f"{Decimal(f'{float(stored):.15g}'):f}"
        except (ValueError, OverflowError, InvalidOperation):
            return stored

    def stored(self, text: str, is_date: bool) -> str | None:
        """None for a text that no number would give back."""
        if _IS_EXACT(text):
            return text
        try:
            days = (datetime.fromisoformat(text) - self._day_zero) / timedelta(days=1) if is_date else -1
        except (ValueError, TypeError):
            return None
        return repr(days).removesuffix(".0") if days >= 0 else None


def _is_date(number: str, code: str | None) -> bool:
    if code is None:
        return int(number) in _BUILT_IN_DATES
    return bool(re.search("[dy]", _DECORATION.sub("", code.lower())))
