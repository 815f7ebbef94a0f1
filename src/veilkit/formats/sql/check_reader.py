"""Read the checks of a definition, and mask their own literals so that masked rows can still meet them."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

from veilkit.formats.sql.checks import Check, typed_column
from veilkit.formats.sql.dialect import MYSQL, SQLITE, Dialect
from veilkit.formats.sql.expressions import Parser, Tree, conjuncts, walk, with_leaves, without_casts
from veilkit.formats.sql.literals import SHORTEST_PERSONAL_NUMBER, Literal
from veilkit.formats.sql.tokens import Token, token_at
from veilkit.formats.sql.types import Field
from veilkit.formats.sql.window import Window
from veilkit.formats.table import Batch, Editor, Kind

_ORDERINGS = ("<", "<=", ">", ">=", "<<", "<<=")
_TEXT_KINDS = (Kind.TEXT, Kind.UNTYPED, Kind.JSON, Kind.XML, Kind.FIXED)


class CheckReader:
    """For one statement. `handled` has the start of each literal that needs no further search."""

    def __init__(self, window: Window, editor: Editor, dialect: Dialect) -> None:
        self._window, self._editor, self._dialect = window, editor, dialect
        self.handled: set[int] = set()

    def parse(
        self, nested: Sequence[Token], fields: Mapping[str, Field], generated: Mapping[str, Tree] = {}
    ) -> tuple[Tree, list[Literal]]:
        """A generated column is replaced by its expression, as a dump does not hold its cells."""
        parser = Parser(self._dialect, fields.__contains__)

        def typed(leaf: Tree) -> Tree:
            if leaf[0] == "value":
                return leaf
            return generated.get(leaf[1]) or typed_column(leaf[1], fields[leaf[1]].column)

        tree = with_leaves(parser.parse(nested), typed)
        return _in_common_terms(tree, self._dialect), [*parser.literals.values()]

    def read(
        self,
        description: str,
        nested: Sequence[Token],
        fields: Mapping[str, Field],
        generated: Mapping[str, Tree] = {},
    ) -> list[Check]:
        tree, literals = self.parse(nested, fields, generated)
        pairs = zip(conjuncts(self.masked(tree, literals, fields)), conjuncts(tree), strict=True)
        return [Check(description, masked, original) for masked, original in pairs]

    def masked(self, tree: Tree, literals: Sequence[Literal], fields: Mapping[str, Field]) -> Tree:
        """Edit the literals in the script, and return the tree as it then reads."""
        if all(literal.is_number and len(literal.value) < SHORTEST_PERSONAL_NUMBER for literal in literals):
            return tree

        def line(*_: int) -> int:
            return self._window.line(literals[0].start)

        new: dict[Any, Any] = {}
        for part in conjuncts(tree):
            kinds = {leaf[2] for leaf in walk(part) if leaf[0] == "column"}
            if field := _listed_field(part, fields):
                new |= self._as_cells(field, part, line)
            elif kinds and kinds.isdisjoint(_TEXT_KINDS):
                # What dates, numbers and networks are tested against is no one's data, and no tag would load.
                new |= {leaf[1]: leaf[1] for leaf in walk(part) if leaf[0] == "value"}
            new |= {bound: bound for bound in _numeric_bounds(part)}
        values = [Decimal(str(one.value)) if one.is_number else one.value for one in literals]
        rest = [value for value in dict.fromkeys(values) if not isinstance(value, bytes) and value not in new]
        edited = self._editor.edit_text(list(map(str, rest)), line, names=False) if rest else []
        for value, text in zip(rest, edited, strict=True):
            new[value] = text if isinstance(value, str) else value if text == str(value) else Decimal(0)
        for literal, old in zip(literals, values, strict=True):
            if old in new and literal.start not in self.handled:
                self.handled.add(literal.start)
                if new[old] != old:
                    self._window.splices.append((literal.start, literal.end, literal.spell(str(new[old]))))
        changed = {old: value for old, value in new.items() if value != old}
        return with_leaves(
            tree, lambda leaf: ("value", changed.get(leaf[1], leaf[1])) if leaf[0] == "value" else leaf
        )

    def _as_cells(self, field: Field, listing: Tree, line: Callable[..., int]) -> dict[Any, Any]:
        """A list of all that a column may hold is masked as the column is."""
        items = [item[1] for item in map(without_casts, listing[2:]) if isinstance(item[1], str | Decimal)]
        cells, column = list(map(str, items)), field.column._replace(checks=None)
        edited = self._editor.edit(Batch([column], [cells], line)).get(0, cells) if items else []
        return {old: type(old)(new) if new else old for old, new in zip(items, edited, strict=True)}


def find_checks(item: Sequence[Token]) -> list[tuple[str, Sequence[Token]]]:
    """The description and the expression of each enforced CHECK in a column or a constraint."""
    words = [token.word for token in item]
    if ("NOT", "ENFORCED") in pairwise(words) or "DISABLE" in words:
        return []
    found = []
    for at in (at for at, word in enumerate(words) if word == "CHECK"):
        is_named = token_at(item, at - 2).word == "CONSTRAINT"
        group = token_at(item, at + 1 + 3 * (token_at(item, at + 1).word == "NOT"))  # NOT FOR REPLICATION
        if group.inner:
            found.append((f"the CHECK {item[at - 1].name}" if is_named else "its CHECK", group.inner))
    return found


def rewritten_domain_checks(field: Field) -> list[Check]:
    """A domain's check with a masked literal can reject cells that did not change, so the table tests it."""

    def of_column(tree: Tree) -> Tree:
        name = field.column.name.lower()
        return with_leaves(tree, lambda leaf: ("column", name, *leaf[2:]) if leaf[0] == "column" else leaf)

    rewritten = (one for one in field.type.checks if isinstance(one, Check) and one.tree != one.original)
    return [Check(one.description, of_column(one.tree), of_column(one.original)) for one in rewritten]


def generated_column_checks(field: Field, expression: Tree) -> list[Check]:
    """The server computes such a column from masked cells, and the result has to fit."""
    column, trees = field.column, list[Tree]()
    if column.kind is Kind.TEXT and column.width:
        trees.append(("<=", ("LENGTH", expression), ("value", column.width)))
    if any(part[0] == "CAST" and part[2][1] not in ("TEXT", "CHARACTER") for part in walk(expression)):
        trees.append(("IS", expression, expression))  # true whenever the cast succeeds
    checks = (Check.of(f"the type of the generated column {column.name}", tree) for tree in trees)
    return [check for check in checks if check.columns and check.is_understood]


def _numeric_bounds(tree: Tree) -> list[Any]:
    """The limits of ranges that are written in digits. They are not masked, even in a column of text."""
    sides = (side for part in walk(tree) if part[0] in _ORDERINGS for side in part[1:])
    leaves = (leaf for side in sides for leaf in walk(side) if leaf[0] == "value")
    return [leaf[1] for leaf in leaves if not any(map(str.isalpha, str(leaf[1])))]


def _listed_field(tree: Tree, fields: Mapping[str, Field]) -> Field | None:
    """The column of `column IN ('a', 'b')`, if it is a table's column of text or of whole numbers."""
    if tree[0] != "IN" or any(without_casts(item)[0] != "value" for item in tree[2:]):
        return None
    subject = without_casts(tree[1])
    field = fields[subject[1]] if subject[0] == "column" else None
    return field if field and field.column.table and field.column.kind in (Kind.TEXT, Kind.INTEGER) else None


def _in_common_terms(tree: Tree, dialect: Dialect) -> Tree:
    """MySQL's LENGTH counts bytes, and SQLite's LIKE ignores case."""
    renamed = {MYSQL: {"LENGTH": "OCTET_LENGTH"}, SQLITE: {"LIKE": "ILIKE"}}.get(dialect.name, {})
    if tree[0] in ("value", "column"):
        return tree
    return renamed.get(tree[0], tree[0]), *(_in_common_terms(part, dialect) for part in tree[1:])
