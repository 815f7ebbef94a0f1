"""What a type is stands in one place, and the rest of the code follows it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import veilkit
from veilkit.core.data import CORPORA, RULES
from veilkit.detect.rules.packs import builtin_rules
from veilkit.entities import declared

MODULE = """
from veilkit.core.checksums import luhn_digit
from veilkit.entities.declaration import Code, check_digit_last, document
from veilkit.entities.money import passes_luhn

CODE = Code(r"(7)(\\d{8})\\d", check_digit_last(luhn_digit))
RU_ID = document("RU_ID", is_valid=passes_luhn, pseudonym=(CODE,))
"""
PACK = """
rules:
  - {id: ruritania, type: RU_ID, labels: [strelsau], pattern: '7[0-9]{4}-?[0-9]{5}', validator: ru_id}
"""
USE = """
from pathlib import Path
from veilkit import Veil
from veilkit.cli.main import main
from veilkit.entities import entity
from veilkit.maskers.identity import identity

veil = Veil(ner=False)
assert veil.mask("strelsau: 7123456787, strelsau: 7123456788") == "strelsau: <RU_ID>, strelsau: 7123456788"

(row,) = veil.mask([{"strelsau": "7123456787", "lat": "48.20817", "lng": "16.37381"}])
assert row["strelsau"] != "7123456787" and entity("RU_ID").is_valid(row["strelsau"])
assert row["lat"] != "48.20817", "a table with this number is one of people"

assert identity("71234-56787", "RU_ID") == "7123456787"
assert Veil({"maskers": {"RU_ID": "remove"}}, ner=False).mask("strelsau=7123456787") == "strelsau="

Path("app.py").write_text('owner = {"strelsau": "7123456787", "email": "ana.ruiz@fernway.org"}')
assert main(["scan", "app.py"]) == 1
"""


def test_a_new_country_is_one_module_and_one_rule_pack(tmp_path):
    package = shutil.copytree(Path(veilkit.__file__).parent, tmp_path / "src" / "veilkit")
    shutil.copytree(RULES, tmp_path / "rules")
    (tmp_path / "corpora").symlink_to(CORPORA)
    (package / "entities" / "countries" / "ruritania.py").write_text(MODULE)
    (tmp_path / "rules" / "ruritania.yaml").write_text(PACK)
    environment = {**os.environ, "PYTHONPATH": str(package.parent)}
    done = subprocess.run(
        [sys.executable, "-c", USE],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr


def test_every_built_in_rule_finds_a_declared_type():
    assert {rule.type for rule in builtin_rules()} <= declared().keys()


@pytest.mark.parametrize(("name", "number"), [("ssn", "412-67-0058"), ("hkid", "A123456(3)")])
def test_any_identity_number_makes_a_position_personal(rules_only, name, number):
    (row,) = rules_only.mask([{name: number, "lat": "22.30271", "lng": "114.17722"}])
    assert row["lat"] != "22.30271"
    assert row["lng"] != "114.17722"


@pytest.mark.parametrize("marker", ["未知", "不详", "N/A", "unknown"])
def test_a_missing_name_stays_missing(rules_only, marker):
    rows = rules_only.mask([{"姓名": name} for name in ("林小瑶", marker, "Nan")])
    chinese, missing, english = (row["姓名"] for row in rows)
    assert missing == marker
    assert chinese != "林小瑶"
    assert english != "Nan"
