"""Which differences between two texts a column's collation ignores."""

import re
from collections.abc import Mapping, Sequence

from veilkit.formats.relations import Ignored
from veilkit.formats.sql.dialect import MYSQL, SQLSERVER, Dialect
from veilkit.formats.sql.tokens import Token, dotted_name, token_at


def collation_in(tokens: Sequence[Token], dialect: Dialect) -> str:
    """The name, in lower case, that a column's definition or a table's options give; empty if none."""
    words = [token.word for token in tokens]
    if "COLLATE" in words:
        at = words.index("COLLATE") + 1
        return "".join(dotted_name(tokens, at + (token_at(tokens, at).word == "="))[0][-1:]).lower()
    if dialect.name == MYSQL and "BINARY" in words:
        return "bin"
    return "ci" if dialect.name == MYSQL and ("CHARSET" in words or "SET" in words) else ""


def ignored_by(collation: str, dialect: Dialect, defined: Mapping[str, Ignored]) -> Ignored:
    """By default MySQL and SQL Server ignore case and trailing spaces, and the other servers nothing.

    >>> ignored_by("utf8mb4_0900_as_ci", Dialect(MYSQL), {})
    <Ignored.CASE: 1>
    """
    if collation in defined:
        return defined[collation]
    is_lenient = dialect.name in (MYSQL, SQLSERVER)
    parts = set((collation or "ci" * is_lenient).split("_"))
    ignored = Ignored.NOTHING
    if parts & {"ci", "nocase"} or collation == "binary_ai":
        ignored |= Ignored.CASE
    if "ai" in parts or (dialect.name == MYSQL and "ci" in parts and "as" not in parts):
        ignored |= Ignored.ACCENTS
    if "rtrim" in parts or (is_lenient and not parts & {"0900", "nopad"}):
        ignored |= Ignored.PADDING
    return ignored


def read_collation(options: Sequence[Token]) -> Ignored:
    """From the options of PostgreSQL's CREATE COLLATION."""
    text = "".join(token.text for token in options).lower()
    if not re.search(r"deterministic='?(false|off)", text):
        return Ignored.NOTHING
    return Ignored.CASE | (Ignored.ACCENTS if re.search("level1|primary", text) else Ignored.NOTHING)
