import json

import pandas as pd
import pytest

import veilkit
from veilkit.cli.main import main
from veilkit.detect.columns.sensitive import sensitive_columns
from veilkit.formats.table import Column

CSV = """\
age,sex,primary_dx_code,faith,c5,annual_salary,city
41,F,J45,none,汉族,52000,Leeds
41,F,E11,Sikh,回族,61000,York
"""
FLAGS = {"primary_dx_code": "health", "faith": "religion", "c5": "ethnicity", "annual_salary": "pay"}


@pytest.mark.parametrize(
    ("table", "names", "flagged"),
    [
        (
            "staff",
            ["政治面貌", "sexual_orientation", "face_embedding"],
            ["politics", "sex life", "biometrics"],
        ),
        ("voters", ["party", "race"], ["politics", "ethnicity"]),
        ("results", ["party", "race", "orientation"], []),
        ("jobs", ["title", "salary"], []),
        ("disease", ["id", "disease_name"], []),
        ("staff", ["salary_date", "diagnosis_date"], []),
    ],
)
def test_a_name_counts_where_it_is_about_people(table, names, flagged):
    assert list(sensitive_columns({Column(table, name): [] for name in names}).values()) == flagged


@pytest.mark.parametrize("command", [["mask", "-o", "out.csv"], ["scan"]])
def test_the_audit_record_flags_them_and_they_stay(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(CSV, encoding="utf-8")
    assert main([*command, "a.csv", "--audit", "audit.json", "--no-ner"]) == 0
    (record,) = json.loads((tmp_path / "audit.json").read_bytes())["files"]
    assert record["sensitive"] == {f"a.{name}": category for name, category in FLAGS.items()}
    assert record["counts"] == {}


def test_init_and_risk_flag_them(tmp_path, capsys):
    (path := tmp_path / "a.csv").write_text(CSV, encoding="utf-8")
    assert main(["init", str(path), "--no-ner"]) == 0
    lines = [line for line in capsys.readouterr().out.splitlines() if "SENSITIVE" in line]
    assert {line.split(":")[0].strip(): line.split("(")[1].split(")")[0] for line in lines} == FLAGS
    assert main(["risk", str(path), "--qi", "age,sex"]) == 0
    assert "faith (religion)" in capsys.readouterr().out
    assert veilkit.risk(pd.read_csv(path), qi=["age", "sex"]).looks_sensitive == FLAGS
