import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.detect.dictionary import Dictionary


def masked(text, *words, **options):
    return Veil({"dictionaries": [{"type": "X", "words": list(words), **options}]}, ner=False).mask(text)


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("请联系张三确认", ["张三"], "请联系<X>确认"),
        ("Ann planned ANN的 ann_1", ["ann"], "<X> planned <X>的 <X>_1"),
        ("青桐计划书", ["青桐计", "计划书"], "<X>"),
        ("İ \udcff %E5%BC%A0%E4%B8%89 Ａｎｎ", ["张三", "Ann"], "İ \udcff <X> <X>"),
        ("O’Neil 青桐（北京） Mu\u0308ller", ["O'Neil", "青桐(北京)", "Müller"], "<X> <X> <X>"),
        ("Anh Thu và Thuần", ["Thu"], "Anh <X> và Thuần"),
        ("Blue\nHeron", ["", "  blue heron\r"], "<X>"),
    ],
)
def test_entries_are_found(text, words, expected):
    assert masked(text, *words) == expected


def test_case_can_matter():
    assert masked("Will will", "Will", case_sensitive=True) == "<X> will"


@given(st.lists(st.text("张三丰", min_size=1, max_size=3)), st.text("张三丰的"))
def test_every_occurrence_in_chinese_is_found(words, text):
    (findings,) = pickle.loads(pickle.dumps(Dictionary(words, "X"))).find([text])
    expected = {
        (at, at + len(word)) for word in words for at in range(len(text)) if text.startswith(word, at)
    }
    assert {finding[:2] for finding in findings} == expected


def test_an_allowed_entry_excuses_only_what_it_covers():
    policy = {
        "dictionaries": [{"type": "X", "words": ["张三"]}],
        "allow": {"words": ["张三丰", "13800138000@fernway.org", "10.1.2.3"]},
    }
    text = "张三丰和张三 13800138000@Fernway.org 13800138000 10.1.2.3 10.1.2.34"
    assert Veil(policy, ner=False).mask(text) == "张三丰和<X> 13800138000@Fernway.org <PHONE> 10.1.2.3 <IP>"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_list_may_end_its_lines_in_any_way(end):
    assert len(Dictionary([f"青桐计划{end}Blue Heron{end}"], "X").find(["青桐计划, Blue Heron"])[0]) == 2
