import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import InputError
from veilkit.formats import delimited, delimited_fields
from veilkit.formats.decoding import TextReader
from veilkit.formats.streams import as_source
from veilkit.formats.table import Kind, Options


class Recorder:
    """Notes every cell and its line, and replaces those of the column `secret`."""

    def __init__(self, replace=lambda cell: cell, dropped=()):
        self.cells, self.lines, self.texts = {}, {}, []
        self.replace, self.dropped = replace, dropped

    def declare(self, columns):
        pass

    def is_field_name(self, text):
        return text.strip() == "secret"

    def drops(self, column):
        return column.name in self.dropped

    def edit_text(self, texts, line, names=True):
        self.texts += filter(None, texts)
        return list(texts)

    def edit(self, batch):
        edits = {}
        for at, (column, cells) in enumerate(zip(batch.columns, batch.cells, strict=True)):
            if column.kind is not Kind.NAMES:
                name = column.name or column.position
                self.cells.setdefault(name, []).extend(cells)
                self.lines.setdefault(name, []).extend(
                    batch.line(at, cell) for cell in range(min(len(cells), 5))
                )
                if name == "secret":
                    edits[at] = list(map(self.replace, cells))
        return edits


def rewrite(text, editor, encoding="utf-8"):
    sink = io.BytesIO()
    delimited.rewrite(as_source(io.BytesIO(text.encode(encoding)), "t.csv"), sink, editor, Options())
    return sink.getvalue().decode(encoding)


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(delimited_fields, "SAMPLE_ROWS", 2)
    monkeypatch.setattr(delimited, "TextReader", lambda source, encoding: TextReader(source, encoding, 7))


CELL = st.text('ab,;"\n\r \t中', max_size=6)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.tuples(CELL, CELL, CELL), max_size=6),
    CELL,
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_reads_and_writes_what_the_csv_module_does(rows, new, separator, quoting):
    written = io.StringIO()
    csv.writer(written, delimiter=separator, quoting=quoting).writerows([("id", "secret", "note"), *rows])
    text = written.getvalue()

    editor = Recorder()
    assert rewrite(text, editor) == text
    assert list(zip(*editor.cells.values(), strict=True)) == rows

    edited = csv.reader(io.StringIO(rewrite(text, Recorder(lambda _: new)), newline=""), delimiter=separator)
    assert list(edited)[1:] == [[first, new, last] for first, _, last in rows]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_row_may_straddle_blocks(small_blocks, line_end):
    rows = ["id,secret", "1,x", "2,x", *[f'{n},"say ""x""{line_end}, twice"' for n in range(9)], ""]
    text = line_end.join(rows)
    assert rewrite(text, Recorder(str.upper)) == text.replace("x", "X").replace("say", "SAY").replace(
        "twice", "TWICE"
    )


def test_only_the_changed_cells_differ():
    text = '\ufeffid;secret;amount\r\n000123; "a" ;12,50\r\n\r\n  \r\n2;b;NA;\r\n"3";"";"1"'
    assert rewrite(text, Recorder(str.upper)) == text.replace('"a"', '"A"').replace(";b;", ";B;")


def test_titles_are_loose_text_and_lines_are_the_files():
    editor = Recorder()
    rewrite('客户名单\n导出人：张三\n\nid,secret,note\n1,a,"x\ny"\n2,b,z\n', editor, "gbk")
    assert editor.texts == ["客户名单", "导出人：张三"]
    assert editor.lines["secret"] == [5, 7]


def test_the_first_row_is_data_where_there_is_no_header():
    editor = Recorder()
    rewrite("Ann,13800138000\nBob,13900139000\n", editor)
    assert editor.cells == {1: ["Ann", "Bob"], 2: ["13800138000", "13900139000"]}


def test_a_footer_is_still_read():
    editor = Recorder()
    rewrite("id,secret\n1,a\nsent by ann@mailbox.org\n", editor)
    assert editor.cells["id"] == ["1", "sent by ann@mailbox.org"]


def test_a_quotation_may_open_an_unquoted_field():
    editor = Recorder()
    rewrite('id\tsecret\n1\t"Hi" she said\n2\t5" nail\n', editor)
    assert editor.cells["secret"] == ['"Hi" she said', '5" nail']


@pytest.mark.parametrize(
    ("dropped", "expected"),
    [("id", "secret,note\na,b\n"), ("secret", "id,note\n1,b\n"), ("note", "id,secret\n1,a\n")],
)
def test_a_dropped_column_is_left_out(dropped, expected):
    assert rewrite("id,secret,note\n1,a,b\n", Recorder(dropped=[dropped])) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('id,secret,note\n1,a,b\n2,"cut\nshort', "line 3: a quoted field is not closed"),
        ("id,secret,note\n1,a,b\n\nsecret,id\nc,2\n", "line 4: has 2 fields where the table has 3"),
        ("id,secret,note\n1,a,b\n2,c", "line 3: has 2 fields where the table has 3"),
        ("id,secret,note\n1,a,b\n2,Smith, Ann,b\n3,a,b\n", "line 3: has 4 fields where the table has 3"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        rewrite(text, Recorder())


def test_an_endless_field_is_refused(small_blocks, monkeypatch):
    monkeypatch.setattr(delimited_fields, "MAX_FIELD_CHARS", 50)
    with pytest.raises(InputError, match="line 4: has a row of more than 50"):
        rewrite("id,secret\n1,a\n2,b\n3," + "x" * 200 + "\n", Recorder())


@pytest.mark.parametrize("text", ["", "\n", "id,secret", "id,secret\n", ",,\n,,\n", "\ufeff"])
def test_a_file_without_rows_comes_back(text):
    assert rewrite(text, Recorder()) == text


@pytest.mark.parametrize("total", ["Total,3", ",人民币合计,,3,"])
def test_a_row_of_totals_may_have_a_width_of_its_own(total):
    recorder = Recorder(str.upper)
    assert rewrite(f"id,secret,note\n1,a,b\n{total}\n", recorder) == f"id,secret,note\n1,A,b\n{total}\n"
    assert "3" in recorder.texts


def test_a_tab_after_a_quoted_field_is_padding():
    text = 'id,secret,note\n1,"a,b"\t,x\n2,"c,d"\t\t,y\n'
    assert rewrite(text, Recorder(str.upper)) == text.replace("a,b", "A,B").replace("c,d", "C,D")


@given(st.lists(st.lists(st.sampled_from(["", "a", "b c"]), min_size=3, max_size=3), min_size=1, max_size=6))
def test_rows_without_their_last_empty_fields_read_as_full_ones_and_stay_short(rows):
    full = "id,note,secret,more\n" + "".join(f"{n},{','.join(row)}\n" for n, row in enumerate(rows))
    editors = Recorder(str.upper), Recorder(str.upper)
    assert rewrite(_shortened(full), editors[0]) == _shortened(rewrite(full, editors[1]))
    assert editors[0].cells == editors[1].cells


def _shortened(text):
    return "".join(line.rstrip(",") + "\n" for line in text.splitlines())


def test_a_dropped_column_is_left_out_of_short_rows():
    text = "id,secret,note,more\n1,a,b,c\n2,d\n3,e,f\n"
    assert rewrite(text, Recorder(dropped=["secret", "more"])) == "id,note\n1,b\n2\n3,f\n"


def test_words_that_a_missing_field_moved_under_numbers_are_searched_as_text():
    editor = Recorder()
    rewrite("id,amount,secret\n1,20,a\n2,Ann Lee\n3,40\n", editor)
    assert editor.texts == ["Ann Lee"]
