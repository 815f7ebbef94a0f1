"""Learn tables, types and keys from CREATE, ALTER and COMMENT statements."""

from collections.abc import Sequence
from itertools import pairwise

from veilkit.formats.sql import types
from veilkit.formats.sql.catalog import Catalog, Table, new_field
from veilkit.formats.sql.dialect import MYSQL, Dialect
from veilkit.formats.sql.literals import read_literal
from veilkit.formats.sql.tokens import Sort, Token, dotted_name, nest, split_at_commas, token_at
from veilkit.formats.sql.types import Field, Layout, SqlType, read_type
from veilkit.formats.table import Kind

_CONSTRAINTS = {"CONSTRAINT", "PRIMARY", "UNIQUE", "FOREIGN", "CHECK"}
_INDEXES = {"KEY", "INDEX", "FULLTEXT", "SPATIAL", "EXCLUDE", "PERIOD"}
_AFTER_TYPE = {
    *_CONSTRAINTS,
    *(
        "NOT",
        "NULL",
        "DEFAULT",
        "REFERENCES",
        "COLLATE",
        "COMMENT",
        "GENERATED",
        "AS",
        "USING",
        "AUTO_INCREMENT",
    ),
}
_NOISE = {"IF", "NOT", "EXISTS", "ONLY"}


class Definitions:
    """Applies statements to a catalog. What it does not understand leaves columns untyped."""

    def __init__(self, catalog: Catalog, dialect: Dialect, provisional: bool) -> None:
        self._catalog, self._dialect, self._provisional = catalog, dialect, provisional
        self.defaults: dict[int, Field] = {}
        """The column whose default a literal is, by where it starts."""

    def apply(self, flat: Sequence[Token]) -> Table | None:
        """The table that a statement defined or changed, if any."""
        tokens = nest(flat)
        words = [token.word for token in tokens[:7]]
        table = None
        match words:
            case ["USE", *_]:
                self._catalog.schema = "".join(dotted_name(tokens, 1)[0][:1])
            case ["SET", "SEARCH_PATH", *_]:
                self._catalog.schema = "".join(dotted_name(tokens, 3)[0][:1])
            case ["CREATE", "TYPE" | "DOMAIN", *_]:
                self._define_type(tokens[2:])
            case ["CREATE", "UNIQUE", *_]:
                table = self._add_unique_index(tokens)
            case ["CREATE", *modifiers] if "TABLE" in modifiers[:4]:
                table = self._create_table(_skip_noise(tokens[words.index("TABLE") + 1 :]))
            case ["ALTER", *modifiers] if "TABLE" in modifiers[:2]:
                table = self._alter_table(_skip_noise(tokens[words.index("TABLE") + 1 :]))
            case ["COMMENT", "ON", "COLUMN", *_]:
                name, after = dotted_name(tokens, 3)
                if table := self._catalog.find(name[:-1]):
                    table.update(name[-1], comment=self._text(tokens, after + 1))
        if table:
            self._catalog.names.update(table.fields)
        return table

    def _define_type(self, tokens: Sequence[Token]) -> None:
        name, after = dotted_name(tokens, 0)
        body = tokens[after + (token_at(tokens, after).word == "AS") :]
        first = token_at(body, 0)
        if first.sort is Sort.GROUP:
            members = tuple((item[0].name, self._type(item[1:])) for item in split_at_commas(first.inner))
            defined = SqlType(Kind.UNTYPED, layout=Layout.COMPOSITE, members=members)
        else:
            defined = SqlType(Kind.FIXED) if first.word == "RANGE" else self._type(body)
        self._catalog.types["".join(name[-1:]).lower()] = defined

    def _add_unique_index(self, tokens: Sequence[Token]) -> Table | None:
        on = _position(tokens, "ON")
        name, _ = dotted_name(_skip_noise(tokens[on + 1 :]), 0)
        if not name:
            return None
        table = self._catalog.table(name)
        _make_key(table, _listed_columns(table, tokens[on:]))
        return table

    def _create_table(self, tokens: Sequence[Token]) -> Table | None:
        name, after = dotted_name(tokens, 0)
        rest = tokens[after:]
        if not name:
            return None
        table = Table(name[-1], self._provisional)
        items = split_at_commas(next((token.inner for token in rest[:3] if token.sort is Sort.GROUP), ()))
        match [token.word for token in rest[:2]]:
            case ["PARTITION", "OF"]:
                _attach(self._catalog.put(name, table), self._catalog.table(dotted_name(rest, 2)[0]))
                return table
            case ["LIKE", _]:
                items = [list(rest)]
            case ["USING", _]:
                items = [item[:1] for item in items if token_at(item, 1).word != "="]
            case ["AS", _]:
                items = []
        inherited = split_at_commas(token_at(rest, _position(rest, "INHERITS") + 1).inner)
        for parent in inherited + [item[1:] for item in items if item[0].word == "LIKE"]:
            table.set_fields(
                [*table.fields.values(), *self._catalog.table(dotted_name(parent, 0)[0]).fields.values()]
            )
        for item in sorted((item for item in items if item[0].word != "LIKE"), key=self._is_constraint):
            self._add(table, item)
        table.is_defined = bool(table.fields)

        # A table from the schema file already has the keys that this script declares only later.
        known = self._catalog.find(name)
        if known and not known.provisional and table.provisional and list(known.fields) == list(table.fields):
            return known
        return self._catalog.put(name, table)

    def _alter_table(self, tokens: Sequence[Token]) -> Table | None:
        name, after = dotted_name(tokens, 0)
        table = self._catalog.table(name)
        for action in split_at_commas(tokens[after:]):
            item = _skip_noise(action[1 + (token_at(action, 1).word == "COLUMN") :])
            if len(item) > (action[0].word != "DROP" and token_at(item, 0).sort is not Sort.GROUP):
                table = self._alter(table, name, action[0].word, item)
        return table

    def _alter(self, table: Table, name: tuple[str, ...], verb: str, item: Sequence[Token]) -> Table:
        old = table.fields.get(item[0].name.lower()) if item[0].is_name else None
        if verb == "ADD":
            for added in split_at_commas(item[0].inner or item):
                self._add(table, added)
        elif verb == "ATTACH":
            partition = self._catalog.table(dotted_name(item, 1)[0])
            return _attach(partition, table)
        elif verb == "RENAME" and item[0].word in ("TO", "AS"):
            table.name = item[-1].name
            table.set_fields(table.fields.values())
            self._catalog.put((*name[:-1], table.name), table)
        elif old is None:
            pass
        elif verb == "DROP":
            table.set_fields(field for field in table.fields.values() if field is not old)
        elif verb == "RENAME":
            _put_in_place(table, old, old._replace(column=old.column._replace(name=item[-1].name)))
        elif verb in ("MODIFY", "CHANGE"):
            self._add_column(table, item[verb == "CHANGE" :], old)
        elif verb == "ALTER":
            self._alter_column(table, old, item[1:])
        return table

    def _alter_column(self, table: Table, old: Field, change: Sequence[Token]) -> None:
        match [token.word for token in change[:3]]:
            case ["TYPE", *_] | ["SET", "DATA", "TYPE"]:
                _put_in_place(table, old, old.part("", self._type(change[_position(change, "TYPE") + 1 :])))
            case ["SET" | "DROP" as verb, "NOT", "NULL"]:
                table.update(old.column.name, nullable=verb == "DROP")
            case ["SET", "DEFAULT", _]:
                self.defaults[change[2].start] = old

    def _add(self, table: Table, item: Sequence[Token]) -> None:
        if not self._is_constraint(item):
            self._add_column(table, item, None)
            return
        words = [token.word for token in item]
        columns = _listed_columns(table, item)
        if "PRIMARY" in words or "UNIQUE" in words:
            _make_key(table, columns, "PRIMARY" in words)
        elif "FOREIGN" in words:
            self._refer(table, columns, item)

    def _add_column(self, table: Table, item: Sequence[Token], old: Field | None) -> None:
        if not token_at(item, 0).is_name:
            return
        name, words = item[0].name, ["", *(token.word for token in item[1:])]
        facts = old.column._asdict() if old else {}
        field = new_field(
            table.name,
            name,
            self._type(item[1:]),
            nullable=("NOT", "NULL") not in pairwise(words),
            comment=self._text(item, words.index("COMMENT") + 1) if "COMMENT" in words else "",
            **{fact: facts[fact] for fact in ("unique", "key", "references") if old},
        )
        _put_in_place(table, old or table.fields.get(name.lower()), field)
        if self._dialect.name == MYSQL and ("FIRST" in words[2:] or "AFTER" in words[2:-1]):
            _move(table, name, None if "FIRST" in words else item[-1].name)
        if "PRIMARY" in words or "UNIQUE" in words:
            _make_key(table, [name], "PRIMARY" in words)
        if "REFERENCES" in words:
            self._refer(table, [name], item)
        if "AS" in words and token_at(item, words.index("AS") + 1).sort is Sort.GROUP:
            table.generated.add(name.lower())
        if "DEFAULT" in words:
            default = token_at(item, words.index("DEFAULT") + 1)
            self.defaults[(default.inner[0] if default.inner else default).start] = field

    def _is_constraint(self, item: Sequence[Token]) -> bool:
        """`key` and `index` are also good names for columns, except in MySQL."""
        first = item[0].word
        if first in _INDEXES and not (self._dialect.name == MYSQL and first not in ("EXCLUDE", "PERIOD")):
            listed = [inner for token in item[1:4] for inner in token.inner[:1]]
            return token_at(item, 1).word == "FOR" or (
                any(t.is_name for t in listed) and self._type(item[1:]) == types.UNKNOWN
            )
        return first in _CONSTRAINTS or first in _INDEXES

    def _refer(self, table: Table, columns: Sequence[str], item: Sequence[Token]) -> None:
        name, after = dotted_name(item, _position(item, "REFERENCES") + 1)
        if not name:
            return
        parent = table if name[-1].lower() == table.name.lower() else self._catalog.table(name)
        targets = _listed_columns(parent, item[after : after + 1]) or parent.primary_key
        for column, target in zip(columns, targets, strict=False):
            table.update(column, references=(parent.name, parent.field(target).column.name))

    def _type(self, tokens: Sequence[Token]) -> SqlType:
        end = next((at for at, token in enumerate(tokens) if token.word in _AFTER_TYPE), len(tokens))
        return read_type(tokens[:end], self._dialect, self._catalog.types)

    def _text(self, tokens: Sequence[Token], position: int) -> str:
        literal = read_literal(tokens, position, self._dialect) if position < len(tokens) else None
        return literal.value if literal and isinstance(literal.value, str) else ""


def _skip_noise(tokens: Sequence[Token]) -> Sequence[Token]:
    return tokens[next((at for at, token in enumerate(tokens) if token.word not in _NOISE), 0) :]


def _position(tokens: Sequence[Token], word: str) -> int:
    return next((at for at, token in enumerate(tokens) if token.word == word), len(tokens))


def _listed_columns(table: Table, tokens: Sequence[Token]) -> list[str]:
    """The columns in the first parentheses. An index on `lower(email)` counts as one on `email`."""
    names = []
    for item in split_at_commas(next((token.inner for token in tokens if token.sort is Sort.GROUP), ())):
        while inner := next((token.inner for token in item[:2] if token.inner), None):
            if item[0].is_name and item[0].name.lower() in table.fields:
                break
            item = list(inner)
        if item[0].is_name and (item[0].name.lower() in table.fields or not table.is_defined):
            names.append(item[0].name)
    return names


def _make_key(table: Table, columns: Sequence[str], primary: bool = False) -> None:
    facts = {"unique": True} if len(columns) == 1 else {"key": True}
    if primary:
        table.primary_key = columns
        facts |= {"key": True, "nullable": False}
    for column in columns:
        table.update(column, **facts)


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


def _attach(partition: Table, parent: Table) -> Table:
    """A partition's rows are its parent's, so its columns go by the parent's name."""
    if partition is not parent and parent not in partition.partitions:
        parent.partitions.append(partition)
        partition.name, partition.is_defined = parent.name, partition.is_defined or parent.is_defined
        partition.set_fields(
            parent.fields.get(name, field) for name, field in (partition.fields or parent.fields).items()
        )
    return partition
