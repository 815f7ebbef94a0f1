import io
import re
import sys
import zipfile
import zlib
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

import pikepdf
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfminer.high_level import extract_pages, extract_text
from pdfminer.layout import LAParams, LTChar
from pikepdf import Array, Dictionary, Name
from PIL import Image, ImageDraw

from veilkit import Veil
from veilkit.core import extras
from veilkit.core.errors import InputError
from veilkit.formats.pdf import contents

KEY = sha256(b"pdf").digest()
veil = Veil(key=KEY, ner=False)
PERSONAL = re.compile("(?i)quyll|欧阳|5550123")
PHONE, MAIL = "13855501230", "quyll@mail.test"
HANZI = Path(__file__).parents[3] / "corpora/fonts/hanzi.ttf"
FONTS = b"""<< /Latin << /Type/Font /Subtype/Type1 /BaseFont/Helvetica /Encoding/WinAnsiEncoding >>
/Renamed << /Type/Font /Subtype/Type1 /BaseFont/Helvetica /Encoding <</Differences [1 /g1 /g2 /g3 /at]>> >>
/Song << /Type/Font /Subtype/Type0 /BaseFont/STSong-Light /Encoding/GBK-EUC-H /DescendantFonts [<< /Type/Font
    /Subtype/CIDFontType0 /BaseFont/STSong-Light /W [814 907 500] /FontDescriptor <</FontBBox [0 0 999 999]>>
    /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> >>] >> >>"""


def lines(*texts, font="Latin", x=50, y=700):
    shown = " T* ".join(f"<{text.encode('gbk').hex()}> Tj" for text in texts)
    return f"BT /{font} 10 Tf 12 TL {x} {y} Td {shown} ET "


def pdf_of(*pages):
    pdf = pikepdf.new()
    fonts = pdf.make_indirect(pikepdf.Object.parse(FONTS))
    for content in pages:
        page = pdf.add_blank_page()
        page.Contents, page.Resources = pdf.make_stream(content.encode()), Dictionary(Font=fonts)
    return pdf


def form_of(pdf, content):
    resources = Dictionary(Font=pdf.pages[0].Resources.Font)
    return pdf.make_stream(content.encode(), Subtype=Name.Form, BBox=[0, 0, 612, 792], Resources=resources)


def with_picture(pdf, image, page=0):
    stream = pdf.make_stream(
        image.tobytes(), Subtype=Name.Image, ColorSpace=Name.DeviceGray, BitsPerComponent=8
    )
    stream.Width, stream.Height = image.size
    pdf.pages[page].Resources.XObject = Dictionary(Picture=stream)
    return pdf


def paper():
    image = Image.new("L", (300, 400), 250)
    ImageDraw.Draw(image).text((20, 20), f"A letter to {MAIL} about many things\n" * 20, fill=0)
    return image


def everything_in(path):
    """The text of every object and stream, in the encodings that a PDF has."""
    with pikepdf.open(path) as pdf:
        objects = [item for item in pdf.objects if isinstance(item, pikepdf.Object)]
        data = b"\n".join(item.read_bytes() for item in objects if isinstance(item, pikepdf.Stream))
        data += b"\n".join(item.to_json(dereference=True) for item in objects)
    data += b"".join(bytes.fromhex(text.decode()) for text in re.findall(rb"<((?:[0-9a-f]{2})+)>", data))
    return extract_text(path) + "".join(data.decode(code, "ignore") for code in ("utf-8", "utf-16-be", "gbk"))


def masked(pdf, folder, with_veil=veil):
    pdf.save(folder / "a.pdf", fix_metadata_version=False)
    with_veil.mask_file(folder / "a.pdf", folder / "out.pdf")
    assert not PERSONAL.findall(everything_in(folder / "out.pdf"))
    return folder / "out.pdf"


def text_of(path):
    return " ".join(extract_text(path, laparams=LAParams(all_texts=True)).split())


def glyphs_of(path):
    """Each visible glyph with its position, as another reader sees it."""
    items = list(extract_pages(path))
    for item in items:
        items += item if hasattr(item, "__iter__") else ()
    return [(c.get_text(), *c.matrix[4:]) for c in items if isinstance(c, LTChar) and c.get_text().strip()]


@settings(max_examples=25)
@given(
    st.sets(st.integers(1, 30), max_size=8),
    st.sampled_from(["", "0.3 Tc", "2 Tw", "80 Tz", "0.5 Tc 1 Tw 120 Tz"]),
    st.sampled_from(["1 0 0 1 50 700", "0 1 -1 0 300 100", "2 0 0 2 10 300"]),
    st.sampled_from([") Tj (", ") 20 (", ") -30 ("]),
)
def test_the_value_goes_and_all_other_glyphs_stay_where_they_were(
    tmp_path_factory, cuts, style, matrix, joint
):
    text = f"Call me on {PHONE} at noon"
    shown = joint.join(text[start:end] for start, end in pairwise(sorted({0, len(text), *cuts})))
    shown = f"({shown}) Tj" if "Tj" in joint else f"[({shown})] TJ"
    folder = tmp_path_factory.mktemp("glyphs")
    after = glyphs_of(masked(pdf_of(f"BT /Latin 10 Tf {style} {matrix} Tm {shown} ET"), folder))
    before = [glyph for glyph in glyphs_of(folder / "a.pdf") if not glyph[0].isdigit()]
    assert sorted(char for char, _, _ in after) == sorted("Callmeon<PHONE>atnoon")
    if style in ("", "2 Tw", "80 Tz"):  # pdfminer leaves out the letter spacing at the end of a string
        for char, x, y in before:
            assert any(char == other and abs(x - u) + abs(y - v) < 0.02 for other, u, v in after)


WIDE = "The applicant wrote to the court twice and asked it to call "
PAGES = {
    "quote operators": f"BT /Latin 10 Tf 12 TL 50 700 Td (One) Tj ({PHONE}) ' 1 0 ({MAIL}) \" ET",
    "glyph by glyph": "BT /Latin 10 Tf 50 700 Td "
    + "".join(f"({digit}) Tj 5.56 0 Td " for digit in PHONE)
    + "ET",
    "letter spacing": "BT /Latin 10 Tf 50 700 Td ["
    + " -300 ".join(f"({digit})" for digit in PHONE)
    + "] TJ ET",
    "drawn twice": "".join(
        lines(d, x=50 + 5.56 * at + step) for at, d in enumerate(PHONE) for step in (0, 0.3)
    ),
    "drawn out of order": lines("01230", x=83.36) + lines("Title", y=750) + lines("138555"),
    "label drawn first": lines("Password:") + lines("Other:", y=650) + lines("quyll-77", x=150),
    "wrapped at a space": lines(WIDE + "138 5550", "1230 before noon."),
    "wrapped at a hyphen": lines(WIDE + "138-5550-", "1230 before noon."),
    "wrapped address": lines(WIDE + "quyll.", "ann@mail.test before noon."),
    "wrapped early": lines("Call 138555", "01230 or else", WIDE),
    "wrapped at the at sign": lines("Write to quyll@", "mail.test today", WIDE),
    "narrow cell": lines("1385", "5501", "230"),
    "Chinese": lines(
        "本合同自双方签字之日起生效，联系人：欧", "阳修，如有问题请拨打下列电话1385550", "1230。", font="Song"
    ),
    "renamed glyph": "BT /Renamed 10 Tf 50 700 Td (quyll\\004mail.test) Tj ET",
    "under a black box": lines(PHONE) + "45 695 100 20 re f",
    "invisible": "3 Tr " + lines(PHONE),
    "off the page": lines(PHONE, y=5000),
    "actual text": f"/Span <</ActualText (55501230)>> BDC {lines(PHONE)} EMC",
    "actual text only": f"/Span <</ActualText ({PHONE})>> BDC BT /Renamed 10 Tf <010203> Tj ET EMC",
    "comment": f"% for {MAIL}\n" + lines(PHONE),
}


@pytest.mark.parametrize("layout", PAGES)
def test_a_value_is_found_however_the_page_draws_it(tmp_path, layout):
    text = text_of(masked(pdf_of(PAGES[layout]), tmp_path))
    assert re.search("<[A-Z]+>", text.replace(" ", ""))
    assert not re.search(r"\d|ann@|修", text)


def test_a_value_that_runs_on_to_the_next_page_is_found_past_the_footer(tmp_path):
    first = lines(WIDE + "him, or", WIDE + "138 5550", y=80) + lines("Page one", x=300, y=30)
    second = lines("Case file", x=300, y=770) + lines("1230 before noon, which the court then did.")
    assert not re.search(r"\d", text_of(masked(pdf_of(first, second), tmp_path)))


@pytest.mark.parametrize("cut", range(1, 18))
def test_a_number_in_chinese_goes_whole_wherever_it_wraps(tmp_path, cut):
    number = "110101199003074514"
    page = lines(
        "本合同自双方签字之日起生效，乙方身份证号：" + number[:cut],
        number[cut:] + "，特此说明。",
        font="Song",
    )
    assert not re.search(r"\d", text_of(masked(pdf_of(page), tmp_path)))


def test_lines_that_only_follow_each_other_are_not_one_value(tmp_path):
    page = lines("如有任何问题，请在工作时间拨打我的手机" + PHONE, "2.付款方式", font="Song")
    page += lines("Email", MAIL, y=500)
    assert text_of(masked(pdf_of(page), tmp_path)).replace(" ", "").endswith("<PHONE>2.付款方式Email<EMAIL>")


def test_a_chinese_name_in_a_narrow_cell_goes_whole(tmp_path):
    page = lines("郑海", "涛", font="Song") + lines("销售部经理", font="Song", x=88)
    assert set(text_of(masked(pdf_of(page), tmp_path, Veil(key=KEY))).split()) == {"<PERSON>", "销售部经理"}


def test_a_hyphenated_name_goes_with_its_hyphen(tmp_path):
    page = lines("The applicant was represented before the court by Mr Rich-", "ard Okafor, a lawyer.")
    text = text_of(masked(pdf_of(page), tmp_path, Veil(key=KEY)))
    assert not re.search("Rich|ard|Okafor|-", text)
    assert text.endswith(", a lawyer.")


def test_the_widths_of_removed_glyphs_are_not_kept_one_by_one(tmp_path):
    with pikepdf.open(masked(pdf_of(PAGES["glyph by glyph"]), tmp_path)) as pdf:
        moves = pikepdf.parse_content_stream(pdf.pages[0], "Td")
    assert sum(float(move.operands[0]) for move in moves) == pytest.approx(50 + 11 * 5.56)
    assert len(moves) == 2


@pytest.mark.parametrize("font_type", [3, 42])
def test_an_embedded_font_loses_the_characters_of_a_name(tmp_path, font_type):
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context({"pdf.fonttype": font_type}):
        figure = Figure()
        figure.text(0.1, 0.5, "联系人：欧阳修，请修改", font=HANZI)
        figure.savefig(tmp_path / "figure.pdf")
    target = masked(pikepdf.open(tmp_path / "figure.pdf"), tmp_path)
    assert text_of(target).replace(" ", "") == "联系人：<PERSON>，请修改"
    assert not re.search("(?i)<6b27>|<9633>", everything_in(target))
    with pikepdf.open(target) as pdf:
        holders = [item for item in pdf.objects if isinstance(item, Dictionary)]
        drawn = sum(len(font.CharProcs) for font in holders if "/CharProcs" in font)
        for program in (font.FontFile2 for font in holders if "/FontFile2" in font):
            glyphs = TTFont(io.BytesIO(program.read_bytes()))["glyf"]
            drawn += sum(name.startswith("uni") for name in glyphs.glyphOrder)
            assert sum(not glyphs[name].numberOfContours for name in glyphs.glyphOrder) > 4
    assert drawn == len(set("联系人：，请修改"))


@pytest.fixture
def full():
    """A PDF with a value in every place beside its pages' own text."""
    pdf = pdf_of(lines("Nothing here."), "/Stamp Do /Stamp Do")
    first, second = pdf.pages
    second.Resources.XObject = Dictionary(Stamp=form_of(pdf, lines(PHONE)), Unused=form_of(pdf, lines(MAIL)))
    first.Thumb, first.PieceInfo = pdf.make_stream(b"quyll"), Dictionary(App=pdf.make_stream(b"quyll"))

    def annotation(kind, **entries):
        return pdf.make_indirect(Dictionary(Subtype=Name(kind), Rect=[50, 50, 250, 70], **entries))

    name = annotation(
        "/Widget",
        FT=Name.Tx,
        T="姓名",
        V="欧阳修",
        AP=Dictionary(N=form_of(pdf, lines("欧阳修", font="Song"))),
    )
    remark = annotation("/Widget", FT=Name.Tx, T="Text1", V=f"Call {PHONE}", DV=MAIL, Opt=[MAIL])
    signature = annotation(
        "/Widget", FT=Name.Sig, T="Signed", V=Dictionary(ByteRange=[0, 1], Contents="Quyll")
    )
    choice = Name(f"/{PHONE}")
    second.Annots = [
        *(name, remark, signature),
        annotation("/Text", T="Ann Quyll", Contents=f"Ask {MAIL}", RC="<p>qu<b>yll@mail.test</b></p>"),
        annotation("/FreeText", AP=Dictionary(N=form_of(pdf, lines(PHONE)))),
        annotation("/Link", A=Dictionary(S=Name.URI, URI=f"mailto:{MAIL}")),
        annotation(
            "/Widget", FT=Name.Btn, V=choice, AS=choice, AP=Dictionary(N={str(choice): form_of(pdf, "")})
        ),
        annotation("/Widget", FT=Name.Tx, T="name", V=f"Acme ({MAIL})"),
        annotation("/Link", Dest=f"call_{PHONE}"),
    ]
    pdf.Root.AcroForm = Dictionary(
        Fields=[one for one in second.Annots if "/FT" in one], XFA=pdf.make_stream(b"<a>Quyll</a>")
    )
    pdf.Root.Names = Dictionary(Dests=Dictionary(Names=[f"call_{PHONE}", Array([first.obj, Name.Fit])]))
    pdf.Root.OpenAction = Dictionary(S=Name.JavaScript, JS=pdf.make_stream(f'to = "{MAIL}";'.encode()))
    pdf.Root.StructTreeRoot = Dictionary(K=Dictionary(S=Name.Figure, Alt=f"Photo of {MAIL}"))
    pdf.attachments[f"{PHONE}.csv"] = pikepdf.AttachedFileSpec(
        pdf, "姓名,部门\n欧阳询,销售\n".encode(), filename=f"{PHONE}.csv", description=MAIL
    )
    with pdf.open_outline() as outline:
        outline.root.append(pikepdf.OutlineItem(f"电话{PHONE}", 0))
    with pdf.open_metadata() as metadata:
        metadata["dc:creator"], metadata["dc:title"] = ["Ann Quyll"], f"For {MAIL}"
    pdf.docinfo.Client = MAIL
    return pdf


def test_no_place_beside_the_pages_keeps_a_value(full, tmp_path):
    with pikepdf.open(masked(full, tmp_path)) as pdf:
        name, remark, _, note, _, _, button, _, link = pdf.pages[1].Annots
        assert re.fullmatch("[一-鿿]{2,4}", str(name.V))
        assert str(name.V).encode("utf-16-be").hex().encode() in name.AP.N.read_bytes()
        assert (remark.V, note.Contents) == ("Call <PHONE>", "Ask <EMAIL>")
        assert button.V == button.AS
        assert button.AS in button.AP.N
        assert note.T == pdf.docinfo.Author == pdf.open_metadata()["dc:creator"][0]
        assert str(link.Dest) in pikepdf.NameTree(pdf.Root.Names.Dests)
        assert pdf.open_outline().root[0].title == "电话<PHONE>"
        (attachment,) = pdf.attachments.values()
        assert attachment.filename == "PHONE.csv"
        assert attachment.get_file().read_bytes().decode().endswith(",销售\n")


def test_a_scan_gives_the_page(full, tmp_path, command):
    full.save("a.pdf")
    report = command("scan", "--strict", "a.pdf").stdout
    assert "a.pdf:2: PHONE on page 2" in report
    assert "a.pdf:2: PERSON in column form.姓名" in report


def test_a_page_that_only_a_link_still_leads_to_is_emptied(tmp_path):
    pdf = pdf_of(lines("Fine."), lines(PHONE))
    pdf.Root.OpenAction = [pdf.pages[1].obj, Name.Fit]
    del pdf.pages[1]
    pdf.save(tmp_path / "before.pdf")
    assert PHONE in everything_in(tmp_path / "before.pdf")
    assert text_of(masked(pdf, tmp_path)) == "Fine."


def test_an_earlier_revision_is_reported_by_a_scan_and_gone_from_the_copy(tmp_path, command):
    pdf_of(lines(PHONE), lines("Unchanged " + MAIL)).save("a.pdf", compress_streams=False)
    data = Path("a.pdf").read_bytes()
    with pikepdf.open("a.pdf") as pdf:
        number, trailer = pdf.pages[0].Contents.objgen[0], pdf.trailer.unparse()
    update = b"%d 0 obj\n<</Length 3>>\nstream\nq Q\nendstream\nendobj\n" % number
    table = b"xref\n%d 1\n%010d 00000 n \ntrailer\n" % (number, len(data))
    trailer = trailer[:-2] + b"/Prev %b >>" % data.split()[-2]
    Path("a.pdf").write_bytes(
        data + update + table + trailer + b"\nstartxref\n%d\n%%%%EOF\n" % len(data + update)
    )
    assert PHONE not in extract_text("a.pdf")
    report = command("scan", "--strict", "a.pdf").stdout
    assert "PHONE on page 1, 1 value" in report
    assert "EMAIL on page 2, 1 value" in report
    veil.mask_file("a.pdf", "out.pdf")
    assert not PERSONAL.findall(everything_in("out.pdf") + Path("out.pdf").read_text("latin-1"))


WHOLE_PAGE = "q 612 0 0 792 0 0 cm /Picture Do Q "
UNREADABLE = {
    "scan": (WHOLE_PAGE, "is a scan"),
    "invisible text layer": (WHOLE_PAGE + "3 Tr " + lines(WIDE), "is a scan"),
    "text under the scan": (lines(WIDE) + WHOLE_PAGE, "is a scan"),
    "stamped scan": (WHOLE_PAGE + lines(WIDE), "is a scan"),
    "unknown glyphs": ("BT /Renamed 10 Tf <010203> Tj ET", "has text in a font"),
    "missing font": ("BT /Missing 10 Tf (abc) Tj ET", "has text in a font"),
    "outlines": ("0 0 m " + "1 1 2 2 3 3 c " * 2000 + "f", "has outlines"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_a_page_that_cannot_be_read_is_refused_by_its_number(tmp_path, kind):
    content, cause = UNREADABLE[kind]
    with pytest.raises(InputError, match=f"a.pdf: page 2 {cause}"):
        masked(with_picture(pdf_of(lines("Fine."), content), paper(), 1), tmp_path)
    assert not (tmp_path / "out.pdf").exists()


def test_other_pictures_are_binary_values(tmp_path):
    inline = "BI /W 5 /H 1 /BPC 8 /CS /G ID quyll EI "
    pdf = with_picture(pdf_of(WHOLE_PAGE + lines(WIDE) + inline), Image.linear_gradient("L"))
    with pikepdf.open(masked(pdf, tmp_path)) as out:
        assert out.pages[0].Resources.XObject.Picture.Width == 1
    assert veil.mask_file(tmp_path / "a.pdf", tmp_path / "out.pdf") == {"BINARY": 2}
    (tmp_path / "policy.yaml").write_text("binary: keep\n")
    Veil(tmp_path / "policy.yaml", key=KEY, ner=False).mask_file(tmp_path / "a.pdf", tmp_path / "out.pdf")
    with pikepdf.open(tmp_path / "out.pdf") as out:
        assert out.pages[0].Resources.XObject.Picture.Width == 256
        assert b"quyll" in out.pages[0].Contents.read_bytes()


@pytest.mark.parametrize("password", ["", "secret"])
def test_an_encrypted_file_is_refused(tmp_path, password):
    pdf_of(lines(PHONE)).save(tmp_path / "a.pdf", encryption=pikepdf.Encryption(user=password, owner="owner"))
    with pytest.raises(InputError, match="is encrypted"):
        veil.mask_file(tmp_path / "a.pdf", tmp_path / "out.pdf")


def test_pages_past_the_limits_are_refused(tmp_path, monkeypatch):
    pdf = pdf_of("/Self Do")
    form = form_of(pdf, "/Self Do /Self Do")
    form.Resources.XObject = pdf.pages[0].Resources.XObject = Dictionary(Self=form)
    with pytest.raises(InputError, match="page 1 has forms inside forms over 30 deep"):
        masked(pdf, tmp_path)
    monkeypatch.setattr(contents, "MAX_CONTENT_BYTES", 1 << 20)
    pdf.pages[0].Contents.write(zlib.compress(b" " * (2 << 20)), filter=Name.FlateDecode)
    with pytest.raises(InputError, match="page 1 unpacks to over 1 MB"):
        masked(pdf, tmp_path)


def test_in_an_archive_a_pdf_is_masked_or_else_emptied_and_counted(tmp_path):
    files = {"text.pdf": pdf_of(lines(PHONE)), "scan.pdf": with_picture(pdf_of(WHOLE_PAGE), paper())}
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, pdf in files.items():
            pdf.save(data := io.BytesIO())
            archive.writestr(name, data.getvalue())
    assert veil.mask_file(tmp_path / "a.zip", tmp_path / "out.zip") == {"PHONE": 1, "BINARY": 1}
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert archive.read("scan.pdf") == b""
        assert text_of(io.BytesIO(archive.read("text.pdf"))) == "<PHONE>"


def test_the_hook_skips_a_scan_and_says_why_unless_another_page_blocks(command):
    with_picture(pdf_of(WHOLE_PAGE), paper()).save("scan.pdf")
    result = command("scan", "scan.pdf")
    assert result.returncode == 0
    assert "skipped 1 file" in result.stderr
    assert "page 1 is a scan" in result.stderr
    assert command("scan", "--strict", "scan.pdf").returncode == 2
    with_picture(pdf_of(WHOLE_PAGE, lines("手机：13907310042", font="Song")), paper()).save("both.pdf")
    assert "PHONE on page 2" in command("scan", "both.pdf").stdout


def test_verify_sees_through_a_black_box(tmp_path, command):
    masked(pdf_of(lines("Fine."), lines(PHONE)), tmp_path)
    assert command("verify", "a.pdf", "out.pdf").returncode == 0
    pdf_of(lines("Fine."), PAGES["under a black box"]).save("covered.pdf")
    result = command("verify", "a.pdf", "covered.pdf")
    assert result.returncode == 1
    assert "page 2" in result.stdout


def test_an_encrypted_value_comes_back(tmp_path):
    (tmp_path / "policy.yaml").write_text("maskers: {PHONE: encrypt}\n")
    encrypting = Veil(tmp_path / "policy.yaml", key=KEY, ner=False)
    target = masked(pdf_of(lines(f"Call {PHONE} at noon")), tmp_path, encrypting)
    encrypting.unmask_file(target, tmp_path / "back.pdf")
    assert text_of(tmp_path / "back.pdf") == f"Call {PHONE} at noon"


TOKENS = [
    "BT",
    "ET",
    "q",
    "Q",
    "/Latin",
    "/Song",
    "Tf",
    "Tj",
    "TJ",
    "Td",
    "Tm",
    "cm",
    "Tz",
    "'",
    "BDC",
    "EMC",
]
TOKENS += ["0", "-3", "10", "[", "]", "<<", ">>", "(a)", "<ff>", "Do", "gs", "0 Tz", "/Latin 0 Tf"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(TOKENS), max_size=8), st.integers(0, 3000))
def test_a_damaged_file_is_masked_or_refused(tmp_path_factory, tokens, length):
    path = tmp_path_factory.mktemp("damaged") / "a.pdf"
    pdf_of(f"{' '.join(tokens)} {lines(PHONE)}").save(path, compress_streams=False)
    path.write_bytes(path.read_bytes()[: 8 + length])
    try:
        veil.mask_file(path, path.with_stem("out"))
    except InputError as error:
        assert not PERSONAL.search(str(error))
    else:
        assert not PERSONAL.findall(everything_in(path.with_stem("out")))


def test_without_the_extra_the_hook_skips_a_pdf_and_masking_names_the_extra(command, monkeypatch):
    pdf_of(lines("手机：13907310042", font="Song")).save("a.pdf")
    monkeypatch.delitem(sys.modules, "veilkit.formats.pdf")
    monkeypatch.setitem(extras.EXTRAS, "pdf", ("not_installed",))
    scan, mask = command("scan", "a.pdf"), command("mask", "a.pdf", "-o", "out.pdf")
    assert (scan.returncode, mask.returncode) == (0, 2)
    assert "skipped 1 file" in scan.stderr
    assert "veilkit[pdf]" in mask.stderr


def test_a_number_that_is_drawn_as_a_string_is_damage(tmp_path):
    with pytest.raises(InputError, match="page 1 is damaged"):
        masked(pdf_of(f"BT /Latin 10 Tf {PHONE} Tj ET"), tmp_path)


def table_of(*rows, top=700):
    cells = ((text, 50 + 130 * x, top - 20 * y) for y, row in enumerate(rows) for x, text in enumerate(row))
    return "".join(lines(text, x=x, y=y) for text, x, y in cells if text)


@pytest.mark.parametrize("repeats_header", [False, True])
@pytest.mark.parametrize("batch", [0, 1000])
def test_a_tables_header_holds_on_later_pages(tmp_path, monkeypatch, repeats_header, batch):
    monkeypatch.setattr("veilkit.formats.pdf.pages._BATCH_PIECES", batch)
    header = ["Item", "Last name", "Date of birth", "Shelf"]
    rows = [[f"Lamp {n}", f"Quyll{'abcdef'[n]}", f"198{n}-03-1{n}", "top" * (n % 2)] for n in range(6)]
    footer = lines("Printed for the board, which meets again in the first week of spring", y=40)
    second = table_of(*[header] * repeats_header, *rows[3:]) + lines("Remarks", y=500)
    text = text_of(masked(pdf_of(table_of(header, *rows[:3]) + footer, second), tmp_path))
    assert not any(row[2] in text for row in rows)
    assert all(word in text for word in ("Lamp 5", "Last name", "top", "Printed for", "Remarks"))


def test_a_list_of_fields_is_no_table_of_people(tmp_path):
    rows = [
        ["name", "text", "required"],
        ["phone", "text", "optional"],
        *[["colour", "text", "optional"]] * 3,
    ]
    assert text_of(masked(pdf_of(table_of(*rows)), tmp_path)) == text_of(tmp_path / "a.pdf")
