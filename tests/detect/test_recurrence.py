import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.core.finding import Finding
from veilkit.detect.overlaps import merge_overlaps
from veilkit.detect.recurrence import recurrences


def again(name, rest, kind="PERSON", score=0.9):
    text = f"{name}\n{rest}"
    found = recurrences(text, [Finding(0, len(name), kind, score, "test")])
    return [text[f.start : f.end] for f in merge_overlaps(found)]


@pytest.mark.parametrize(
    ("name", "rest", "expected"),
    [
        ("Maria Okafor", "MARIA OKAFOR, maria okafor", ["MARIA OKAFOR", "maria okafor"]),
        ("Maria Okafor", "Okafor's desk; Okafor, Maria", ["Okafor", "Okafor", "Maria"]),
        ("Maria Okafor", "/cv/maria_okafor2.pdf MariaOkafor", ["maria_okafor", "MariaOkafor"]),
        ("Maria Okafor", "Mariana Okaforo", []),
        ("Maria Okafor", r"hello\nOkafor and Maria%20Okafor", ["Okafor", "Maria%20Okafor"]),
        ("Will Brown", "Will the brown bag do? We asked Will.", ["Will"]),
        ("Jack Okafor", "Jack will jack it up.", ["Jack"]),
        ("June Okafor", "It is due in June.", []),
        ("Pieter van der Merwe", "the van of Merwe", ["Merwe"]),
        ("Xu Wei", "<xu>Xu</xu>", ["Xu"]),
        ("J. Okafor", "plan J", []),
        ("刘晓燕", "问刘晓燕吧，晓燕知道，刘海很长", ["刘晓燕", "晓燕"]),
        ("刘晓燕", r"\u5218\u6653\u71d5", [r"\u5218\u6653\u71d5"]),
        ("Somchai สมชาย", "ถามสมชายดู", ["สมชาย"]),
        ("王建设", "建设银行", []),
        ("高峰", "高峰时段别找高峰的车", ["高峰"]),
        ("王", "王国", []),
        ("约翰·史密斯", "史密斯来了", ["史密斯"]),
        ("Okafor", "见Okafor一面 \udc80 İ Okafor", ["Okafor", "Okafor"]),
    ],
)
def test_further_places(name, rest, expected):
    assert again(name, rest) == expected


def test_only_a_persons_name_is_split_into_parts():
    assert again("Okafor Holdings", "Okafor and okafor holdings", "ORG") == ["okafor holdings"]


def test_other_types_do_not_spread():
    assert again("hunter2x", "hunter2x", "SECRET") == []


def test_a_doubtful_ordinary_word_does_not_spread():
    assert again("Bill", "press the Bill button", score=0.6) == []


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from(["Maria Okafor", "刘晓燕", " ", "，", "\n", "12", "%20", "😀"]), max_size=12))
def test_every_copy_is_covered_and_the_first_is_not_repeated(pieces):
    text = " ".join(["Maria Okafor", "刘晓燕", *pieces])
    known = [Finding(0, 12, "PERSON", 0.9, "test"), Finding(13, 16, "PERSON", 0.9, "test")]
    found = recurrences(text, known)
    covered = {place for f in found for place in range(f.start, f.end)}
    assert all(f.start > 16 for f in found)
    assert not any(text[place].isalpha() for place in range(16, len(text)) if place not in covered)


def test_thousands_of_names():
    names = [f"赵{chr(0x9200 + n // 100)}{chr(0x9300 + n % 100)}" for n in range(5000)]
    text = "，".join(names * 4)
    known = [Finding(4 * n, 4 * n + 3, "PERSON", 0.9, "test") for n in range(len(names))]
    assert len(merge_overlaps(recurrences(text, known))) == 3 * len(names)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "user=aruiz\nmail for ARuiz, not aruiz2 or aruizo",
            "user=<ACCOUNT>\nmail for <ACCOUNT>, not aruiz2 or aruizo",
        ),
        ("password=MadeUp92\nargs: MadeUp92(String)", "password=<SECRET>\nargs: <SECRET>(String)"),
        ("MRN: 00482910\n|00482910|100482910|", "MRN: <RECORD_ID>\n|<RECORD_ID>|100482910|"),
        (
            "user=frontend pin=4821\nfrontend took 4821 ms",
            "user=<ACCOUNT> pin=<SECRET>\nfrontend took 4821 ms",
        ),
    ],
)
def test_a_value_that_a_label_announced_once_is_found_without_it(text, expected):
    assert Veil().mask(text) == expected


def test_a_long_text_has_the_recurrences_of_its_short_parts():
    part = "Will Okoro, /home/okoro, OKORO and will.okoro. Will it rain?\n"
    name = [Finding(0, 10, "PERSON", 0.9, "any")]
    in_part = sorted(recurrences(part, name))
    assert len(in_part) >= 3
    assert sorted(recurrences(part + "-" * 200_000, name)) == in_part
