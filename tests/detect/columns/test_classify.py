import pytest
from hypothesis import given
from hypothesis import strategies as st

from training.columns.tables import invented_tables
from veilkit import Veil
from veilkit.core.missing import MISSING_MARKERS
from veilkit.detect.columns.names import column_meaning
from veilkit.detect.columns.table import classify_columns
from veilkit.detect.columns.vocabulary import section
from veilkit.formats.table import Batch, Column, Kind
from veilkit.masking.tables.passes import new_editor
from veilkit.masking.tables.state import Purpose


def edit(veil, columns, cells):
    editor = new_editor(veil.policy, veil.scanner, Purpose.MASK)
    edits = editor.edit(Batch(columns, cells, lambda *_: 1))
    return [
        (editor.planner.plan(column).verdict, edits.get(at, cells[at])) for at, column in enumerate(columns)
    ]


def mistakes(veil, table):
    wrong = []
    edited = edit(veil, table.columns, table.cells)
    for column, old, label, (verdict, new) in zip(
        table.columns, table.cells, table.labels, edited, strict=True
    ):
        if label == "-":
            if old != new:
                wrong.append(f"{column.label} was damaged: {verdict}")
        elif left := {cell for cell, after in zip(old, new, strict=True) if cell == after} - MISSING_MARKERS:
            wrong.append(f"{column.label} has cells left: {verdict}, {left}")
        elif label not in ("?", "*", verdict.type) and (verdict.type or len(old) > 2):
            wrong.append(f"{column.label} is not masked as {label}: {verdict}")
    return wrong


@pytest.fixture(scope="module")
def default_veil():
    return Veil(key=bytes(range(7, 250, 7)))


@pytest.mark.parametrize("typed", [True, False], ids=["typed", "untyped"])
def test_the_shipped_weights_get_the_invented_tables_right(default_veil, typed):
    wrong = [mistake for table in invented_tables(typed) for mistake in mistakes(default_veil, table)]
    assert not wrong, "\n".join(wrong)


def test_an_address_in_a_table_without_a_header_names_no_field(default_veil):
    columns = [Column("", "", position=position) for position in (1, 2)]
    cells = [["u1@qq.com", "u2@qq.com"], ["arrived on time", "box was dented"]]
    assert edit(default_veil, columns, cells)[1][1] == cells[1]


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
    columns = [Column(table, name, kind, comment=comment) for name, comment, kind, _ in described]
    samples = [cells for *_, cells in described]
    for verdict in classify_columns(columns, samples, default_veil.scanner, range(len(columns))):
        assert 0.5 <= verdict.confidence <= 1
        assert not any(cell in verdict.reason for cell in ("A1234567", "Ann Berg", "1980"))


@pytest.mark.parametrize(
    ("towns", "people"),
    [
        ("London|Paris|Berlin|Madrid|Tokyo|Chicago|Boston|Rome", ["Anna Becker", "Raj Patel", "Tom Baker"]),
        ("北京市|上海市|杭州市|南京市|成都市|武汉市|西安市|深圳市", ["张伟", "王芳", "李娜"]),
    ],
)
def test_people_among_towns_are_masked(towns, people):
    ((_, new),) = edit(Veil(), [Column("t1", "c1")], [[*towns.split("|"), *people]])
    assert set(new).isdisjoint(people)


EXAMPLES = {
    "PERSON": ["Hope Long", "Mark Page"],
    "PHONE": ["555 0100", "555 0101"],
    "EMAIL": ["a@b", "c@d"],
    "BIRTH_DATE": ["2024-01-01", "2024-12-05"],
    "BANK_CARD": ["10000001", "10000002"],
    "ID_NUMBER": ["100001", "100002"],
    "ACCOUNT": ["teacher", "student"],
    "SECRET": ["abc123", "abc124"],
    "RECORD_ID": ["100001", "100002"],
}


@pytest.mark.parametrize("type_", EXAMPLES)
def test_a_plain_name_with_values_of_its_type_is_enough(default_veil, type_):
    names = next(entries.texts() for key, entries in section("words")["types"].pairs() if key.text() == type_)
    columns = [Column("", name) for name in names if not column_meaning(name).weak]
    verdicts = {
        column.name: classify_columns([column], [EXAMPLES[type_]], default_veil.scanner, [0])[0]
        for column in columns
    }
    assert len(verdicts) > 10
    assert not [name for name, verdict in verdicts.items() if not verdict.type]


@pytest.mark.parametrize("file", ["x", "table", "report 2", "template", "test_file", "orders"])
@pytest.mark.parametrize(
    "names", ["佐藤 美咲|高橋 陽一|森 さゆり", "Пётр Орлов|Анна Белова|Иван Гусев", "박지호|김서연|이도현"]
)
def test_a_file_of_any_name_may_list_people(default_veil, file, names):
    columns = [Column(file, name, position=at) for at, name in enumerate(("id", "name", "tier"), 1)]
    cells = [["1", "2", "3"], names.split("|"), ["gold", "gold", "basic"]]
    assert [verdict.type for verdict, _ in edit(default_veil, columns, cells)] == [None, "PERSON", None]
