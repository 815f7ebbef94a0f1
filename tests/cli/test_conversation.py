import json
import subprocess
from pathlib import Path

import pytest


def test_tags_last_from_one_command_to_the_next(command):
    Path("one.txt").write_text("姓名：刘晓燕\n", "gbk")
    Path("two.json").write_text(
        json.dumps([{"role": "tool", "name": "Ann", "content": "刘晓燕 13907310042"}])
    )
    assert command("mask", "one.txt", "--conversation", "chat", "-o", "one.out", "--no-ner").returncode == 0
    assert Path("one.out").read_text("gbk") == "姓名：<PERSON_1>\n"
    done = command("mask", "two.json", "--conversation", "chat", "--no-ner")
    assert json.loads(done.stdout) == [{"role": "tool", "name": "Ann", "content": "<PERSON_1> <PHONE_1>"}]
    Path("reply.txt").write_text("person_1: <PHONE_1>, <PHONE_2>")
    assert command("unmask", "reply.txt", "--conversation", "chat").stdout == "刘晓燕: 13907310042, <PHONE_2>"


def test_both_ends_of_one_pipeline_share_the_file(tmp_path):
    line = (
        "veilkit mask --no-ner --conversation chat | sed 's/call/ring/' | veilkit unmask --conversation chat"
    )
    done = subprocess.run(["sh", "-c", line], cwd=tmp_path, input=b"call 13907310042\n", capture_output=True)
    assert done.stdout == b"ring 13907310042\n"


def test_commands_that_run_at_once_give_different_people_different_tags(command):
    numbers = ["13907310042", "13907310043", "13907310044"]
    turns = (f"echo {one} | veilkit mask --no-ner --conversation chat -o {one}.txt &" for one in numbers)
    subprocess.run(["sh", "-c", " ".join([*turns, "wait"])], check=True, capture_output=True)
    restored = [command("unmask", f"{one}.txt", "--conversation", "chat").stdout.strip() for one in numbers]
    assert restored == numbers


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mask a.txt --conversation a.csv", "a.csv: is not a saved conversation"),
        ("mask a.csv --conversation chat", "takes text or JSON"),
        ("mask a.txt --conversation chat -o chat", "chat"),
        ("mask a.txt --conversation chat -o a.txt", "a.txt"),
        ("mask a.txt --conversation chat --in-place", "one input"),
        ("unmask a.txt --conversation chat", "chat: No such file"),
    ],
)
def test_mistakes_are_named_and_nothing_is_written(command, line, cause):
    files = {"a.csv": "phone\n13907310042\n", "a.txt": "call 13907310042"}
    for name, text in files.items():
        Path(name).write_text(text)
    done = command(*line.split(), "--no-ner")
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == files
