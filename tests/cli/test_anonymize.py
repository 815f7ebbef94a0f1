import json
import re
from pathlib import Path

import pytest

ROWS = [
    f"P{at // 2:03};{20 + at};{'男女'[at % 2]};0{2100 + at % 7};{'感冒' if at % 3 else '痛风'}"
    for at in range(60)
]


@pytest.fixture(autouse=True)
def visits(command):
    Path("in.csv").write_bytes("\r\n".join(["patient_id;age;性别;zip;诊断", *ROWS, ""]).encode("gbk"))


def test_a_release_is_written_as_its_source_was(command):
    done = command("anonymize", "in.csv", "--qi", "age,性别,zip", "-k", 4, "-o", "out.csv")
    assert done.returncode == 0
    assert "dropped: patient_id" in done.stderr
    assert "counting people by patient_id" in done.stderr
    assert Path("out.csv").read_bytes().startswith("age;性别;zip;诊断\r\n".encode("gbk"))
    found = json.loads(command("risk", "out.csv", "--qi", "age,性别,zip", "--format", "json").stdout)
    assert (found["rows"], found["unique_rows"]) == (60, 0)
    assert found["k"] >= 4


def test_hierarchies_from_a_folder_and_by_name(command):
    Path("trees").mkdir()
    Path("trees/data_hierarchy_性别.csv").write_text("男;人;*\n女;人;*\n", "utf-8")
    options = [
        "--hierarchies",
        "trees",
        "--hierarchy",
        "zip=postcode",
        "--weights",
        "zip=9",
        "--method",
        "full-domain",
    ]
    done = command("anonymize", "in.csv", "--qi", "性别,zip", *options, "-o", "out.jsonl")
    assert "性别 (level 1), zip (level 0)" in done.stderr


@pytest.mark.parametrize(
    "options", [["-k", 99, "-o", "out.csv"], ["-o", "in.csv"], ["-o", "out.csv", "--report", "no/r.html"]]
)
def test_a_refusal_writes_nothing(command, options):
    before = Path("in.csv").read_bytes()
    assert command("anonymize", "in.csv", "--qi", "age", *options).returncode == 2
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


@pytest.mark.parametrize(
    "arguments",
    [
        ["risk"],
        *(
            ["anonymize", "-o", "out.csv", "--method", method]
            for method in ("local", "full-domain", "microaggregation")
        ),
    ],
)
def test_the_report_is_whole_offline_and_names_nothing_rare(command, arguments):
    rows = [f"<img src=x>,{20 + at},secret{at % 3},{1950 + at}-01-02" for at in range(60)]
    Path("in.csv").write_text(
        "\n".join(["<b>job,age,illness,seen", *rows, "astronaut,117,secret0,1901-01-01"])
    )
    options = ["--qi", "<b>job,age,seen", "--sensitive", "illness", "--report", "r.html"]
    assert command(*arguments, "in.csv", *options).returncode == 0
    page = Path("r.html").read_text("utf-8")
    for heading in (
        "Risk before and after",
        "Class sizes",
        "Loss per column",
        "Distributions",
        "Loss against k",
    ):
        assert f"<h2>{heading}</h2>" in page
    assert "&lt;img src=x&gt;" in page
    assert not re.search(r"<img|<b>|<script|https?:|url\(|astronaut|secret|1901|nan", page)


def test_a_table_too_small_to_release_still_gets_its_report(command):
    Path("in.csv").write_text("age,sex\n30,F\n41,M\n")
    assert "unique rows         2 (100%)" in command("risk", "in.csv", "--report", "r.html").stdout
    assert "No trial release" in Path("r.html").read_text("utf-8")


@pytest.mark.parametrize(
    "arguments", ["risk t.csv", "clean t.csv", "reduce t.csv -o out.csv", "risk t.csv --qi age"]
)
def test_a_column_name_sends_no_codes_to_the_terminal(command, arguments):
    rows = "".join(f"{n % 3},{n * n % 7},{'ab'[n % 2]}\n" for n in range(9))
    Path("t.csv").write_text("age\x1b,size,sex \x1b[2J\n" + rows)
    result = command(*arguments.split())
    assert "\\x1b" in result.stdout + result.stderr
    assert "\x1b" not in result.stdout + result.stderr


def test_a_survey_with_questions_for_names_and_words_among_its_numbers(command):
    rows = [f"{'rather not say' if at == 3 else 20 + at},{'AB'[at % 2]}" for at in range(20)]
    Path("survey.csv").write_text("\n".join(['How old are you?,"Which shift, if any?"', *rows]))
    assert "How old are you? (suggested)" in command("risk", "survey.csv").stdout
    line = ["anonymize", "survey.csv", "--qi", "how old are you?,Which shift, if any?", "-k", 2]
    done = command(*line)
    assert "generalised: How old are you?, Which shift, if any?" in done.stderr
    assert "line 5: How old are you? has words in 1 cell" in done.stderr
    mended = command(*line, "--missing", "rather not say")
    assert ".." in mended.stdout
    assert "warning" not in mended.stderr
