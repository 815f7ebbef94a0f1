"""Go through a script statement by statement, in one pass and in bounded memory."""

import re
from collections.abc import Sequence

from veilkit.formats.sql.catalog import Catalog, Table
from veilkit.formats.sql.code import Code
from veilkit.formats.sql.copying import Copy, reads_stdin
from veilkit.formats.sql.definitions import Definitions
from veilkit.formats.sql.dialect import (
    MYSQL,
    POSTGRESQL,
    UNKNOWN,
    Dialect,
    find_dialect,
    shows_backslash_escapes,
)
from veilkit.formats.sql.endings import Ending
from veilkit.formats.sql.headers import listed_fields, read_header
from veilkit.formats.sql.inserts import Insert
from veilkit.formats.sql.literals import Literal
from veilkit.formats.sql.rows import walk_row
from veilkit.formats.sql.statements import (
    Statement,
    Stop,
    check_verb,
    check_words,
    is_complete,
    opens_block,
    read_statement,
)
from veilkit.formats.sql.tokens import Sort, Token, read_tokens
from veilkit.formats.sql.window import Window
from veilkit.formats.table import SAMPLE_ROWS, Editor

_MAX_SAMPLE_CHARS = 1 << 23
_SNIFFED_CHARS = 1 << 16
_KNOWN_HEADER = re.compile(r";?\s*+((?:INSERT|REPLACE) [^;']*?VALUES)(?=\s*+\()", re.IGNORECASE)
_CUT_SHORT = "the file is cut short, or a quote is not escaped"


class Script:
    def __init__(
        self, window: Window, catalog: Catalog, editor: Editor, refuses_stray_bytes: bool, provisional: bool
    ) -> None:
        self._window, self._catalog, self._editor = window, catalog, editor
        self._refuses_stray_bytes, self._provisional = refuses_stray_bytes, provisional
        self._code = Code(window, catalog, editor)
        self._inserts: dict[str, Insert] = {}
        """By the text of their header, since the last definition."""
        self._earlier_inserts: dict[str, Insert] = {}
        self._unedited: dict[Insert, None] = {}
        self._last_written: Table | None = None
        """The table whose rows came just before, and which `ON CONFLICT` or the like may go on about."""
        self._open_body: str | None = None
        """The `$tag$` that will close the body of the function that is being read."""
        self._continues = False
        """The next tokens are the rest of a statement."""
        self._in_block = False
        """Between the BEGIN and END of a trigger or function whose body is not quoted."""
        self._has_own_delimiter = self._has_semicolons = False
        self._dialect = Dialect()

    def run(self, dialect: Dialect | None = None) -> None:
        window = self._window
        window.extend()
        self._dialect = dialect or find_dialect(window.text[:_SNIFFED_CHARS])
        self._notice_backslashes()
        ending = Ending(window.text)
        while True:
            header = _KNOWN_HEADER.match(window.text, window.at) if self._inserts else None
            if header and (insert := self._inserts.get(header[1])):
                window.at, self._has_semicolons = header.end(), True
                self._read_rows(insert)
                continue
            statement = read_statement(window, self._dialect, self._open_body)
            if statement is None:
                self._read_more()
                continue
            ending.see(window.text[window.at : statement.end])
            window.at = statement.end
            self._take(statement)
            if statement.stop is Stop.END_OF_FILE:
                break
        if tool := ending.awaited_from:
            raise window.error(f"is cut short: it lacks the last lines that {tool} always writes", window.at)
        self._flush()

    @property
    def _in_routine(self) -> bool:
        return self._open_body is not None or self._has_own_delimiter or self._in_block

    @property
    def _has_stray_bytes(self) -> bool:
        return self._refuses_stray_bytes and self._window.has_stray_bytes

    def _take(self, statement: Statement) -> None:
        tokens, written, continued = statement.tokens, self._last_written, self._continues
        self._last_written, self._continues = None, False
        for comment in statement.comments:
            self._code.add_comment(comment)
        if not self._in_routine and (written or not continued):
            check_verb(tokens, self._window, after_rows=written is not None)
            self._in_block = opens_block(tokens)
        elif len(tokens) == 1 and tokens[0].word == "END":
            self._in_block = False
        if statement.stop is Stop.END_OF_FILE and (tokens or continued):
            stops_mid_line = self._has_semicolons and self._window.text[-1:] not in ("\n", "\r")
            if stops_mid_line or not is_complete(tokens):
                raise self._window.error("is cut short: its last statement has no end", statement.end)
        if statement.stop is Stop.ROWS:
            self._take_code(tokens[: statement.header], written)
            self._read_rows(self._insert(tokens[statement.header :], bool(statement.comments)))
            return
        self._take_code(tokens, written)
        self._has_semicolons |= statement.stop is Stop.SEMICOLON
        if statement.stop is Stop.BODY:
            self._open_body = statement.last or None
            self._continues = True
        elif statement.stop is Stop.COMMAND:
            self._take_command(statement)
        elif reads_stdin(tokens):
            self._read_copy(tokens)

    def _take_code(self, tokens: Sequence[Token], written: Table | None) -> None:
        if not tokens:
            return
        check_words(tokens, self._window)
        verb = tokens[0].word
        definitions = Definitions(self._catalog, self._dialect, self._provisional)
        if verb in ("CREATE", "ALTER", "COMMENT", "USE", "SET"):
            self._define(definitions, tokens)
        elif verb in ("INSERT", "REPLACE"):
            written = self._catalog.table(read_header(tokens).table)
        placed = listed_fields(tokens, self._catalog, self._dialect)
        self._code.add_statement(tokens, self._dialect, written, placed, definitions.defaults)
        if verb == "SET":
            self._follow_setting(self._window.text[tokens[0].start : tokens[-1].end].upper())

    def _define(self, definitions: Definitions, tokens: Sequence[Token]) -> None:
        """Apply a definition. Rows that wait to be edited go first if it drops or renames their columns."""
        if any(token.word in ("DROP", "RENAME", "CHANGE") for token in tokens):
            self._edit_rows()
        if table := definitions.apply(tokens):
            for changed in (table, *table.partitions):
                self._editor.declare([field.column for field in changed.fields.values()])
        self._inserts.clear()

    def _follow_setting(self, setting: str) -> None:
        if conforming := re.search(r"STANDARD_CONFORMING_STRINGS\s*(?:=|TO)\s*'?(\w+)", setting):
            self._dialect = Dialect(POSTGRESQL, conforming[1] in ("OFF", "FALSE"))
        elif self._dialect.name == MYSQL and re.search(r"(?<!\w)SQL_MODE\s*=", setting):
            self._dialect = Dialect(MYSQL, "NO_BACKSLASH_ESCAPES" not in setting)

    def _take_command(self, statement: Statement) -> None:
        name, _, argument = statement.last.strip().partition(" ")
        start = statement.end - len(statement.last)
        if name.upper() == "DELIMITER":
            self._has_own_delimiter, self._in_block = argument.strip() != ";", False
            self._dialect = Dialect(MYSQL, True) if self._dialect.name == UNKNOWN else self._dialect
        elif name not in ("\\restrict", "\\unrestrict"):  # pg_dump makes up their key, so it is no secret
            tokens = list(read_tokens(self._window.text, start + 1, statement.end, self._dialect))
            if reads_stdin(tokens):
                self._read_copy(tokens)
            else:
                self._code.add_comment(Token(Sort.COMMAND, statement.last, start))

    def _insert(self, tokens: Sequence[Token], has_comments: bool) -> Insert:
        text = self._window.text[tokens[0].start : tokens[-1].end]
        if insert := self._inserts.get(text):
            return insert
        header = read_header(tokens)
        if header.table[-1:] in (("sqlite_master",), ("sqlite_schema",)):
            cause = (
                "has a virtual table, whose index cannot be rebuilt in a dump; mask the database file instead"
            )
            raise self._window.error(cause, tokens[0].start)
        # A repeated header is not read again. One that holds a comment is never remembered, so that
        # each copy of the comment is searched.
        is_plain = not has_comments or not re.search(r"--|/\*|#", text)
        insert = Insert(
            text if is_plain else ";",
            header,
            self._catalog.table(header.table),
            self._dialect,
            self._in_routine,
        )
        if is_plain and not self._in_routine:
            if earlier := self._earlier_inserts.get(text):
                insert.learn_from(earlier)
            self._inserts[text] = self._earlier_inserts[text] = insert
        return insert

    def _read_rows(self, insert: Insert) -> None:
        window, wants_row = self._window, True
        while True:
            self._unedited[insert] = None
            if insert.match_rows(window, self._editor):
                wants_row = False
            marks, comments = self._next_marks(1 if wants_row else 2)
            opens_row = [mark.word for mark in marks] == (["("] if wants_row else [",", "("])
            if opens_row and (row := walk_row(window, marks[-1].start, insert.dialect)):
                for comment in comments:
                    self._code.add_comment(comment)
                insert.add_row(row, window)
                wants_row = False
            elif marks and not wants_row and marks[0].word not in (",", "(") and self._is_whole(marks[0]):
                break
            elif not window.final and (
                opens_row or not marks or not self._is_whole(marks[-1]) or len(marks) == 1
            ):
                self._read_more()
            elif marks or wants_row:
                cause = f"has a row that is not complete: {_CUT_SHORT}"
                raise window.error(cause, marks[-1].start if marks else window.at)
            else:
                break
        self._last_written, self._continues = insert.table, True

    def _next_marks(self, count: int) -> tuple[list[Token], list[Token]]:
        """The next tokens, as far as they can lead to a row, and the comments among them."""
        window = self._window
        marks: list[Token] = []
        comments = []
        for token in read_tokens(window.text, window.at, len(window.text), self._dialect):
            if token.sort is Sort.COMMENT:
                comments.append(token)
            elif token.word != "ROW":
                marks.append(token)
                if len(marks) == count or token.word != ",":
                    break
        return marks, comments

    def _is_whole(self, token: Token) -> bool:
        return self._window.final or (token.sort is not Sort.UNCLOSED and token.end < len(self._window.text))

    def _read_copy(self, tokens: Sequence[Token]) -> None:
        self._edit_rows()
        window = self._window
        copy = Copy(tokens, window, self._catalog, self._dialect)
        while (line_end := window.text.find("\n", window.at)) < 0 and not window.final:
            self._read_more()
        line_end = len(window.text) if line_end < 0 else line_end
        self._code.add_text(Literal(window.at, line_end, window.text[window.at : line_end], str), names=True)
        window.at = line_end
        while True:
            end, is_last = copy.find_rows()
            if not is_last and window.final:
                raise window.error(
                    "is cut short: the rows of a COPY lack the `\\.` that ends them", len(window.text)
                )
            rows = copy.table.rows or window.text.count("\n", window.at, end)
            if is_last or rows >= SAMPLE_ROWS or copy.table.rows or end - window.at > _MAX_SAMPLE_CHARS:
                copy.edit(end, self._editor, self._has_stray_bytes)
            if is_last:
                window.at += len("\n\\.")
                return
            self._read_more()

    def _read_more(self) -> None:
        """A table's first batch waits until it has enough rows to judge its columns by."""
        newest = next(reversed(self._unedited), None)
        if not newest or newest.table.rows >= SAMPLE_ROWS or self._window.at > _MAX_SAMPLE_CHARS:
            self._flush()
        self._window.extend()
        self._notice_backslashes()

    def _notice_backslashes(self) -> None:
        if self._dialect.name == UNKNOWN and shows_backslash_escapes(self._window.text):
            self._dialect = Dialect(MYSQL, True)
            for insert in (*self._inserts.values(), *self._unedited):
                insert.dialect = self._dialect

    def _edit_rows(self) -> None:
        inserts, self._unedited = self._unedited, {}
        for insert in inserts:
            insert.edit(self._window, self._code, self._editor, self._has_stray_bytes)

    def _flush(self) -> None:
        self._edit_rows()
        self._code.edit(self._has_stray_bytes)
        self._window.write()
