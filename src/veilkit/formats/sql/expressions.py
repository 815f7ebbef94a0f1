"""Parse the expression of a CHECK or a partition key into a tree of tuples.

A tree is `(operation, *operands)`. Its leaves are `("value", x)` and `("column", name)`. Whatever is
not understood becomes `("unknown", *columns)`, so parsing never fails.
"""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from veilkit.formats.sql.dialect import MYSQL, SQLSERVER, Dialect
from veilkit.formats.sql.literals import Literal, read_literal
from veilkit.formats.sql.tokens import Sort, Token, dotted_name, token_at

Tree = tuple[Any, ...]

TRUE: Tree = ("value", True)
_CONSTANTS = {"NULL": None, "TRUE": True, "FALSE": False}
_MATCHING = {"LIKE", "ILIKE", "GLOB", "REGEXP", "RLIKE", "SIMILAR"}
_SYNONYMS = {
    "!=": "<>",
    "==": "=",
    "~~": "LIKE",
    "~~*": "ILIKE",
    "~": "REGEXP",
    "RLIKE": "REGEXP",
    "MOD": "%",
}
_OR, _AND, _NOT, _COMPARISON, _OTHER, _SUM, _PRODUCT, _SIGN = range(1, 9)
_PRECEDENCE = {
    **dict.fromkeys(("OR", "XOR"), _OR),
    "AND": _AND,
    **dict.fromkeys(("=", "<>", "<", "<=", ">", ">=", "IS", "IN", "BETWEEN", *_MATCHING), _COMPARISON),
    **dict.fromkeys(("||", "~*", "->", "->>", "?", "<<", "<<=", "^@"), _OTHER),
    **dict.fromkeys("+-", _SUM),
    **dict.fromkeys("*/%", _PRODUCT),
    **dict.fromkeys(("::", "COLLATE"), _SIGN + 1),
}
_ARGUMENT_SEPARATORS = {",", "FROM", "FOR", "IN"}
_TYPE_ENDINGS = {"VARYING", "PRECISION", "WITH", "WITHOUT", "TIME", "ZONE", "[", "]"}
_CLOCKS = {"CURRENT_DATE", "CURRENT_TIMESTAMP", "LOCALTIMESTAMP", "SYSDATE"}


class _NotUnderstood(Exception):
    pass


class Parser:
    """`is_column` says whether a name, in lower case, is a column's. `literals` gets each that is parsed."""

    def __init__(self, dialect: Dialect, is_column: Callable[[str], bool]) -> None:
        self._dialect, self._is_column = dialect, is_column
        self.literals: dict[int, Literal] = {}
        self._tokens: Sequence[Token] = ()
        self._at = 0

    def parse(self, nested: Sequence[Token]) -> Tree:
        """A list, as between parentheses, is a `ROW`."""
        items = self.parse_list(nested)
        return items[0] if len(items) == 1 else ("ROW", *items)

    def parse_list(self, nested: Sequence[Token], separators: set[str] = {","}) -> list[Tree]:  # noqa: B006
        outer, self._tokens, self._at = (self._tokens, self._at), nested, 0
        try:
            items = []
            while self._at < len(nested):
                items.append(self._expression(_COMPARISON if "IN" in separators else 0))
                if self._at < len(nested):
                    self._expect(*separators)
            return items
        except (_NotUnderstood, RecursionError):
            return [("unknown", *self._columns_among(nested))]
        finally:
            self._tokens, self._at = outer

    def _columns_among(self, nested: Sequence[Token]) -> Iterator[Tree]:
        waiting = list(nested)
        for token in waiting:
            waiting += token.inner
            if token.is_name and token.text[0] != "'" and self._is_column(token.name.lower()):
                yield "column", token.name.lower()

    def _next(self, ahead: int = 0) -> Token:
        return token_at(self._tokens, self._at + ahead)

    def _take(self) -> Token:
        self._at += 1
        return self._next(-1)

    def _accept(self, *words: str) -> bool:
        found = self._next().word in words
        self._at += found
        return found

    def _expect(self, *words: str) -> None:
        if not self._accept(*words):
            raise _NotUnderstood

    def _expression(self, above: int) -> Tree:
        left = self._operand()
        while True:
            start = self._at
            operator, is_negated = self._operator()
            if _PRECEDENCE.get(operator, 0) <= above:
                self._at = start
                return left
            left = self._operation(operator, left)
            left = ("NOT", left) if is_negated else left

    def _operator(self) -> tuple[str, bool]:
        is_negated = self._accept("NOT")
        token = self._take()
        name = token.word
        if name == "OPERATOR":  # as pg_dump writes those of an extension: OPERATOR(public.~)
            name = "".join(part.text for part in self._take().inner).rpartition(".")[2]
        elif token.sort is Sort.MARK:
            while self._next().start == self._next(-1).end and _starts_operator(name + self._next().text):
                name += self._take().text
        if name.startswith("!~"):
            name, is_negated = name[1:], True
        if name == "||" and self._dialect.name == MYSQL:
            name = "OR"
        return _SYNONYMS.get(name, name), is_negated

    def _operation(self, operator: str, left: Tree) -> Tree:
        if operator == "::":
            return "CAST", left, ("value", self._type_name())
        if operator == "COLLATE":
            name, self._at = dotted_name(self._tokens, self._at)
            return "COLLATE", left, ("value", "".join(name[-1:]))
        if operator == "IS":
            return self._test(left)
        if operator == "IN":
            return "IN", left, *self.parse_list(self._take().inner)
        if operator == "BETWEEN":
            low = self._expression(_COMPARISON)
            self._expect("AND")
            return "AND", (">=", left, low), ("<=", left, self._expression(_COMPARISON))
        if self._accept("ANY", "SOME", "ALL"):
            return self._for_each(operator, left)
        self._accept("TO")
        right = self._expression(_PRECEDENCE[operator])
        if operator in _MATCHING and self._accept("ESCAPE"):
            right = ("LIKE_ESCAPE", right, self._operand())
        is_tsql = operator == "LIKE" and self._dialect.name == SQLSERVER
        return "TSQL_LIKE" if is_tsql else operator, left, right

    def _test(self, left: Tree) -> Tree:
        is_negated = self._accept("NOT")
        if self._accept("DISTINCT"):
            self._expect("FROM")
            is_negated = not is_negated
        if self._accept("JSON"):
            test: Tree = ("JSON_VALID", left)
        else:
            test = ("IS", left, self._expression(_COMPARISON))
        return ("NOT", test) if is_negated else test

    def _for_each(self, operator: str, left: Tree) -> Tree:
        """pg_dump writes `IN (...)` as `= ANY (ARRAY[...])`."""
        joiner = "AND" if self._next(-1).word == "ALL" else "OR"
        array = without_casts(self.parse(self._take().inner))
        if array[0] != "ARRAY":
            raise _NotUnderstood
        if (operator, joiner) == ("=", "OR"):
            return "IN", left, *array[1:]
        return joiner, *((operator, left, item) for item in array[1:])

    def _type_name(self) -> str:
        name, self._at = dotted_name(self._tokens, self._at)
        while self._next().word in _TYPE_ENDINGS or self._next().sort is Sort.GROUP:
            if self._next().word == "]" and self._next(-1).word != "[":
                break
            self._at += 1
        return "".join(name[-1:]).upper()

    def _operand(self) -> Tree:
        token = self._take()
        if token.sort is Sort.GROUP:
            return self.parse(token.inner)
        if token.word in _CONSTANTS:
            return "value", _CONSTANTS[token.word]
        if token.word == "NOT":
            return "NOT", self._expression(_NOT)
        if token.word == "-":
            return "-", ("value", Decimal(0)), self._expression(_SIGN)
        if token.word == "CASE":
            return self._case()
        if token.word == "ARRAY" and self._accept("["):
            items = [self._expression(0)]
            while self._accept(","):
                items.append(self._expression(0))
            self._expect("]")
            return "ARRAY", *items
        if token.sort in (Sort.WORD, Sort.NAME) or (
            token.is_double_quoted and self._is_column(token.name.lower())
        ):
            return self._named()
        literal = read_literal([token], 0, self._dialect)
        if literal is None:
            raise _NotUnderstood
        self.literals[token.start] = literal
        return "value", Decimal(token.text) if literal.is_number else literal.value

    def _named(self) -> Tree:
        parts, self._at = dotted_name(self._tokens, self._at - 1)
        name = parts[-1].upper()
        if self._next().sort is Sort.GROUP:
            return self._call(name, self._take().inner)
        if self._is_column(parts[-1].lower()):
            return "column", parts[-1].lower()
        if name in ("DATE", "TIMESTAMP", "INTERVAL", "BINARY") and self._next().sort in (
            Sort.STRING,
            Sort.NUMBER,
            Sort.WORD,
            Sort.NAME,
        ):
            value = self._operand()
            if name == "INTERVAL" and self._accept("YEAR", "MONTH", "DAY"):
                value = ("CONCAT", value, ("value", " " + self._next(-1).word))
            return "CAST", value, ("value", name)
        # Any other word is a unit, as in EXTRACT(YEAR FROM ...).
        return ("NOW",) if name in _CLOCKS else ("value", name)

    def _call(self, name: str, inner: Sequence[Token]) -> Tree:
        words = [token.word for token in inner]
        if name == "CAST" and "AS" in words:
            at = words.index("AS")
            return (
                "CAST",
                self.parse(inner[:at]),
                ("value", token_at(inner, at + 1).text.strip('"[]').upper()),
            )
        if name == "TRIM" and words[:2] == ["BOTH", "FROM"]:
            inner = inner[2:]
        elif name == "TRIM" and "FROM" in words:
            return "unknown", *self._columns_among(inner)
        separators = _ARGUMENT_SEPARATORS if name == "POSITION" else _ARGUMENT_SEPARATORS - {"IN"}
        return name, *self.parse_list(inner, separators)

    def _case(self) -> Tree:
        subject = None if self._next().word == "WHEN" else self._expression(0)
        branches: list[Tree] = []
        while self._accept("WHEN"):
            test = self._expression(0)
            self._expect("THEN")
            branches += [("=", subject, test) if subject else test, self._expression(0)]
        branches += [TRUE, self._expression(0)] if self._accept("ELSE") else []
        self._expect("END")
        return "CASE", *branches


def _starts_operator(text: str) -> bool:
    return text.removeprefix("!") in _PRECEDENCE or text.removeprefix("!") in _SYNONYMS or text in _SYNONYMS


def without_casts(tree: Tree) -> Tree:
    while tree[0] == "CAST":
        tree = tree[1]
    return tree


def walk(tree: Tree) -> Iterator[Tree]:
    """The tree and all its parts."""
    waiting = [tree]
    for part in waiting:
        yield part
        if part[0] not in ("value", "column"):
            waiting += part[1:]


def with_leaves(tree: Tree, new: Callable[[Tree], Tree]) -> Tree:
    if tree[0] in ("value", "column"):
        return new(tree)
    return tree[0], *(with_leaves(part, new) for part in tree[1:])


def conjuncts(tree: Tree) -> list[Tree]:
    """The conditions that AND joins, each of which has to hold."""
    return [part for operand in tree[1:] for part in conjuncts(operand)] if tree[0] == "AND" else [tree]
