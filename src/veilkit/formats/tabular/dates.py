"""Dates as people type them: 2024-03-01, 2024/3/1, 2024年3月1日, 01.03.2024, 1 Mar 2024, and times."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from veilkit.core.months import MONTHS

ORDERS = ("dmy", "mdy")
_ISO = r"^\d{4}-\d\d?-\d\d?([ T]\d\d?:\d\d(:\d\d(\.\d+)?)? ?(Z|[-+]\d\d(:?\d\d)?)?)?$"
_YEAR = r"(\d{4}|\d\d)\b"
_MONTH_NAME = r"([A-Z]{3})(?:UARY|RUARY|CH|IL|E|Y|UST|T|TEMBER|OBER|EMBER)?\.?"


def read_dates(texts: pa.Array, order: str) -> pd.DatetimeIndex:
    """NaT for a text that is no date. `order` says how to read 01/02/2024. Times with a zone become UTC.

    >>> read_dates(pa.array(["2024年3月1日", "1/3/2024", "Mar 1, 2024"]), "dmy").unique().astype(str).tolist()
    ['2024-03-01']
    """
    valid = pc.match_substring_regex(texts, _ISO)
    if pc.any(pc.and_not(pc.match_substring_regex(texts, r"\pN"), valid)).as_py():
        texts = _year_first(texts, order)
        valid = pc.match_substring_regex(texts, _ISO)
    iso = pc.if_else(valid, texts, None).to_pandas()
    in_utc = pd.to_datetime(iso, format="ISO8601", errors="coerce", utc=True)
    return pd.DatetimeIndex(in_utc).tz_localize(None)


def _year_first(texts: pa.Array, order: str) -> pa.Array:
    steps = [
        (r"^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?: ?[日号])?", r"\1-\2-\3"),
        (r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3"),
        # The dotted form is always day first. A Y keeps the next step from reading 24-3-10 again.
        (rf"^(\d\d?)\.(\d\d?)\.{_YEAR}", r"Y\3-\2-\1"),
        (rf"^(\d\d?)[-/](\d\d?)[-/]{_YEAR}", r"Y\3-\2-\1" if order == "dmy" else r"Y\3-\1-\2"),
        (rf"^(\d\d?)(?:ST|ND|RD|TH)?[-/ ]{_MONTH_NAME}[-/, ]+{_YEAR}", r"\3-\2-\1"),
        (rf"^{_MONTH_NAME} (\d\d?)(?:ST|ND|RD|TH)?,? {_YEAR}", r"\3-\1-\2"),
        *((f"-{name[:3].upper()}-", f"-{number}-") for number, name in enumerate(MONTHS, 1)),
        # Two-digit years turn at 69, as in POSIX.
        (r"^Y?(69|[7-9]\d)-", r"19\1-"),
        (r"^Y?(\d\d)-", r"20\1-"),
        (r"^Y", ""),
        (r" 12(:[\d:]+) ?AM$", r" 0\1"),
        (r" ?AM$", ""),
        *((rf" 0?{hour}(:[\d:]+) ?PM$", rf" {hour % 12 + 12}\1") for hour in range(1, 13)),
    ]
    texts = pc.utf8_upper(pc.utf8_normalize(texts, "NFKC"))
    for pattern, replacement in steps:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    return texts
