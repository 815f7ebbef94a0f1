import io
import re
import zipfile
from datetime import datetime
from hashlib import sha256
from itertools import chain
from xml.etree import ElementTree

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.core.errors import InputError
from veilkit.formats.office import strings
from veilkit.formats.office.writing import BLANK_PNG

veil = Veil(key=sha256(b"xlsx").digest(), ner=False)
PERSONAL = re.compile("(?i)quyll|欧阳|5550123")


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repack(path, parts):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


def masked(path):
    """Checks that every part is well-formed, and that none holds anything personal."""
    target = path.with_name("out.xlsx")
    veil.mask_file(path, target)
    for name, data in parts_of(target).items():
        assert not PERSONAL.findall(data.decode(errors="replace")), name
        if name.endswith((".xml", ".rels")):
            ElementTree.fromstring(data)
    return target


def rows_of(path, **options):
    return [list(row) for row in openpyxl.load_workbook(path, **options).worksheets[0].values]


def book_of(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


@pytest.fixture(params=["shared strings", "inline strings"])
def staff(request, tmp_path):
    path = tmp_path / "staff.xlsx"
    with xlsxwriter.Workbook(path, {"constant_memory": request.param == "inline strings"}) as book:
        book.set_properties({"author": "Ann Quyll", "manager": "Bo Quyll", "comments": "Ask quyll@mail.test"})
        book.set_custom_property("Checked by", "quyll@mail.test")
        bold, day = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy/m/d"})
        sheet = book.add_worksheet("Staff")
        sheet.write("A1", "Questions to 13855501230", bold)
        sheet.write_row(
            "A3", ["姓名", "手机", "E-mail", "出生日期", "code", "pay", "label", "twice", "note"], bold
        )
        for row, name in enumerate(["欧阳修", "欧阳询"], 3):
            sheet.write_row(row, 0, [name, 13855501230 + row])
            sheet.write_url(row, 2, f"mailto:quyll{row}@mail.test", string=f"quyll{row}@mail.test")
            sheet.write_datetime(row, 3, datetime(1990, 1, row), day)
            sheet.write_comment(row, 0, f"Ann Quyll:\n{name} has moved", {"author": "Ann Quyll"})
            sheet.write_row(row, 4, ["000123", 12.5])
            sheet.write_formula(row, 6, f'=LEFT(A{row + 1},2)&"!"', None, "欧阳!")
            sheet.write_formula(row, 7, f"=F{row + 1}*2", None, 25)
            sheet.write_rich_string(row, 8, bold, "Urgent: ", "call 1385550", bold, "1239", " today")
        sheet.data_validation(
            "J4", {"validate": "list", "source": ["欧阳修", "欧阳询"], "input_message": "quyll@mail.test"}
        )
        sheet.set_footer("&CCall 13855501230")
        sheet.insert_textbox("K1", "Write to quyll@mail.test")
        sheet.insert_image(
            "K20", "face.png", {"image_data": io.BytesIO(BLANK_PNG + b"Quyll"), "description": "欧阳询"}
        )
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"categories": "=Staff!$A$4:$A$5", "values": "=Staff!$F$4:$F$5"})
        sheet.insert_chart("K10", chart)
        hidden = book.add_worksheet("欧阳修")
        hidden.write_formula("A1", "=Staff!A4", None, "欧阳修")
        hidden.write_formula("B1", '=COUNTIF(Staff!A:A,"欧阳询")', None, 1)
        hidden.hide()
        book.define_name("first", "='欧阳修'!$A$1")
    return path


def test_every_part_is_masked_and_the_workbook_still_works(staff):
    book = openpyxl.load_workbook(masked(staff))
    sheet, hidden = book.worksheets
    name, phone, email, born, *rest = (cell.value for cell in sheet[4][:8])
    assert isinstance(phone, int) and len(str(phone)) == 11
    assert isinstance(born, datetime) and born != datetime(1990, 1, 3)
    assert rest == ["000123", 12.5, '=LEFT(A4,2)&"!"', "=F4*2"]
    assert sheet["I4"].value == "Urgent: call <PHONE> today"
    assert sheet["A3"].font.bold and sheet["D4"].number_format == "yyyy/m/d"
    assert sheet["C4"].hyperlink.target == f"mailto:{email}"
    assert sheet["A4"].comment.text == "<PERSON>:\n<PERSON> has moved"
    assert (hidden.title, hidden.sheet_state) == (name, "hidden")
    assert hidden["B1"].value == f'=COUNTIF(Staff!A:A,"{sheet["A5"].value}")'
    assert book.defined_names["first"].attr_text == f"'{name}'!$A$1"


def test_only_results_that_depend_on_masked_cells_go(staff):
    sheet, hidden = openpyxl.load_workbook(masked(staff), data_only=True).worksheets
    assert (sheet["G4"].value, sheet["H4"].value, hidden["A1"].value) == (None, 25, sheet["A4"].value)


def test_a_scan_names_columns_and_rows(staff):
    found = {(hit.field, hit.type, hit.line) for hit in veil.scan_file(staff)}
    assert {
        ("Staff.姓名", "PERSON", 4),
        ("Staff.手机", "PHONE", 4),
        ("Staff.出生日期", "BIRTH_DATE", 4),
    } <= found


def test_a_harmless_sheet_stays_byte_for_byte(tmp_path):
    path = book_of(
        tmp_path / "a.xlsx", [["item", "price", "sold"], ["a <b> & c", 0.1 + 0.2, datetime(2024, 1, 2)]]
    )
    before, after = parts_of(path), parts_of(masked(path))
    assert [name for name in before if before[name] != after[name]] in ([], ["docProps/core.xml"])


@pytest.mark.parametrize(
    "rows",
    [
        [["登记表"], ["姓名", "欧阳修", "部门", "研发"], ["家长姓名", "欧阳询", "备注", "研发"]],
        [["部门", "联系方式", None], [None, "家长姓名", "手机"], ["研发", "欧阳修", "5550123"]],
        [
            ["姓名", "部门"],
            ["欧阳修", "研发"],
            [],
            ["部门", "家长姓名", "手机"],
            ["研发", "欧阳询", "5550123"],
        ],
        [
            ["制表人姓名：", "欧阳询"],
            [],
            ["部门", "数量", "单价", "姓名", "金额"],
            ["研发", 1, 2, "欧阳修", 3],
        ],
        [["部门", "姓名"], *[["研发", None]] * 12_000, ["研发", "欧阳修"]],
    ],
    ids=["form", "two header rows", "two tables", "title", "long"],
)
def test_sheets_as_people_lay_them_out(tmp_path, rows):
    path = book_of(tmp_path / "a.xlsx", rows)
    for old, new in zip(chain(*rows_of(path)[-9:]), chain(*rows_of(masked(path))[-9:]), strict=True):
        assert old == new or PERSONAL.search(old)


def test_leftovers_pivot_caches_and_other_writers_markup(tmp_path):
    path = tmp_path / "a.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet().write_column("A1", ["姓名", "欧阳修"])
    parts = parts_of(path)
    parts["xl/sharedStrings.xml"] = parts["xl/sharedStrings.xml"].replace(
        b"</sst>", b"<si><t>Quyll</t></si></sst>"
    )
    sheet = re.sub(rb' r="\w+"', b"", parts["xl/worksheets/sheet1.xml"]).replace(b"xmlns=", b"xmlns:x=")
    parts["xl/worksheets/sheet1.xml"] = re.sub(rb"<(/?)(?=\w)", rb"<\1x:", sheet)
    parts["xl/pivotCache/pivotCacheDefinition1.xml"] = (
        '<d refreshedBy="Ann Quyll"><cacheField name="姓名"><sharedItems><s v="欧阳询"/>'
        "</sharedItems></cacheField>"
        '<cacheField name="phone"><sharedItems minValue="5550123" maxValue="5550123"><n '
        'v="5550123"/></sharedItems></cacheField></d>'
    )
    parts["customXml/item1.xml"] = "<a><surname>Quyll</surname></a>".encode("utf-16")
    parts["xl/persons/person.xml"] = '<a><person displayName="Cy Quyll" userId="S::quyll@mail.test::1"/></a>'
    parts["xl/printerSettings/printerSettings1.bin"] = parts["xl/embeddings/oleObject1.bin"] = b"Quyll"
    target = masked(repack(path, parts))
    assert "Quyll" not in parts_of(target)["customXml/item1.xml"].decode("utf-16")
    assert len(rows_of(target)) == 2


def test_damaged_workbooks_are_refused(staff):
    parts = parts_of(staff)
    staff.write_bytes(staff.read_bytes()[:-200])
    with pytest.raises(InputError, match="cut short"):
        masked(staff)
    repack(staff, parts | {"xl/worksheets/sheet1.xml": parts["xl/worksheets/sheet1.xml"][:-300]})
    with pytest.raises(InputError, match=r"sheet1\.xml: is not valid XML"):
        masked(staff)


texts = st.text(st.sampled_from([*"<&_x0D \r\n\x01张"]), max_size=12)


@settings(derandomize=True, deadline=None)
@given(st.lists(texts, min_size=1, max_size=4), texts, st.data())
def test_runs_hold_exactly_the_new_text(runs, middle, data):
    old = "".join(runs)
    new = old[: data.draw(st.integers(0, len(old)))] + middle + old[data.draw(st.integers(0, len(old))) :]
    markup = "".join(f"<r><t>{strings.encode(run)}</t></r>" for run in runs)
    assert strings.rich_text(markup) == old
    assert strings.rich_text(strings.with_text(markup, new, "")) == new


def with_parts(path, **texts):
    book_of(path, [["full_name", "team"], ["Ann Quyll", "stores"]])
    return repack(path, parts_of(path) | {f"xl/{name}s/{name}1.xml": text for name, text in texts.items()})


def test_the_codes_of_a_header_stay_and_its_text_is_masked(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["full_name", "Ann Quyll"])
        sheet.set_header('&LAnn &BQuyll&CR&&D rota&R&"Arial,Bold"&9&KFF0000quyll@mail.test&P')
    header = openpyxl.load_workbook(masked(tmp_path / "a.xlsx")).active.oddHeader
    assert header.left.text.endswith("&B")
    assert (header.center.text, header.right.size, header.right.text) == ("R&&D rota", 9, "<EMAIL>&P")


def test_a_chart_keeps_no_day_number_of_a_masked_date(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet("S")
        sheet.write_column("A1", ["birth_date", datetime(1984, 3, 17), datetime(1976, 6, 29)])
        sheet.write_column("B1", ["hours", 38, 41])
        chart = book.add_chart({"type": "line"})
        chart.add_series({"categories": "=S!$A$2:$A$3", "values": "=S!$B$2:$B$3"})
        sheet.insert_chart("D1", chart)
    parts = parts_of(masked(tmp_path / "a.xlsx"))
    plotted = re.findall(rb"<c:v>(\d+)", parts["xl/charts/chart1.xml"])
    assert plotted == [
        *re.findall(rb'"A[23]"[^>]*><v>(\d+)', parts["xl/worksheets/sheet1.xml"]),
        b"38",
        b"41",
    ]
    assert b"30758" not in plotted


def test_a_linked_sheet_is_masked_as_a_table(tmp_path):
    rows = [["login", "birth_date", "team"], ["quyll77", 30758, "stores"]]
    kinds = {str: "str", int: "n"}
    cells = "".join(
        f'<row r="{row}"><cell r="{letter}{row}" t="{kinds[type(value)]}"><v>{value}</v></cell></row>'
        for row, values in enumerate(rows, 1)
        for letter, value in zip("ABC", values, strict=True)
    )
    link = f'<l><sheetName val="HR"/><sheetData sheetId="0">{cells}</sheetData></l>'
    written = parts_of(masked(with_parts(tmp_path / "a.xlsx", externalLink=link)))[
        "xl/externalLinks/externalLink1.xml"
    ]
    assert b">stores<" in written
    assert b"30758" not in written


def test_connections_and_members_of_the_data_model(tmp_path):
    path = with_parts(
        tmp_path / "a.xlsx",
        connection="""<c><dbPr connection="DSN=hr;User ID=quyll77;PWD=quyllpass"
            command="WHERE n='Ann Quyll'"/></c>""",
        slicerCache='<s><i n="[Staff].[login].&amp;[quyll9]" c="QUYLL9"/>'
        '<i n="[Staff].[team].&amp;[stores]"/></s>',
        pivotTable='<p><filter stringValue1="Ann Quyll"/><member name="[S].[login].&amp;[quyll9]"/></p>',
    )
    parts = parts_of(masked(path))
    assert b"DSN=hr;User ID=" in parts["xl/connections/connection1.xml"]
    member, other = re.findall(rb"&amp;\[.*?\]", parts["xl/slicerCaches/slicerCache1.xml"])
    assert member in parts["xl/pivotTables/pivotTable1.xml"]
    assert other == b"&amp;[stores]"


def test_a_range_that_is_named_after_a_cell_is_renamed_in_its_formulas(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet("S")
        sheet.write_column("A1", ["full_name", "Ann Quyll"])
        sheet.write_column("B1", ["hours", 38, "=Ann_Quyll*Rate"])
        book.define_name("Ann_Quyll", "=S!$B$2")
        book.define_name("Rate", "=2")
    book = openpyxl.load_workbook(masked(tmp_path / "a.xlsx"))
    assert book.active["B3"].value == "=" + "*".join(book.defined_names)
    assert "Rate" in book.defined_names


def test_a_locked_sheet_stays_locked_and_loses_the_hash_of_its_password(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["plain"])
    book.active.protection.password = "Heron92"
    book.active.protection.hashValue = book.security.workbookHashValue = "c2VjcmV0"
    book.save(tmp_path / "locked.xlsx")
    copy = openpyxl.load_workbook(masked(tmp_path / "locked.xlsx"))
    lock = copy.active.protection
    assert lock.sheet and not (lock.password or lock.hashValue or copy.security.workbookHashValue)


def test_text_in_a_cell_of_another_type_is_refused(tmp_path):
    parts = parts_of(book_of(tmp_path / "a.xlsx", [["id"], [7]]))
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"<v>7</v>", b"<is><t>quyll@mail.test</t></is>")
    with pytest.raises(InputError, match="belongs to no text cell"):
        masked(repack(tmp_path / "a.xlsx", parts))


def test_a_numbered_form_with_gaps_keeps_its_labels(tmp_path):
    fields = {"DATE OF BIRTH": "1984-03-15", "SURNAME": "Quyll", "1. MOBILE": "5550123", "2. E-MAIL": "none"}
    fields |= {"HEIGHT": "170", "3. PASSPORT NO.": "N/A"}
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for at, pair in enumerate(fields.items()):
            sheet.write_row(2 * at, 0, [*pair, "in ink"])
    rows = [row for row in rows_of(masked(tmp_path / "a.xlsx")) if row[0]]
    assert [row[0] for row in rows] == list(fields)
    assert rows[0][1] != "1984-03-15"


def test_removed_results_of_formulas_are_no_lost_rows(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["full_name", "Ann Quyll", "Bo Quyll"])
        sheet.write("B1", "letters")
        for row in (2, 3, 4):
            sheet.write_formula(f"B{row}", "=LEN(A2)", None, 9)
    assert veil.verify(tmp_path / "a.xlsx", masked(tmp_path / "a.xlsx")).ok


def test_a_line_end_that_windows_wrote_in_a_cell_stays_one():
    assert strings.encode(strings.decode("one\r\ntwo_x000D_")) == "one\ntwo_x000D_"
