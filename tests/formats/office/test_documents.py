import io
import re
import zipfile
from hashlib import sha256
from itertools import pairwise
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import docx
import openpyxl
import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pptx.chart.data import CategoryChartData

import veilkit
from veilkit import Veil
from veilkit.core.errors import InputError
from veilkit.formats.office import documents
from veilkit.formats.office.writing import SHADED_PNG

veil = Veil(key=sha256(b"documents").digest(), ner=False)
PERSONAL = re.compile("(?i)quyll|欧阳|5550123")
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{RELATIONS}" '
    'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:wp="urn:drawing" xmlns:m="urn:math"'
)
PHONE, MAIL = "13855501230", "quyll@mail.test"


def run(text, tag="t"):
    return f"<w:r><w:{tag}>{escape(text)}</w:{tag}></w:r>"


def paragraph(*runs):
    return "<w:p>" + "".join(text if text.startswith("<") else run(text) for text in runs) + "</w:p>"


def table(*rows):
    cells = (
        "".join(f"<w:tc>{cell if '<' in cell else paragraph(cell)}</w:tc>" for cell in row) for row in rows
    )
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def field(*codes):
    begin, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "end"))
    return paragraph(begin, *(run(code, "instrText") for code in codes), end)


def relations(*links):
    return f"<Relationships>{''.join(f'<Relationship {link}/>' for link in links)}</Relationships>"


def write_docx(path, body, **parts):
    """The keywords name further parts of word/, with their root element's name."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        main = f'Id="r1" Type="{RELATIONS}/officeDocument" Target="word/document.xml"'
        archive.writestr("_rels/.rels", relations(main))
        for name, content in ({"document": f"<w:body>{body}</w:body>"} | parts).items():
            if "/" in name:
                archive.writestr(name, content)
            else:
                archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACES}>{content}</w:{name}>")
    return path


def parts_of(file):
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for name in [name for name, data in parts.items() if data.startswith(b"PK")]:
        parts |= {f"{name}/{inner}": data for inner, data in parts_of(io.BytesIO(parts.pop(name))).items()}
    return parts


def masked(path, with_veil=veil):
    """Checks that every part is well-formed, and holds nothing personal with or without its markup."""
    target = path.with_stem("out")
    with_veil.mask_file(path, target)
    for name, data in parts_of(target).items():
        text = data.decode(errors="replace")
        assert not PERSONAL.findall(text + re.sub("<[^>]*>", "", text)), name
        if name.endswith((".xml", ".rels")):
            ElementTree.fromstring(data)
    return target


def texts_of(path, part="word/document.xml"):
    root = ElementTree.fromstring(parts_of(path)[part])
    return [element.text or "" for element in root.iter() if element.tag.endswith(("}t", "}delText", "Text"))]


def places_of(command, path):
    return re.findall(r"^\S+:(\d+): (\w+) (.*), \d+ values?$", command("scan", "--strict", path).stdout, re.M)


def picture():
    data = io.BytesIO()
    Image.new("RGB", (30, 30), "red").save(data, "PNG")
    return data


def test_a_value_over_several_runs_goes_into_the_first_and_the_styles_stay(tmp_path):
    document = docx.Document()
    line = document.add_paragraph("Call ")
    line.add_run("138555").bold = True
    line.add_run("01230 or qu").italic = True
    line.add_run("yll@mail.test today.")
    document.save(tmp_path / "a.docx")
    runs = docx.Document(masked(tmp_path / "a.docx")).paragraphs[0].runs
    assert [(run.text, run.bold, run.italic) for run in runs] == [
        ("Call ", None, None),
        ("<PHONE>", True, None),
        (" or <EMAIL>", None, True),
        (" today.", None, None),
    ]
    assert b'preserve"> today.' in parts_of(tmp_path / "out.docx")["word/document.xml"]


@settings(max_examples=30)
@given(
    st.lists(
        st.sampled_from([PHONE, MAIL, "电话", " ", "a & b < c", "。", "\U00020bb7"]), min_size=1, max_size=8
    ),
    st.sets(st.integers(0, 60), max_size=12),
)
def test_however_a_paragraph_is_cut_it_is_masked_as_its_text_is(tmp_path_factory, words, cuts):
    text = " ".join(words)
    runs = [run(text[start:end]) for start, end in pairwise(sorted({0, len(text), *cuts}))]
    path = write_docx(tmp_path_factory.mktemp("runs") / "a.docx", paragraph(*runs))
    assert "".join(texts_of(masked(path))) == veil.mask(text)


BODIES = {
    "text box": paragraph(
        "138555",
        f"<w:r><v:textbox><w:txbxContent>{paragraph(MAIL)}</w:txbxContent></v:textbox></w:r>",
        "01230",
    ),
    "deleted": paragraph(
        f'<w:del w:author="Ann Quyll">{run("13855", "delText")}{run("501230", "delText")}</w:del>'
    ),
    "corrected": paragraph(
        "1385", f"<w:del>{run('5501', 'delText')}</w:del><w:ins>{run('5502')}</w:ins>", "230"
    ),
    "moved": paragraph(f"<w:moveFrom>{run(PHONE)}</w:moveFrom><w:moveTo>{run(PHONE)}</w:moveTo>"),
    "field": field(' HYPERLINK "mailto:qu', 'yll@mail.test" '),
    "simple field": paragraph(f'<w:fldSimple w:instr="HYPERLINK mailto:{MAIL}"/>'),
    "form field": paragraph(
        f'<w:r><w:fldChar><w:ffData><w:default w:val="{PHONE}"/></w:ffData></w:fldChar></w:r>'
    ),
    "list": f'<w:sdt><w:sdtPr><w:listItem w:displayText="{PHONE}" w:value="{PHONE}"/></w:sdtPr></w:sdt>',
    "alt text": paragraph(f'<w:r><wp:docPr id="1" name="{PHONE}" descr="Photo of {MAIL}"/></w:r>'),
    "watermark": paragraph(f'<w:r><v:shape><v:textpath string="{PHONE}"/></v:shape></w:r>'),
    "tooltip": paragraph(f'<w:hyperlink w:tooltip="{PHONE}">{run("here")}</w:hyperlink>'),
    "hyphens": paragraph(
        "138", "<w:r><w:noBreakHyphen/></w:r>", "5550", "<w:r><w:noBreakHyphen/></w:r>", "1230"
    ),
    "equation": paragraph("<m:r><m:t>138555</m:t></m:r><m:r><m:t>01230</m:t></m:r>"),
    "nested table": table([table(["电话", PHONE]) + paragraph(MAIL)]),
    "deleted row": table(["姓名", "部门"], [paragraph(f"<w:del>{run('欧阳修', 'delText')}</w:del>"), "销售"]),
    "ruby": paragraph(
        "姓名：",
        f"<w:r><w:ruby><w:rt>{run('quyll')}</w:rt><w:rubyBase>{run('欧阳')}</w:rubyBase></w:ruby></w:r>",
        "修",
    ),
}


@pytest.mark.parametrize("place", BODIES)
def test_no_place_in_the_body_keeps_a_value(tmp_path, place):
    left = "".join(texts_of(masked(write_docx(tmp_path / "a.docx", BODIES[place]))))
    # A cell gets a pseudonym, which has digits of its own.
    assert not re.search(r"\d{3}", left) or place == "nested table"


def test_no_other_part_keeps_a_value(tmp_path):
    split = paragraph("138555", "01230")
    link = f'Id="r1" Type="{RELATIONS}/hyperlink" Target="mailto:{MAIL}" TargetMode="External"'
    book, sheet = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["姓名", "手机"])
    book.active.append(["欧阳修", PHONE])
    book.save(sheet)
    path = write_docx(
        tmp_path / "a.docx",
        paragraph("Nothing here."),
        header1=split,
        footer1=split,
        footnotes=f'<w:footnote w:id="2">{split}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{split}</w:endnote>',
        comments=f'<w:comment w:id="0" w:author="Ann Quyll" w:initials="Quyll">{split}</w:comment>',
        people='<w:person w:author="Ann Quyll"><w:presenceInfo w:userId="aquyll"/></w:person>',
        settings=f'<w:docVars><w:docVar w:name="tel" w:val="{PHONE}"/></w:docVars>',
        **{
            "word/_rels/document.xml.rels": relations(link),
            "docProps/core.xml": f"<core><creator>Ann Quyll</creator><title>For {MAIL}</title></core>",
            "docProps/thumbnail.jpeg": b"\xff\xd8\xff",
            "customXml/item1.xml": "<client><full_name>Ann Quyll</full_name></client>",
            "word/embeddings/Sheet1.xlsx": sheet.getvalue(),
            "word/embeddings/oleObject1.bin": b"\xd0\xcf\x11\xe0 Quyll",
            "word/afchunk.mht": "Content-Transfer-Encoding: quoted-printable\n\nquyll=40mail.test\n",
            "word/afchunk.html": f"<p>{MAIL}</p>",
            "word/media/image1.png": picture().getvalue(),
        },
    )
    parts = parts_of(masked(path))
    assert "docProps/thumbnail.jpeg" not in parts
    assert parts["word/media/image1.png"] == SHADED_PNG
    with zipfile.ZipFile(tmp_path / "out.docx") as archive:
        assert (
            openpyxl.load_workbook(archive.open("word/embeddings/Sheet1.xlsx")).active["A1"].value == "姓名"
        )
    authors = re.findall(r'author="(.*?)"|<creator>(.*?)<', b"".join(parts.values()).decode(errors="replace"))
    assert len(authors) == 3
    assert len({"".join(pair) for pair in authors}) == 1


def test_a_table_is_judged_by_its_header_and_a_form_by_its_labels(tmp_path):
    rows = table(
        ["姓名", "备注", "数量"], [paragraph("欧", "阳修"), f"改打{PHONE}了", "12"], ["欧阳询", "无", "7"]
    )
    form = table(["姓  名", "欧阳锋", "性别", "男"], ["密码", "quyll", "学历", "本科"])
    texts = texts_of(masked(write_docx(tmp_path / "a.docx", rows + paragraph("") + form)))
    assert re.fullmatch("[一-鿿]{2,4}", texts[3] + texts[4])
    assert {"姓名", "改打<PHONE>了", "12", "无", "姓  名", "男", "本科"} <= set(texts)


def test_the_name_at_the_top_of_a_layout_table_is_no_header(tmp_path):
    body = table(["Maria Okafor", "Software engineer"], ["Phone", PHONE], ["Skills", "Python"])
    texts = texts_of(masked(write_docx(tmp_path / "a.docx", body), Veil(key=sha256(b"documents").digest())))
    assert "Okafor" not in "".join(texts)
    assert "Software engineer" in texts


def test_a_short_table_is_read_as_text_too_unless_the_policy_keeps_its_column(tmp_path):
    body = table(["Name", "Role"], ["Maria Okafor", "Chair"]) + paragraph("")
    body += table(["Patient name", "Tom Baker", "DOB", "03/15/1980"], ["Diagnosis", "Asthma", "Room", "Two"])
    path, key = write_docx(tmp_path / "a.docx", body), sha256(b"documents").digest()
    texts = texts_of(masked(path, Veil(key=key)))
    assert not re.search("Okafor|Baker|03/15", "".join(texts))
    assert {"Chair", "Diagnosis", "Asthma", "Room"} <= set(texts)
    (tmp_path / "policy.yaml").write_text("columns: {table1.Name: keep}\n")
    assert "Maria Okafor" in texts_of(masked(path, Veil(tmp_path / "policy.yaml", key=key)))


def test_verify_passes_the_copy_and_finds_a_value_that_was_put_back(tmp_path):
    body = table(["姓名", "手机"], ["欧阳修", PHONE]) + paragraph("qu", "yll@mail.test")
    original = write_docx(tmp_path / "a.docx", body)
    assert veilkit.verify(original, masked(original)).ok
    page_two = paragraph('<w:r><w:br w:type="page"/></w:r>', "138555", "01230")
    left = veilkit.verify(original, write_docx(tmp_path / "b.docx", page_two)).left
    assert [(hit.type, hit.field) for hit in left] == [("PHONE", "page 2")]


def test_a_date_picker_forgets_a_date_that_was_masked(tmp_path):
    def picker(day):
        date = f'<w:sdtPr><w:date w:fullDate="{day}T00:00:00Z"/></w:sdtPr>'
        return f"<w:sdt>{date}<w:sdtContent>{run(day)}</w:sdtContent></w:sdt>"

    body = paragraph("Date of birth: ", picker("1980-03-15")) + paragraph("Signed ", picker("2024-05-06"))
    xml = parts_of(masked(write_docx(tmp_path / "a.docx", body)))["word/document.xml"]
    assert (xml.count(b"1980"), xml.count(b"2024")) == (0, 2)


def test_a_table_that_describes_fields_is_no_form(tmp_path):
    rows = ["字段名", "类型", "备注"], ["Email", "varchar(50)", "必填"], ["Mobile", "varchar(20)", "必填"]
    path = write_docx(tmp_path / "a.docx", table(*rows))
    assert texts_of(masked(path)) == texts_of(path)


def test_links_follow_a_bookmark_that_was_renamed(tmp_path):
    name = f"_Call_{PHONE}"
    body = paragraph(f'<w:bookmarkStart w:name="{name}"/><w:hyperlink w:anchor="{name}"/>')
    body += field(" REF _Call_138", "55501230 \\h ") + field(" PAGEREF _Toc13855509999 \\h ")
    xml = parts_of(masked(write_docx(tmp_path / "a.docx", body)))["word/document.xml"].decode()
    assert xml.count('"masked_1"') == 2
    assert "".join(texts_of(tmp_path / "out.docx")) == " REF masked_1 \\h  PAGEREF _Toc13855509999 \\h "


def test_a_document_without_values_keeps_its_xml(tmp_path):
    shape = (
        '<w:r><v:shape coordsize="13855509999,21600"><wp:posOffset>13855509999</wp:posOffset></v:shape></w:r>'
    )
    path = write_docx(tmp_path / "a.docx", paragraph("Terms & conditions", shape) + table(["a", "b"]))
    assert parts_of(masked(path)) == parts_of(path)


def test_a_scan_gives_the_page(tmp_path, command):
    typed, seen = '<w:r><w:br w:type="page"/></w:r>', "<w:r><w:lastRenderedPageBreak/></w:r>"
    body = (
        paragraph("One", typed) + paragraph(seen, PHONE) + table([paragraph("a", seen), paragraph("b", seen)])
    )
    body += paragraph("See", '<w:r><w:footnoteReference w:id="2"/></w:r>')
    note = f'<w:footnote w:id="2">{paragraph(MAIL)}</w:footnote>'
    path = write_docx(tmp_path / "a.docx", body, footnotes=note, header1=paragraph(PHONE))
    assert places_of(command, path) == [
        ("2", "PHONE", "on page 2"),
        ("3", "EMAIL", "on page 3"),
        ("1", "PHONE", "on page header"),
    ]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (paragraph("Questions to lin.yao@fernway.org"), 0),
        (table(["姓名", "分工"], ["欧阳修", "前端"], ["欧阳询", "后端"]), 0),
        (paragraph("联系电话：1390731", "0042"), 1),
        (table(["姓名", "手机"], ["欧阳修", "13907310042"]), 1),
        ("<w:p>", 0),
    ],
)
def test_the_hook_blocks_records_of_people_and_not_credits(tmp_path, command, body, code):
    write_docx(tmp_path / "a.docx", body, **{"docProps/core.xml": "<c><creator>Ann Quyll</creator></c>"})
    result = command("scan", "a.docx")
    assert result.returncode == code
    assert ("skipped 1 file" in result.stderr) == (body == "<w:p>")


@pytest.fixture
def deck(tmp_path):
    show = pptx.Presentation()
    show.core_properties.author, show.core_properties.last_modified_by = "Ann Quyll", ""
    first, second, third = (show.slides.add_slide(show.slide_layouts[5]) for _ in range(3))
    line = first.shapes.title.text_frame.paragraphs[0]
    for text in ("Call 138555", "01230"):
        line.add_run().text = text
    line.runs[0].hyperlink.address = f"mailto:{MAIL}"
    second.notes_slide.notes_text_frame.text = f"Ask {MAIL}"
    second.shapes.add_picture(picture(), 0, 0)._element.nvPicPr.cNvPr.set("descr", MAIL)
    grid = third.shapes.add_table(2, 2, 0, 0, 10**6, 10**6).table
    for at, text in enumerate(["姓名", "部门", "欧阳修", "销售"]):
        grid.cell(*divmod(at, 2)).text = text
    data = CategoryChartData()
    data.categories = [MAIL, "others"]
    data.add_series("Sales", (3, 4))
    third.shapes.add_chart(pptx.enum.chart.XL_CHART_TYPE.PIE, 0, 0, 10**6, 10**6, data)
    order = show.slides._sldIdLst
    order.append(order[0])  # the first slide's part now comes last
    show.save(tmp_path / "a.pptx")
    return tmp_path / "a.pptx"


def test_a_presentation_is_masked_with_its_notes_tables_and_charts(deck):
    _, with_chart, last = pptx.Presentation(masked(deck)).slides
    assert last.shapes.title.text == "Call <PHONE>"
    assert with_chart.shapes[1].table.cell(1, 1).text == "销售"
    assert with_chart.shapes[2].chart.plots[0].series[0].values == (3, 4)


def test_a_scan_counts_slides_in_the_order_of_the_show(deck, command):
    assert {
        ("3", "PHONE", "on slide 3"),
        ("1", "EMAIL", "on slide 1"),
        ("2", "PERSON", "in column table1.姓名"),
    } <= set(places_of(command, deck))


def test_the_authors_of_a_presentations_comments_get_pseudonyms(deck):
    with zipfile.ZipFile(deck, "a") as archive:
        archive.writestr("ppt/commentAuthors.xml", '<l><cmAuthor name="欧阳修" initials="欧阳"/></l>')
        archive.writestr(
            "ppt/authors.xml", '<l><author name="Bo Quyll" initials="Quyll" userId="bquyll"/></l>'
        )
        archive.writestr("ppt/comments/comment1.xml", f"<l><cm><text>Ask {MAIL}</text></cm></l>")
    assert b"Ask &lt;EMAIL&gt;" in parts_of(masked(deck))["ppt/comments/comment1.xml"]


def test_a_document_is_known_without_its_suffix(tmp_path):
    veil.mask_file(write_docx(tmp_path / "upload", paragraph(PHONE)), tmp_path / "out")
    assert texts_of(tmp_path / "out") == ["<PHONE>"]


def test_a_damaged_or_oversized_document_is_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"document\.xml: is not valid XML"):
        masked(write_docx(tmp_path / "a.docx", "<w:p>"))
    monkeypatch.setattr(documents, "MAX_XML_BYTES", 1 << 20)
    with pytest.raises(InputError, match="over 1 MB of XML"):
        masked(write_docx(tmp_path / "a.docx", "<w:p/>" * 200_000))
    assert not (tmp_path / "out.docx").exists()


def test_a_chart_keeps_no_day_number_that_its_workbook_lost(tmp_path):
    show, data = pptx.Presentation(), CategoryChartData()
    data.categories = ["north", "south"]
    data.add_series("birth_date", (30758, 27940), "yyyy-mm-dd")
    data.add_series("sales", (31250, 4100))
    shapes = show.slides.add_slide(show.slide_layouts[6]).shapes
    shapes.add_chart(pptx.enum.chart.XL_CHART_TYPE.LINE, 0, 0, 10**6, 10**6, data)
    show.save(tmp_path / "a.pptx")
    births, sales = pptx.Presentation(masked(tmp_path / "a.pptx")).slides[0].shapes[0].chart.plots[0].series
    assert not {30758, 27940, 0} & set(births.values)
    assert sales.values == (31250, 4100)


def test_a_locked_document_loses_the_hash_of_its_password(tmp_path, command):
    document = docx.Document()
    attributes = 'w:edit="readOnly" w:hash="c2VjcmV0" w:salt="c2FsdA=="'
    lock = f"<w:documentProtection {docx.oxml.ns.nsdecls('w')} {attributes}/>"
    document.settings.element.append(docx.oxml.parse_xml(lock))
    document.save(tmp_path / "locked.docx")
    assert "took the password off 1 lock" in command("mask", "locked.docx", "-o", "safe.docx").stderr
    assert b'<w:documentProtection w:edit="readOnly"/>' in parts_of("safe.docx")["word/settings.xml"]
