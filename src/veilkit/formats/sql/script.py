"""Go through a script statement by statement, in one pass and in bounded memory."""

import re
from collections.abc import Sequence

from veilkit.core.errors import InputError
from veilkit.formats.sql.catalog import Table
from veilkit.formats.sql.code import Code
from veilkit.formats.sql.copying import Copy, reads_stdin
from veilkit.formats.sql.cutting import InsertCutter
from veilkit.formats.sql.definitions import Definitions
from veilkit.formats.sql.dialect import (
    MYSQL,
    ORACLE,
    POSTGRESQL,
    SQLSERVER,
    UNKNOWN,
    Dialect,
    find_dialect,
    shows_backslash_escapes,
)
from veilkit.formats.sql.endings import Ending
from veilkit.formats.sql.headers import listed_fields, read_header
from veilkit.formats.sql.inserts import Insert
from veilkit.formats.sql.literals import Literal
from veilkit.formats.sql.long_tables import RowSource, edit_in_parts
from veilkit.formats.sql.partitions import new_target
from veilkit.formats.sql.reading import Reading
from veilkit.formats.sql.rows import walk_row
from veilkit.formats.sql.statements import (
    Statement,
    Stop,
    check_verb,
    check_words,
    goes_on_after_rows,
    is_complete,
    opens_block,
    read_statement,
    restores_statistics,
)
from veilkit.formats.sql.tokens import Sort, Token, read_tokens, token_at
from veilkit.formats.sql.window import Window
from veilkit.formats.table import SAMPLE_ROWS

_MAX_SAMPLE_CHARS = 1 << 23
SNIFFED_CHARS = 1 << 16
_KNOWN_HEADER = re.compile(r";?\s*+((?:INSERT|REPLACE) [^;']*?VALUES)(?=\s*+\()", re.IGNORECASE)
_CUT_SHORT = "the file is cut short, or a quote is not escaped"


class Script:
    def __init__(self, window: Window, reading: Reading, refuses_stray_bytes: bool = False) -> None:
        self._window, self._reading, self._catalog = window, reading, reading.catalog
        self._refuses_stray_bytes = refuses_stray_bytes
        self._code = Code(window, reading.catalog, reading.editor)
        self._inserts: dict[str, Insert] = {}
        """By the text of their header, since the last definition."""
        self._earlier_inserts: dict[str, Insert] = {}
        self._unedited: dict[Insert, None] = {}
        self._last_written: Table | None = None
        """The table whose rows came just before, and which `ON CONFLICT` or the like may go on about."""
        self._emptied: InsertCutter | None = None
        """The INSERT just before, if it lost all its rows. The rest of it has to go too."""
        self._open_body: str | None = None
        """The `$tag$` that will close the body of the function that is being read."""
        self._continues = False
        """The next tokens are the rest of a statement."""
        self._in_block = False
        """In a trigger, a function or an Oracle block, whose body is not quoted."""
        self._runs_now = False
        """The block or body is run when the script is loaded, so its INSERTs hold rows."""
        self._filler = ""
        """What stands in for a statement that is taken out, where there has to be one."""
        self._has_own_delimiter = self._has_semicolons = False
        self._dialect = Dialect()

    def run(self, dialect: Dialect | None = None) -> None:
        window = self._window
        window.extend()
        self._dialect = dialect or find_dialect(window.text[:SNIFFED_CHARS])
        self._notice_backslashes()
        ending = Ending(window.text)
        while True:
            header = (
                _KNOWN_HEADER.match(window.text, window.at) if self._inserts and not self._emptied else None
            )
            if (
                header
                and (insert := self._inserts.get(header[1]))
                and (self._runs_now or not self._in_routine)
            ):
                window.at, self._has_semicolons = header.end(), self._has_semicolons or header[0][0] == ";"
                self._read_rows(insert, header.start(1))
                continue
            after_rows = self._last_written is not None
            statement = read_statement(window, self._dialect, self._open_body, self._in_block, after_rows)
            if statement is None:
                self._read_more()
                continue
            ending.see(window.text[window.at : statement.end])
            start, window.at = window.at, statement.end
            self._take(statement, start)
            if statement.stop is Stop.END_OF_FILE:
                break
        if tool := ending.awaited_from:
            raise window.error(f"is cut short: it lacks the last lines that {tool} always writes", window.at)
        self._flush()

    @property
    def _in_routine(self) -> bool:
        return self._open_body is not None or self._has_own_delimiter or self._in_block

    @property
    def _in_stored_code(self) -> bool:
        return self._in_routine and not self._runs_now

    @property
    def _has_stray_bytes(self) -> bool:
        return self._refuses_stray_bytes and self._window.has_stray_bytes

    def _take(self, statement: Statement, start: int) -> None:
        tokens, written, continued = statement.tokens, self._last_written, self._continues
        self._last_written, self._continues = None, False
        if self._emptied:
            self._remove_rest_of_insert(self._emptied, statement, start)
        for comment in statement.comments:
            self._code.add_comment(comment)
        if written and self._dialect.name == SQLSERVER and not goes_on_after_rows(tokens):
            written, continued = None, False
        self._follow_blocks(statement, written is not None, continued)
        if statement.stop is Stop.ROWS:
            header = tokens[statement.header :]
            self._take_code(tokens[: statement.header], written)
            is_alone = tokens[0].word != "WITH" and token_at(header, 1).word != "ALL"
            self._read_rows(self._insert(header, bool(statement.comments)), header[0].start, is_alone)
            return
        if self._reading.masks and restores_statistics(tokens):
            end = statement.end if statement.stop is Stop.SEMICOLON else tokens[-1].end
            self._window.cuts.append((tokens[0].start, end, ""))
            return
        self._take_code(tokens, written)
        self._has_semicolons |= statement.stop is Stop.SEMICOLON
        if statement.stop is Stop.BODY:
            self._open_body, self._runs_now = statement.last or None, token_at(tokens, 0).word == "DO"
            self._continues = True
        elif statement.stop is Stop.BATCH:
            self._in_block, self._filler = False, ""
        elif statement.stop is Stop.COMMAND:
            self._take_command(statement)
        elif reads_stdin(tokens):
            self._read_copy(tokens)

    def _follow_blocks(self, statement: Statement, after_rows: bool, continued: bool) -> None:
        """Check that a statement is SQL and is whole, and note whether it starts or ends a block."""
        tokens, dialect = statement.tokens, self._dialect
        has_batches = dialect.name in (SQLSERVER, ORACLE)
        if not self._in_routine and (after_rows or not continued):
            check_verb(tokens, self._window, dialect, after_rows)
            self._in_block = opens_block(tokens, dialect)
            self._runs_now = self._in_block and tokens[0].word not in ("CREATE", "ALTER")
        elif len(tokens) == 1 and tokens[0].word == "END" and not has_batches:
            self._in_block = False
        if dialect.name == ORACLE:
            self._filler = "NULL;" * self._in_block
        elif dialect.name == SQLSERVER and statement.stop is not Stop.ROWS:
            is_branch = token_at(tokens, 0).word in ("IF", "WHILE") or token_at(
                tokens, len(tokens) - 1
            ).word in ("ELSE", "BEGIN")
            self._filler = "PRINT '';" * is_branch
        if statement.stop is Stop.END_OF_FILE and (tokens or continued):
            stops_mid_line = self._has_semicolons and self._window.text[-1:] not in ("\n", "\r")
            if (stops_mid_line and dialect.name != SQLSERVER) or not is_complete(tokens):
                raise self._window.error("is cut short: its last statement has no end", statement.end)

    def _remove_rest_of_insert(self, cutter: InsertCutter, statement: Statement, start: int) -> None:
        """Such as `ON CONFLICT DO NOTHING;`. In SQL Server, another statement may follow instead."""
        self._emptied = None
        is_its_rest = not statement.tokens or goes_on_after_rows(statement.tokens)
        if is_its_rest and statement.stop is Stop.SEMICOLON:
            cutter.remove_rest(start, self._filler)
        elif statement.tokens and is_its_rest and statement.tokens[0].word not in ("INTO", "SELECT"):
            self._window.cuts.append((start, statement.tokens[-1].end, self._filler))
        elif token_at(statement.tokens, 0).word not in ("INTO", "SELECT") or self._dialect.name != ORACLE:
            self._window.cuts.append((start, start, self._filler))

    def _take_code(self, tokens: Sequence[Token], written: Table | None) -> None:
        if not tokens:
            return
        check_words(tokens, self._window)
        verb = tokens[0].word
        definitions = Definitions(self._reading, self._window, self._dialect)
        if verb in ("CREATE", "ALTER", "COMMENT", "USE", "SET", "EXEC", "EXECUTE"):
            self._define(definitions, tokens)
        elif verb in ("INSERT", "REPLACE"):
            written = self._catalog.table(read_header(tokens).table)
            if self._reading.may_remove(written) and not self._in_stored_code:
                raise self._cannot_remove(written, tokens[0].start)
        if self._reading.edits_rows:
            placed = listed_fields(tokens, self._catalog, self._dialect)
            self._code.add_statement(
                tokens, self._dialect, written, placed, definitions.defaults, definitions.checks.handled
            )
        if verb == "SET":
            self._follow_setting(self._window.text[tokens[0].start : tokens[-1].end].upper())

    def _define(self, definitions: Definitions, tokens: Sequence[Token]) -> None:
        """Apply a definition. Rows that wait to be edited go first if it drops or renames their columns."""
        if any(token.word in ("DROP", "RENAME", "CHANGE") for token in tokens):
            self._edit_rows()
        if table := definitions.apply(tokens):
            for changed in (table, *table.partitions):
                self._reading.declare(changed)
        self._inserts.clear()

    def _cannot_remove(self, table: Table, offset: int) -> InputError:
        cause = f"has an INSERT into {table.name} that is no plain list of rows, so none can be taken out"
        return self._window.error(cause + "; load the script and mask a dump of the database", offset)

    def _follow_setting(self, setting: str) -> None:
        if conforming := re.search(r"STANDARD_CONFORMING_STRINGS\s*(?:=|TO)\s*'?(\w+)", setting):
            self._dialect = Dialect(POSTGRESQL, conforming[1] in ("OFF", "FALSE"))
        elif self._dialect.name == MYSQL and re.search(r"(?<!\w)SQL_MODE\s*=", setting):
            self._dialect = Dialect(MYSQL, "NO_BACKSLASH_ESCAPES" not in setting)

    def _take_command(self, statement: Statement) -> None:
        name, _, argument = statement.last.strip().partition(" ")
        start = statement.end - len(statement.last)
        if self._dialect.name in (SQLSERVER, ORACLE):
            self._code.add_command(Token(Sort.COMMAND, statement.last, start))
        elif name.upper() == "DELIMITER":
            self._has_own_delimiter, self._in_block = argument.strip() != ";", False
            self._dialect = Dialect(MYSQL, True) if self._dialect.name == UNKNOWN else self._dialect
        elif name not in ("\\restrict", "\\unrestrict"):  # pg_dump makes up their key, so it is no secret
            tokens = list(read_tokens(self._window.text, start + 1, statement.end, self._dialect))
            if reads_stdin(tokens):
                self._read_copy(tokens)
            else:
                self._code.add_command(Token(Sort.COMMAND, statement.last, start))

    def _insert(self, tokens: Sequence[Token], has_comments: bool) -> Insert:
        text = self._window.text[tokens[0].start : tokens[-1].end]
        if not self._in_stored_code and (insert := self._inserts.get(text)):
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
            self._in_stored_code,
        )
        insert.allows_variables = self._in_routine or not header.table  # the second is part of a MERGE
        target = new_target(insert.table, bool(header.columns), self._reading)
        if target or (self._reading.may_remove(insert.table) and not self._in_stored_code):
            start, end = (at - tokens[0].start for at in header.name_span)
            renamed = text[:start] + (target or text[start:end]) + text[end:]
            parts = read_tokens(renamed, 0, len(renamed), self._dialect)
            insert.new_header = (
                renamed if is_plain else " ".join(t.text for t in parts if t.sort is not Sort.COMMENT)
            )
        if is_plain and not self._in_stored_code:
            if earlier := self._earlier_inserts.get(text):
                insert.learn_from(earlier)
            self._inserts[text] = self._earlier_inserts[text] = insert
        return insert

    def _read_rows(self, insert: Insert, start: int, is_alone: bool = True) -> None:
        """The INSERT is at `start`. One that is not alone is part of a larger statement."""
        window, wants_row = self._window, True
        cutter = InsertCutter(window, start, insert.new_header) if insert.new_header else None
        while True:
            self._unedited[insert] = None
            if insert.match_rows(window, self._reading, cutter):
                wants_row = False
            marks, comments = self._next_marks(1 if wants_row else 2)
            opens_row = [mark.word for mark in marks] == (["("] if wants_row else [",", "("])
            if opens_row and (row := walk_row(window, marks[-1].start, insert.dialect)):
                for comment in comments:
                    self._code.add_comment(comment)
                insert.add_row(row, window, self._reading, cutter)
                wants_row = False
            elif marks and not wants_row and marks[0].word not in (",", "(") and self._is_whole(marks[0]):
                break
            elif not window.final and (
                opens_row or not marks or not self._is_whole(marks[-1]) or len(marks) == 1
            ):
                self._read_more()
                if is_alone and self._inserts.get(insert.text) is insert and not self._in_routine:
                    wants_row &= not self._edit_in_parts(insert)
            elif marks or wants_row:
                cause = f"has a row that is not complete: {_CUT_SHORT}"
                raise window.error(cause, marks[-1].start if marks else window.at)
            else:
                break
        self._last_written, self._continues = insert.table, True
        if cutter and not cutter.has_rows:
            if not is_alone:
                raise self._cannot_remove(insert.table, window.at)
            if window.text.startswith(";", window.at):
                window.at, self._last_written, self._continues = window.at + 1, None, False
                cutter.remove_rest(window.at - 1, self._filler)
            else:
                self._emptied = cutter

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
        if target := new_target(copy.table, copy.lists_columns, self._reading):
            window.splices.append((*copy.name_span, target))
        is_unread = not self._reading.edits_rows or self._reading.discards_unread(copy.table)
        while (line_end := window.text.find("\n", window.at)) < 0 and not window.final:
            self._read_more()
        line_end = len(window.text) if line_end < 0 else line_end
        self._code.add_text(Literal(window.at, line_end, window.text[window.at : line_end], str), names=True)
        window.at = line_end
        while True:
            end, is_last = copy.find_rows(window)
            if not is_last and window.final:
                raise window.error(
                    "is cut short: the rows of a COPY lack the `\\.` that ends them", len(window.text)
                )
            rows = copy.table.rows or window.text.count("\n", window.at, end)
            if (
                is_last
                or is_unread
                or rows >= SAMPLE_ROWS
                or copy.table.rows
                or end - window.at > _MAX_SAMPLE_CHARS
            ):
                copy.edit_rows_up_to(end, window, self._reading, self._has_stray_bytes)
            if is_last:
                window.at += len("\n\\.")
                return
            self._read_more()
            self._edit_in_parts(copy)

    def _edit_in_parts(self, source: RowSource) -> bool:
        return not self._unedited and edit_in_parts(
            source, self._window, self._reading, self._extend, lambda: self._has_stray_bytes
        )

    def _read_more(self) -> None:
        """A table's first batch waits until it has enough rows to judge its columns by."""
        newest = next(reversed(self._unedited), None)
        if (
            not newest
            or not self._reading.edits_rows
            or newest.table.rows >= SAMPLE_ROWS
            or self._window.at > _MAX_SAMPLE_CHARS
        ):
            self._flush()
        self._extend()

    def _extend(self) -> bool:
        """False if the text that was added changes the dialect."""
        before = self._dialect
        self._window.extend()
        self._notice_backslashes()
        return self._dialect == before

    def _notice_backslashes(self) -> None:
        if self._dialect.name == UNKNOWN and shows_backslash_escapes(self._window.text):
            self._dialect = Dialect(MYSQL, True)
            for insert in (*self._inserts.values(), *self._unedited):
                insert.dialect = self._dialect

    def _edit_rows(self) -> None:
        inserts, self._unedited = self._unedited, {}
        for insert in inserts:
            insert.edit(self._window, self._code, self._reading, self._has_stray_bytes)

    def _flush(self) -> None:
        self._edit_rows()
        self._code.edit(self._has_stray_bytes)
        self._window.write()
