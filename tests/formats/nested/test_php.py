import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.formats.nested import php

VEIL = Veil(key=bytes(range(7, 250, 7)), ner=False)


def serialised(value):
    if isinstance(value, list):
        value = dict(enumerate(value))
    if isinstance(value, dict):
        return (
            f"a:{len(value)}:{{{''.join(serialised(key) + serialised(item) for key, item in value.items())}}}"
        )
    if isinstance(value, str):
        return f's:{len(value.encode())}:"{value}";'
    return "N;" if value is None else f"i:{value};"


SCALARS = st.sampled_from([None, 7, 13800138000, "张三", '";}', "to a@qq.com", ""])
KEYS = st.sampled_from(["first_name", "phone", "x", "b@qq.com"])
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=6
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dictionaries(KEYS, VALUES))
def test_is_masked_as_the_same_dict_would_be(value):
    assert VEIL.mask({"meta": serialised(value)})["meta"] == serialised(VEIL.mask({"meta": value})["meta"])


@pytest.mark.parametrize("text", ['a:1:{i:0;s:9:"short";}', "a:1:{i:0;", "a:0:{}}", "a: b", 'a:0:{}s:1:"x";'])
def test_a_broken_one_is_plain_text(text):
    assert not php.is_document(text)


def test_an_object_beside_json():
    cells = ['O:4:"User":1:{s:11:"\0*\0password";s:3:"abc";}', '{"password": "abc"}']
    expected = ['O:4:"User":1:{s:11:"\0*\0password";s:8:"REDACTED";}', '{"password": "REDACTED"}']
    assert VEIL.mask(cells) == expected
