"""The examples of every `--help` are run, and a mistyped command line gets one line that helps."""

import gzip
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from sklearn.datasets import load_iris

from veilkit.cli.main import COMMANDS

EXAMPLES = Path(__file__).parents[2] / "examples"
PEOPLE = pd.DataFrame(
    {
        "patient_id": [f"P{at:03}" for at in range(40)],
        "age": range(20, 60),
        "sex": [*"FM" * 20],
        "zip": [f"0{2130 + at % 4}" for at in range(40)],
        "city": ["Leeds", "York", None, "Hull"] * 10,
        "diagnosis": ["flu", "gout", "asthma", "flu"] * 10,
        "phone": [f"138001380{at:02}" for at in range(40)],
    }
)
DUMP = "CREATE TABLE customer (phone text);\nINSERT INTO customer VALUES ('13800138000');\n"
TEXTS = {
    "reviews.txt": "退款太慢，电话13800138000\n",
    "prompt.txt": "call 13800138000\n",
    "reply.txt": "nothing to undo\n",
    "app.log": "call 13800138000\n",
    "logs/app.log": "call 13800138000\n",
    "exports/app.log": "call 13800138000\n",
    "dump.sql": DUMP,
    "phones.yaml": "columns: {phone: {type: PHONE, use: pseudonym}}\n",
    "staff-rules.yaml": "rules: [{id: badge, type: BADGE, pattern: 'B-\\d+', examples: {match: [B-1]}}]\n",
    "clicks.csv": "uid,clicked_at\nann,2024-03-15 10:00:00\n",
    "u_ex240315.log": "#Fields: date time c-ip cs-uri-stem cs(Cookie)\n2024-03-15 10:00:00 ::1 / sid=1\n",
    "tickets.csv": "id,topic,text\n"
    + "".join(f"{at},t{at % 2},w{at % 2} x{at % 7} y{at % 11}\n" for at in range(40)),
}
SETUP = {
    "unmask": "veilkit keygen -o shop.key && cp customers.csv safe.csv"
    " && veilkit mask prompt.txt --conversation chat.veil",
    "verify": "veilkit mask dump.sql -o safe.sql && veilkit mask exports/ -o safe/",
    "reduce": "veilkit sessions access.log --matrix pages.npz",
    "compare": "veilkit normalize tickets.csv --column text --keep topic -o tfidf.npz",
    "scan": "git init -q . && git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a"
    " && git update-ref refs/remotes/origin/main HEAD",
}
STAND_INS = "set -o pipefail; pg_dump() { cat dump.sql; }; psql() { grep INSERT; }; "
STAND_INS += "tail() { cat app.log; }; "


def make_files():
    for name, text in TEXTS.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, "utf-8")
    Path("app.log.gz").write_bytes(gzip.compress(b"call 13800138000\n"))
    shutil.copy(EXAMPLES / "access.log", ".")
    for name in ("patients", "visits", "customers", "survey"):
        PEOPLE.to_csv(f"{name}.csv", index=False)
    PEOPLE.to_excel("survey.xlsx", index=False)
    iris = load_iris(as_frame=True)
    for name in ("iris", "2025", "2026"):
        iris.data.assign(species=iris.target_names[iris.target]).to_csv(f"{name}.csv", index=False)
    pd.concat([iris.data] * 10).to_csv("orders.csv", index=False)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_in_help_run(name, command, capsys):
    with pytest.raises(SystemExit):
        command(name, "--help")
    examples = re.split(r"\nexamples?:\n", capsys.readouterr().out)[1].splitlines()
    assert all(f"veilkit {name}" in line for line in examples)
    make_files()
    subprocess.run(SETUP.get(name, "true"), shell=True, check=True)
    for line in examples:
        if re.search("[|&>$*]", line):
            done = subprocess.run(
                ["bash", "-c", STAND_INS + line], capture_output=True, text=True, check=False
            )
        else:
            quicker = ["--repeats", "1", "--folds", "2"] * (name == "compare")
            done = command(*shlex.split(line, comments=True)[1:], *quicker)
        assert done.returncode <= (name == "scan"), f"{line}\n{done.stderr}"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("anonymize in.csv", "required: --qi; see `veilkit anonymize --help`"),
        ("anonymize in.csv --qi age sex", "did not expect sex (a list is written A,B"),
        ("scan in.csv -o out.txt", "did not expect -o out.txt; see `veilkit scan --help`"),
        ("risk in.csv --report risk.pdf", "must end in .html"),
        ("reduce in.csv -m kmeans -k 3", "-n says how much kmeans keeps"),
        ("risk in.csv --qi years", "has no column years; it has age, What is your sex?"),
        ("risk in.csv --qi sex", "did you mean What is your sex?\n"),
        ("sessions in.csv", "--user and --time"),
    ],
)
def test_a_slip_gets_one_line_that_helps(line, said, command):
    Path("in.csv").write_text("age,What is your sex?\n30,F\n40,M\n")
    done = command(*line.split())
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert said in done.stderr


def test_with_no_command_it_lists_them(command, capsys):
    with pytest.raises(SystemExit):
        command()
    assert COMMANDS["mask"] in capsys.readouterr().err
