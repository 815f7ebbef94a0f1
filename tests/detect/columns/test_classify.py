from pathlib import Path

import pytest

from veilkit import Veil
from veilkit.engine.tables.editor import TableEditor
from veilkit.formats.table import Batch, Column, Kind


def read_schemas(path):
    for block in path.read_text(encoding="utf-8").split("\n[")[1:]:
        table, *lines = block.strip().splitlines()
        yield table.rstrip("]"), [line.split(" ", 2) for line in lines]


def read_column(table, heading, typed):
    heading, _, comment = heading.partition("#")
    name, _, kind = heading.partition(":")
    kind = Kind(kind or "text") if typed else Kind.UNTYPED
    return Column(table, name.replace("~", " "), kind, comment=comment.replace("~", " "))


def edit(veil, table, lines, typed):
    columns = [read_column(table, heading, typed) for heading, _, _ in lines]
    cells = [values.split("|") for _, _, values in lines]
    editor = TableEditor(veil.policy, veil.scanner, masks=True)
    edits = editor.edit(Batch(columns, cells, lambda *_: 1))
    return [
        (editor.planner.plan(column).verdict, cells[at], edits.get(at, cells[at]))
        for at, column in enumerate(columns)
    ]


def mistakes(veil, table, lines, typed):
    wrong = []
    for (name, expected, _), (verdict, old, new) in zip(lines, edit(veil, table, lines, typed), strict=True):
        if expected == "-":
            if old != new:
                wrong.append(f"{table}.{name} was damaged: {verdict}")
        elif expected == "?":
            if set(old) & set(new):
                wrong.append(f"{table}.{name} has cells left: {verdict}")
        elif not verdict or not verdict.type or expected not in ("*", verdict.type) or set(old) & set(new):
            wrong.append(f"{table}.{name} is not masked as {expected}: {verdict}, {set(old) & set(new)}")
    return wrong


@pytest.fixture(scope="module")
def default_veil():
    return Veil(key=bytes(range(7, 250, 7)))


@pytest.mark.parametrize("typed", [True, False], ids=["typed", "untyped"])
@pytest.mark.parametrize(("table", "lines"), list(read_schemas(Path(__file__).with_name("schemas.txt"))))
def test_personal_columns_are_masked_and_harmless_ones_are_not(default_veil, table, lines, typed):
    assert mistakes(default_veil, table, lines, typed) == []


def test_an_address_in_a_table_without_a_header_names_no_field(default_veil):
    columns = [Column("", "", position=position) for position in (1, 2)]
    cells = [["u1@qq.com", "u2@qq.com"], ["arrived on time", "box was dented"]]
    editor = TableEditor(default_veil.policy, default_veil.scanner, masks=True)
    assert list(editor.edit(Batch(columns, cells, lambda *_: 1))) == [0]
