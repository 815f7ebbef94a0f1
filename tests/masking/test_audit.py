import json
from hashlib import sha256
from pathlib import Path

import pytest

import veilkit
from veilkit import Veil

CSV = "姓名,mobile,note,ann@qq.com\n欧阳岚,13912345670,write to bo.lan@163.com,1\n李四光,13912345671,,2\n"
COLUMNS = {
    "people.姓名": {"PERSON": 2},
    "people.mobile": {"PHONE": 2},
    "people.note": {"EMAIL": 1},
    "people.(names)": {"EMAIL": 1},
}


@pytest.fixture(autouse=True)
def files(command):
    Path("people.csv").write_text(CSV, "utf-8")
    Path("app.log").write_text("call 13912345670\n")
    Path("cut.json").write_text('{"phone": "13912345670')
    Path("words.txt").write_text("Heron\n")
    Path("veilkit.yaml").write_text("dictionaries: [{type: PROJECT, files: words.txt}]\n")


def record():
    text = Path("audit.json").read_text("utf-8")
    assert not any(value in text for value in ("欧阳", "139123", "@", "Heron"))
    return json.loads(text)


def digest(name):
    return sha256(Path(name).read_bytes()).hexdigest()


def test_version_1_of_the_record(command):
    result = command("mask", "people.csv", "--in-place", "--no-ner", "--audit", "audit.json")
    assert result.returncode == 0
    written, counts = record(), {"EMAIL": 2, "PERSON": 2, "PHONE": 2}
    assert written.pop("started").endswith("+00:00")
    assert written == {
        "version": 1,
        "veilkit": veilkit.__version__,
        "action": "mask",
        "policy": {
            "path": "veilkit.yaml",
            "sha256": digest("veilkit.yaml"),
            "files": {"words.txt": digest("words.txt")},
        },
        "ner": False,
        "counts": counts,
        "files": [
            {
                "path": "people.csv",
                "bytes": len(CSV.encode()),
                "status": "masked",
                "output": str(Path("people.csv").resolve()),
                "counts": counts,
                "columns": COLUMNS,
            }
        ],
    }


@pytest.mark.parametrize(("action", "status"), [(("mask", "-o", "out"), "masked"), (("scan",), "findings")])
def test_every_file_is_listed_with_what_became_of_it(command, action, status):
    result = command(*action, "people.csv", "app.log", "cut.json", "--no-ner", "--audit", "audit.json")
    assert result.returncode == 2
    table, log, cut = record()["files"]
    assert (table["status"], table["columns"]) == (status, COLUMNS)
    assert (log["status"], log["counts"], log["columns"]) == (status, {"PHONE": 1}, {})
    assert cut["status"] == "error" and "cut.json" in cut["error"]
    assert record()["counts"]["PHONE"] == 3


@pytest.mark.parametrize(
    "path", ["people.csv", "out.csv", "veilkit.yaml", "words.txt", "-", ".", "no/a.json"]
)
def test_the_record_replaces_no_other_file(command, path):
    before = {file: file.read_bytes() for file in Path().iterdir()}
    assert command("mask", "people.csv", "-o", "out.csv", "--no-ner", "--audit", path).returncode == 2
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_from_python(rules_only):
    rules_only.mask_file("people.csv", "out.csv", audit="audit.json")
    masked = record()
    rules_only.scan_file("people.csv", audit="audit.json")
    assert record()["counts"] == masked["counts"]
    assert record()["files"][0]["columns"] == masked["files"][0]["columns"] == COLUMNS


def test_the_hash_is_of_the_policy_that_was_used():
    veil, before = Veil("veilkit.yaml", ner=False), digest("veilkit.yaml")
    Path("veilkit.yaml").write_text("version: 1\n")
    veil.scan_file("app.log", audit="audit.json")
    assert record()["policy"]["sha256"] == before


def test_a_dict_is_hashed_as_json():
    policy = {"maskers": {"PHONE": "remove"}}
    Veil(policy, ner=False).scan_file("app.log", audit="audit.json")
    assert record()["policy"]["sha256"] == sha256(json.dumps(policy).encode()).hexdigest()
