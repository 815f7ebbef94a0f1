import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit.detect.ner.passages import line_shapes, split

AWKWARD = st.text(st.sampled_from("aZé张𠮷09 \n\r\t\"'\\/.,:@_-=·{\u2028\udc80😀"), max_size=60)


def passages(text):
    return list(filter(None, split(text)[1::2]))


@settings(derandomize=True, max_examples=500)
@given(AWKWARD)
def test_pieces_are_the_text_with_digits_zeroed(text):
    assert "".join(split(text)) == text.replace("9", "0")


@settings(derandomize=True, max_examples=500)
@given(AWKWARD, AWKWARD)
def test_a_line_does_not_affect_the_next(first, second):
    assert passages(f"{first}\n{second}") == passages(first) + passages(second)


@pytest.mark.parametrize(
    "text",
    ["/home/ann/Report.txt", "a.b@example.org", "user_name", "3f2a9c1e-77b0-4c1d", "2026-01-02 10:00:01", ""],
)
def test_machine_tokens_are_no_passages(text):
    assert passages(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Ask Dr.O'Neil-Smith, e.g. on the 2nd floor",
        "昨天A4纸给了John Smith/李四。",
        "Zoë and/or Łukasz (45) left.",
        "MRN: #SF-123456",
        "ann_lee: my card is AB123456, or ask bo.chen84",
        "翠湖天寓7-9-1702",
    ],
)
def test_a_sentence_stays_whole(text):
    assert [len(passage) for passage in passages(text)] == [len(text)]


def test_lines_that_differ_in_hashes_have_one_shape():
    lines = ["job 7c9e6679-7425-40de-944b-e07fc1f90ae7 done", "job a3f1b2c4-1d2e-4f5a-8b6c-0e1f2a3b4c5d done"]
    first, second = line_shapes("\n".join(lines))
    assert first == second and len(first) == len(lines[0])


@pytest.mark.parametrize(
    "line", ["ID ab0000000000000000", "at 0000-00-00-00-00-00", "fab-face-beef-cafe-dead"]
)
def test_what_is_no_hash_keeps_its_shape(line):
    assert line_shapes(line) == [line]


def test_log_lines_that_differ_in_numbers_share_their_passages():
    lines = [f"10:00:{n} INFO job {n} done path=/a/b{n}.txt trace=ab{n}cd" for n in range(10, 60)]
    assert set(passages("\n".join(lines))) == set(passages(lines[0]))


@pytest.mark.parametrize("unit", ["a ", "a_b ", "a-", "/", "'", "张", " ", "a.", "1a"])
def test_long_runs_come_through(unit):
    assert sum(map(len, split(unit * 100_000))) == len(unit) * 100_000


def test_the_devices_in_a_user_agent_are_not_read():
    text = "Mozilla/5.0 (Linux; U; Ann Lee Build/J9) from v1.2 (Tom Berg; sales)"
    assert "Ann" not in "".join(passages(text))
    assert "Tom Berg" in "".join(passages(text))
