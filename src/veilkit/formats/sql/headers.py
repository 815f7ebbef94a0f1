"""Which column each value of an INSERT, or of any other list of rows, is meant for."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from veilkit.formats.sql.catalog import Catalog, Name, Table
from veilkit.formats.sql.dialect import MYSQL, SQLITE, SQLSERVER, Dialect
from veilkit.formats.sql.tokens import Sort, Token, dotted_name, nest, split_at_commas, token_at
from veilkit.formats.sql.types import Field

_MODIFIERS = {"INTO", "IGNORE", "LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED", "ALL"}
_ON_CONFLICT = {"OR", "REPLACE", "ABORT", "FAIL", "ROLLBACK"}
_AFTER_SELECTION = {"FROM", "WHERE", "UNION", "ON", "RETURNING"}


class Header(NamedTuple):
    table: Name
    columns: tuple[str, ...]
    name_span: tuple[int, int]
    rest: int
    """Where the token after the table and its columns starts."""


def read_header(flat: Sequence[Token]) -> Header:
    """From the tokens that start with INSERT or REPLACE."""
    tokens = nest(flat)
    at = next(
        (at for at, token in enumerate(tokens[1:], 1) if token.word not in _MODIFIERS | _ON_CONFLICT),
        len(tokens),
    )
    start = token_at(tokens, at).start
    table, at = dotted_name(tokens, at) if token_at(tokens, at).word not in ("VALUES", "VALUE") else ((), at)
    name_span = start, token_at(tokens, at - 1).end
    at += 2 * (token_at(tokens, at).word in ("AS", "PARTITION", "WITH"))
    listed = split_at_commas(token_at(tokens, at).inner)
    if not listed or listed[0][0].word in ("SELECT", "WITH", "VALUES"):
        listed = []
    at += token_at(tokens, at).sort is Sort.GROUP and (bool(listed) or not tokens[at].inner)
    at += 3 * (token_at(tokens, at).word == "OVERRIDING")
    columns = tuple("".join(dotted_name(item, 0)[0][-1:]) for item in listed)
    return Header(table, columns, name_span, tokens[at].start if at < len(tokens) else -1)


def column_names(table: Table, listed: Sequence[str], count: int, dialect: Dialect) -> Sequence[str] | None:
    """The columns that a row's values go to; None if it has too few or too many."""
    if listed:
        return listed if len(listed) == count else None
    if not table.is_defined:
        return [""] * count
    stored = [name for name in table.fields if name not in table.generated]
    if dialect.name == SQLSERVER and len(stored) != count:
        stored = [name for name in stored if name != table.identity]
    names = stored if len(stored) == count else list(table.fields)
    may_stop_early = dialect.name not in (MYSQL, SQLITE, SQLSERVER)
    return names[:count] if len(names) == count or (may_stop_early and count < len(names)) else None


def listed_fields(tokens: Sequence[Token], catalog: Catalog, dialect: Dialect) -> dict[int, Field]:
    """The fields of the values in `VALUES (1, 'a')` or `INSERT ... SELECT 1, 'a'`, by their start."""
    words = [token.word for token in tokens]
    if "VALUES" not in words and "INSERT" not in words and words[0] != "REPLACE":
        return {}
    writes = next(
        (at for at, word in enumerate(words) if word in ("INSERT", "REPLACE", "UPDATE", "MERGE")), None
    )
    header = Header((), (), (0, 0), 0) if writes is None else read_header(tokens[writes:])
    table, placed = catalog.table(header.table), dict[int, Field]()
    is_insert = writes is not None and words[writes] in ("INSERT", "REPLACE")
    levels: list[tuple[Sequence[Token], Sequence[str]]] = [(nest(tokens), ())]
    for level, names in levels:
        for at, token in enumerate(level):
            if token_at(token.inner, 0).word in ("SELECT", "VALUES"):
                if token_at(level, at - 1).word not in ("EXISTS", "IN", "=", ","):
                    levels.append((token.inner, _alias_list(level, at)))
            elif token.word == "VALUES" or (token.word == "SELECT" and is_insert):
                listed = (
                    names or (token.word == "VALUES" and _names_in(token_at(level, at - 1))) or header.columns
                )
                for items in _rows_after(level, at):
                    found = column_names(table, listed, len(items), dialect) if listed or is_insert else None
                    pairs = zip(found or (), items, strict=False)
                    placed |= {item[0].start: table.field(name) for name, item in pairs if name}
    return placed


def _rows_after(tokens: Sequence[Token], position: int) -> Iterator[list[list[Token]]]:
    following = (tokens[at] for at in range(position + 1, len(tokens)))
    if tokens[position].word == "SELECT":
        yield split_at_commas(list(takewhile(lambda token: token.word not in _AFTER_SELECTION, following)))
    else:
        rows = takewhile(lambda token: token.sort is Sort.GROUP or token.word in (",", "ROW"), following)
        yield from (split_at_commas(row.inner) for row in rows if row.inner)


def _alias_list(tokens: Sequence[Token], position: int) -> Sequence[str]:
    """As in `WITH v (a, b) AS (...)` and `(...) AS v (a, b)`."""
    if token_at(tokens, position - 1).word == "AS":
        return _names_in(token_at(tokens, position - 2))
    return _names_in(token_at(tokens, position + 2 + (token_at(tokens, position + 1).word == "AS")))


def _names_in(group: Token) -> list[str]:
    return [item[0].name for item in split_at_commas(group.inner) if item[0].is_name]
