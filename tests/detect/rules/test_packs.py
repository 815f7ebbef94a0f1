import contextlib

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from veilkit import PolicyError, Veil
from veilkit.core.config import Setting
from veilkit.detect.rules.checking import failed_examples
from veilkit.detect.rules.packs import builtin_rules, read_pack, read_rule
from veilkit.detect.rules.re2_patterns import loosen


def veil_with(**rule):
    return Veil({"rules": [{"id": "own", "type": "OWN", **rule}]}, ner=False)


@pytest.mark.parametrize("rule", builtin_rules(), ids=lambda rule: rule.id)
def test_each_rule_meets_its_own_examples(rule):
    assert {bool(example.found) for example in rule.examples} == {True, False}
    assert [str(failure) for failure in failed_examples([rule])] == []
    assert loosen(rule.pattern)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("{id: a, type: A, patern: x}", "line 2: unknown key `patern`; did you mean `pattern`"),
        ("{id: a, type: A, pattern: '('}", "line 2: the pattern is not valid"),
        ("{id: a, type: a, pattern: x}", "in capitals"),
        ("{id: a, type: A}", "needs `pattern`"),
        ("{id: a, type: A, pattern: x, validator: lunh}", "did you mean `luhn`"),
        ("{id: a, type: A, pattern: x, score: 80}", "from 0 to 1"),
        ("{id: a, type: A, pattern: '{{nothing}}'}", "not among the definitions"),
    ],
)
def test_a_wrong_rule_is_an_error_with_its_line(tmp_path, rule, message):
    (tmp_path / "pack.yaml").write_text(f"rules:\n  - {rule}\n")
    with pytest.raises(PolicyError, match=message):
        read_pack(tmp_path / "pack.yaml")


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["A", "x", "(", "", " ", "{{x}}", "luhn"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["match", "text", "found"]), inner)
    ),
    max_leaves=4,
)
KEYS = [
    "pattern",
    "labels",
    "spoken",
    "context",
    "against",
    "score",
    "examples",
    "trigger",
    "multiline",
    "validator",
]


@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=3))
def test_any_rule_is_read_or_refused(changes):
    rule = yaml.safe_load(yaml.safe_dump({"id": "a", "type": "A", "pattern": "x", **changes}))
    with contextlib.suppress(PolicyError):
        assert all(
            isinstance(f, PolicyError) for f in failed_examples([read_rule(Setting.of(rule, "policy"))])
        )


def test_a_word_boundary_also_holds_beside_chinese():
    assert veil_with(pattern=r"\bE\d{4}\b").mask("工号为E1234的，XE1234") == "工号为<OWN>的，XE1234"


@pytest.mark.parametrize(
    "pattern", [r"(\d)\1{3}", r"(?:7777){e<=0}", r"[[:digit:]]{4}", r"\p{Nd}{4}", r"x \K\d+"]
)
def test_syntax_that_re2_lacks_still_runs(pattern):
    assert veil_with(pattern=pattern).mask("a\nx 7777\nb") == "a\nx <OWN>\nb"


def test_a_pattern_with_a_line_end_sees_several_lines():
    assert veil_with(pattern=r"Code:\n(?P<value>\w+)").mask("Code:\nheron\nnext") == "Code:\n<OWN>\nnext"


def test_a_line_may_end_in_crlf():
    assert veil_with(pattern=r"^B\d{5}$").mask("B12345\r\nB12345\n") == "<OWN>\r\n<OWN>\n"


def test_a_users_rule_sees_the_text_as_written_too():
    assert veil_with(pattern=r"CORP\\\w+").mask(r"by CORP\nadia") == "by <OWN>"


def test_a_rule_may_have_labels():
    veil = veil_with(labels=["badge id", "门禁"], pattern=r"\d{4}")
    assert veil.mask('{"badgeId": "1234"} 门禁：5678 1234') == '{"badgeId": "<OWN>"} 门禁：<OWN> 1234'


def test_a_pattern_that_can_match_nothing_ends():
    assert veil_with(pattern=r"z*").mask("azb") == "a<OWN>b"


@pytest.mark.parametrize("text", ["a" * 60 + "!", ("a" * 24 + "!\n") * 5000], ids=["one line", "many lines"])
def test_a_slow_pattern_is_an_error_that_names_the_rule(text, monkeypatch):
    monkeypatch.setattr("veilkit.detect.rules.matcher.MAX_SECONDS", 0.1)
    with pytest.raises(PolicyError, match="rule own is too slow"):
        veil_with(pattern=r"(a|aa)+(?=\d)").scan(text)
