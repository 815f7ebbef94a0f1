"""Hand the middle of a long table to other processes, a window at a time.

A window is handed over only if it holds nothing but rows of that table. It is then the very batch that one
process would have edited, so the output is the same.
"""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from veilkit.formats.sql.catalog import Catalog, Table
from veilkit.formats.sql.reading import Reading
from veilkit.formats.sql.window import Window
from veilkit.formats.table import SAMPLE_ROWS


class RowSource(Protocol):
    """A COPY, or the INSERTs with one header."""

    table: Table

    @property
    def may_hold_code(self) -> bool:
        """A value may be an expression, which takes the whole catalog to read."""

    def end_of_rows(self, window: Window, reading: Reading) -> int | None:
        """Where the whole rows end, if all that follows them in the window is the start of another."""

    def edit_rows_up_to(self, end: int, window: Window, reading: Reading, has_stray_bytes: bool) -> None: ...


class _Part(NamedTuple):
    text: str
    """The rows, and the character after them."""
    end: int
    line: int
    has_stray_bytes: bool


def edit_in_parts(
    source: RowSource,
    window: Window,
    reading: Reading,
    extend: Callable[[], bool],
    has_stray_bytes: Callable[[], bool],
) -> bool:
    """Edit and write rows for as long as they fill the window. True if there were any.

    The window must have been written up to the last row, with no edit waiting. `extend` reads on, and
    returns False if what it read has changed how the rows are to be understood.
    """
    table = source.table
    is_plain = reading.edits_rows and not (reading.plan_for(table) or reading.empties(table))
    if reading.options.spread is map or window.at or table.rows < SAMPLE_ROWS or not is_plain:
        return False

    def parts() -> Iterator[_Part]:
        goes_on = True
        while goes_on and not window.final and (end := source.end_of_rows(window, reading)):
            part = _Part(window.text[: end + 1], end, window.first_line, has_stray_bytes())
            window.discard(end)
            goes_on = extend()
            yield part

    portable = replace(
        reading,
        options=reading.options._replace(spread=map),
        catalog=reading.catalog if source.may_hold_code else Catalog(),
        row_plan=None,
    )
    has_any = False
    for text, masked in reading.options.spread(partial(_edit, copy(source), portable, window.name), parts()):
        window.pass_on(text)
        table.root.masked_columns |= masked
        has_any = True
    return has_any


def _edit(source: RowSource, reading: Reading, name: str, part: _Part) -> tuple[str, set[str]]:
    window = Window.of_text(part.text, name, part.line)
    source.edit_rows_up_to(part.end, window, reading, part.has_stray_bytes)
    return window.edited(), source.table.root.masked_columns
