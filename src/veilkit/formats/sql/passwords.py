"""Where the statements that set up a server, its users and its links hold passwords and keys."""

import re
from collections.abc import Sequence

from veilkit.formats.sql.literals import Literal
from veilkit.formats.sql.tokens import Sort, Token, token_at

_SECRET_NAME = (
    r"(?:pass(?:word|wd|phrase)|pwd|secret|token|credentials?"
    r"|(?:api|secret|access|private|signing|encryption|master)[_.]?key)"
)
_IS_SECRET_NAME = re.compile(rf"(?i){_SECRET_NAME}\Z").search
_IS_SECRET_SETTING = re.compile(
    r"(?i)(?:^|[_.])(?:re|hex)?(?:key|pass|auth|salt|pepper|secret_key_base)\Z"
).search
"""These mean a secret in the name of a setting, but not in that of a column."""
_SETTING_VERBS = {"SET", "PRAGMA", "ATTACH", "SET_CONFIG"}
_SWITCHES = {"ON", "OFF", "TRUE", "FALSE", "DEFAULT", "NULL"}
_ASSIGNING = {"=", ">", ":=", "TO", ","}
_IN_COMMAND = re.compile(
    rf"""(?:CONN(?:ECT)?\s+[^\s/]+/|(?:DEF(?:INE)?|:setvar|\\set)\s+\w*{_SECRET_NAME}[\s=]+|:connect\s.*\s-P\s*)
    (?P<quote>["']?)(?P<secret>.+?)(?P=quote)(?=[\s@;]|\Z)""",
    re.IGNORECASE | re.VERBOSE,
)


def is_password(tokens: Sequence[Token], position: int) -> bool:
    """For a string: `IDENTIFIED BY 'x'`, `MASTER_PASSWORD = 'x'`, `SET "app.secret" TO 'x'` and so on."""
    before = token_at(tokens, position - 1)
    if before.word in ("BY", "AS", "USING", "VALUES", "REPLACE"):
        return any(token.word == "IDENTIFIED" for token in tokens[max(position - 5, 0) : position])
    if [token.word for token in tokens[:2]] == ["SET", "PASSWORD"]:
        return before.word in ("=", "(")
    at = position - 1 - (before.word in _ASSIGNING) - (before.word == ">")
    name = token_at(tokens, at)
    if before.word == "," and token_at(tokens, at - 2).word != "SET_CONFIG":
        return False
    is_name = name.sort in (Sort.WORD, Sort.NAME) or (name.is_name and at < position - 1)
    if not is_name or _IS_SECRET_NAME(name.name):
        return is_name
    is_setting = tokens[0].word != "UPDATE" and any(token.word in _SETTING_VERBS for token in tokens[:7])
    return is_setting and bool(_IS_SECRET_SETTING(name.name))


def unquoted_password(tokens: Sequence[Token], position: int) -> Literal | None:
    """Oracle's `IDENTIFIED BY tiger`, and PostgreSQL's `SET app.secret = tiger`."""
    token, before = tokens[position], [token_at(tokens, position - back).word for back in (2, 1)]
    if token.sort not in (Sort.WORD, Sort.NAME) or token.word in _SWITCHES or token.name.startswith("&"):
        return None
    if before == ["IDENTIFIED", "BY"]:
        is_secret = token.word not in ("VALUES", "PASSWORD", "RANDOM")
    else:
        is_own_setting = tokens[0].word in ("ALTER", "SET") and position == len(tokens) - 1
        is_dotted = token_at(tokens, position - 3).word == "." or "." in token_at(tokens, position - 2).text
        is_secret = (
            is_own_setting
            and is_dotted
            and token_at(tokens, 1).word not in ("NEW", "@")
            and is_password(tokens, position)
        )
    if not is_secret:
        return None
    quote = token.sort is Sort.NAME
    return Literal(token.start + quote, token.end - quote, token.name, str)


def password_in_command(command: str, start: int) -> Literal | None:
    """In a line for the client, such as `CONNECT scott/tiger`."""
    found = _IN_COMMAND.match(command)
    return (
        Literal(start + found.start("secret"), start + found.end("secret"), found["secret"], str)
        if found
        else None
    )
