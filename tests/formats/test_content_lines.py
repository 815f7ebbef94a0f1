import quopri
import re
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil

VEIL = Veil(key=sha256(b"cards").digest(), ner=False)
CARD = """\
BEGIN:VCARD
VERSION:3.0
N:Quyll;欧阳;;Dr;
FN:欧阳 Quyll
item1.EMAIL;TYPE=work:ann.quyll@fernway.org
TEL;VALUE=uri:tel:13907310042
ADR;TYPE=home;LABEL="18 Quyll Way":;;18 Quyll Way;Salem;MA;01970;USA
BDAY:1984-03-09
GEO:42.519540;-70.896716
NOTE:Likes tea\\, not coffee.\\nRing 13907310042 after six
PHOTO;ENCODING=b;TYPE=JPEG:UXV5bGwgUXV5bGw=
ATTENDEE;ROLE=CHAIR;CN="Quyll, Ann":mailto:ann.quyll@fernway.org
END:VCARD
"""
PERSONAL = re.compile("(?i)quyll|欧阳|13907310042|1984-03-09|42.519540|UXV5")


def masked(folder, data, name="in.vcf"):
    (folder / name).write_bytes(data)
    VEIL.mask_file(folder / name, folder / "out")
    return (folder / "out").read_bytes()


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(3, 70), st.sampled_from([b"\n", b"\r\n", b"\r\r\n"]))
def test_a_card_is_masked_wherever_its_lines_are_folded(tmp_path_factory, width, end):
    lines = (re.findall(b".{1,%d}" % width, line) for line in CARD.encode().splitlines())
    out = masked(tmp_path_factory.mktemp("card"), b"".join((end + b" ").join(line) + end for line in lines))
    assert max(map(len, out.splitlines())) <= 75
    text = out.replace(end + b" ", b"").replace(end, b"\n").decode()
    assert not PERSONAL.findall(text)
    assert len(text.splitlines()) == CARD.count("\n")
    assert "NOTE:Likes tea\\, not coffee.\\nRing " in text
    assert re.search(r"(?m)^N:[^;]+;[^;]+;;Dr;\r?$", text)
    assert re.search(r'ROLE=CHAIR;CN="[^"]+":mailto:\S+@', text)


@pytest.mark.parametrize("charset", ["UTF-8", "GBK"])
def test_quoted_printable_values_are_masked_in_their_own_charset(tmp_path, charset):
    def line(name, value):
        quoted = "".join(f"={byte:02X}" for byte in value.encode(charset)).replace("=3B", ";")
        return f"{name};CHARSET={charset};ENCODING=QUOTED-PRINTABLE:{quoted[:3]}=\r\n{quoted[3:]}\r\n"

    card = (
        "BEGIN:VCARD\r\nVERSION:2.1\r\n"
        + line("N", "欧阳;修远;;;")
        + line("NOTE", "请打13907310042")
        + "END:VCARD\r\n"
    )
    text = quopri.decodestring(masked(tmp_path, card.encode(), "in.txt")).decode(charset)
    assert not PERSONAL.findall(text)
    assert re.search(r":\w+;\w+;;;\r\nNOTE.*:请打\S+\r\nEND:VCARD", text)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.sampled_from([*'ab;:="\\ \r\n', "NOTE", "BEGIN", "X-A", ";QUOTED-PRINTABLE", "=41"])).map(
        "".join
    )
)
def test_lines_with_nothing_to_mask_keep_their_bytes(tmp_path_factory, text):
    assert masked(tmp_path_factory.mktemp("card"), text.encode()) == text.encode()


def test_labels_that_users_type_and_lines_that_ran_together_are_searched(tmp_path):
    card = (
        "BEGIN:VCARD\nVERSION:3.0TEL:13907310042\nitem1.X-ABLabel:_$!<Mobile>!$_\n"
        "item2.X-ABLabel:ask ann.quyll@fernway.org\nEND:VCARD\n"
    )
    text = masked(tmp_path, card.encode()).decode()
    assert "_$!<Mobile>!$_" in text and not PERSONAL.findall(text)
