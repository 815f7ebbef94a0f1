"""The values outside a table's rows: in comments, UPDATEs, defaults, views and the bodies of functions."""

import re
from collections.abc import Container, Mapping, Sequence

from veilkit.formats.sql import passwords, types
from veilkit.formats.sql.catalog import Catalog, Table, new_field
from veilkit.formats.sql.dialect import MYSQL, Dialect
from veilkit.formats.sql.field_cells import CellsByField, check_decoded, edit_fields
from veilkit.formats.sql.literals import SHORTEST_PERSONAL_NUMBER, Literal, read_literal
from veilkit.formats.sql.object_names import is_object_name, only_names_an_object
from veilkit.formats.sql.tokens import Sort, Token, dotted_name, token_at
from veilkit.formats.sql.types import Field, SqlType, read_type
from veilkit.formats.sql.values import place_literal
from veilkit.formats.sql.window import Window
from veilkit.formats.table import Editor, Kind

_DATA_VERBS = {"INSERT", "REPLACE", "UPDATE", "DELETE", "MERGE", "WITH", "ON", "AS", "VALUES", "CALL", "EXEC"}
_BEFORE_TABLE = {"FROM", "JOIN", "UPDATE", "INTO", "ON", "USING"}
_COMPARISONS = {"=", "<>", "!=", ":="}
_HOLD_PASSWORDS = (Kind.TEXT, Kind.UNTYPED, Kind.INTEGER)
_COUNTERS = {"SEQUENCE", "SETVAL", "IDENTITY", "AUTO_INCREMENT", "LO_CREATE", "LO_OPEN", "OBJECT"}
_LONGEST_BIT_MASK = 8
# The dump tools' own headings are not searched: the table after "Name:" would be taken for a person.
_HEADING = re.compile(
    r"""--\ (?:(?:Data\ for\ )?Name:\ .*;\ Type:\ [A-Z ]+;\ Schema:\ [^@;]+;\ Owner:\ [^@;]*
            (?:;\ Tablespace:[^@;]*)?
        |(?:(?:Table\ structure|Dumping\ data)\ for(?:\ table)?|Records\ of)\ `?\w+`?|-*)""",
    re.VERBOSE,
)
_COMMENT_START = re.compile(r"\A(?:--|/\*|\\.|#|:?[A-Za-z]*+)")
_PASSWORD = new_field("", "password", types.TEXT)
_BANNER = re.compile(
    r"-- (?:PostgreSQL data|Dumped (?:by|from)|MySQL dump|MariaDB dump|Host: |Server version)"
)


class Code:
    """Gathers loose values until the window is written."""

    def __init__(self, window: Window, catalog: Catalog, editor: Editor) -> None:
        self._window, self._catalog, self._editor = window, catalog, editor
        self._texts: dict[bool, list[tuple[Literal, SqlType, str]]] = {True: [], False: []}
        """By whether names are looked for in them. Each has its type, and a label to put before it."""
        self._cells: dict[str, CellsByField] = {}
        self._statements = 0

    def add_comment(self, token: Token) -> None:
        if token.sort is Sort.COMMENT and _HEADING.fullmatch(token.text):
            return
        is_block = token.text.startswith("/*")
        start, end = token.start + len(_COMMENT_START.findall(token.text)[0]), token.end - 2 * is_block

        def spell(new: str) -> str:
            marks = r"\*/|/\*" if is_block else r"[\r\n]"
            is_safe = re.findall(marks, new) == re.findall(marks, str(literal.value))
            return new if is_safe else re.sub(marks, " ", new)

        literal = Literal(start, end, self._window.text[start:end], spell)
        self.add_text(literal, names=token.sort is Sort.COMMENT and not _BANNER.match(token.text))

    def add_command(self, command: Token) -> None:
        """A line for the client. Oracle's REM and PROMPT hold prose, and CONNECT a password."""
        if password := passwords.password_in_command(command.text, command.start):
            if not str(password.value).startswith(("&", "$(")):  # a variable
                self._add_cell(_PASSWORD, password)
            rest = self._window.text[password.end : command.end]
            self.add_text(Literal(password.end, command.end, rest, str), names=False)
        elif not only_names_an_object(command.text):
            is_prose = command.text[:3].upper() in ("REM", "PRO")
            self.add_comment(Token(Sort.COMMENT, command.text, command.start) if is_prose else command)

    def add_text(
        self, literal: Literal, names: bool, target_type: SqlType = types.TEXT, label: str = ""
    ) -> None:
        if text := literal.as_text():
            if text.value.strip() and (not text.is_number or len(text.value) >= SHORTEST_PERSONAL_NUMBER):
                self._texts[names].append((text, target_type, label))
        elif len(literal.value) > _LONGEST_BIT_MASK:
            self._add_cell(new_field("", "literal", types.BINARY), literal)

    def add_statement(
        self,
        tokens: Sequence[Token],
        dialect: Dialect,
        table: Table | None = None,
        placed: Mapping[int, Field] = {},
        defaults: Mapping[int, Field] = {},
        handled: Container[int] = (),
    ) -> None:
        """Gather a statement's literals. One that is assigned to a column, or compared with one, is its cell.

        `table` is the one that the statement writes to, if known. `placed` and `defaults` give the
        fields of literals by where they start, and those that start at `handled` are already edited.
        """
        self._statements += 1
        verb = token_at(tokens, 0).word
        words = {token.word for token in tokens}
        holds_data = table is not None or verb in _DATA_VERBS
        tables = self._tables_in(tokens, table, holds_data)
        listed_for: Field | None = None
        may_hold_password = "IDENTIFIED" in words or (
            dialect.name != MYSQL and "SET" in words and verb in ("ALTER", "SET")
        )
        for position, token in enumerate(tokens):
            if token.word in ("IN", "ANY", "ALL"):
                listed_for = self._field_before(tokens, position - (token.word != "IN"), tables, holds_data)
            elif token.word in (")", "SELECT"):
                listed_for = None
            if may_hold_password and (password := passwords.unquoted_password(tokens, position)):
                self._add_cell(_PASSWORD, password)
                continue
            if (
                token.sort in (Sort.WORD, Sort.MARK)
                or token.start in handled
                or self._is_name(tokens, position, dialect)
            ):
                continue
            literal = read_literal(tokens, position, dialect)
            if literal is None or (literal.is_number and words & _COUNTERS and token.start not in defaults):
                continue
            field = (
                None
                if token.start in defaults
                else (
                    placed.get(token.start)
                    or listed_for
                    or self._field_of(tokens, position, tables, holds_data)
                )
            )
            if field and "CHECK" not in words:
                cell_field, cell = place_literal(literal, field, dialect)
                self._add_cell(cell_field, cell)
            elif default := defaults.get(token.start):
                # A default is searched as text. As a cell, a mere 'unknown' would be given a pseudonym.
                label = f"{default.column.name} DEFAULT '" if default.type.kind in _HOLD_PASSWORDS else ""
                self.add_text(literal, False, default.type, label)
            elif not is_object_name(str(literal.value), tokens, position, self._catalog.names):
                target_type = self._cast_of(tokens, position, dialect)
                is_remark = verb == "COMMENT" or "COMMENT" in (
                    t.word for t in tokens[max(position - 2, 0) : position]
                )
                self.add_text(literal, holds_data or is_remark, target_type)

    def edit(self, has_stray_bytes: bool) -> None:
        window = self._window
        cells, self._cells = self._cells, {}
        for by_field in cells.values():
            edits = edit_fields(
                list(by_field.values()),
                self._editor,
                lambda gathered, at: window.line(gathered.places[at].start),
                has_stray_bytes,
            )
            for gathered, changes in edits:
                for at, new in changes:
                    literal = gathered.places[at]
                    window.splices.append(
                        (literal.start, literal.end, "NULL" if new is None else literal.spell(new))
                    )
        for names, found in self._texts.items():
            if found:
                self._edit_texts(found, names, has_stray_bytes)
                found.clear()

    def _edit_texts(
        self, found: Sequence[tuple[Literal, SqlType, str]], names: bool, has_stray_bytes: bool
    ) -> None:
        def line(at: int) -> int:
            return self._window.line(found[at][0].start)

        texts = [label + str(literal.value) for literal, _, label in found]
        if has_stray_bytes:
            check_decoded(texts, line)
        for (literal, target_type, label), text in zip(
            found, self._editor.edit_text(texts, line, names), strict=True
        ):
            new = text.partition(" DEFAULT '")[2] if label else text
            if new != literal.value:
                fitted = "0" if literal.is_number else _fit(new, str(literal.value), target_type)
                self._window.splices.append((literal.start, literal.end, literal.spell(fitted)))

    def _add_cell(self, field: Field, literal: Literal) -> None:
        by_field = self._cells.setdefault(field.column.table, CellsByField())
        by_field.add(field, field, [literal.value], [self._statements], [literal])

    def _is_name(self, tokens: Sequence[Token], position: int, dialect: Dialect) -> bool:
        """True for an identifier. It stays, unless it is the e-mail or IP address of a role or a host."""
        token = tokens[position]
        if token.sort is Sort.NAME:
            if "@" in token.text or token_at(tokens, position - 1).word == "@":
                self.add_text(Literal(token.start + 1, token.end - 1, token.text[1:-1], str), names=False)
            return True
        return token.is_double_quoted and dialect.name != MYSQL and token.name.lower() in self._catalog.names

    def _tables_in(self, tokens: Sequence[Token], written: Table | None, holds_data: bool) -> list[Table]:
        tables = [written] if written else []
        for position, token in enumerate(tokens):
            if token.word in _BEFORE_TABLE:
                skipped = token_at(tokens, position + 1).word in ("ONLY", "IGNORE", "(")
                name, _ = dotted_name(tokens, position + 1 + skipped)
                is_target = holds_data and not tables and name and token.word in ("UPDATE", "FROM", "INTO")
                if table := self._catalog.table(name) if is_target else self._catalog.find(name):
                    tables.append(table)
        return tables

    def _field_of(
        self, tokens: Sequence[Token], position: int, tables: Sequence[Table], holds_data: bool
    ) -> Field | None:
        before = [token_at(tokens, position - back).word for back in (3, 2, 1)]
        is_text, at = tokens[position].sort is not Sort.NUMBER, position
        if before[2] == "-" or (before[2] == "(" and before[0] in _COMPARISONS and is_text):
            position -= 1 if before[2] == "-" else 2
            before = [token_at(tokens, position - back).word for back in (3, 2, 1)]
        if before[2] in _COMPARISONS and token_at(tokens, position + 1).word != "||":
            field = self._field_before(tokens, position - 1, tables, holds_data)
            if field:
                return field
        if is_text and passwords.is_password(tokens, at):
            return _PASSWORD
        if before == ["(", "", ","] and token_at(tokens, position - 4).word in ("LOWRITE", "LO_FROM_BYTEA"):
            return new_field("", "large_object", types.BYTES) if is_text else None
        return None

    def _field_before(
        self, tokens: Sequence[Token], position: int, tables: Sequence[Table], holds_data: bool
    ) -> Field | None:
        position -= 1 + (token_at(tokens, position - 1).word == "NOT")
        position -= 2 * (token_at(tokens, position - 1).word == "::")
        while token_at(tokens, position).word == ")":
            position -= 1
        if not token_at(tokens, position).is_name:
            return None
        name = tokens[position].name
        if known := next((table for table in tables if name.lower() in table.fields), None):
            return known.field(name)
        if holds_data and tables:
            return tables[0].field(name)
        is_variable = (
            token_at(tokens, position - 1).word == "@" or token_at(tokens, position + 1).word == ":="
        )
        # The parameters of SQL Server's own procedures, such as @level1name, name objects.
        is_variable = is_variable and not any(token.word.startswith("SP_") for token in tokens[:8])
        return new_field("", name) if is_variable and self._editor.is_field_name(name) else None

    def _cast_of(self, tokens: Sequence[Token], position: int, dialect: Dialect) -> SqlType:
        if token_at(tokens, position + 1).word == "::":
            return read_type(
                tokens[position + 2 : dotted_name(tokens, position + 2)[1]], dialect, self._catalog.types
            )
        return types.TEXT


def _fit(new: str, old: str, target_type: SqlType) -> str:
    """The new text cut to its width, or a blank value where a tag such as `<IP>` would not load."""
    if (
        any(not check.cell_test()(old, new) for check in target_type.checks)
        and target_type.kind is not Kind.NETWORK
    ):
        return re.sub(r"[<>*]", "", new)[: target_type.width]
    if target_type.labels:
        return target_type.distinct_label(old, new)
    if target_type.kind is Kind.NETWORK:
        is_mac = re.fullmatch(r"(?:\w\w[:-]){5,7}\w\w", old)
        return re.sub(r"\w", "0", old) if is_mac else "::" if ":" in old else "0.0.0.0"
    if target_type.kind in (Kind.INTEGER, Kind.DECIMAL):
        return "0"
    if target_type.kind is Kind.DATE:
        return "2000-01-01"
    return new[: target_type.width] if target_type.kind is Kind.TEXT else new
