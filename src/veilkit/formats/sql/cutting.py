"""Take rows out of an INSERT, or give it another table, while its text streams by."""

import re

from veilkit.formats.sql.window import Window

_BEFORE_ROW = re.compile(r"(?:(?<!\s)\s++)?(?:ROW\s*+)?\Z", re.IGNORECASE)
_LINE_END = re.compile(r"[ \t]*\r?\n|")


class InsertCutter:
    """The header is taken out at once, and put back before the first row that stays."""

    def __init__(self, window: Window, start: int, header: str) -> None:
        self._window, self._header = window, header
        self._starts_line = window.text[start - 1 : start] in ("", "\n")
        self.has_rows = False
        window.cuts.append((start, window.at, ""))

    def take(self, start: int, row_start: int, end: int, is_removed: bool) -> None:
        """A row is at `row_start:end`, and the text that separates it from the one before is from `start`."""
        if is_removed:
            self._window.cuts.append((start, end, ""))
        elif not self.has_rows:
            self.has_rows = True
            gap = _BEFORE_ROW.search(self._window.text, start, row_start)
            self._window.cuts.append((start, row_start, self._header + (gap[0] if gap else "")))

    def remove_rest(self, start: int, filler: str = "") -> None:
        """For a statement that lost all its rows: from `start` to where the window has been read."""
        window = self._window
        if self._starts_line and not filler and (line_end := _LINE_END.match(window.text, window.at)):
            window.at = line_end.end()
        window.cuts.append((start, window.at, filler))
