import json
from urllib.parse import quote, unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit.core.checksums import compact
from veilkit.maskers.spelling import relayout

VALUES = [
    ("张三", "PERSON"),
    ("Ann O'Neil", "PERSON"),
    ("北京市海淀区中关村大街1号", "ADDRESS"),
    ("12 Elm Street", "ADDRESS"),
    ("ann@mail.example", "EMAIL"),
    ("+86 138 0013 8000", "PHONE"),
    ("2001:db8::1", "IP"),
    ("京A12345", "LICENSE_PLATE"),
    ("1980/3/5", "BIRTH_DATE"),
]


@pytest.mark.parametrize(("value", "type"), VALUES)
@pytest.mark.parametrize(
    ("write", "read"),
    [
        (lambda text: quote(text, safe=""), unquote),
        (lambda text: quote(quote(text, safe="")), lambda text: unquote(unquote(text))),
        (lambda text: quote(text, safe="", encoding="gbk"), lambda text: unquote(text, "gbk")),
        (lambda text: json.dumps(text)[1:-1], lambda text: json.loads(f'"{text}"')),
    ],
    ids=["url", "url twice", "gbk url", "json"],
)
def test_an_escaped_value_gets_its_pseudonym_escaped_alike(pseudonym, value, type, write, read):
    written = pseudonym(write(value), type)
    assert read(written) == pseudonym(value, type)
    assert written == write(read(written))


@settings(derandomize=True, deadline=None)
@given(st.text(alphabet='ab张"\\/\n😀', max_size=12), st.integers(0, 3), st.integers(0, 3))
def test_keep_ends_never_breaks_a_json_string(mask, text, head, tail):
    masked = mask("keep_ends", head=head, tail=tail)(json.dumps(text)[1:-1])
    assert "*" in json.loads(f'"{masked}"') or not text


@settings(derandomize=True)
@given(st.text())
def test_relayout_undoes_compact(text):
    assert relayout(compact(text), text) == text
