"""Notice a dump that was cut off between two statements: it lacks the last lines that its tool writes."""

import re

_FIRST_AND_LAST_LINES = (
    # What a tool writes first, what it then always writes last, and what to call that.
    (
        r"^-- Dumped by pg_dump .*+\s+^SET statement_timeout",
        r"-- PostgreSQL database (cluster )?dump complete",
        "pg_dump",
    ),
    (r"^/\*!40111 SET @OLD_SQL_NOTES=", r"SET SQL_NOTES=(IFNULL\()?@OLD_SQL_NOTES", "mysqldump"),
    (r"\APRAGMA foreign_keys=OFF;\s+BEGIN TRANSACTION;", r"(?m)^(COMMIT|END);", "sqlite3"),
)


class Ending:
    """`awaited_from` names the tool that began the script, until that tool's last lines have been seen."""

    def __init__(self, start: str) -> None:
        expected = [
            lines[1:] for lines in _FIRST_AND_LAST_LINES if re.search(lines[0], start[:4096], re.MULTILINE)
        ]
        self._last_line, self.awaited_from = expected[0] if expected else ("", "")

    def see(self, code: str) -> None:
        """Take the text of a statement, with the comments before it."""
        if self.awaited_from and re.search(self._last_line, code):
            self.awaited_from = ""
