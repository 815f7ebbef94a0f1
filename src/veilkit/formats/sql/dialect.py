"""Which server a dump was written for. Above all this decides where a string ends."""

import codecs
import re
from typing import NamedTuple

POSTGRESQL, MYSQL, SQLITE, UNKNOWN = "postgresql", "mysql", "sqlite", ""


class Dialect(NamedTuple):
    name: str = UNKNOWN
    backslashes: bool = False
    """A backslash starts an escape in an ordinary string."""


_SIGNS = re.compile(
    r"""(?P<postgresql>^--\ PostgreSQL\ database|Server\ Type\ *:\ PostgreSQL|^\\(?:c|connect|restrict)\s
        |^SET\ (?:client_encoding|standard_conforming_strings|search_path)|^COPY\ .*\ FROM\ stdin
        |^CREATE\ EXTENSION|^--\ Adminer\ .*\ PostgreSQL)
    |(?P<mysql>^--\ (?:MySQL|MariaDB)\ dump|^--\ phpMyAdmin|^/\*M?!\d|Server\ Type\ *:\ (?:MySQL|MariaDB)
        |\)\s*ENGINE\s*=|\ AUTO_INCREMENT\b|^LOCK\ TABLES|^SET\ (?:NAMES|FOREIGN_KEY_CHECKS|SQL_MODE)\b)
    |(?P<sqlite>^PRAGMA\ |\ AUTOINCREMENT\b|Server\ Type\ *:\ SQLite|^BEGIN\ TRANSACTION;\s*CREATE\ TABLE
        |^CREATE\ TABLE\ \[\w+\]\s*\()""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_BACKTICKS = re.compile(r"^(?:CREATE TABLE|INSERT|REPLACE)[\w .]* `", re.MULTILINE | re.IGNORECASE)
# Read without escapes, each of these would end a string in the middle of a word, or break its JSON.
_ESCAPED_QUOTE = re.compile(r"""\\(?<!\\\\)(?:'(?![\s,);:|']|\Z)|''\s*[,)]|"(?<='[{\[]\\"))""")
_ESCAPE_STRING = re.compile(r"[\s(,=][Ee]'")

_DECLARED_ENCODING = re.compile(rb"^(?:/\*!\d+ )?SET (?:NAMES|client_encoding =) '?(\w+)", re.MULTILINE)
MYSQLDUMP = re.compile(rb"^/\*M?!\d{5}|^-- (?:MySQL|MariaDB) dump", re.MULTILINE)


def find_dialect(text: str) -> Dialect:
    """Go by the first thing in a script that only one server takes.

    >>> find_dialect("INSERT INTO `t` VALUES (1);"), find_dialect("INSERT INTO t VALUES (1);")
    (Dialect(name='mysql', backslashes=True), Dialect(name='', backslashes=False))
    """
    if sign := _SIGNS.search(text):
        return Dialect(sign.lastgroup or UNKNOWN, sign.lastgroup == MYSQL)
    return Dialect(MYSQL, True) if _BACKTICKS.search(text) else Dialect()


def shows_backslash_escapes(text: str) -> bool:
    """For a script with no other sign of its server."""
    return bool(_ESCAPED_QUOTE.search(text)) and not _ESCAPE_STRING.search(text)


def declared_encoding(head: bytes) -> str | None:
    """The encoding that a dump names for itself, where that says more than its bytes do.

    mysqldump writes binary cells raw, so its output as a whole is valid in no encoding.
    """
    declared = _DECLARED_ENCODING.search(head)
    name = declared[1].decode().lower() if declared else "utf8"
    if name.startswith("utf8"):
        # Other tools' scripts are often saved again by an editor, in an encoding of its own.
        return "utf-8" if MYSQLDUMP.search(head) else None
    try:
        encoding = codecs.lookup(name.replace("win", "cp")).name
    except LookupError:
        return None
    # Latin-1 tables often hold another encoding's bytes.
    return None if encoding in ("iso8859-1", "ascii") else encoding
