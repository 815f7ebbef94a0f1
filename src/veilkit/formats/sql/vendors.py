"""Where statements start and end in the scripts of SQL Server and Oracle, which semicolons do not settle."""

import re
from collections.abc import Sequence

from veilkit.formats.sql.dialect import SQLSERVER, Dialect
from veilkit.formats.sql.tokens import Sort, Token, token_at

_SQLPLUS_COMMAND = re.compile(
    r"""(?:REM(?:ARK)?|PRO(?:MPT)?)\b[^\r\n]*+
    |(?:@|(?:SET(?!\s+(?:TRANSACTION|ROLE|CONSTRAINTS?)\b)|SPO(?:OL)?|(?:UN)?DEF(?:INE)?|ACC(?:EPT)?|COL(?:UMN)?
        |WHENEVER|(?:DIS)?CONN(?:ECT)?|EXIT|QUIT|SHOW?|VAR(?:IABLE)?|PAUSE|HOST|START|CLEAR|BREAK|COMPUTE
        |[TB]TITLE|TIMING|PRINT|DESC(?:RIBE)?|LOAD)\b)
     (?:[^\r\n]*-\r?\n)*+[^\r\n]*+  # a hyphen continues the line""",
    re.VERBOSE | re.IGNORECASE,
)
_EXECUTES = ("EXEC", "EXECUTE")
_ROUTINES = {"PROC", "PROCEDURE", "FUNCTION", "TRIGGER", "PACKAGE", "EVENT"}
_TSQL_VERBS = {"INSERT", "CREATE", "ALTER", "UPDATE", "DELETE", "SET", "EXEC", "EXECUTE", "DECLARE", "PRINT"}
_TSQL_VERBS |= {"IF", "USE", "GRANT", "RAISERROR", "MERGE", "TRUNCATE", "BEGIN", "COMMIT"}
_BEFORE_CLAUSE = {"ON", "FOR", "AFTER", "OF", "THEN", "GRANT", "DENY", "REVOKE", ",", "OR", "WITH", "BULK"}
_BEFORE_CLAUSE |= {"DELETE", "UPDATE", "@", "."}


def sqlplus_command(text: str, token: Token) -> str:
    """The line for SQL*Plus that starts with this token, if it starts one."""
    found = _SQLPLUS_COMMAND.match(text, token.start)
    return found[0] if found else ""


def ends_sqlplus_execute(tokens: Sequence[Token], token: Token, text: str) -> bool:
    """EXECUTE needs no semicolon: it ends with its line, unless a hyphen continues that."""
    return (
        tokens[0].word in _EXECUTES and tokens[-1].word != "-" and "\n" in text[tokens[-1].end : token.start]
    )


def starts_tsql_statement(before: Sequence[Token], token: Token) -> bool:
    """Whether a word outside parentheses starts another statement, where no semicolon says so."""
    verb, last = before[0].word, before[-1].word
    if token.word not in _TSQL_VERBS:
        return False
    if token.word == "SET":
        return verb not in ("UPDATE", "MERGE", "ALTER", "CREATE") or any(t.word == "SET" for t in before)
    if token.word == "ALTER" and verb == "ALTER" and len(_after_name(before[2:])) == 0:
        return False  # ALTER TABLE t ALTER COLUMN
    if token.word == "IF" and verb in ("DROP", "ALTER"):
        return False  # DROP TABLE IF EXISTS
    # ON is the end of SET NOCOUNT ON, but the start of ON DELETE CASCADE.
    return last not in _BEFORE_CLAUSE or (verb == "SET" and last == "ON")


def _after_name(tokens: Sequence[Token]) -> Sequence[Token]:
    """What follows the dotted name that the tokens start with."""
    at = 1
    while token_at(tokens, at).word == ".":
        at += 2
    return tokens[at:]


def defines_routine(tokens: Sequence[Token], dialect: Dialect) -> bool:
    """True for the start of a procedure, trigger or the like. Its INSERTs are code, and no table's rows."""
    words = [token.word for token in tokens[:6]]
    is_type_body = "TYPE" in words and "BODY" in words
    names_kind = next((word for word in words[1:] if word in _ROUTINES or word in ("TABLE", "VIEW")), "")
    # SQL Server's ALTER gives a whole new body, and Oracle's only a setting.
    has_body = words[:1] == ["CREATE"] or (words[:1] == ["ALTER"] and dialect.name == SQLSERVER)
    return has_body and (names_kind in _ROUTINES or is_type_body)


def is_procedure_call(tokens: Sequence[Token]) -> bool:
    """The first statement of a SQL Server batch may call a procedure without EXEC, or be a label."""
    name = tokens[: len(tokens) - len(_after_name(tokens))][-1]
    is_system = name.sort in (Sort.WORD, Sort.NAME) and name.name.lower().startswith(("sp_", "xp_"))
    return is_system or token_at(tokens, 1).word == ":"
