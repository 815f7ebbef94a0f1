import stat

import pytest

from veilkit.cli.main import main
from veilkit.maskers import Keys


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "encrypt.yaml").write_text("maskers: {default: encrypt}")
    return tmp_path


def test_keygen_prints_a_new_key_each_time(capsys):
    assert main(["keygen"]) == main(["keygen"]) == 0
    assert len({Keys(key).derive("x") for key in capsys.readouterr().out.split()}) == 2


def test_keygen_writes_a_private_file_and_never_replaces_one(folder, capsys):
    assert main(["keygen", "-o", "a.key"]) == 0
    key = (folder / "a.key").read_text()
    assert stat.S_IMODE((folder / "a.key").stat().st_mode) == 0o600
    assert main(["keygen", "-o", "a.key"]) == 2
    assert (folder / "a.key").read_text() == key
    assert "exists already" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("note.txt", "请联系客户，电话13800138000\r\n".encode("gbk")),
        ("note.txt", "电话１３８００１３８０００ veil1-\n".encode("utf-16")),
        ("people.csv", b'id,name,phone\n1,"Lee, Ann",13800138000\n'),
        ("people.json", b'{"user": {"name": "Ann \\"A\\" Lee", "phone": "13800138000"}}'),
    ],
)
def test_a_file_comes_back_byte_for_byte_with_its_key_alone(folder, name, content):
    (folder / name).write_bytes(content)
    main(["keygen", "-o", "right.key"])
    main(["keygen", "-o", "wrong.key"])
    assert (
        main(
            [
                "mask",
                name,
                "-o",
                f"safe-{name}",
                "--no-ner",
                "--policy",
                "encrypt.yaml",
                "--key-file",
                "right.key",
            ]
        )
        == 0
    )
    assert b"13800138000" not in (folder / f"safe-{name}").read_bytes()

    assert main(["unmask", f"safe-{name}", "-o", f"back-{name}", "--key-file", "wrong.key"]) == 2
    assert not (folder / f"back-{name}").exists()
    assert main(["unmask", f"safe-{name}", "-o", f"back-{name}", "--key-file", "right.key"]) == 0
    assert (folder / f"back-{name}").read_bytes() == content


def test_a_key_among_the_data_is_reported_and_not_passed_on(command, folder):
    (folder / "data").mkdir()
    command("keygen", "-o", "data/shop.key")
    assert command("scan", "data").returncode == 1
    assert command("mask", "data", "-o", "safe").returncode == 0
    assert (folder / "safe/shop.key").read_text() == "<SECRET>\n"


@pytest.mark.parametrize(
    "line",
    [
        "mask in.txt -o shop.key",
        "mask --in-place shop.key",
        "unmask in.txt --key-file own.key -o own.key",
        "mask in.txt --policy encrypt.yaml -o encrypt.yaml",
        "mask in.txt --schema own.key -o own.key",
        "normalize in.txt --dictionary own.key -o own.key",
    ],
)
def test_no_output_replaces_a_key_or_a_setting(line, command, folder):
    command("keygen", "-o", "shop.key")
    (folder / "own.key").write_text((folder / "shop.key").read_text()[:3:-1].strip())
    (folder / "in.txt").write_text("call 13800138000")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    done = command(*line.split())
    assert done.returncode == 2
    assert "is a key" in done.stderr or "is also an input" in done.stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
