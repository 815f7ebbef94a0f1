import base64
import json
import random
from urllib.parse import quote

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from veilkit.core.checksums import luhn_digit
from veilkit.detect.overlaps import merge_overlaps
from veilkit.detect.rules.detector import RuleDetector
from veilkit.detect.rules.matcher import Matcher
from veilkit.detect.rules.packs import builtin_rules
from veilkit.entities.countries.china import cn_id_digit
from veilkit.text.folding import fold

DETECTOR = RuleDetector(builtin_rules())
MATCHERS = [Matcher(rule._replace(trigger=None), 0.5) for rule in builtin_rules()]
EXAMPLES = sorted(
    {e.text for rule in builtin_rules() for e in rule.examples if "\n" not in fold(e.text).text}
)
PIECES = st.sampled_from(EXAMPLES).map(lambda text: fold(text).text)
LINES = st.lists(PIECES | st.sampled_from([" ", "，", "的", "x", "7", "_", '"', "é", "."]), max_size=4).map(
    "".join
)

VALUES = st.one_of(
    st.from_regex(r"1[3-9][0-9]{9}", fullmatch=True),
    st.from_regex(r"[a-z]{2,8}\.[a-z]{2,8}@[a-z]{3,8}\.(com|cn|org)", fullmatch=True),
    st.from_regex(r"33010619[5-9][0-9]0[1-9]1[0-9]{4}", fullmatch=True).map(
        lambda body: body + cn_id_digit(body)
    ),
    st.from_regex(r"62[0-9]{16}", fullmatch=True).map(lambda body: body + luhn_digit(body)),
)
SPELLINGS = st.sampled_from(
    [
        str,
        quote,
        "\u200b".join,
        lambda value: "".join(chr(ord(char) + 0xFEE0) for char in value),
        lambda value: "".join(f"\\u{ord(char):04x}" for char in value),
    ]
)


def covered(findings):
    return {offset for finding in findings for offset in range(finding.start, finding.end)}


@settings(max_examples=400)
@given(LINES)
def test_the_prefilter_hides_nothing_that_a_rule_would_find(line):
    expected = []
    for matcher in MATCHERS:
        matcher.find(line, 0, expected)
    assert covered(DETECTOR.find([line])[0]) >= covered(expected)
    before = "前一行\n"
    assert {offset - len(before) for offset in covered(DETECTOR.find([before + line])[0])} >= covered(
        expected
    )


@given(st.lists(LINES, max_size=5))
def test_a_text_is_judged_alike_alone_and_in_a_batch(texts):
    alone = [merge_overlaps(DETECTOR.find([text])[0]) for text in texts]
    assert [merge_overlaps(findings) for findings in DETECTOR.find(texts)] == alone


@given(VALUES, SPELLINGS, st.text("好😀İ\udcff\n", max_size=6), st.text("号，\n ", max_size=3))
def test_a_value_is_found_exactly_however_it_is_spelled(rules_only, value, spell, before, after):
    before = before.replace("İ", "İ ")  # or it would be the first letter of an e-mail address
    (finding,) = rules_only.scan(before + spell(value) + after)
    assert (finding.start, finding.end) == (len(before), len(before + spell(value)))


@example(["Login failed for user 'CORP\truiz'"], True)
@example(["C:\\Users\nadia", "user CORP\bsmithson", "to\fann.lee@fernway.org"], False)
@given(st.lists(PIECES, min_size=1, max_size=3), st.booleans())
def test_json_strings_are_still_json(rules_only, texts, ascii_only):
    masked = rules_only.mask(json.dumps({"notes": texts, "n": 1}, ensure_ascii=ascii_only))
    assert len(json.loads(masked)["notes"]) == len(texts)


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        (r"user 'CORP\truiz'", r"user 'CORP\<ACCOUNT>'"),
        (r'INFO {"msg": "user CORP\\truiz"}', r'INFO {"msg": "user CORP\\<ACCOUNT>"}'),
        (r'INFO {"msg": "user CORP\truiz"}', r'INFO {"msg": "user CORP\t<ACCOUNT>"}'),
        (r'user=tokoye77 {"msg": "x\tokoye77"}', r'user=<ACCOUNT> {"msg": "x\t<ACCOUNT>"}'),
    ],
)
def test_only_in_json_does_a_backslash_keep_the_letter_after_it(rules_only, text, masked):
    assert rules_only.mask(text) == masked


@pytest.mark.parametrize("text", EXAMPLES)
def test_masked_text_scans_clean(rules_only, text):
    assert rules_only.scan(rules_only.mask(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        "ts=1767225600123 at 2026-01-01T08:00:00+08:00, job 20260101080000",
        "levelName=Info menuName=settings grid_no=A12345 modelName=Falcon",
        "sha256:4f13812345678c0d9e7a1b2c3d4e5f60718293a4b5c6d7e8f90a1b2c3d4e5f60",
        "id 7c9e6679-7425-40de-944b-138123456789 costs ¥13812345678",
        "requests>=2.31.0.1 Chrome/131.0.0.0 v10.2.3.4",
        "def login(username: str, password: str) -> None:",
        "姓名、电话和地址不能为空",
    ],
)
def test_harmless_text_is_left_alone(rules_only, text):
    assert rules_only.mask(text) == text


def test_encoded_blobs_and_hashes_are_left_alone(rules_only):
    data = random.Random(0).randbytes(300_000)
    assert rules_only.scan(base64.b64encode(data).decode()) == []
    assert rules_only.scan(data.hex(" ", 20)) == []


WORDS = st.from_regex(r"[abiİßéж号+]{1,4}( [abi]{1,2})?", fullmatch=True)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(WORDS, st.sampled_from([str, str.upper, str.title, lambda word: word.replace("i", "İ")]), st.data())
def test_the_prefilter_hides_no_context_word_of_a_users_rule(word, spell, data):
    before, after = (data.draw(st.sampled_from(["", "x", "X", "_", "的"])) for _ in range(2))
    like = next(rule for rule in builtin_rules() if rule.id == "bank_account")
    rule = like._replace(pattern=r"\d{6}", context=(word,), builtin=False)
    line = f"{before}{spell(word)}{after} 123456"
    Matcher(rule, 0.5).find(line, 0, expected := [])
    assert RuleDetector([rule]).find([line]) == [expected]
