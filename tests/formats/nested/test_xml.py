import base64
import io
from hashlib import sha256
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.core.errors import InputError
from veilkit.formats.nested import xml_tokens


@pytest.fixture
def mask(tmp_path):
    def run(text, policy=None, encoding="utf-8"):
        (tmp_path / "data.xml").write_bytes(text.encode(encoding))
        Veil(policy, sha256(b"xml").digest(), ner=False).mask_file(
            tmp_path / "data.xml", tmp_path / "out.xml"
        )
        return (tmp_path / "out.xml").read_bytes().decode(encoding)

    return run


def test_harmless_markup_comes_back_byte_for_byte(mask):
    text = (
        "<?xml version='1.0'?>\r\n<!DOCTYPE a [<!ENTITY co 'Acme > all'>]><?style x?>\n"
        "<a xmlns:p='urn:x' p:b = '1 > &quot;0' c=\"\"><!-- <x> --><p:d>&co; "
        "&#65;<![CDATA[<&]]> 000123</p:d><e /></a >"
    )
    assert mask(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "<list><customer><name>\n  欧阳修\n</name></customer></list>",
        "<list><customer name='欧阳修'/></list>",
        "<x:user xmlns:x='u'><x:realName><![CDATA[欧阳修]]></x:realName></x:user>",
        "<a><姓名>&#27431;&#x9633;修</姓名></a>",
        "<table_data name='customer'><row><field name='name'>欧阳修</field></row></table_data>",
        "<a><add key='FullName' value='欧阳修'/></a>",
        "<Table><Row><Cell><Data>数量</Data></Cell><Cell><Data>姓名</Data></Cell></Row>"
        "<Row><Cell xmlns:ss='s' ss:Index='2'><Data>欧阳修</Data></Cell></Row></Table>",
        "<table><thead><tr><th>姓名</th></tr></thead><tbody><tr><td>欧阳修</td></tr></tbody></table>",
    ],
)
def test_a_field_is_known_by_its_path(mask, text):
    before, after = (list(ElementTree.fromstring(each).iter()) for each in (text, mask(text)))
    assert [element.tag for element in before] == [element.tag for element in after]
    assert "欧阳" not in "".join(f"{element.text}{element.attrib}" for element in after)


def test_all_other_text_is_searched(mask):
    text = "<!DOCTYPE a [<!ENTITY e 'at {0}'>]><?note {0}?><!--{0}--><a b='see {0}'>&e; to <i>x</i> {0}</a>"
    masked = mask(text.format("ann@mail.test"))
    assert "ann@" not in masked and "&e; to" in masked
    assert "at <EMAIL>" not in masked
    ElementTree.fromstring(masked.replace("&e;", ""))


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-16"])
def test_the_encoding_is_kept(mask, encoding):
    text = f"<?xml version='1.0' encoding='{encoding}'?><a><b>商品目錄</b><c>電話 13800138000</c></a>"
    assert mask(text, encoding=encoding) == text.replace("13800138000", "&lt;PHONE&gt;")


def test_an_embedded_file_is_emptied(mask):
    packed = base64.encodebytes(bytes(range(256))).decode().strip()
    assert (
        mask(f"<a><scan>{packed}</scan><dna>{'ACGT' * 90}</dna></a>")
        == f"<a><scan></scan><dna>{'ACGT' * 90}</dna></a>"
    )


def test_a_dropped_path_is_left_out(mask):
    policy = {"columns": {"a.b.x": "drop", "a.b.y": "drop"}}
    assert mask("<a><b x='1' z='2'><y>3<i/></y><w/></b></a>", policy) == "<a><b z='2'><w/></b></a>"


def test_the_last_record_of_a_long_file_is_searched(mask):
    text = "<a>" + "<b><c>plain words</c></b>\n" * 50_000 + "<b><c>call 13800138000</c></b></a>"
    assert mask(text) == text.replace("13800138000", "&lt;PHONE&gt;")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("<a>\n<b>x</b>\n", 2),
        ("<a>\n<b c='x", 2),
        ("<a>\n\n</b>", 3),
        ("<a>\n<b c=x/></a>", 2),
        ("<a>" * 300, 1),
        ("<a/>\nx", 2),
    ],
)
def test_bad_markup_is_refused_with_its_line(mask, tmp_path, text, line):
    with pytest.raises(InputError) as raised:
        mask(text)
    assert raised.value.line == line
    assert not (tmp_path / "out.xml").exists()


texts = st.text(st.sampled_from([*"<>&'\"];#x1 a张", "😀"]))


@settings(derandomize=True, deadline=None)
@given(texts, st.sampled_from(["", "a", "&#62;", "x>", "<![CDATA[a]]>", "&#x5F20;"]))
def test_a_parser_reads_back_what_was_escaped(value, old_raw):
    attribute = xml_tokens.escape(value, "" if "CDATA" in old_raw else old_raw, "'")
    element = ElementTree.parse(
        io.StringIO(f"<a b='{attribute}'>{xml_tokens.escape(value, old_raw)}</a>")
    ).getroot()
    assert (element.text or "", element.get("b"), xml_tokens.unescape(attribute)) == (value, value, value)


def test_a_name_that_holds_a_value_is_replaced_in_both_its_tags(tmp_path):
    (tmp_path / "a.xml").write_text(
        '<a><tel_13907310042 tel_13907310043="1">2</tel_13907310042><sha256/></a>'
    )
    Veil(ner=False).mask_file(tmp_path / "a.xml", tmp_path / "b.xml")
    written = '<a><_tel_PHONE_1 _tel_PHONE_2="1">2</_tel_PHONE_1><sha256/></a>'
    assert (tmp_path / "b.xml").read_text() == written


def test_a_clinical_document_keeps_its_codes_schemes_and_findings(mask):
    table = (
        "<table><thead><tr><th>Problem</th><th>Status</th></tr></thead>"
        "<tbody><tr><td>Asthma</td><td>active</td></tr></tbody></table>"
    )
    masked = mask(
        '<doc><patient><addr use="HP"><streetAddressLine>14 Fern Way</streetAddressLine></addr>'
        f'<telecom use="WP" value="tel:(206)555-0148"/></patient><text>{table}</text></doc>'
    )
    assert table in masked and '<addr use="HP">' in masked and 'use="WP" value="tel:(' in masked
    assert "Fern Way" not in masked and "555-0148" not in masked


def test_a_clinical_document_loses_the_patients_number_and_keeps_its_concepts(mask):
    concept = '<code code="8302-2" codeSystem="2.16.840.1.113883.6.1" displayName="Body Height"/>'
    masked = mask(
        '<doc><id extension="310936"/><patientRole><id root="2.16.840.1.9" extension="4482910"/>'
        f"<patient><name><given>Ann</given></name>{concept}</patient></patientRole></doc>"
    )
    assert concept in masked and '"310936"' in masked and '"2.16.840.1.9"' in masked
    assert "4482910" not in masked
