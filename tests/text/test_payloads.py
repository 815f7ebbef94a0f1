import gzip
import pickle
import random
from base64 import b64encode, encodebytes, urlsafe_b64encode
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.text.payloads import readings


def test_only_encoded_words_that_hold_a_value_are_masked():
    text = "Subject: =?utf-8?B?55S16K+dMTM4MDA=?=? =?utf-8?Q?138000?= from a\nSubject: =?utf-8?B?5L2g5aW9?="
    assert Veil(ner=False).mask(text) == "Subject: <PHONE> from a\nSubject: =?utf-8?B?5L2g5aW9?="


CHARSETS = st.sampled_from(["utf-8", "gbk", "utf-16", "none", "hex", "idna", "undefined"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(CHARSETS, st.sampled_from("BQ"), st.text("=Ax/_D8F0\\u", min_size=1, max_size=12))
def test_a_broken_word_is_no_error(charset, encoding, body):
    word = f"=?{charset}?{encoding}?{body}?="
    assert RULES.mask(word) == word


RULES = Veil(ner=False)
EMAIL = "ann.reyes@fernway.org"
ENCODERS = {
    "base64": lambda data: b64encode(data).decode(),
    "base64 for URLs": lambda data: urlsafe_b64encode(data).decode().rstrip("="),
    "base64 in a query": lambda data: quote(b64encode(data), safe=""),
    "base64 twice": lambda data: b64encode(b64encode(data)).decode(),
    "base64 of gzip": lambda data: b64encode(gzip.compress(data, mtime=0)).decode(),
    "base64 of UTF-16": lambda data: b64encode(data.decode().encode("utf-16-le")).decode(),
    "hex": bytes.hex,
    "octal": lambda data: "".join(f"\\{byte:03o}" for byte in data),
}


@pytest.mark.parametrize("encoder", ENCODERS)
@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.text("abc 订单?>~", max_size=9), st.sampled_from([EMAIL, "tel 13907310042"]))
def test_a_payload_that_holds_a_value_is_hidden_whole(encoder, before, value):
    payload = ENCODERS[encoder](f"{before} {value}".encode())
    assert RULES.mask(f"é\nGET ?e={payload}&a=1\nok") in {
        f"é\nGET ?e=<{tag}>&a=1\nok" for tag in ("EMAIL", "PHONE")
    }


@pytest.mark.parametrize("encoder", ENCODERS)
def test_a_harmless_payload_stays(encoder):
    text = "cursor " + ENCODERS[encoder](b'{"page": 2, "sort": "newest first"}')
    assert RULES.mask(text) == text


def test_a_payload_in_a_path_in_a_pickle_or_over_several_lines():
    assert "Zm" not in RULES.mask("GET /a/leave/" + b64encode(EMAIL.encode()).decode())
    assert RULES.mask("state " + b64encode(pickle.dumps({"u": 7, "m": EMAIL})).decode()) == "state <EMAIL>"
    wrapped = encodebytes(f"{'so on ' * 8}{EMAIL} {'so on ' * 20}".encode()).decode()
    assert RULES.mask(f"body:\n{wrapped}2024-01-02 done") == "body:\n<EMAIL>\n2024-01-02 done"


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize("spelling", ["%{:02X}", "\\{:03o}", "\\x{:02x}", "={:02X}", "\\\\{:03o}"])
def test_a_label_announces_a_value_in_escaped_bytes(encoding, spelling):
    name = "".join(map(spelling.format, "邱晓燕".encode(encoding)))
    assert RULES.mask(f'real_name: "{name}" level: 3') == 'real_name: "<PERSON>" level: 3'


@pytest.mark.parametrize(
    ("written", "read"),
    [("utf-8", "latin-1"), ("utf-8", "cp1252"), ("gbk", "latin-1"), ("gbk", "utf-8"), ("utf-8", "gbk")],
)
def test_text_that_was_misread_is_seen_through(written, read):
    def misread(text):
        return text.encode(written).decode(read, "surrogateescape")

    masked = RULES.mask(misread("7 姓名: 陈志强 ok\n8 学号: 20231234 ok\n9 服务停止"))
    assert masked == misread("7 姓名: <PERSON> ok\n8 学号: <RECORD_ID> ok\n9 服务停止")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"aZ0 \n\r=%\\/Ãå¼ÕÅ张寮犱€\udce5\ud800", "%E5", "\\345", "YW5uLnJleWVz", "H4sI"])
    )
)
def test_a_reading_maps_back_into_its_text(pieces):
    text = "".join(pieces)
    for _, reading in readings(["first", text]):
        start, end = reading.original_span(0, len(reading.text))
        assert 0 <= start < end <= len(text)


def test_tokens_digests_and_times_are_not_read_as_text():
    chance = random.Random(1)
    lines = [
        f"{b64encode(chance.randbytes(12)).decode()} {chance.randbytes(20).hex()} {chance.getrandbits(93)} "
        f"09:57:20.{chance.randrange(10**6):06}+01"
        for _ in range(3000)
    ]
    assert not list(readings(lines))
