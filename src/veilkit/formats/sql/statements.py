"""Cut a script into statements."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from veilkit.formats.sql.dialect import Dialect
from veilkit.formats.sql.headers import read_header
from veilkit.formats.sql.tokens import Sort, Token, read_tokens, token_at
from veilkit.formats.sql.window import Window

MAX_TOKENS = 1_000_000
"""In one statement, not counting the rows of an INSERT."""

_VERBS = frozenset(
    """ABORT ALTER ANALYZE ATTACH BEGIN CALL CHANGE CHECK CHECKPOINT CLOSE CLUSTER COMMENT COMMIT COPY
    CREATE DEALLOCATE DECLARE DELETE DESC DESCRIBE DETACH DISCARD DO DROP ELSE END EXEC EXECUTE
    EXPLAIN FETCH FLUSH GRANT IF IMPORT INSERT INSTALL LISTEN LOAD LOCK MERGE NOTIFY OPTIMIZE PRAGMA
    PREPARE PRINT REASSIGN REFRESH REINDEX RELEASE RENAME REPAIR REPLACE RESET RETURN REVOKE
    ROLLBACK SAVEPOINT SECURITY SELECT SET SHOW SOURCE START STOP TABLE TRUNCATE UNLOCK UPDATE USE
    VACUUM VALUES WITH ( )""".split()  # noqa: SIM905
)
_AFTER_ROWS = {"ON", "AS", "RETURNING", "WHEN", "WHERE", "INTO", "UNION", "ORDER", "LIMIT"}
_BARE = (Sort.WORD, Sort.NUMBER)
_AFTER_STRING = frozenset(
    """AND AS BETWEEN COLLATE COMMENT DEFAULT ELSE END ESCAPE FROM GROUP IDENTIFIED IN IS LIKE LIMIT NOT
    NULL ON OR ORDER THEN UNION WHEN WHERE""".split()  # noqa: SIM905
)
_OTHER_LANGUAGE = re.compile(r"\bLANGUAGE\s+'?(?!sql|plpgsql)\w", re.IGNORECASE)


class Stop(Enum):
    SEMICOLON = auto()
    ROWS = auto()
    """After the VALUES of an INSERT."""
    BODY = auto()
    """After the `$tag$` that opens or closes a function's body, whose statements are read like any others."""
    COMMAND = auto()
    END_OF_FILE = auto()


class Statement(NamedTuple):
    tokens: list[Token]
    comments: list[Token]
    stop: Stop
    end: int
    last: str = ""
    """The tag or the command that it stopped at."""
    header: int = 0
    """The position of the INSERT whose rows follow."""


def read_statement(window: Window, dialect: Dialect, open_body: str | None) -> Statement | None:
    """None if the window ends before the statement does."""
    text = window.text
    end = text.index(open_body, window.at) if open_body else len(text)
    tokens: list[Token] = []
    comments: list[Token] = []
    insert = None
    for token in read_tokens(text, window.at, end, dialect):
        if not window.final and (token.sort is Sort.UNCLOSED or token.end == len(text)):
            return None
        if token.sort is Sort.UNCLOSED:
            raise window.error(
                "has a quote or a comment that is not closed; is the file cut short?", token.start
            )
        if token.sort is Sort.COMMENT:
            comments.append(token)
        elif token.sort is Sort.END:
            return Statement(tokens, comments, Stop.SEMICOLON, token.end)
        elif token.sort is Sort.COMMAND:
            return Statement(tokens, comments, Stop.COMMAND, token.end, token.text)
        elif (
            token.sort is Sort.DOLLARS
            and not open_body
            and (tag := _opening_tag(tokens, token, window, dialect))
        ):
            return Statement(tokens, comments, Stop.BODY, token.start + len(tag), tag)
        else:
            tokens.append(token)
            if token.word in ("INSERT", "REPLACE") and token_at(tokens, len(tokens) - 2).word != "OR":
                insert = len(tokens) - 1
            elif token.word in ("VALUES", "VALUE") and insert is not None:
                if read_header(tokens[insert:]).rest == token.start:
                    return Statement(tokens, comments, Stop.ROWS, token.end, header=insert)
                if tokens[-2].word not in ("SYSTEM", "USER"):  # as in OVERRIDING SYSTEM VALUE
                    insert = None
        if len(tokens) > MAX_TOKENS:
            raise window.error(f"has a statement of more than {MAX_TOKENS:,} words and values", window.at)
        if len(comments) > 1000 and not tokens:
            return Statement(tokens, comments, Stop.SEMICOLON, token.end)
    if open_body:
        return Statement(tokens, comments, Stop.BODY, end + len(open_body))
    return Statement(tokens, comments, Stop.END_OF_FILE, end) if window.final else None


def check_verb(tokens: Sequence[Token], window: Window, after_rows: bool) -> None:
    """Words outside quotes are never searched, so whatever is not SQL has to be refused."""
    if tokens and tokens[0].word == "BINLOG":
        raise window.error("has the encoded rows of a binary log, which veilkit cannot read", tokens[0].start)
    if tokens and tokens[0].word not in _VERBS and not (after_rows and tokens[0].word in _AFTER_ROWS):
        cause = "has text that is not a SQL statement (to mask it all as text, pass --input-format text)"
        raise window.error(cause, tokens[0].start)


def check_words(tokens: Sequence[Token], window: Window) -> None:
    """Refuse a statement in which values stand outside quotes, where they would not be searched.

    That happens after a damaged COPY, and between the unescaped quotes of 'O'Brien' and 'D'Arcy'.
    """
    touching = [(left, right) for left, right in pairwise(tokens) if left.end == right.start]
    if any(left.word + right.word == "\\." for left, right in touching):
        raise window.error("has a statement that runs on into the rows of a COPY", tokens[0].start)
    if any(left.sort in _BARE and right.sort is Sort.STRING for left, right in touching):
        for left, right in touching:
            if left.sort is Sort.STRING and right.sort in _BARE and right.word not in _AFTER_STRING:
                raise window.error("has a quote that is not escaped", left.end)


def opens_block(tokens: Sequence[Token]) -> bool:
    if token_at(tokens, 0).word != "CREATE":
        return False
    words = {token.word for token in tokens}
    return (
        "BEGIN" in words
        and bool(words & {"TRIGGER", "FUNCTION", "PROCEDURE", "EVENT"})
        and tokens[-1].word != "END"
    )


def is_complete(tokens: Sequence[Token]) -> bool:
    """Whether a last statement that lacks its semicolon could be whole."""
    words = [token.word for token in tokens]
    if words.count("(") > words.count(")") or words[-1:] in ([","], ["="]):
        return False
    return words[:1] not in (["INSERT"], ["COPY"]) or bool({"SELECT", "SET", "FROM"} & set(words))


def _opening_tag(before: Sequence[Token], body: Token, window: Window, dialect: Dialect) -> str | None:
    """The tag of a dollar-quoted string that holds SQL code."""
    words = [token.word for token in before]
    if not (words[:1] == ["DO"] or (words[-1:] == ["AS"] and {"FUNCTION", "PROCEDURE"} & set(words))):
        return None
    text, tag = window.text, body.text[: body.text.index("$", 1) + 1]
    around = text[before[0].start : body.start] + " " + text[body.end : body.end + 100].partition(";")[0]
    inner = read_tokens(text, body.start + len(tag), body.end - len(tag), dialect)
    if _OTHER_LANGUAGE.search(around) or any(token.sort in (Sort.UNCLOSED, Sort.COMMAND) for token in inner):
        return None
    return tag
