from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.text.encoded_words import encoded_words


def test_only_encoded_words_that_hold_a_value_are_masked():
    text = "Subject: =?utf-8?B?55S16K+dMTM4MDA=?=? =?utf-8?Q?138000?= from a\nSubject: =?utf-8?B?5L2g5aW9?="
    assert Veil(ner=False).mask(text) == "Subject: <PHONE> from a\nSubject: =?utf-8?B?5L2g5aW9?="


CHARSETS = st.sampled_from(["utf-8", "gbk", "utf-16", "none", "hex", "idna", "undefined"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(CHARSETS, st.sampled_from("BQ"), st.text("=Ax/_D8F0\\u", min_size=1, max_size=12))
def test_a_broken_word_is_no_error(charset, encoding, body):
    word = f"=?{charset}?{encoding}?{body}?="
    assert [span for span, _ in encoded_words(word)] == [(0, len(word))]
