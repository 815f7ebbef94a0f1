import codecs
import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilkit import InputError
from veilkit.formats.decoding import TextReader
from veilkit.formats.losses import Loss, counting_losses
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
def test_a_stray_byte_is_hidden_and_counted(place, stray, block_bytes):
    clean = ("服务启动，等待请求，" * 2 + CHINESE).encode()
    data = clean[: 60 + place] + bytes([stray]) + clean[60 + place :]
    with counting_losses() as losses:
        read = reader(data, block_bytes=block_bytes)
        written = b"".join(map(read.encode, read)).decode()
    assert written.count("?") >= losses[Loss.STRAY_BYTE] > 0
    assert written.count("林小瑶") >= 2


def test_a_stray_byte_is_an_error_where_nobody_counts_and_in_place():
    data = CHINESE.encode() + b"\xe8\xb4\n"
    with pytest.raises(InputError, match=r"in\.log, line 4.*--encoding"):
        list(reader(data))
    with counting_losses(in_place=True), pytest.raises(InputError, match=r"line 4.*--in-place"):
        list(reader(data, "utf-8"))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("big5", "這是一個人的地址，不在中文手冊上\n"),
        ("cp932", "注文の品を発送しました。\n"),
        (
            "cp949",
            "주문한 상품을 오늘 오후에 발송했습니다. 배송이 늦어져서 죄송하며 내일 도착할 예정입니다.\n",
        ),
        (
            "cp1251",
            "Ваш заказ отправлен сегодня утром, курьер позвонит перед доставкой и уточнит удобное время\n",
        ),
    ],
)
def test_other_encodings_are_recognised(encoding, text):
    assert "".join(reader(text.encode(encoding), block_bytes=1000)) == text


def test_a_cut_character_does_not_rule_out_gbk():
    data = (CHINESE + "订单已发货，等待签收\n").encode("gbk") + b"\xb6\xa9\xb5\n"
    with counting_losses():
        assert "林小瑶" in "".join(reader(data, block_bytes=1000))


def test_a_mark_in_front_of_gbk_gives_way():
    assert "".join(reader(codecs.BOM_UTF8 + CHINESE.encode("gbk"), "gbk")) == CHINESE
    assert "".join(reader(codecs.BOM_UTF8 + CHINESE.encode("gbk"))) == CHINESE
    assert "".join(reader(codecs.BOM_UTF8 + CHINESE.encode(), "gbk")) == CHINESE


def test_a_replacement_gets_a_character_that_the_encoding_has():
    assert len(reader(b"", "cp932").encode("张伟").decode("cp932")) == 2


@pytest.mark.parametrize("order", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "added",
    [
        b"tel=13907310042\n",
        b"tel=13907310042 \n",
        b"Marisol Okafor\r\n",
        "姓名：陈志强，已登记了\n".encode(),
        "客户电话是13907310042\n".encode("gbk"),
        b"mail ann.reyes@fernway.org today\n",
    ],
)
def test_plain_lines_in_utf16_are_refused(order, added):
    start = "\ufeffstarted\r\n".encode(order)
    for data in (start + added, start + added + start):
        with counting_losses(), pytest.raises(InputError, match="--encoding"):
            list(reader(data, block_bytes=1000))


@pytest.mark.parametrize("text", ["call 13907310042", "姓名：林小瑶\n"])
def test_utf16_in_the_other_byte_order_is_refused(text):
    with pytest.raises(InputError, match="--encoding"):
        list(reader(text.encode("utf-16-be"), "utf-16-le"))


def test_utf16_with_rules_and_kana_is_read():
    text = "═════════────────一一一一一\u3000\u3000\u3000\u3000\u3000……ありがとうございます ①②③④ ■■■■■■\n"
    assert "".join(reader(text.encode("utf-16"), block_bytes=1000)) == text


def test_a_log_with_a_hole_and_some_controls_is_text():
    text = "a\n" + "\0" * 100 + "10%\b\b\b20%\a\x0f\x03\n"
    assert "".join(reader(text.encode(), block_bytes=1000)) == text


@given(st.integers(0, 1000))
def test_random_bytes_are_refused(seed):
    with counting_losses(), pytest.raises(InputError, match="binary"):
        list(reader(random.Random(seed).randbytes(1000), block_bytes=1000))


@pytest.mark.parametrize("encoding", [None, "latin-1"])
@pytest.mark.parametrize(
    "data", [b"\x7fELF\x02\x01\x00\x03", b"text\n" * 100 + b"\xff\x00\x02\x00", "a b".encode("utf-16-le")]
)
def test_binary_data_is_refused(data, encoding):
    with pytest.raises(InputError, match="binary"):
        list(reader(data, encoding))


@pytest.mark.parametrize(("actual", "named"), [("gbk", "utf-8"), ("utf-8", "gbk"), ("utf-8", "cp1252")])
def test_a_plainly_wrong_encoding_is_refused(actual, named):
    with pytest.raises(InputError, match=f"not {named[:2]}|not gb"):
        "".join(reader(b"ascii first\n" * 20 + (CHINESE * 3).encode(actual), named, 200))


@pytest.mark.parametrize("named", ["utf-8", "gbk"])
def test_a_mixed_file_is_read_in_the_encoding_named(named):
    assert "林小瑶" in "".join(reader(CHINESE.encode() * 3 + CHINESE.encode("gbk") * 3, named, 1000))
