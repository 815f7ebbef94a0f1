import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.core.errors import InputError, PolicyError
from veilkit.formats.decoding import TextReader
from veilkit.formats.streams import as_source
from veilkit.maskers.keys import Keys, generate_key
from veilkit.masking.unmasking import Unmasker

KEY = "vk1_9f3b6c1d8e52a7049c6e1b8d3f5a2c70e4d91b6a8c3f57e20d4b9a61c8f3e5b7"
ENCRYPT = {"maskers": {"default": "encrypt"}}
VEIL = Veil(ENCRYPT, KEY, ner=False)
TOKEN = VEIL.mask("13800138000")
PIECES = [
    "13800138000",
    "１３９００１３９０００",
    "ann%40mail.cn",
    "password=x9$kq2Lp",
    "veil1-",
    "veil",
    "0",
    TOKEN,
    "\n",
]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES) | st.text(st.characters(), max_size=5)).map("".join))
def test_any_text_comes_back_exactly(text):
    assert VEIL.unmask(VEIL.mask(text)) == text


def test_tokens_come_back_inside_a_new_text():
    assert re.fullmatch(r"[\w-]+", TOKEN) and "13800138000" not in TOKEN
    assert (
        VEIL.unmask(f"请拨{TOKEN}或**{TOKEN}**, x{TOKEN}y")
        == "请拨13800138000或**13800138000**, x13800138000y"
    )


def test_every_change_to_a_token_is_an_error():
    for place in range(len("veil1-"), len(TOKEN)):
        for char in {"", "a", "b", "7", "X", " "} - {TOKEN[place]}:
            with pytest.raises(InputError, match="line 2: a token"):
                VEIL.unmask(f"\n{TOKEN[:place]}{char}{TOKEN[place + 1 :]}")


def test_a_wrong_key_is_an_error():
    with pytest.raises(InputError, match="another key"):
        Veil(key=generate_key(), ner=False).unmask(TOKEN)


def test_unmask_makes_no_key(tmp_path, monkeypatch):
    monkeypatch.delenv("VEILKIT_KEY", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    with pytest.raises(PolicyError, match="set VEILKIT_KEY"):
        Veil(ner=False).unmask(TOKEN)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("block_bytes", range(1, 70, 3))
def test_a_token_may_straddle_blocks(block_bytes):
    def unmask(text):
        sink, source = io.BytesIO(), as_source(io.BytesIO(text.encode()), "reply.txt")
        Unmasker(Keys(KEY)).stream(TextReader(source, block_bytes=block_bytes), sink)
        return sink.getvalue().decode()

    assert unmask(f"veil {TOKEN}{TOKEN}\nvv{TOKEN} vei") == "veil 1380013800013800138000\nvv13800138000 vei"
    with pytest.raises(InputError, match="reply.txt, line 3"):  # noqa: RUF043
        unmask(f"{TOKEN}\n\n{TOKEN[:-1]}")


def test_tokens_come_back_in_cells_and_in_json_inside_them():
    rows = [
        {"name": 'Ann "A" Lee', "phone": "13800138000", "extra": json.dumps({"address": '1 "Elm" Street'})}
    ]
    masked = VEIL.mask(rows)
    assert "Elm" not in str(masked) and "Ann" not in str(masked)
    assert VEIL.unmask(masked) == rows


def test_pseudonyms_are_reversed_only_in_columns_that_the_policy_names():
    rows = [{"phone": "13800138000", "mobile": "13900139000"}]
    veil = Veil({"columns": {"phone": {"type": "PHONE", "use": "pseudonym"}}}, KEY, ner=False)
    masked = veil.mask(rows)
    assert not set(masked[0].values()) & set(rows[0].values())
    assert veil.unmask(masked) == [{"phone": "13800138000", "mobile": masked[0]["mobile"]}]
    assert Veil(key=KEY, ner=False).unmask(masked) == masked
