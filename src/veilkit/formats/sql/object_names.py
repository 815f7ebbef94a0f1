"""Strings and commands that name a table, a sequence, a database or a role. Masked, they would not load."""

import re
from collections.abc import Container, Sequence

from veilkit.formats.sql.tokens import Token, token_at

_TAKE_A_NAME = {"SETVAL", "NEXTVAL", "CURRVAL", "PG_GET_SERIAL_SEQUENCE", "TO_REGCLASS", "OBJECT_ID", "DB_ID"}
_TAKE_A_NAME |= {"CHECKIDENT", "SCHEMA_ID", "TYPE_ID"}
_BEFORE_A_NAME = {
    "AUTHORIZATION",
    "ROLE",
    "USER",
    "SEARCH_PATH",
    "DEFAULT_TABLESPACE",
    "RELNAME",
    "SCHEMANAME",
}
_NAMING_COMMAND = re.compile(r"(?i)\\(?:c|connect|ir?|include\w*)\s|@@?|:r\s|START\s")
_HAS_ADDRESS = re.compile(r"(?i).@|\d\.\d+\.\d|[\da-f]:[\da-f:]|password").search
_QUOTES = '"`[]'


def is_object_name(text: str, tokens: Sequence[Token], position: int, known: Container[str]) -> bool:
    """For a string that is no column's cell. `known` has the names of the script's tables and columns."""
    if _HAS_ADDRESS(text):
        return False
    before = [token_at(tokens, position - back) for back in (1, 2)]
    setting = before[before[0].word in ("=", "TO", ",")]
    after = [token_at(tokens, position + ahead).word for ahead in (1, 2)]
    return (
        text.rpartition(".")[2].strip(_QUOTES).lower() in known
        or (before[0].word == "(" and before[1].word in _TAKE_A_NAME)
        or (setting.is_name and setting.name.upper() in _BEFORE_A_NAME)
        or (after[0] == "::" and after[1].startswith("REG"))
        or after[0] == "@"  # MySQL's 'user'@'host'
    )


def only_names_an_object(command: str) -> bool:
    """True for a line such as `\\connect shop`."""
    return bool(_NAMING_COMMAND.match(command)) and not _HAS_ADDRESS(command.lstrip("@"))
