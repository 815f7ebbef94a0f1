"""JSON Lines whose lines differ only in their values are cut into columns by one pattern."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, compress, repeat
from operator import ne
from typing import Any

from veilkit.formats.nested.json_tokens import NUMBER, STRING, decode, kind_of_number, rewritten
from veilkit.formats.nested.paths import Path, Tree
from veilkit.formats.table import Batch, Kind

_VALUE = rf"({STRING}|{NUMBER}|true|false|null)"
_KEY_OR_VALUE = re.compile(rf"(?<!\\)(?:{STRING}\s*:|{_VALUE})")
_LONGEST_LINE = 1 << 14


def edit_as_grid(tree: Tree, text: str, first_line: int) -> str | None:
    """The edited lines, or None unless all are objects without lists, with keys that the editor has seen."""
    line = text[:_LONGEST_LINE].partition("\n")[0]
    try:
        paths = list(_paths(json.loads(line, object_pairs_hook=tuple, parse_int=str), tree.root))
    except (ValueError, RecursionError):
        return None
    values = [token.span() for token in _KEY_OR_VALUE.finditer(line) if token[1]]
    if not values or len(set(paths)) != len(paths) or len(paths) != len(values):
        return None
    cuts = [0, *chain.from_iterable(values), len(line)]
    between = [line[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    pieces = re.split("(?m)^" + _VALUE.join(map(re.escape, between)) + r"(?:\n|\Z)", text)
    step = len(paths) + 1
    if any(pieces[::step]):
        return None
    literals = [pieces[at::step] for at in range(1, step)]
    _edit(tree, paths, literals, first_line)
    in_order = chain.from_iterable(zip(map(repeat, between), literals, strict=False))
    edited = "".join(chain.from_iterable(zip(*in_order, repeat(f"{between[-1]}\n"), strict=False)))
    return edited if text.endswith("\n") else edited[:-1]


def _paths(value: Any, path: Path) -> Iterator[Path]:
    """The path of each value. An object is given as a tuple of its members."""
    if isinstance(value, list) or path.dropped:
        raise ValueError("only the parser reads lists and drops members")
    if not isinstance(value, tuple):
        yield path
        return
    for key, member in value:
        if key not in path.plain_keys:
            raise ValueError("the key may itself be somebody's data")
        yield from _paths(member, path.children[key])


def _edit(tree: Tree, paths: Sequence[Path], literals: Sequence[list[str]], first_line: int) -> None:
    """Values of several kinds make a column for each, in the order in which the kinds first appear."""
    parts = [(at, *part) for at, column in enumerate(literals) for part in _by_kind(column)]
    parts.sort(key=lambda part: part[2][0])
    columns = [paths[at].column(kind) for at, kind, _, _ in parts]
    rows, cells = [part[2] for part in parts], [part[3] for part in parts]
    batch = Batch(columns, cells, lambda column, cell: first_line + rows[column][cell], rows)
    for position, new in tree.editor.edit(batch).items():
        column = literals[parts[position][0]]
        for row, value in compress(zip(rows[position], new, strict=True), map(ne, cells[position], new)):
            column[row] = rewritten(column[row], value)


def _by_kind(literals: list[str]) -> list[tuple[Kind, Sequence[int], list[str]]]:
    joined, every_row = "\n".join(literals), range(len(literals))
    if joined.count('"') == 2 * len(literals) and "\\" not in joined:
        return [(Kind.TEXT, every_row, joined[1:-1].split('"\n"'))]
    if joined.replace("\n", "").isdigit():
        return [(Kind.INTEGER, every_row, literals.copy())]
    by_kind: dict[Kind, tuple[list[int], list[str]]] = {}
    for row, literal in enumerate(literals):
        if literal[0] not in "tfn":
            is_string = literal[0] == '"'
            rows, cells = by_kind.setdefault(Kind.TEXT if is_string else kind_of_number(literal), ([], []))
            rows.append(row)
            cells.append(decode(literal) if is_string else literal)
    return [(kind, rows, cells) for kind, (rows, cells) in by_kind.items()]
