"""Which server a dump was written for. Above all this decides where a string ends."""

import codecs
import re
from typing import NamedTuple

from veilkit.formats.table import DIALECTS

POSTGRESQL, MYSQL, SQLITE, SQLSERVER, ORACLE = DIALECTS
UNKNOWN = ""


class Dialect(NamedTuple):
    name: str = UNKNOWN
    backslashes: bool = False
    """A backslash starts an escape in an ordinary string."""

    @classmethod
    def named(cls, name: str) -> "Dialect":
        """With the server's default settings."""
        return cls(name, name == MYSQL)


_COMMENT = r"--[^\n]*+|^\#[^\n]*+|/\*(?!M?!\d)(?s:.*?)(?:\*/|\Z)"
# Comments and strings are matched only to be passed over. The first line says where a sign can start, which
# spares the numbers and commas of rows forty attempts each.
_SIGNS = re.compile(
    rf"""(?:^|(?=[-/'\[]|\ [a-z]|\)\s*E|\b(?!N')[a-z]))
    (?:{_COMMENT}|'[^']*+'
    |(?P<postgres>^\\(?:c|connect|restrict)\s|^COPY\ .*\ FROM\ stdin|^CREATE\ EXTENSION
        |^SET\ (?:client_encoding|standard_conforming_strings|search_path)|\bpg_catalog"?\.
        |^(?:CREATE\ TABLE|DROP\ TABLE\ IF\ EXISTS|INSERT\ INTO)\ "?public"?\.|\bnextval\(|\bUESCAPE\b
        |\ (?:jsonb|bytea|citext|timestamptz)(?=[,)]|\ NOT\ NULL|\ DEFAULT))
    |(?P<mysql>^/\*M?!\d|\)\s*ENGINE\s*=|\ AUTO_INCREMENT\b|^LOCK\ TABLES|^DELIMITER\ [^\s\w']
        |^SET\ (?:NAMES|FOREIGN_KEY_CHECKS|SQL_MODE)\b)
    |(?P<sqlite>^PRAGMA\ (?!EXCEPTION_INIT|AUTONOMOUS)|\ AUTOINCREMENT\b|^BEGIN\ TRANSACTION;\s*CREATE\ TABLE)
    |(?P<sqlserver>^[ \t]*GO[ \t]*\r?$|(?:\[dbo\]|\bdbo)\.|^:setvar\b|\bIDENTITY\ ?\(\d
        |\bSET\ (?:ANSI_NULLS|QUOTED_IDENTIFIER|NOCOUNT|IDENTITY_INSERT|DATEFORMAT|XACT_ABORT)\b
        |\bPRIMARY\ KEY\ (?:NON)?CLUSTERED\b|^USE\ \[|^\s?RAISERROR\s?\(|^DECLARE\ @
        |^EXEC(?:UTE)?\ sp_|^DBCC\b|\bN?VARCHAR\]?\ ?\(MAX\))
    |(?P<oracle>^(?<![,(]\n)(?<![,(]\r\n)(?:REM|REMARK|PROMPT|SPOOL|WHENEVER)\b|\bN?VARCHAR2\b|^@@?\S+\.sql
        |^SET\ (?:DEFINE|ECHO|VERIFY|SERVEROUTPUT|FEEDBACK|SCAN|SQLBLANKLINES)\ |^ALTER\ SESSION\b
        |(?<=[\s(,=|])n?q'(?=[\[{{(<!\#|~^])|^INSERT\ ALL\b|^/[ \t]*\r?$))""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_BRACKETS = re.compile(r"^CREATE TABLE \[\w+\]\s*\(", re.MULTILINE | re.IGNORECASE)
_BACKTICKS = re.compile(r"^(?:CREATE TABLE|INSERT|REPLACE)[\w .]* `", re.MULTILINE | re.IGNORECASE)
# Read without escapes, each of these would end a string in the middle of a word, or break its JSON.
_ESCAPED_QUOTE = re.compile(r"""\\(?<!\\\\)(?:'(?![\s,);:|']|\Z)|''\s*[,)]|"(?<='[{\[]\\"))""")
_ESCAPE_STRING = re.compile(r"[\s(,=][Ee]'")

_DECLARED_ENCODING = re.compile(rb"^(?:/\*!\d+ )?SET (?:NAMES|client_encoding =) '?(\w+)", re.MULTILINE)
MYSQLDUMP = re.compile(rb"^/\*M?!\d{5}|^-- (?:MySQL|MariaDB) dump", re.MULTILINE)


def find_dialect(text: str) -> Dialect:
    """Go by the first thing in a script's statements that only one server takes.

    >>> find_dialect("INSERT INTO `t` VALUES (1);"), find_dialect("-- MySQL dump\\nSELECT 1;")
    (Dialect(name='mysql', backslashes=True), Dialect(name='', backslashes=False))
    """
    if name := next((sign.lastgroup for sign in _SIGNS.finditer(text) if sign.lastgroup), None):
        return Dialect.named(name)
    code = _without_comments(text)
    return Dialect.named(MYSQL if _BACKTICKS.search(code) else SQLITE if _BRACKETS.search(code) else UNKNOWN)


def shows_backslash_escapes(text: str) -> bool:
    """For a script with no other sign of its server."""
    if not _ESCAPED_QUOTE.search(text):
        return False
    code = _without_comments(text)
    return bool(_ESCAPED_QUOTE.search(code)) and not _ESCAPE_STRING.search(code)


def _without_comments(text: str) -> str:
    """Only comments that start a line or follow a statement count: where strings end is not yet known."""
    return re.sub(rf"(?m)([\n;])[ \t]*+(?:{_COMMENT})", r"\1", f"\n{text}")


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
