import gzip
import subprocess
import sys
from pathlib import Path

import pytest

LINE, MASKED = "来电13800138000，请回\r\n", "来电<PHONE>，请回\r\n"
VEILKIT = [sys.executable, "-m", "veilkit"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_all_that_is_not_masked_stays_byte_for_byte(command, encoding):
    Path("in.log").write_bytes((LINE + "end").encode(encoding))
    result = command("mask", "in.log", "-o", "out.log", "--no-ner")
    assert Path("out.log").read_bytes() == (MASKED + "end").encode(encoding)
    assert (result.returncode, result.stderr) == (0, "veilkit: masked 1 value (PHONE 1) in 1 file\n")


def test_gbk_after_ten_megabytes_of_ascii(command):
    start = b"nothing to see here\n" * 550_000
    Path("in.log").write_bytes(start + "姓名：林小瑶\n".encode("gbk"))
    assert command("mask", "in.log", "-o", "out.log", "--no-ner").returncode == 0
    assert Path("out.log").read_bytes() == start + "姓名：<PERSON>\n".encode("gbk")


def test_a_stray_byte_is_hidden_and_counted_but_not_destroyed_in_place(command):
    Path("in.log").write_bytes(original := LINE.encode() * 3 + b"\xff\n")
    result = command("mask", "in.log", "-o", "out.log", "--no-ner", "--encoding", "utf-8")
    assert (result.returncode, "wrote ? for 1 byte" in result.stderr) == (0, True)
    assert Path("out.log").read_bytes() == MASKED.encode() * 3 + b"?\n"
    assert command("mask", "in.log", "--in-place", "--no-ner", "--encoding", "utf-8").returncode == 2
    assert Path("in.log").read_bytes() == original


def test_a_compressed_pipe_goes_to_standard_output():
    result = subprocess.run(
        [*VEILKIT, "mask", "--no-ner"], input=gzip.compress(LINE.encode()), capture_output=True
    )
    assert result.stdout == MASKED.encode()


def test_a_short_write_to_unbuffered_output_is_an_error(tmp_path):
    (tmp_path / "in.log").write_text(LINE * 9000, "utf-8")
    script = f"ulimit -f 20; {sys.executable} -u -m veilkit mask --no-ner in.log > out.log"
    result = subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, "cannot be written" in result.stderr) == (2, True)


def test_the_input_is_overwritten_only_on_request(command):
    Path("in.gz").write_bytes(gzip.compress(LINE.encode()))
    Path("link.gz").symlink_to("in.gz")
    for arguments in (["in.gz", "-o", "link.gz"], ["in.gz", "-o", "."], [".", "-o", "."]):
        assert command("mask", *arguments, "--no-ner").returncode == 2
    assert gzip.decompress(Path("in.gz").read_bytes()) == LINE.encode()
    assert command("mask", "in.gz", "--in-place", "--no-ner").returncode == 0
    assert gzip.decompress(Path("in.gz").read_bytes()) == MASKED.encode()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_is_mirrored_and_a_binary_file_is_not_copied(command, jobs):
    Path("logs/old").mkdir(parents=True)
    for name in ("logs/a.log", "logs/old/b.log"):
        Path(name).write_bytes(LINE.encode())
    Path("logs/core").write_bytes(b"\0\x01" + LINE.encode())
    result = command("mask", "logs", "-o", "logs/safe", "--no-ner", "--jobs", jobs)
    written = {path.as_posix(): path.read_bytes() for path in Path("logs/safe").rglob("*") if path.is_file()}
    assert written == dict.fromkeys(["logs/safe/a.log", "logs/safe/old/b.log"], MASKED.encode())
    assert result.returncode == 2
    assert "core: is a binary file" in result.stderr


def test_two_inputs_never_share_an_output(command):
    for folder in "ab":
        Path(folder).mkdir()
        Path(folder, "x.log").write_text("x")
    assert "from both" in command("mask", "a/x.log", "b/x.log", "-o", "out", "--no-ner").stderr


def test_a_fault_of_ours_shows_no_data(command, monkeypatch):
    monkeypatch.setattr("veilkit.masking.splicing.Splicer.splice", lambda _, text, *rest: int(text))
    Path("in.log").write_bytes(LINE.encode())
    result = command("mask", "in.log", "-o", "out.log", "--no-ner")
    assert (result.returncode, "ValueError" in result.stderr, "138" in result.stderr) == (2, True, False)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("logs/a.log out.log", "out.log: is not there to be read; if it is the output, put -o before it"),
        ("logs", "a folder needs another"),
        ("logs -o out.log", "out.log: is named like a file"),
    ],
)
def test_a_slip_about_the_output_is_named(line, said, command):
    Path("logs").mkdir()
    Path("logs/a.log").write_bytes(LINE.encode())
    result = command("mask", *line.split())
    assert (result.returncode, Path("out.log").exists()) == (2, False)
    assert said in result.stderr


@pytest.mark.parametrize(
    "header",
    [
        "姓名,基本信息,,血压,,电话\n,性别,出生日期,高,低,\n",
        "姓名,基本信息,,,,\n,性别,出生日期,高,低,电话\n",
    ],
)
def test_a_header_of_two_rows_names_the_columns(header, command):
    rows = "王建国,男,1950-03-04,120,80,13800138000\n李晓燕,女,1961-05-06,130,85,13900139000\n"
    Path("tiered.csv").write_text(header + rows, "utf-8")
    Path("plain.csv").write_text("姓名,性别,出生日期,高,低,电话\n" + rows, "utf-8")
    masked = command("mask", "tiered.csv").stdout
    assert masked == header + command("mask", "plain.csv").stdout.partition("\n")[2]
    assert "1950-03-04" not in masked


def test_a_first_row_of_words_is_no_second_header(command):
    Path("in.csv").write_text("name,,age,score\nAnn Okafor,new,NA,NA\nBo Marsh,old,30,1\nCy Reyes,old,40,2\n")
    assert "Okafor" not in command("mask", "in.csv").stdout
