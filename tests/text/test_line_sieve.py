import re2
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.detect.rules.packs import builtin_rules
from veilkit.text import line_sieve
from veilkit.text.line_sieve import LineSieve, widened

ATOMS = [
    "7",
    "a",
    "[1-3x]",
    "[^0]",
    "[^0-4]",
    "[]5]",
    r"\d",
    r"\x35",
    r"\x{36}",
    r"\p{Nd}",
    r"\.",
    r"\\",
    ".",
]
COUNTS = ["", "", "?", "+", "{2}", "{1,3}", "{2,}"]
PATTERNS = st.lists(st.tuples(st.sampled_from(ATOMS), st.sampled_from(COUNTS)).map("".join), max_size=3)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(PATTERNS.map("".join), st.text("0135679ax.]\\", min_size=4, max_size=12))
def test_a_widened_pattern_matches_the_shape_of_whatever_it_matched(pattern, line):
    if match := re2.search(pattern, line):
        assert re2.fullmatch(widened(pattern), re2.sub("[0-9]", "0", match[0]))


def test_a_shape_that_recurs_is_searched_only_by_the_patterns_that_could_match_it():
    sieve = LineSieve([lambda: r"\C*?13[0-9]{9}", lambda: r"\C*?@"])
    assert sieve.candidates(b"ts=17000000000") == (0, 1)
    for number in range(1000):
        sieve.candidates(b"ts=17%09d" % number)
    assert sieve.candidates(b"ts=13800138000") == (0,)


def test_every_rules_examples_are_masked_alike_once_their_shapes_are_known(monkeypatch):
    lines = [example.text for rule in builtin_rules() for example in rule.examples]
    lines += ["to=YW5uQGZlcm53YXkub3Jn", "tel=3133383030313338303030", "to=ann%40fernway.org"]
    with monkeypatch.context() as patch:
        patch.setattr(LineSieve, "candidates", lambda sieve, _: sieve._all)
        expected = list(map(Veil(ner=False).mask, lines))
    monkeypatch.setattr(line_sieve, "_SIGHTINGS_OF_A_SHAPE", 0)
    monkeypatch.setattr(line_sieve, "_LINES_WORTH_COMPILING", 0)
    assert list(map(Veil(ner=False).mask, lines)) == expected != lines
