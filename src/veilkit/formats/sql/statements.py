"""Cut a script into statements."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from veilkit.formats.sql import vendors
from veilkit.formats.sql.dialect import ORACLE, SQLSERVER, Dialect
from veilkit.formats.sql.headers import read_header
from veilkit.formats.sql.tokens import Sort, Token, read_tokens, token_at
from veilkit.formats.sql.window import Window

MAX_TOKENS = 1_000_000
"""In one statement, not counting the rows of an INSERT."""

_VERBS = frozenset(
    """ABORT ALTER ANALYZE ATTACH BEGIN CALL CHANGE CHECK CHECKPOINT CLONE CLOSE CLUSTER COMMENT COMMIT
    COPY CREATE DEALLOCATE DECLARE DELETE DESC DESCRIBE DETACH DISCARD DO DROP ELSE END EXEC EXECUTE
    EXPLAIN FETCH FLUSH GRANT IF IMPORT INSERT INSTALL LISTEN LOAD LOCK MERGE NOTIFY OPTIMIZE PRAGMA
    PREPARE PRINT REASSIGN REFRESH REINDEX RELEASE RENAME REPAIR REPLACE RESET RETURN REVOKE
    ROLLBACK SAVEPOINT SECURITY SELECT SET SHOW SOURCE START STOP TABLE TRUNCATE UNLOCK UPDATE USE
    VACUUM VALUES WITH ( )""".split()  # noqa: SIM905
)
_VENDOR_VERBS = {
    SQLSERVER: frozenset(
        """ADD BACKUP BREAK BULK CONTINUE DBCC DENY DISABLE ENABLE GOTO KILL OPEN RAISERROR
        RECONFIGURE RESTORE REVERT SAVE SETUSER THROW WAITFOR WHILE""".split()  # noqa: SIM905
    ),
    ORACLE: frozenset("ADMINISTER ASSOCIATE AUDIT FLASHBACK NOAUDIT PURGE <".split()),  # noqa: SIM905
}
_AFTER_ROWS = {"ON", "AS", "RETURNING", "WHEN", "WHERE", "INTO", "UNION", "ORDER", "LIMIT"}
_BARE = (Sort.WORD, Sort.NUMBER)
_AFTER_STRING = frozenset(
    """AND AS BETWEEN COLLATE COMMENT DEFAULT ELSE END ESCAPE FROM GROUP IDENTIFIED IN IS LIKE LIMIT NOT
    NULL ON OR ORDER THEN UNION WHEN WHERE""".split()  # noqa: SIM905
)
_OTHER_LANGUAGE = re.compile(r"\bLANGUAGE\s+'?(?!sql|plpgsql)\w", re.IGNORECASE)


class Stop(Enum):
    SEMICOLON = auto()
    NEXT_STATEMENT = auto()
    """Another statement starts, with no semicolon before it."""
    BATCH = auto()
    """SQL Server's `GO` or Oracle's `/`, which also end a procedure or a block."""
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


def read_statement(
    window: Window, dialect: Dialect, open_body: str | None, in_block: bool = False, after_rows: bool = False
) -> Statement | None:
    """None if the window ends before the statement does."""
    text = window.text
    end = text.index(open_body, window.at) if open_body else len(text)
    tokens: list[Token] = []
    comments: list[Token] = []
    insert, depth = None, 0
    for token in read_tokens(text, window.at, end, dialect):
        if dialect.name == ORACLE and not (tokens or in_block or after_rows):
            command = vendors.sqlplus_command(text, token)
            token = Token(Sort.COMMAND, command, token.start) if command else token
        if not window.final and (token.sort is Sort.UNCLOSED or token.end == len(text)):
            return None
        if token.sort is Sort.COMMENT:
            comments.append(token)
        elif found := _stop_at(token, tokens, depth, window, dialect, bool(open_body) or in_block):
            return Statement(tokens, comments, *found)
        else:
            tokens.append(token)
            depth += (token.word == "(") - (token.word == ")")
            if _starts_header(tokens, after_rows, dialect):
                insert = len(tokens) - 1
            elif token.word in ("VALUES", "VALUE") and insert is not None:
                if read_header(tokens[insert:]).rest == token.start:
                    return Statement(tokens, comments, Stop.ROWS, token.end, header=insert)
                if tokens[-2].word not in ("SYSTEM", "USER"):  # as in OVERRIDING SYSTEM VALUE
                    insert = None
        if len(tokens) > MAX_TOKENS:
            raise window.error(f"has a statement of more than {MAX_TOKENS:,} words and values", window.at)
        if len(comments) > 1000 and not tokens:
            return Statement(tokens, comments, Stop.NEXT_STATEMENT, token.end)
    if open_body:
        return Statement(tokens, comments, Stop.BODY, end + len(open_body))
    return Statement(tokens, comments, Stop.END_OF_FILE, end) if window.final else None


def _starts_header(tokens: Sequence[Token], after_rows: bool, dialect: Dialect) -> bool:
    """Whether the last token starts an INSERT, or one more INTO of Oracle's INSERT ALL."""
    if tokens[-1].word == "INTO":
        return dialect.name == ORACLE and after_rows and len(tokens) == 1
    return tokens[-1].word in ("INSERT", "REPLACE") and token_at(tokens, len(tokens) - 2).word != "OR"


def _stop_at(
    token: Token, before: Sequence[Token], depth: int, window: Window, dialect: Dialect, in_code: bool
) -> tuple[Stop, int, str] | None:
    """How and where the statement ends, if this token ends it."""
    if token.sort is Sort.UNCLOSED:
        raise window.error("has a quote or a comment that is not closed; is the file cut short?", token.start)
    if token.sort is Sort.END:
        is_batch = token.text != ";" and dialect.name in _VENDOR_VERBS
        return Stop.BATCH if is_batch else Stop.SEMICOLON, token.end, ""
    if token.sort is Sort.COMMAND:
        return Stop.COMMAND, token.end, token.text
    if token.sort is Sort.DOLLARS and not in_code and (tag := _opening_tag(before, token, window, dialect)):
        return Stop.BODY, token.start + len(tag), tag
    if before and not depth and dialect.name in _VENDOR_VERBS:
        if dialect.name == SQLSERVER:
            starts_another = vendors.starts_tsql_statement(before, token)
        else:
            starts_another = not in_code and vendors.ends_sqlplus_execute(before, token, window.text)
        if starts_another:
            return Stop.NEXT_STATEMENT, token.start, ""
    return None


def check_verb(tokens: Sequence[Token], window: Window, dialect: Dialect, after_rows: bool) -> None:
    """Words outside quotes are never searched, so whatever is not SQL has to be refused."""
    if not tokens:
        return
    verb = tokens[0].word
    if verb == "BINLOG":
        raise window.error("has the encoded rows of a binary log, which veilkit cannot read", tokens[0].start)
    if not (
        verb in _VERBS
        or verb in _VENDOR_VERBS.get(dialect.name, ())
        or (after_rows and verb in _AFTER_ROWS)
        or (dialect.name == SQLSERVER and vendors.is_procedure_call(tokens))
    ):
        cause = "has text that is not a SQL statement (name its server with --dialect; "
        raise window.error(cause + "to mask it all as text, pass --input-format text)", tokens[0].start)


def goes_on_after_rows(tokens: Sequence[Token]) -> bool:
    """True for the rest of an INSERT, such as `ON CONFLICT DO NOTHING`."""
    return token_at(tokens, 0).word in _AFTER_ROWS


def restores_statistics(tokens: Sequence[Token]) -> bool:
    """True for a statement that loads a planner's statistics, which quote the values of a column."""
    verb, words = token_at(tokens, 0).word, {token.word for token in tokens[:400]}
    if verb == "SELECT":
        return bool(words & {"PG_RESTORE_ATTRIBUTE_STATS", "PG_RESTORE_EXTENDED_STATS"})
    if verb == "ANALYZE":
        return {"HISTOGRAM", "USING", "DATA"} <= words
    return verb in ("UPDATE", "CREATE") and {"STATISTICS", "STATS_STREAM"} <= words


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


def opens_block(tokens: Sequence[Token], dialect: Dialect) -> bool:
    """Whether the statements that follow are part of a routine whose body is not quoted."""
    if dialect.name in _VENDOR_VERBS:
        is_anonymous = dialect.name == ORACLE and token_at(tokens, 0).word in ("BEGIN", "DECLARE", "<")
        return is_anonymous or vendors.defines_routine(tokens, dialect)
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
