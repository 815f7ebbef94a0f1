"""The package in examples/plugin, found through the entry points that its pyproject.toml declares."""

import pickle
import tomllib
from pathlib import Path

import pytest

from veilkit import PolicyError, Veil

PACKAGE = Path(__file__).parent.parent / "examples" / "plugin"
POLICY = {"detectors": ["member_card"]}


@pytest.fixture(autouse=True)
def installed(tmp_path_factory, monkeypatch):
    """What an editable install leaves behind, without the need for a package index."""
    groups = tomllib.loads((PACKAGE / "pyproject.toml").read_text())["project"]["entry-points"]
    groups["veilkit.detectors"]["typeless"] = "builtins:object"
    groups["veilkit.validators"] = {"login": "builtins:str.isupper"}
    groups["veilkit.maskers"]["numbered"] = groups["veilkit.maskers"]["initial"]
    lines = [
        line for group, points in groups.items() for line in (f"[{group}]", *map("=".join, points.items()))
    ]
    folder = tmp_path_factory.mktemp("site") / "veilkit_example-1.0.dist-info"
    folder.mkdir()
    (folder / "METADATA").write_text("Name: veilkit-example\nVersion: 1.0\n")
    (folder / "entry_points.txt").write_text("\n".join(lines))
    monkeypatch.syspath_prepend(folder.parent)
    monkeypatch.syspath_prepend(PACKAGE)


def test_a_detector_runs_only_when_the_policy_names_it(rules_only):
    text = "卡号M1234561，不是M1234562"
    assert rules_only.mask(text) == text
    assert Veil(POLICY, ner=False).mask(text) == "卡号<MEMBER_CARD>，不是M1234562"


def test_a_detector_sees_through_disguises_and_survives_pickling():
    veil = pickle.loads(pickle.dumps(Veil(POLICY, ner=False)))
    assert veil.mask("a Ｍ１２３\u200b４５６１ b") == "a <MEMBER_CARD> b"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"maskers": {"MEMBER_CARD": {"use": "initial", "ending": "…"}}}, "M…"),
        ({"types": {"disable": ["MEMBER_CARD"]}}, "M1234561"),
        ({"thresholds": {"MEMBER_CARD": 0.95}}, "M1234561"),
        ({"allow": {"words": ["M1234561"]}}, "M1234561"),
    ],
)
def test_the_policy_can_name_a_detector_s_type(settings, expected):
    assert Veil(POLICY | settings, ner=False).mask("M1234561") == expected


def test_a_detector_works_in_tables():
    (row,) = Veil(POLICY, ner=False).mask([{"c1": "M1234561", "note": "lost M1234561 today"}])
    assert row["c1"] != "M1234561"
    assert row["note"] == "lost <MEMBER_CARD> today"


@pytest.mark.parametrize(("name", "cause"), [("absent", "no installed package"), ("typeless", "must list")])
def test_a_missing_or_faulty_detector_is_an_error(name, cause):
    with pytest.raises(PolicyError, match=cause):
        Veil({"detectors": [name]}, ner=False)


def test_all_three_on_the_command_line(command):
    Path("veilkit.yaml").write_text("detectors: [member_card]\nmaskers: {PERSON: initial, default: tag}\n")
    log = "姓名:张三\tmemo:lost M1234561\tat:12:30\r\n\r\n姓名:李四\tann@qq.com:1"
    Path("in.ltsv").write_bytes(log.encode("gbk"))
    flags = ("--no-ner", "--input-format", "ltsv", "--encoding", "gbk")
    assert command("mask", "in.ltsv", "-o", "out.ltsv", *flags).returncode == 0
    masked = "姓名:张某\tmemo:lost <MEMBER_CARD>\tat:12:30\r\n\r\n姓名:李某\t<EMAIL>:1"
    assert Path("out.ltsv").read_bytes() == masked.encode("gbk")
    scan = command("scan", "in.ltsv", *flags)
    assert scan.returncode == 1
    assert "MEMBER_CARD" in scan.stdout


def test_a_format_s_error_gains_the_name_of_the_file(command):
    Path("in.ltsv").write_text("a:1\n13800138000\n")
    result = command("mask", "in.ltsv", "-o", "out.ltsv", "--no-ner", "--input-format", "ltsv")
    assert "in.ltsv, line 2: a field has no label" in result.stderr
    assert not Path("out.ltsv").exists()


def test_a_validator_keeps_its_name_where_a_built_in_one_has_it_too():
    policy = {"rules": [{"id": "word", "type": "WORD", "pattern": r"(?i)stop", "validator": "login"}]}
    assert Veil(policy, ner=False).mask("STOP stop /home/aruiz/") == "<WORD> stop /home/<ACCOUNT>/"


def test_a_masker_keeps_its_name_in_a_policy_and_a_preset_keeps_the_built_in_one():
    assert Veil({"maskers": {"PERSON": "numbered"}}, ner=False).mask("姓名：林小瑶") == "姓名：林某"
    assert Veil("hipaa", ner=False).mask("姓名：林小瑶") == "姓名：<PERSON_1>"
