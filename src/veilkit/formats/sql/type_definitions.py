"""The types, domains and collations that a script defines, and the type of a column among them."""

from collections.abc import Sequence

from veilkit.formats.sql import types
from veilkit.formats.sql.catalog import Catalog, new_field
from veilkit.formats.sql.check_reader import CheckReader, find_checks, rewritten_domain_checks
from veilkit.formats.sql.checks import VALUE, Check
from veilkit.formats.sql.collations import collation_in, ignored_by, read_collation
from veilkit.formats.sql.dialect import ORACLE, Dialect
from veilkit.formats.sql.literals import read_literal
from veilkit.formats.sql.tokens import (
    Sort,
    Token,
    dotted_name,
    nest,
    position_of,
    read_tokens,
    split_at_commas,
    token_at,
    without_noise,
)
from veilkit.formats.sql.types import Field, Layout, SqlType, read_type
from veilkit.formats.table import Kind

CONSTRAINTS = {"CONSTRAINT", "PRIMARY", "UNIQUE", "FOREIGN", "CHECK"}
_AFTER_TYPE = {*CONSTRAINTS, "NOT", "NULL", "DEFAULT", "REFERENCES", "COLLATE", "COMMENT", "GENERATED", "AS"}
_AFTER_TYPE |= {"USING", "AUTO_INCREMENT", "IDENTITY"}
_METHODS = {"MEMBER", "STATIC", "CONSTRUCTOR", "OVERRIDING"}


class TypeDefinitions:
    """`typed_literals` is told the type of each label of an enum, by where the label starts."""

    def __init__(
        self, catalog: Catalog, dialect: Dialect, checks: CheckReader, typed_literals: dict[int, Field]
    ) -> None:
        self._catalog, self._dialect, self._checks = catalog, dialect, checks
        self._typed_literals = typed_literals

    def apply(self, tokens: Sequence[Token]) -> None:
        match [token.word for token in tokens[:2]]:
            case ["CREATE", "TYPE" | "DOMAIN"]:
                self._define_type(tokens[2:])
            case ["ALTER", "DOMAIN"]:
                self._add_domain_checks("".join(dotted_name(tokens, 2)[0][-1:]).lower(), tokens)
            case ["CREATE", "COLLATION"]:
                name, after = dotted_name(rest := without_noise(tokens[2:]), 0)
                collation = read_collation(token_at(rest, after).inner)
                self._catalog.collations["".join(name[-1:]).lower()] = collation
            case ["EXEC" | "EXECUTE", "SP_ADDTYPE"]:
                self._add_alias(tokens[2:])

    def _add_domain_checks(self, name: str, tokens: Sequence[Token]) -> None:
        """After reading ahead, a list of values is masked as the first column of this type is."""
        if not (domain := self._catalog.types.get(name)):
            return
        users = [
            (table, one)
            for table in self._catalog
            for one in table.fields.values()
            if one.type.domain == name
        ]
        fields, checks = {VALUE: users[0][1] if users else new_field("", VALUE, domain)}, list[Check]()
        for _, expression in find_checks(tokens):
            checks += self._checks.read(f"the CHECK of its type {name}", expression, fields)
        if own := [check for check in checks if check.columns and domain.is_checked_by_editor]:
            domain = self._catalog.types[name] = domain._replace(checks=(*domain.checks, *own), domain=name)
            for table, old in users:
                field = old._replace(type=old.type._replace(checks=domain.checks))
                table.fields[field.column.name.lower()] = field
                table.add_checks(rewritten_domain_checks(field))

    def _add_alias(self, arguments: Sequence[Token]) -> None:
        """SQL Server's old way to name a type: `sp_addtype id, 'varchar(11)'`."""
        items = split_at_commas(arguments)
        if len(items) > 1:
            text = items[1][0].name if items[1][0].is_name else ""
            spelled = nest(list(read_tokens(text, 0, len(text), self._dialect)))
            self._catalog.types[items[0][0].name.lower()] = self.read(spelled)

    def _define_type(self, tokens: Sequence[Token]) -> None:
        name, after = dotted_name(tokens, 0)
        rest = tokens[after:]
        start = next((at + 1 for at, token in enumerate(rest[:4]) if token.word in ("AS", "IS", "FROM")), 0)
        body = rest[start + (token_at(rest, start).word == "OBJECT") :]
        first = token_at(body, 0)
        if first.word in ("VARRAY", "TABLE") and self._dialect.name == ORACLE:
            defined = types.array_of(self.read(body[position_of(body, "OF") + 1 :]))
        elif first.sort is Sort.GROUP:
            attributes = (item for item in split_at_commas(first.inner) if item[0].word not in _METHODS)
            members = tuple((item[0].name, self.read(item[1:])) for item in attributes)
            defined = SqlType(Kind.UNTYPED, layout=Layout.COMPOSITE, members=members)
        else:
            defined = SqlType(Kind.FIXED) if first.word == "RANGE" else self.read(body)
        self._catalog.types["".join(name[-1:]).lower()] = defined
        self._add_domain_checks("".join(name[-1:]).lower(), body)

    def read(self, tokens: Sequence[Token], table_collation: str = "") -> SqlType:
        """From the tokens after a column's name."""
        end = next((at for at, token in enumerate(tokens) if token.word in _AFTER_TYPE), len(tokens))
        found = read_type(tokens[:end], self._dialect, self._catalog.types)
        if found == types.LABEL:
            return self._with_labels(tokens[:end])
        if found.kind is not Kind.TEXT:
            return found
        collation = collation_in([*tokens[1:end], *tokens[position_of(tokens, "COLLATE") :]], self._dialect)
        ignored = ignored_by(collation or table_collation, self._dialect, self._catalog.collations)
        return found._replace(ignores=found.ignores | ignored)

    def _with_labels(self, tokens: Sequence[Token]) -> SqlType:
        listed = [inner for token in tokens for inner in token.inner]
        literals = list(filter(None, (read_literal([token], 0, self._dialect) for token in listed)))
        enum = types.LABEL._replace(labels=tuple(str(literal.value) for literal in literals))
        self._typed_literals |= {literal.start: new_field("", "", enum) for literal in literals}
        return enum
