"""Time this checkout beside a checkout of another commit, in turns.

    git worktree add ../old COMMIT
    python benchmarks/against.py ../old [--peers PYTHON] [--only PATTERN] [--rounds 3] [--scale 1]

PYTHON is an interpreter with datafog-core and fastscrub. Each figure is the least CPU time of the rounds. A
command is timed as a whole process with one job, and a call after one call on other data.
"""

import argparse
import os
import re
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import mixed_log
from timing import VEILKIT, on_one_core_with_a_new_key, run

HERE = Path(__file__).resolve().parent
WARM_UP_SHARE = 0.1


class Row(NamedTuple):
    name: str
    input: str
    """mixed.log, or one of the files of inputs.py."""
    lines: int
    how: str
    """A function of calls.py, or a command's arguments with {} for the input."""
    peers: tuple[str, ...] = ()
    """Functions of peers.py."""


ROWS = [
    Row("a mixed log, with names", "mixed.log", 200_000, "mask_file"),
    Row("a mixed log, rules only", "mixed.log", 200_000, "mask_file_by_rules"),
    Row(
        "a mixed log as a str, four types", "mixed.log", 200_000, "mask_four_types", ("datafog", "fastscrub")
    ),
    Row("a sentence a call, with names", "tickets.txt", 2000, "mask_each_line"),
    Row("a dict a call", "members.csv", 500, "mask_each_dict"),
    Row("JSON Lines of people", "members.jsonl", 30_000, "mask_file"),
    Row("a CSV of people", "members.csv", 30_000, "mask_file"),
    Row("`mask`, a small log", "service.log", 100, "mask {}"),
    Row("`mask`, a large log", "service.log", 200_000, "mask {}"),
    Row("`mask --no-ner`, a small log", "service.log", 100, "mask --no-ner {}"),
    Row("`mask --no-ner`, a large log", "service.log", 200_000, "mask --no-ner {}"),
    Row("`mask --no-ner`, an access log", "access.log", 50_000, "mask --no-ner {}"),
    Row("`scan`, a small log", "service.log", 100, "scan {}"),
    Row("`scan`, a large log", "service.log", 200_000, "scan {}"),
]


@cache
def input_file(name: str, lines: int, folder: Path) -> Path:
    (own := folder / str(lines)).mkdir(exist_ok=True)
    if name == "mixed.log":
        invented = mixed_log.lines(0.1, seed=lines)
        (own / name).write_text("".join(next(invented) for _ in range(lines)), "utf-8")
    else:
        run(sys.executable, HERE / "inputs.py", name, lines, own)
    return own / name


def seconds(row: Row, how: str, python: str, checkout: Path, folder: Path) -> float:
    path = input_file(row.input, row.lines, folder)
    # Both checkouts run from compiled files, as an installed package does.
    settings = {"PYTHONPATH": str(checkout / "src"), "PYTHONDONTWRITEBYTECODE": ""}
    options = {"env": os.environ | settings, "cwd": folder}
    if "{}" in how:
        arguments = [word.format(path) for word in how.split()]
        return run(*VEILKIT, *arguments, "--jobs", 1, statuses=(0, 1), **options).cpu
    warm_up = input_file(row.input, max(int(row.lines * WARM_UP_SHARE), 1), folder)
    return float(run(python, HERE / "calls.py", how, warm_up, path, **options).output)


def compare(row: Row, args: argparse.Namespace, folder: Path) -> str:
    how = row.how if "{}" in row.how else f"calls.{row.how}"
    runners = {
        "other": (how, sys.executable, args.other.resolve()),
        "this": (how, sys.executable, HERE.parent),
    }
    runners |= {peer: (f"peers.{peer}", args.peers, HERE.parent) for peer in row.peers if args.peers}
    rounds = [[seconds(row, *runner, folder) for runner in runners.values()] for _ in range(args.rounds)]
    least = dict(zip(runners, map(min, zip(*rounds, strict=True)), strict=True))
    other, this = least.pop("other"), least.pop("this")
    size = input_file(row.input, row.lines, folder).stat().st_size / 1e6
    peers = ", ".join(f"{time / this:.2f}× {peer}" for peer, time in least.items())
    figures = f"{other:.3f} | {this:.3f} | {other / this:.2f}×"
    return f"| {row.name} | {row.lines:,}, {size:.2g} MB | {figures} | {peers} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("other", type=Path, help="a checkout of the commit to compare with")
    parser.add_argument("--peers", metavar="PYTHON")
    parser.add_argument("--only", default="", metavar="PATTERN", help="time the rows whose name matches")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1, help="multiply the size of each large input")
    args = parser.parse_args()
    if not (args.other / "src" / "veilkit").is_dir():
        parser.error(f"{args.other} is not a checkout of veilkit")
    on_one_core_with_a_new_key()
    print("| Job | Lines, size | Other, s | This, s | Gain | Beside peers |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for row in ROWS:
            if re.search(args.only, row.name):
                lines = row.lines if row.lines <= 100 else max(int(row.lines * args.scale), 100)
                print(compare(row._replace(lines=lines), args, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
