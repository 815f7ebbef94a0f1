"""CSV, TSV and their relatives."""

import re

from veilkit.formats.declaration import Format

_COLUMN_NAME = r"[^\W\d][\w .#/()（）'%$-]{0,63}"
_SNIFFED_ROWS = 20


def _starts_with_table(text: str) -> bool:
    """A line of column names, then lines with just as many fields."""
    lines = text.splitlines(keepends=True)[: 10 * _SNIFFED_ROWS]
    if not lines or not re.search(r"[,\t;|]", lines[0]):
        return False
    from veilkit.formats.delimited_fields import Fields, find_separator

    separator = find_separator(text)
    fields = Fields("".join(lines), separator, 1)
    rows = [row for row in map(fields.values, fields.rows()[:_SNIFFED_ROWS]) if row != [""]]
    if len(rows) < 2:
        return False
    header, *rows = rows[:-1] if len(rows) > 3 else rows  # the last may be cut off
    names = [name.strip() for name in header if name.strip()]
    spaced_like_prose = separator in ",;" and all(name.startswith(" ") for name in header[1:])
    return (
        1 < len(names) == len(set(names))
        and all(re.fullmatch(_COLUMN_NAME, name) and not re.search(r"\d{4}", name) for name in names)
        and all(len(name.split()) <= (2 if spaced_like_prose else 5) for name in names)
        and all(len(row) == len(header) for row in rows)
    )


def _may_become_table(text: str) -> bool:
    """True for a header whose first row is still to come, or is cut inside quotes."""
    header, _, rest = text.partition("\n")
    return (not rest.strip() or text.count('"') % 2 == 1) and _starts_with_table(f"{header}\n{header}\n")


FORMAT = Format(
    "csv",
    "veilkit.formats.delimited",
    suffixes=(".csv", ".tsv", ".tab", ".psv"),
    aliases=("tsv",),
    looks_like=_starts_with_table,
    may_become=_may_become_table,
    order=2,
    one_table=True,
)
