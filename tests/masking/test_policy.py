import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import PolicyError, Veil
from veilkit.maskers import Context
from veilkit.masking.policy import _KEYS, Policy

TEXT = "电话13800138000 ana@fernway.org 10.1.2.3 13900139000"


def masked(policy, text=TEXT):
    return Veil(policy, ner=False).mask(text)


def test_each_type_has_its_masker():
    maskers = {"default": "remove", "PHONE": {"use": "keep_ends", "head": 3, "tail": 4}, "IP": "keep"}
    assert masked({"maskers": maskers}) == "电话138****8000  10.1.2.3 139****9000"


def test_types_rules_and_thresholds_narrow_the_search():
    assert masked({"types": {"only": ["EMAIL"]}}) == "电话13800138000 <EMAIL> 10.1.2.3 13900139000"
    assert masked({"types": {"disable": ["IP", "EMAIL"]}}) == "电话<PHONE> ana@fernway.org 10.1.2.3 <PHONE>"
    assert masked({"skip_rules": ["ipv4"]}) == "电话<PHONE> <EMAIL> 10.1.2.3 <PHONE>"
    assert (
        masked({"thresholds": {"PHONE": 0.9}}, "电话13800138000\n13900139000") == "电话<PHONE>\n13900139000"
    )
    assert masked({"thresholds": {"default": 0.3}}, "412670058") != "412670058"


def test_a_list_of_organisations_is_itself_a_request():
    assert masked({"dictionaries": [{"type": "ORG", "words": ["青桐科技"]}]}, "在青桐科技") == "在<ORG>"


def test_paths_start_from_the_policy_and_lists_may_be_gbk(tmp_path):
    (tmp_path / "staff.txt").write_bytes("林小瑶\r\n欧阳明远\r\n".encode("gbk"))
    (tmp_path / "pack.yaml").write_text("rules: [{id: badge, type: BADGE, pattern: 'B-[0-9]+'}]")
    (tmp_path / "p.yaml").write_text("packs: [pack.yaml]\ndictionaries: [{type: PERSON, files: [staff.txt]}]")
    assert masked(tmp_path / "p.yaml", "问欧阳明远B-12") == "问<PERSON><BADGE>"


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("version: 1\nmasker: {}", "line 2: unknown key `masker`; did you mean `maskers`"),
        ("maskers:\n  phone: tag", "line 2: unknown type `phone`; did you mean `PHONE`"),
        ("maskers:\n  PHONE: tag\n  PHONE: keep", "line 3: `PHONE` is given twice"),
        ("maskers:\n  PHONE:\n    use: keep_ends\n    heads: 3", "line 4: unknown key `heads`"),
        ("types:\n  only: []", "line 2: `only` names no type"),
        ("skip_rules: [ipv5]", "line 1: unknown rule `ipv5`"),
        ("rules:" + "\n- {id: mine, type: A, pattern: x}" * 2, "line 3: there is already a rule"),
        ("dictionaries:\n- {type: A, files: [none.txt]}", r"line 2: .*none\.txt: cannot be read"),
        ("version: 2", "line 1: .*upgrade"),
        ("maskers: [", "line 2: is not valid YAML"),
        ("allow: " + "[" * 100_000, "nest"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_an_error_with_its_line(tmp_path, policy, message):
    (tmp_path / "p.yaml").write_text(policy + "\n")
    with pytest.raises(PolicyError, match=rf"p\.yaml.*{message}"):
        Veil(tmp_path / "p.yaml", ner=False)


def test_a_veil_survives_pickling_and_threads():
    policy = {"dictionaries": [{"type": "X", "words": ["青桐"]}], "maskers": {"default": "numbered"}}
    veil = Veil(policy, ner=False)
    texts = [f"青桐 {TEXT} 137001{number:05}\n" * 20 for number in range(100)]
    expected = list(map(veil.mask, texts))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(pickle.loads(pickle.dumps(veil)).mask, texts)) == expected


_WORDS = st.sampled_from(
    "maskers types thresholds rules skip_rules dictionaries allow ner columns binary version use type words "  # noqa: SIM905
    "only enable default PHONE tag band keep_ends head edges size person optional backend id pattern".split()
)
_VALUES = st.recursive(
    _WORDS | st.sampled_from([None, True, 0, -1, 0.5, "", "("]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_WORDS, inner, max_size=3),
)


@settings(max_examples=300)
@given(st.sampled_from([key for key in _KEYS if key not in ("packs", "detectors")]), _VALUES)
def test_any_policy_is_refused_or_works(key, value):
    try:
        policy = Policy({key: value})
    except PolicyError as error:
        assert error.source == "the policy"
    else:
        assert isinstance(policy.masker("PHONE")("13800138000", Context("PHONE", {})), str)


def test_a_preset_is_found_in_any_case_and_a_wrong_name_lists_them():
    assert Veil("CN-Display", ner=False).mask("13800138000") == "138****8000"
    with pytest.raises(PolicyError, match=r"neither a file nor a preset \(cn-display, hipaa"):
        Veil("gdpr")


def test_a_tab_is_named_as_the_cause(tmp_path):
    (tmp_path / "p.yaml").write_text("maskers:\n\tdefault: tag\n")
    with pytest.raises(PolicyError, match=r"line 2: .*spaces, not tabs"):
        Veil(tmp_path / "p.yaml")


def test_a_rule_runs_beside_a_built_in_one_with_its_id():
    policy = {"rules": [{"id": "email", "type": "BADGE", "pattern": r"B\d{4}"}]}
    assert masked(policy, "B1234 ana@fernway.org") == "<BADGE> <EMAIL>"
