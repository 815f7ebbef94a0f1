import datetime as dt
import gzip
import io

import openpyxl
import pandas as pd
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit.core.errors import InputError, OutputError
from veilkit.formats.delimited_fields import Fields
from veilkit.formats.tabular import Layout, ReadOptions, delimited, read_table, write_table

CLEAN = "编号,姓名,金额\n000123,张三,12.50\n000124,李四,\n"
ROWS = [["000123", "张三", "12.50"], ["000124", "李四", ""]]


@pytest.fixture
def read(tmp_path):
    def read(data, name="in.csv", **options):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_table(tmp_path / name, ReadOptions(**options))

    return read


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("gbk"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        gzip.compress(CLEAN.encode(), mtime=0),
        CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").replace("\n", "\r"),
        "客户名单\n\n" + CLEAN.replace("\n", "\n,,\n") + "共 2 行\n",
        CLEAN.replace("\n", ",\n"),
        CLEAN + "合计,,12.50\n",
        CLEAN.replace("\n", "\n,,(元)\n", 1),
        CLEAN.replace("\n", "\nd,s,c\nclass\n", 1),
    ],
)
def test_csv_as_people_save_it(read, data):
    frame = read(data).frame
    assert (list(frame.columns), frame.values.tolist()) == (["编号", "姓名", "金额"], ROWS)


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert read_table("-").frame.values.tolist() == ROWS


def test_one_column_keeps_its_gaps_but_not_blank_lines_at_the_end(read):
    assert read('score\n1\n\n2\n""\n\n\n').frame["score"].tolist() == ["1", "", "2", ""]


def test_headers(read):
    assert list(read("1,2.5\n3,4\n").frame.columns) == ["column1", "column2"]
    assert list(read("type,1801.2,1797.4\n1,0.1,0.2\n2,0.3,0.1\n").frame.columns)[:2] == [
        "type",
        "1801.2",
    ]
    spectra = "type,9.5,8.5,7.5,6.5,5.5,4.5,3.5,2.5\nfat,1,3,2,5,4,7,6,8\n"
    assert list(read(spectra).frame.columns)[:2] == ["type", "9.5"]
    assert len(read("setosa,5.1,3.5\nsetosa,4.9,3.0\n").frame) == 2
    assert len(read("a,b\nc,d\n", header=0).frame) == 2
    assert list(read("a,b\n7,7\n1,2\n", header=2).frame.columns) == ["7", "7_2"]


def test_lines_count_breaks_in_cells_and_run_across_blocks(read):
    table = read('note,x\n"a\nb",1\n\n' + "some words,2\n" * 100_000 + "c,oops\n")
    with pytest.raises(InputError, match="line 100005: column x"):
        table.numbers("x")


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        ("", "a.csv", "is empty"),
        ("a,b,c\n1,2,3\n\nd,e\n4,5\n", "a.csv", "line 4: has 2 fields"),
        ("a,b,c\n1,2,3\n4,5", "a.csv", "line 3: has 2 fields"),
        ("a,b,c\n1,2,3\n4,5,6\n7", "a.csv", "line 4: has 1 field"),
        ("a,b\n1,2\n3,4,5\n", "a.csv", "line 3: has 3 fields"),
        ('a,b\n1,"2\n', "a.csv", "line 2: a quoted field"),
        ('{"a": 1}\n{"a": \n', "a.jsonl", "is not valid JSON"),
        ("[1, 2]", "a.json", "is not a table"),
        ("[" * 100_000, "a.json", "nested too deeply"),
        (b"PAR1\0\0\0", "a.parquet", "not a whole Parquet"),
        (b"PK\x03\x04\0\0", "a.xlsx", "cut short"),
        ("CREATE TABLE t (a int);", "a.sql", "a table must be"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_files(read, data, name, message):
    with pytest.raises(InputError, match=message):
        read(data, name)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(*[st.text(' ",;\t\r\n\\a1.=张')] * 2), min_size=1, max_size=5),
    st.sampled_from(["csv", "csv.gz", "json", "jsonl", "parquet"]),
)
def test_any_text_comes_back(tmp_path_factory, cells, suffix):
    frame = pd.DataFrame([("row", *row) for row in cells + [("b", "c")] * 9], columns=["name", "b", "c"])
    path = tmp_path_factory.getbasetemp() / f"round.{suffix}"
    write_table(frame, path, Layout("csv") if "csv" in suffix else None)
    assert read_table(path).frame.values.tolist() == frame.values.tolist()


def test_json_keeps_spelling_and_types(read, tmp_path):
    text = '{"a": 12.50, "b": "12", "c": {"d": [1.0, null]}}\n{"a": "7", "b": null, "c": true}\n'
    table = read(text, "in.jsonl")
    write_table(table.frame, tmp_path / "out.jsonl", table.layout)
    assert (tmp_path / "out.jsonl").read_text() == text
    for wrapped in ('{"data": [{"a": 1}, {"a": 2}], "page": 1}', '{"a": {"0": 1, "1": 2}}'):
        assert read(wrapped, "in.json").numbers("a").tolist() == [1, 2]


def test_plain_numbers_of_a_csv_become_numbers_and_codes_do_not(read, tmp_path):
    table = read("code,card,n,x\n007,6222021234567890123,1,12.50\n008,6222021234567890124,,1\n")
    write_table(table.frame, tmp_path / "out.parquet", table.layout)
    assert pq.read_table(tmp_path / "out.parquet").to_pylist()[1] == {
        "code": "008", "card": "6222021234567890124", "n": None, "x": 1.0,
    }  # fmt: skip


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["A cover"])
    sheet = book.create_sheet("名单")
    rows = [
        ["id", "phone", "day", "ok"],
        ["007", 13800138000, dt.datetime(2024, 3, 1), True],
        ["8", 1.5, None, None],
    ]
    for row in [["A title"], [], *rows]:
        sheet.append(row)
    book.save(tmp_path / "in.xlsx")
    table = read_table(tmp_path / "in.xlsx")
    assert table.frame["phone"].tolist() == ["13800138000", "1.5"] and table.lines.tolist() == [4, 5]
    write_table(table.frame, tmp_path / "out.xlsx", table.layout)
    assert list(map(list, openpyxl.load_workbook(tmp_path / "out.xlsx")["名单"].values)) == rows


def test_no_cell_becomes_a_formula(tmp_path):
    harmful = ["=1+1", "@SUM(A1)", "-2+cmd|' /C calc'!A0", "+HYPERLINK(1)"]
    harmless = ["-5..10", "+86 138 0013 8000", "+1 (555) 010-0000", "-", "-1|2"]
    frame = pd.DataFrame({"text": harmful + harmless + ["{=A1}"]})
    write_table(frame, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[1:-1] == [
        f"'{cell}" for cell in harmful
    ] + harmless
    write_table(frame, tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in frame["text"]]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(OutputError, match="cp1252 lacks"):
        write_table(pd.DataFrame({"a": ["张"]}), tmp_path / "out.csv", Layout(encoding="cp1252"))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    with pytest.raises(OutputError, match=r"cannot be written as \.xls"):
        write_table(pd.DataFrame({"a": [1]}), tmp_path / "out.xls")


@given(st.text("a,\r\n 好", min_size=1, max_size=12))
def test_arrow_splits_unquoted_rows_as_masking_does(text):
    fields = Fields(text, ",", 1)
    cells, stops = delimited._raw_cells(fields)
    assert (cells.to_pylist(), stops.tolist()) == (fields.raw, [row.stop for row in fields.rows()])


def test_rows_may_lack_their_last_fields(read):
    short, full = read("a,b,c\n1,2\n3,4,5\n6\n", "a.csv"), read("a,b,c\n1,2,\n3,4,5\n6,,\n", "a.csv")
    assert short.frame.equals(full.frame)
