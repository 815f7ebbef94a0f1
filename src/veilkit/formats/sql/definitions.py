"""Learn tables, types and keys from CREATE, ALTER and COMMENT statements."""

from collections.abc import Sequence
from itertools import pairwise

from veilkit.core.errors import OutputError
from veilkit.formats.sql import partitions, types
from veilkit.formats.sql.catalog import Table, new_field
from veilkit.formats.sql.check_reader import (
    CheckReader,
    find_checks,
    generated_column_checks,
    rewritten_domain_checks,
)
from veilkit.formats.sql.collations import collation_in
from veilkit.formats.sql.dialect import MYSQL, ORACLE, SQLSERVER, Dialect
from veilkit.formats.sql.keys import add_foreign_key, listed_columns, make_key
from veilkit.formats.sql.literals import read_literal
from veilkit.formats.sql.reading import Reading
from veilkit.formats.sql.tokens import (
    Sort,
    Token,
    dotted_name,
    nest,
    position_of,
    split_at_commas,
    token_at,
    without_noise,
)
from veilkit.formats.sql.type_definitions import CONSTRAINTS, TypeDefinitions
from veilkit.formats.sql.types import Field, Layout
from veilkit.formats.sql.window import Window

_INDEXES = {"KEY", "INDEX", "FULLTEXT", "SPATIAL", "EXCLUDE", "PERIOD"}
_QUOTES = '"`[]'


class Definitions:
    """Applies statements to a catalog. What it does not understand leaves columns untyped."""

    def __init__(self, reading: Reading, window: Window, dialect: Dialect) -> None:
        self._reading, self._window, self._dialect = reading, window, dialect
        self._catalog, self._provisional = reading.catalog, reading.provisional
        self.checks = CheckReader(window, reading.check_editor or reading.editor, dialect)
        self._unread_checks: list[tuple[str, Sequence[Token]]] = []
        """They wait until the statement has defined all its columns."""
        self._unread_expressions: dict[str, Sequence[Token]] = {}
        self.defaults: dict[int, Field] = {}
        """The column whose default a literal is, by where it starts."""
        self._types = TypeDefinitions(self._catalog, dialect, self.checks, self.defaults)

    def apply(self, flat: Sequence[Token]) -> Table | None:
        """The table that a statement defined or changed, if any."""
        tokens = nest(flat)
        if [token.word for token in tokens[1:3]] == ["OR", "REPLACE"]:
            del tokens[1:3]
        words = [token.word for token in tokens[:7]]
        table = None
        match words:
            case ["USE", *_]:
                self._catalog.schema = "".join(dotted_name(tokens, 1)[0][:1])
            case ["SET", "SEARCH_PATH", *_]:
                self._catalog.schema = "".join(dotted_name(tokens, 3)[0][:1])
            case ["CREATE", "UNIQUE", *_]:
                table = self._add_unique_index(tokens)
            case ["CREATE", *modifiers] if "TABLE" in modifiers[:4]:
                table = self._create_table(without_noise(tokens[words.index("TABLE") + 1 :]))
            case ["ALTER", *modifiers] if "TABLE" in modifiers[:2]:
                table = self._alter_table(without_noise(tokens[words.index("TABLE") + 1 :]))
            case ["COMMENT", "ON", "COLUMN", *_]:
                name, after = dotted_name(tokens, 3)
                if table := self._catalog.find(name[:-1]):
                    table.update(name[-1], comment=self._text(tokens, after + 1))
            case ["EXEC" | "EXECUTE", *_] if "SP_ADDEXTENDEDPROPERTY" in words:
                table = self._add_description(tokens)
            case _:
                self._types.apply(tokens)
        if table:
            self._catalog.names.update(table.fields)
            self._read_checks(table, is_late=words[0] == "ALTER")
        return table

    def _read_checks(self, table: Table, is_late: bool) -> None:
        for name, expression in self._unread_expressions.items():
            table.generated[name] = self.checks.parse(expression, table.fields, table.generated)[0]
            table.add_checks(generated_column_checks(table.field(name), table.generated[name]))
        for description, expression in self._unread_checks:
            checks = self.checks.read(description, expression, table.fields, table.generated)
            if self._reading.ignores_checks(table):
                continue
            unknown = {
                name for check in checks if check.original not in table.checks for name in check.columns
            }
            if is_late and self._reading.masks and (masked := sorted(unknown & table.root.masked_columns)):
                raise OutputError(
                    f"column {table.field(masked[0]).column.label} was masked before {description} came. "
                    "Mask an uncompressed file, which veilkit can read twice, or pass a --schema"
                )
            table.add_checks(checks)
        if table.checks:
            table.add_checks([])  # a column may have been defined anew

    def _add_description(self, tokens: Sequence[Token]) -> Table | None:
        """SQL Server's comment on a column: a name and a text, then the levels down to the column."""
        texts = [self._text([token], 0) for token in tokens if token.sort is Sort.STRING]
        if (
            len(texts) == 8
            and texts[6].upper() == "COLUMN"
            and (table := self._catalog.find((texts[3], texts[5])))
        ):
            table.update(texts[7], comment=texts[1])
            return table
        return None

    def _add_unique_index(self, tokens: Sequence[Token]) -> Table | None:
        on = position_of(tokens, "ON")
        name, _ = dotted_name(without_noise(tokens[on + 1 :]), 0)
        if not name:
            return None
        table = self._catalog.table(name)
        make_key(table, listed_columns(table, tokens[on:]))
        return table

    def _create_table(self, tokens: Sequence[Token]) -> Table | None:
        name, after = dotted_name(tokens, 0)
        rest = tokens[after:]
        if not name:
            return None
        table = Table(name[-1], self._provisional)
        table.written_name = self._window.text[tokens[0].start : tokens[after - 1].end]
        table.collation = collation_in(rest, self._dialect)
        items = split_at_commas(next((token.inner for token in rest[:3] if token.sort is Sort.GROUP), ()))
        match [token.word for token in rest[:2]]:
            case ["PARTITION", "OF"]:
                return self._create_partition(name, table, rest)
            case ["LIKE", _]:
                items = [list(rest)]
            case ["USING", _]:
                items = [item[:1] for item in items if token_at(item, 1).word != "="]
            case ["AS", _]:
                items = []
        inherited = split_at_commas(token_at(rest, position_of(rest, "INHERITS") + 1).inner)
        for parent in inherited + [item[1:] for item in items if item[0].word == "LIKE"]:
            model = self._catalog.table(dotted_name(parent, 0)[0])
            table.set_fields([*table.fields.values(), *model.fields.values()])
            table.checks |= model.checks
        for item in sorted((item for item in items if item[0].word != "LIKE"), key=self._is_constraint):
            self._add(table, item)
        table.is_defined = bool(table.fields)

        # A table from the schema file, or from an earlier reading, already has the keys that come later.
        known = self._catalog.find(name)
        is_same = known and not known.provisional and list(known.fields) == list(table.fields)
        if (
            known
            and is_same
            and (
                known.schema == self._catalog.schema_of(name)
                or (table.provisional and self._reading.options.schema)
            )
        ):
            table = known
        else:
            self._catalog.put(name, table)
        self._read_checks(table, is_late=False)
        self._unread_checks.clear()
        partitions.read_partitioning(table, rest, self.checks)
        return table

    def _create_partition(self, name: tuple[str, ...], table: Table, rest: Sequence[Token]) -> Table:
        known = self._catalog.find(name)
        table = known if known and known.parent else self._catalog.put(name, table)
        parent, after = dotted_name(rest, 2)
        partitions.attach(table, self._catalog.table(parent), rest[after:], self.checks)
        for item in split_at_commas(token_at(rest, after).inner):
            self._unread_checks += find_checks(item)
        partitions.read_partitioning(table, rest[after:], self.checks)
        return table

    def _alter_table(self, tokens: Sequence[Token]) -> Table | None:
        name, after = dotted_name(tokens, 0)
        table = self._catalog.table(name)
        actions = split_at_commas(tokens[after + 2 * (token_at(tokens, after).word == "WITH") :])
        last_word = token_at(tokens, len(tokens) - 1).word
        spares_old_rows = token_at(tokens, after + 1).word == "NOCHECK" or last_word in (
            "VALID",
            "NOVALIDATE",
        )
        if spares_old_rows and (table.rows or table.partitions or not self._reading.edits_rows):
            actions = [action for action in actions if not find_checks(action)]
        for action in actions:
            if self._dialect.name == SQLSERVER and action[0].word == "CONSTRAINT":
                action.insert(0, actions[0][0])  # one ADD serves a whole list
            item = without_noise(action[1 + (token_at(action, 1).word == "COLUMN") :])
            if len(item) > (action[0].word != "DROP" and token_at(item, 0).sort is not Sort.GROUP):
                table = self._alter(table, name, action[0].word, item)
        return table

    def _alter(self, table: Table, name: tuple[str, ...], verb: str, item: Sequence[Token]) -> Table:
        old = table.fields.get(item[0].name.lower()) if item[0].is_name else None
        if verb == "DROP" and item[0].word in ("CONSTRAINT", "CHECK"):
            table.set_checks(f"the CHECK {token_at(without_noise(item[1:]), 0).text.strip(_QUOTES)}", [])
        if verb == "ADD":
            for added in split_at_commas(item[0].inner or item):
                self._add(table, added)
        elif verb == "ATTACH":
            partition = self._catalog.table(dotted_name(item, 1)[0])
            return partitions.attach(partition, table, item, self.checks)
        elif verb == "MODIFY" and self._dialect.name == ORACLE:
            self._modify_columns(table, split_at_commas(item[0].inner or item))
        elif verb == "RENAME" and item[0].word in ("TO", "AS"):
            table.name = item[-1].name
            table.set_fields(table.fields.values())
            self._catalog.put((*name[:-1], table.name), table)
        elif old is None:
            pass
        elif verb == "DROP":
            table.checks = {
                tree: one for tree, one in table.checks.items() if item[0].name.lower() not in one.columns
            }
            table.set_fields(field for field in table.fields.values() if field is not old)
        elif verb == "RENAME":
            _put_in_place(table, old, old._replace(column=old.column._replace(name=item[-1].name)))
        elif verb in ("MODIFY", "CHANGE"):
            self._add_column(table, item[verb == "CHANGE" :], old)
        elif verb == "ALTER":
            self._alter_column(table, old, item[1:])
        return table

    def _modify_columns(self, table: Table, items: Sequence[Sequence[Token]]) -> None:
        """Oracle's MODIFY names only what changes."""
        for item in items:
            if old := table.fields.get(item[0].name.lower()):
                if (new_type := self._types.read(item[1:])) != types.UNKNOWN:
                    _put_in_place(table, old, old.part("", new_type))
                if ("NOT", "NULL") in pairwise(token.word for token in item):
                    table.update(old.column.name, nullable=False)
                self._unread_checks += find_checks(item)

    def _alter_column(self, table: Table, old: Field, change: Sequence[Token]) -> None:
        match [token.word for token in change[:3]]:
            case ["TYPE", *_] | ["SET", "DATA", "TYPE"]:
                _put_in_place(
                    table, old, old.part("", self._types.read(change[position_of(change, "TYPE") + 1 :]))
                )
            case ["SET" | "DROP" as verb, "NOT", "NULL"]:
                table.update(old.column.name, nullable=verb == "DROP")
            case ["SET", "DEFAULT", _]:
                self.defaults[change[2].start] = old

    def _add(self, table: Table, item: Sequence[Token]) -> None:
        if token_at(item, 2 * (item[0].word == "CONSTRAINT")).word == "DEFAULT":
            self._add_default(table, item)
            return
        if not self._is_constraint(item):
            self._add_column(table, item, None)
            return
        words = [token.word for token in item]
        columns = listed_columns(table, item)
        self._unread_checks += find_checks(item)
        if "PRIMARY" in words or "UNIQUE" in words:
            make_key(table, columns, "PRIMARY" in words)
        elif "FOREIGN" in words:
            add_foreign_key(self._catalog, table, columns, item)

    def _add_default(self, table: Table, item: Sequence[Token]) -> None:
        """SQL Server's `DEFAULT ('x') FOR column`."""
        if token_at(item, len(item) - 2).word == "FOR":
            value = item[position_of(item, "DEFAULT") + 1]
            self.defaults[(value.inner[0] if value.inner else value).start] = table.field(item[-1].name)

    def _add_column(self, table: Table, item: Sequence[Token], old: Field | None) -> None:
        if not token_at(item, 0).is_name:
            return
        name, words = item[0].name, ["", *(token.word for token in item[1:])]
        facts = old.column._asdict() if old else {}
        field = new_field(
            table.name,
            name,
            self._types.read(item[1:], table.collation),
            nullable=("NOT", "NULL") not in pairwise(words),
            comment=self._text(item, words.index("COMMENT") + 1) if "COMMENT" in words else "",
            **{fact: facts[fact] for fact in ("unique", "key", "references") if old},
        )
        _put_in_place(table, old or table.fields.get(name.lower()), field)
        if self._dialect.name == MYSQL and ("FIRST" in words[2:] or "AFTER" in words[2:-1]):
            _move(table, name, None if "FIRST" in words else item[-1].name)
        if "PRIMARY" in words or "UNIQUE" in words:
            make_key(table, [name], "PRIMARY" in words)
        if "REFERENCES" in words:
            add_foreign_key(self._catalog, table, [name], item)
        if "AS" in words and token_at(item, words.index("AS") + 1).sort is Sort.GROUP:
            table.generated[name.lower()] = ("unknown",)
            self._unread_expressions[name.lower()] = item[words.index("AS") + 1].inner
        table.checks |= {check.original: check for check in rewritten_domain_checks(field)}
        if "IDENTITY" in words:
            table.identity = name.lower()
        self._unread_checks += find_checks(item[1:])
        if "DEFAULT" in words:
            default = token_at(item, words.index("DEFAULT") + 1)
            self.defaults[(default.inner[0] if default.inner else default).start] = field

    def _is_constraint(self, item: Sequence[Token]) -> bool:
        """`key` and `index` are also good names for columns, except in MySQL."""
        first = item[0].word
        if first in _INDEXES and not (self._dialect.name == MYSQL and first not in ("EXCLUDE", "PERIOD")):
            listed = [inner for token in item[1:4] for inner in token.inner[:1]]
            return token_at(item, 1).word == "FOR" or (
                any(t.is_name for t in listed) and self._types.read(item[1:]).layout is Layout.UNKNOWN
            )
        return first in CONSTRAINTS or first in _INDEXES

    def _text(self, tokens: Sequence[Token], position: int) -> str:
        literal = read_literal(tokens, position, self._dialect) if position < len(tokens) else None
        return literal.value if literal and isinstance(literal.value, str) else ""


def _put_in_place(table: Table, old: Field | None, new: Field) -> None:
    if old:
        table.set_fields(new if field is old else field for field in table.fields.values())
    else:
        table.add_field(new)


def _move(table: Table, name: str, after: str | None) -> None:
    moved = table.fields.pop(name.lower())
    fields = list(table.fields.values())
    names = ["", *table.fields]
    wanted = (after or "").lower()
    fields.insert(names.index(wanted) if wanted in names else len(fields), moved)
    table.set_fields(fields)
