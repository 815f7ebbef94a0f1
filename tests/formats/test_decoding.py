import codecs
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilkit import InputError
from veilkit.formats.decoding import TextReader
from veilkit.formats.streams import as_source

CHINESE = "姓名：林小瑶，电话13800138000\r\n" * 3


def reader(data, encoding=None, block_bytes=64):
    return TextReader(as_source(io.BytesIO(data), "in.log"), encoding, block_bytes)


@pytest.mark.parametrize(
    ("text", "bom", "encoding"),
    [
        (CHINESE, b"", "utf-8"),
        (CHINESE, codecs.BOM_UTF8, "utf-8"),
        (CHINESE, b"", "gbk"),
        (CHINESE, codecs.BOM_UTF16_LE, "utf-16-le"),
        (CHINESE, codecs.BOM_UTF16_BE, "utf-16-be"),
        (CHINESE, codecs.BOM_UTF32_LE, "utf-32-le"),
        ("plain\n" * 500 + "1,王喆\n", b"", "gbk"),
        ("1,Jörg Müller,£5\n", b"", "cp1252"),
        ("a\0,b\n", b"", "ascii"),
        ("x = '¹²³'\n", b"", "utf-8"),
        ("он\n", b"", "utf-8"),
        ("1,郑伟,13800138000\n", b"", "gbk"),
        ("", codecs.BOM_UTF8, "utf-8"),
        ("a\n" + "\0" * 100 + "b\n", b"", "ascii"),
    ],
)
def test_text_is_read_right_and_written_back_the_same(text, bom, encoding):
    data = bom + text.encode(encoding)
    read = reader(data)
    assert "".join(read) == text
    assert read.encode(text) == data


@given(st.integers(0, len(CHINESE.encode())), st.integers(0x80, 0xFF), st.sampled_from([7, 64, 4096]))
def test_utf8_with_a_stray_byte_is_refused_or_passes_through_on_request(place, stray, block_bytes):
    data = b"ok\n" + CHINESE.encode()[:place] + bytes([stray]) + CHINESE.encode()[place:]
    with pytest.raises(InputError, match=r"in\.log, line \d.*--encoding"):
        list(reader(data, block_bytes=block_bytes))
    read = reader(data, "utf-8", block_bytes)
    assert b"".join(map(read.encode, read)) == data


@pytest.mark.parametrize("later", ["utf-8", "gbk"])
def test_chinese_long_after_a_western_byte_is_not_misread(later):
    with pytest.raises(InputError, match="--encoding"):
        list(reader(b"caf\xe9 \n" + b"plain\n" * 100 + "林小瑶\n".encode(later)))


def test_big5_must_be_named():
    data = "這是一個人的地址，不在中文手冊上\n".encode("big5")
    with pytest.raises(InputError, match="--encoding"):
        list(reader(data))
    assert "".join(reader(data, "big5")) == data.decode("big5")


@pytest.mark.parametrize("encoding", [None, "latin-1"])
@pytest.mark.parametrize(
    "data", [b"\x7fELF\x02\x01\x00\x03", b"text\n" * 100 + b"\xff\x00\x02", "a b".encode("utf-16-le")]
)
def test_binary_data_is_refused(data, encoding):
    with pytest.raises(InputError, match="binary"):
        list(reader(data, encoding))


@pytest.mark.parametrize(
    ("actual", "named"), [("gbk", "utf-8"), ("gbk", "latin1"), ("utf-8", "gbk"), ("utf-8", "cp1252")]
)
def test_a_plainly_wrong_encoding_is_refused(actual, named):
    with pytest.raises(InputError, match="would pass unseen"):
        "".join(reader(b"ascii first\n" * 20 + (CHINESE * 3).encode(actual), named, 200))


@pytest.mark.parametrize("named", ["utf-8", "gbk"])
def test_a_mixed_file_is_read_in_the_encoding_named(named):
    assert "林小瑶" in "".join(reader(CHINESE.encode() * 3 + CHINESE.encode("gbk") * 3, named, 1000))
