"""Columns of dates and of birth years, which are personal only under a policy that says so."""

from collections.abc import Sequence

from veilkit.detect.columns.shapes import shape_of
from veilkit.detect.columns.vocabulary import ends_in, mentions
from veilkit.formats.table import Column, Kind

_FIRST_CELLS, _FEWEST_DIGITS = 40, 3


def holds_dates(column: Column, cells: Sequence[str]) -> bool:
    """True if it is declared so, if its cells are dates, or if its name says that its numbers are."""
    if column.kind is Kind.DATE:
        return True
    is_named = ends_in(column.name, "dates") or mentions(column.name, "date_words")
    first = [cell.strip()[:64] for cell in cells[:_FIRST_CELLS]]
    dates = [
        cell
        for cell in first
        # Eight digits may be a date or any other number, so they need the name.
        if (is_named and sum(map(str.isdigit, cell)) >= _FEWEST_DIGITS)
        or (shape_of(cell) == "dates" and not cell.isdigit())
    ]
    return 2 * len(dates) > len(first)


def holds_birth_years(column: Column) -> bool:
    return any(ends_in(name, "birth_years") for name in (column.name, column.comment))
