"""Time this checkout beside a checkout of another commit, and beside some peers, in turns.

    git worktree add ../old COMMIT
    python benchmarks/against.py ../old [--peers PYTHON] [--data DATA] [--only PATTERN] [--rounds 2]

PYTHON is an interpreter with datafog-core and fastscrub. With DATA (see README.md), public dumps are timed
too. Each figure is the least time of the rounds. The output is the first three tables of docs/speed.md.
"""

import argparse
import os
import re
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from overall import CLEAN, MASK, QI, heading, input_file, show
from timing import VEILKIT, Cost, on_one_core_with_a_new_key, run

HERE = Path(__file__).resolve().parent
WARM_UP_SHARE = 0.1


class Row(NamedTuple):
    name: str
    input: str
    """One of the files of inputs.py or, with no `lines`, a file in DATA."""
    lines: int | None
    how: str
    """A function of calls.py, or a command's arguments."""
    peers: tuple[str, ...] = ()
    """Functions of peers.py."""


BESIDE_THE_OTHER_COMMIT = [
    Row("a dict a call", "members.csv", 1000, "mask_each_dict"),
    Row("a sentence a call, with names", "tickets.txt", 2000, "mask_each_line"),
    Row("a log line a call, rules only", "mixed.log", 50_000, "mask_each_line_by_rules"),
    Row("JSON Lines of people", "members.jsonl", 50_000, "mask_file"),
    Row("a CSV of people", "members.csv", 50_000, "mask_file"),
    Row("a mixed log, with names", "mixed.log", 100_000, "mask_file"),
    Row("a mixed log, rules only", "mixed.log", 100_000, "mask_file_by_rules"),
    Row(
        "a mixed log as a str, four types", "mixed.log", 100_000, "mask_four_types", ("datafog", "fastscrub")
    ),
    Row("`mask`, a small log", "service.log", 100, MASK),
    Row("`mask`, a dump of INSERTs", "shop-mysql.sql", 200_000, MASK),
    Row("`mask`, a dump of COPYs", "shop-postgresql.sql", 200_000, MASK),
    Row("`mask`, Chinook for MySQL", "dumps/chinook_mysql.sql", None, MASK),
    Row("`mask`, Pagila", "dumps/pagila-data.sql", None, MASK),
    Row("`mask`, mall", "dumps/mall.sql", None, MASK),
]
SESSIONS = "sessions {input} -o {out}/requests.csv"
BESIDE_PANDAS = [
    Row(name, source, lines, command, (peer,))
    for name, source, command, peer in (
        ("`sessions`", "access.log", SESSIONS, "pandas_sessions"),
        ("`risk`", "survey.csv", f"risk {QI}", "pandas_risk"),
        ("`clean`", "survey.csv", CLEAN, "pandas_clean_file"),
    )
    for lines in (100_000, 1_000_000)
]
WITH_TWO_JOBS = [
    Row("a dump of INSERTs", "shop-mysql.sql", 1_500_000, MASK),
    Row("a CSV of people", "members.csv", 200_000, MASK),
    Row("a mixed log", "mixed.log", 600_000, MASK),
]
PROMPT = Row("a 2 KB prompt in a conversation", "prompts.txt", 200, "mask_each_turn")


class Bench:
    def __init__(self, args: argparse.Namespace, folder: Path) -> None:
        self._args, self._folder = args, folder
        self._invented = cache(partial(input_file, folder))

    def wants(self, row: Row) -> bool:
        return bool(re.search(self._args.only, row.name) and (row.lines or self._args.data))

    def beside_the_other_commit(self, row: Row) -> None:
        runs = [partial(self._own, row, checkout) for checkout in (self._args.other.resolve(), HERE.parent)]
        peers = row.peers if self._args.peers else ()
        runs += (partial(self._call, row, f"peers.{peer}", self._args.peers) for peer in peers)
        other, this, *theirs = self._least(lambda cost: cost.cpu, runs)
        gains = "".join(f"; {time / this:.2f}× {peer}" for peer, time in zip(peers, theirs, strict=True))
        show(row.name, self._size(row), f"{other:.2f}", f"{this:.2f}", f"{other / this:.2f}×{gains}")

    def alone(self, row: Row) -> None:
        (this,) = self._least(lambda cost: cost.cpu, [partial(self._own, row, HERE.parent)])
        show(row.name, self._size(row), "", f"{this:.2f}", "")

    def beside_pandas(self, row: Row) -> None:
        """Both are timed as whole processes."""
        files = self._invented(row.input, 20), self._input(row)
        script = partial(self._run, HERE.parent, sys.executable, HERE / "calls.py", f"peers.{row.peers[0]}")
        runs = [partial(script, *files), partial(self._command, row, HERE.parent)]
        theirs, this = self._least(lambda cost: cost.cpu, runs)
        show(row.name, self._size(row), f"{theirs:.2f}", f"{this:.2f}", f"{theirs / this:.2f}×")

    def with_two_jobs(self, row: Row) -> None:
        runs = [partial(self._command, row, HERE.parent, "--jobs", jobs) for jobs in (1, 2)]
        one, two = self._least(lambda cost: cost.wall, runs)
        show(row.name, self._size(row), f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}×")

    def _least(self, seconds: Callable[[Cost], float], runs: list[Callable[[], Cost]]) -> list[float]:
        rounds = [[seconds(one()) for one in runs] for _ in range(self._args.rounds)]
        return list(map(min, zip(*rounds, strict=True)))

    def _own(self, row: Row, checkout: Path) -> Cost:
        if " " in row.how:
            return self._command(row, checkout, "--jobs", 1)
        return self._call(row, f"calls.{row.how}", sys.executable, checkout)

    def _command(self, row: Row, checkout: Path, *more: object) -> Cost:
        path = self._input(row)
        words = (word.format(input=path, out=self._folder, suffix=path.suffix) for word in row.how.split())
        return self._run(checkout, *VEILKIT, *words, *more)

    def _call(self, row: Row, function: str, python: str, checkout: Path = HERE.parent) -> Cost:
        """Only the call is timed, after one on other data."""
        assert row.lines
        warm_up = self._invented(row.input, int(row.lines * WARM_UP_SHARE))
        cost = self._run(checkout, python, HERE / "calls.py", function, warm_up, self._input(row))
        return cost._replace(cpu=float(cost.output))

    def _run(self, checkout: Path, *command: object) -> Cost:
        # Both checkouts run from compiled files, as an installed package does.
        settings = {"PYTHONPATH": str(checkout / "src"), "PYTHONDONTWRITEBYTECODE": ""}
        return run(*command, env=os.environ | settings, cwd=self._folder)

    def _input(self, row: Row) -> Path:
        return self._invented(row.input, row.lines) if row.lines else self._args.data.resolve() / row.input

    def _size(self, row: Row) -> str:
        megabytes = f"{self._input(row).stat().st_size / 1e6:.3g} MB"
        return f"{row.lines:,}, {megabytes}" if row.lines else megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("other", type=Path, help="a checkout of the commit to compare with")
    parser.add_argument("--peers", metavar="PYTHON", type=os.path.abspath)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--only", default="", metavar="PATTERN", help="time the rows whose name matches")
    parser.add_argument("--rounds", type=int, default=2)
    args = parser.parse_args()
    if not (args.other / "src" / "veilkit").is_dir():
        parser.error(f"{args.other} is not a checkout of veilkit")
    on_one_core_with_a_new_key()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args, Path(folder))
        for titles, measure, rows in (
            (("Job", "Other, s", "This, s"), bench.beside_the_other_commit, BESIDE_THE_OTHER_COMMIT),
            ((), bench.alone, [PROMPT]),
            (("Command", "pandas, s", "veilkit, s"), bench.beside_pandas, BESIDE_PANDAS),
            (("`mask` of", "One job, s", "Two jobs, s"), bench.with_two_jobs, WITH_TWO_JOBS),
        ):
            if titles:
                print()
                heading(titles[0], "Rows, size", *titles[1:], "Gain")
            for row in filter(bench.wants, rows):
                measure(row)


if __name__ == "__main__":
    main()
