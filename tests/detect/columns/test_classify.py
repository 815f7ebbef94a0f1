from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.detect.columns.classify import Company, classify
from veilkit.detect.columns.values import Sample
from veilkit.formats.table import Batch, Column, Kind
from veilkit.masking.tables.passes import new_editor
from veilkit.masking.tables.state import Purpose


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
    editor = new_editor(veil.policy, veil.scanner, Purpose.MASK)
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
    editor = new_editor(default_veil.policy, default_veil.scanner, Purpose.MASK)
    assert list(editor.edit(Batch(columns, cells, lambda *_: 1))) == [0]


WORDS = [
    "name",
    "of",
    "to",
    "no",
    "id",
    "user",
    "phone",
    "date",
    "birth",
    "is",
    "s",
    "姓名",
    "号",
    "2",
    ".",
    "(",
]
NAMES = st.lists(st.sampled_from(WORDS), max_size=8).map("_".join) | st.text(max_size=8)
CELLS = st.lists(st.sampled_from(["", "0", "A1234567", "Ann Berg", "1980-02-03"]) | st.text(), max_size=12)


@given(NAMES, st.lists(st.tuples(NAMES, NAMES, st.sampled_from(Kind), CELLS), min_size=1, max_size=3))
def test_any_column_gets_a_verdict_whose_evidence_shows_no_value(default_veil, table, described):
    company = Company.of(frozenset(name for name, *_ in described))
    for name, comment, kind, cells in described:
        column = Column(table, name, kind, comment=comment)
        evidence = classify(column, company, Sample(cells, default_veil.scanner)).reason
        assert not any(cell in evidence for cell in ("A1234567", "Ann Berg", "1980"))


@pytest.mark.parametrize(
    ("towns", "people"),
    [
        ("London|Paris|Berlin|Madrid|Tokyo|Chicago|Boston|Rome", ["Anna Becker", "Raj Patel", "Tom Baker"]),
        ("北京市|上海市|杭州市|南京市|成都市|武汉市|西安市|深圳市", ["张伟", "王芳", "李娜"]),
    ],
)
def test_people_among_towns_are_masked(towns, people):
    ((_, _, new),) = edit(Veil(), "t1", [("c1", "?", "|".join([towns, *people]))], typed=False)
    assert set(new).isdisjoint(people)
