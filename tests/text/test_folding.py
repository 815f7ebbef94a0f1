import json
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilkit.text.folding import fold, same_length_lower

TRICKY = st.lists(
    st.sampled_from(
        [
            "%",
            "%40",
            "%E6",
            "%9E",
            "%97",
            "%25",
            "\\",
            "u",
            "d83d",
            "n",
            "&#",
            "64;",
            "１",
            "\u200b",
            "a",
            "林",
        ]
    )
).map("".join)


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("１３８－００", "138-00"),
        ("a\u200bb\u00a0c\u2011d", "ab c-d"),
        ("a%40b%2540c%E6%9E%97", "a@b@c林"),
        ("%C1%D6", "林"),
        (r"\u6797\\u6797\ud83d\ude00\n", "林林😀\n"),
        (r"\xe6\x9e\x97", "林"),
        ("a&#64;b&#x40;c&amp;", "a@b@c&"),
        ("LIKE '%13800138000%' 100%", "LIKE '%13800138000%' 100%"),
        ("你好，世界：", "你好，世界："),
    ],
)
def test_disguises_are_undone(written, plain):
    assert fold(written).text == plain


@given(st.text('林瑶😀é @/"\n', min_size=1))
def test_whatever_the_standard_library_encodes_comes_back(text):
    assert fold(quote(text, safe="")).text == text
    assert fold(json.dumps(text)[1:-1]).text == text


@given(TRICKY, st.data())
def test_a_span_maps_to_the_text_that_spells_it(text, data):
    folded = fold(text)
    if folded.text:
        start = data.draw(st.integers(0, len(folded.text) - 1))
        end = data.draw(st.integers(start + 1, len(folded.text)))
        first, last = folded.original_span(start, end)
        assert fold(text[first:last]).text == folded.text[start:end]
        assert not folded.cuts_escape(first)
        assert not folded.cuts_escape(last)


def test_lower_case_moves_no_offset():
    everything = "".join(map(chr, range(0x110000)))
    assert len(same_length_lower(everything)) == len(everything)


@given(st.lists(TRICKY | st.sampled_from(["\n", "好" * 300, "\udcff", "\x1b[0m", "#033[1m"])).map("".join))
def test_a_long_text_is_folded_as_a_short_one_is(text):
    plain = "nothing to undo\n" * 1100
    short, long = fold(text), fold(plain + text)
    assert long.text == plain + short.text
    for at in range(0, len(short.text), 7):
        start, end = long.original_span(len(plain) + at, len(plain) + at + 1)
        assert (start - len(plain), end - len(plain)) == short.original_span(at, at + 1)


def test_a_hint_for_a_line_break_hides_no_value(rules_only):
    text = "<p>rosalind.quin<wbr>tero@fernway.org, 1378<wbr/>820&shy;4417</p>"
    assert rules_only.mask(text) == "<p><EMAIL>, <PHONE></p>"
