"""Read a date, and write another in the same layout."""

import re
from datetime import date
from typing import Literal, NamedTuple

from veilkit.core.errors import InputError
from veilkit.core.months import MONTH_NUMBERS, MONTHS

Order = Literal["mdy", "dmy"]

_MONTH_NUMBERS = {
    "sept": 9,
    **MONTH_NUMBERS,
}
_YEAR, _ANY_YEAR = r"(?P<year>\d{4})", r"(?P<year>\d{4}|\d\d)"
_MONTH, _NAME = r"(?P<month>\d\d?)", rf"(?P<name>{'|'.join(_MONTH_NUMBERS)})\.?"
_DAY = r"(?P<day>\d\d?)(?P<ordinal>st|nd|rd|th)?"
_TIME = (
    r"(?P<time>[T ]+\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AP]M)?(?: ?(?:Z|UTC|[+-]\d\d(?::?\d\d){0,2}))?)?"
)
_LAYOUTS = [
    re.compile(rf"\s*{layout}{_TIME}\s*", re.ASCII | re.IGNORECASE)
    for layout in (
        rf"{_YEAR}[-/. ]{_MONTH}[-/. ]{_DAY}",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)",
        rf"{_ANY_YEAR} ?年 ?{_MONTH} ?月 ?{_DAY} ?[日号號]?",
        rf"(?P<first>\d\d?)[-/. ](?P<second>\d\d?)[-/. ]{_ANY_YEAR}",
        rf"{_NAME}[- ]{_DAY}[-, ] ?{_ANY_YEAR}",
        rf"{_DAY}(?: of)?[-/. ]?{_NAME}[-/, ]? ?{_ANY_YEAR}",
        rf"{_YEAR} ?[-/.年] ?{_MONTH} ?月?",
        rf"{_NAME},? {_YEAR}",
        rf"{_YEAR} ?年?",
    )
]
is_no_date = re.compile(r"0000-00-00[ T0:.]*|-?infinity").fullmatch
"""How databases spell a missing date. It says nothing, and no other odd text would load in its place."""


class WrittenDate(NamedTuple):
    text: str
    day: date
    """On the first day of the period, where the day or the month is not written."""
    spans: dict[str, tuple[int, int]]
    is_ambiguous: bool

    @property
    def precision(self) -> Literal["day", "month", "year"]:
        return "day" if "day" in self.spans else "month" if self.spans.keys() & {"month", "name"} else "year"

    def rewrite(self, new: date, keep_time: bool = True) -> str:
        """
        >>> read_date("3rd Sept 1980").rewrite(date(1975, 12, 21))
        '21st Dec 1975'
        """
        old = {field: self.text[slice(*span)] for field, span in self.spans.items()}
        numbers = [old[field] for field in ("month", "day") if field in old]
        is_prose = "name" in old or "年" in self.text
        padded = any(n[0] == "0" for n in numbers) or not (is_prose or any(len(n) == 1 for n in numbers))
        parts = {
            "year": f"{new.year:04}"[-len(old["year"]) :],
            "month": str(new.month).zfill(1 + padded),
            "day": str(new.day).zfill(1 + padded),
        }
        if name := old.get("name"):
            month = MONTHS[new.month - 1][: None if name.title() in MONTHS and name != "MAY" else 3]
            parts["name"] = month.upper() if name.isupper() else month.lower() if name.islower() else month
        if "ordinal" in old:
            endings = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}
            parts["ordinal"] = endings.get(new.day, "th")
        if time := old.get("time"):
            midnight = re.sub(r"[1-9]", "0", re.sub(r"(?i) ?[AP]M", "", time))
            parts["time"] = time if keep_time else midnight
        text = self.text
        for field, (start, end) in sorted(self.spans.items(), key=lambda item: item[1], reverse=True):
            text = text[:start] + parts[field] + text[end:]
        return text

    def check_unambiguous(self) -> None:
        if self.is_ambiguous:
            raise InputError(
                "a date may have its day or its month first; give its masker `order: dmy` or `mdy`"
            )


def read_date(text: str, order: Order | None = None) -> WrittenDate | None:
    """`order` settles 03/04/1980, which is otherwise read month first and marked as ambiguous."""
    found = next(filter(None, (layout.fullmatch(text) for layout in _LAYOUTS)), None)
    if found is None:
        return None
    spans = {field: found.span(field) for field, part in found.groupdict().items() if part}
    is_ambiguous = False
    if "first" in spans:
        first, second = int(found["first"]), int(found["second"])
        is_ambiguous = order is None and max(first, second) <= 12
        day_first = first > 12 or (order == "dmy" and second <= 12)
        spans["day" if day_first else "month"] = spans.pop("first")
        spans["month" if day_first else "day"] = spans.pop("second")
    year, month, day = (int(text[slice(*spans[f])]) if f in spans else 1 for f in ("year", "month", "day"))
    if len(found["year"]) == 2:
        year += 2000 if year < 30 else 1900
    if "name" in spans:
        month = _MONTH_NUMBERS[found["name"].lower()]
    try:
        return WrittenDate(text, date(year, month, day), spans, is_ambiguous)
    except ValueError:
        return None
