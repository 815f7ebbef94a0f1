"""CSV, TSV and their relatives."""

import csv
import re

from veilkit.formats.declaration import Format

_COLUMN_NAME = r"[^\W\d][\w .#/()（）'%$-]{0,63}"
_SNIFFED_LINES = 20


def _starts_with_table(text: str) -> bool:
    """A line of column names, then lines with just as many fields."""
    lines = text.splitlines(keepends=True)
    for separator in ",\t;|":
        if not lines or separator not in lines[0]:
            continue
        try:
            rows = [
                row
                for _, row in zip(range(_SNIFFED_LINES), csv.reader(lines, delimiter=separator), strict=False)
            ]
        except csv.Error:
            continue
        header, *rows = [row for row in rows if row]
        rows = rows[:-1] if len(rows) > 2 else rows  # the last may be cut off
        names = [name.strip() for name in header if name.strip()]
        spaced_like_prose = separator in ",;" and all(name.startswith(" ") for name in header[1:])
        if (
            rows
            and len(names) > 1
            and len(set(names)) == len(names)
            and all(re.fullmatch(_COLUMN_NAME, name) and not re.search(r"\d{4}", name) for name in names)
            and all(len(name.split()) <= (2 if spaced_like_prose else 5) for name in names)
            and all(len(row) == len(header) for row in rows)
        ):
            return True
    return False


FORMAT = Format(
    "csv",
    "veilkit.formats.delimited",
    suffixes=(".csv", ".tsv", ".tab", ".psv"),
    aliases=("tsv",),
    looks_like=_starts_with_table,
    order=2,
    one_table=True,
)
