"""Time each feature through each interface, beside a peer.

    python benchmarks/overall.py [--peers PYTHON] [--only PATTERN] [--inputs FOLDER] [--scale 1]

PYTHON is an interpreter with veilkit's source and what peers.txt lists; without it the peers are left out.
The output is the last tables of docs/speed.md, which explains them.
"""

import argparse
import re
import sys
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from timing import VEILKIT, on_one_core_with_a_new_key, run

HERE = Path(__file__).parent
WARM_UP = 300


class Peer(NamedTuple):
    name: str
    call: str
    most_rows: int = 10**9
    """A slow peer gets no more, and its time is scaled up in proportion."""
    input: str | None = None
    """The same rows in a form that it can read."""


class Case(NamedTuple):
    feature: str
    interface: str
    input: str
    rows: int
    how: str
    """A function of calls.py, or a command's arguments."""
    peer: Peer | None = None


RULES = Peer("Presidio's rules", "presidio_rules", 1000)
PRESIDIO = Peer("Presidio", "presidio", 400)
BY_LINE = Peer("Presidio", "presidio_by_line", 200)
ON_CSV = PRESIDIO._replace(input="members.csv")
ON_DUMP = PRESIDIO._replace(input="shop-postgresql.sql")
SECRETS = Peer("detect-secrets", "detect_secrets", 2000)
MONDRIAN, RISK = Peer("anonypy", "anonypy", 3000), Peer("pandas", "pandas_risk")
WORDS = Peer("jieba, NLTK", "jieba_and_nltk")
PANDAS, DUCKDB = Peer("pandas", "pandas_sessions"), Peer("DuckDB", "duckdb_sessions")
ISOMAP = Peer("scikit-learn", "sklearn_isomap", 3000)

MASK = "mask {input} -o {out}/masked{suffix}"
QI = "{input} --qi age,sex,district,schooling,hours"
CLEAN = "clean {input} --drop-duplicates --outliers 3sigma --impute median -o {out}/clean.csv"
REDUCE = "reduce {input} --label state -n 2 -o {out}/reduced.csv --method"
COMPARE = "compare {input} --label state --methods pca -n 2 --folds 5 --repeats 1"
CASES = [
    Case("mask a log, rules only", "str", "service.log", 200_000, "mask_text_by_rules", RULES),
    Case("mask a log, rules only", "command", "service.log", 200_000, f"{MASK} --no-ner", RULES),
    Case("mask a log", "str", "service.log", 50_000, "mask_text", PRESIDIO),
    Case("mask a log", "`logging`", "service.log", 10_000, "log_each_line", BY_LINE),
    Case("mask a log", "command", "service.log", 100_000, MASK, PRESIDIO),
    Case("scan a log", "command", "service.log", 100_000, "scan {input} --no-ner", SECRETS),
    Case("mask prose", "str, a line a call", "tickets.txt", 3000, "mask_each_line", BY_LINE),
    Case("mask prose", "pandas", "tickets.txt", 10_000, "mask_pandas", PRESIDIO),
    Case("mask prose", "command", "tickets.txt", 20_000, MASK, PRESIDIO),
    Case("mask a table", "pandas", "members.csv", 20_000, "mask_pandas", ON_CSV),
    Case("mask a table", "Polars", "members.csv", 20_000, "mask_polars", ON_CSV),
    Case("mask a table", "list of dicts", "members.csv", 20_000, "mask_dicts", ON_CSV),
    Case("mask a table", "a dict a call", "members.csv", 1000, "mask_each_dict", BY_LINE),
    Case("mask a table", "command, CSV", "members.csv", 50_000, MASK, ON_CSV),
    Case("mask a table", "command, JSON Lines", "members.jsonl", 50_000, MASK, ON_CSV),
    Case("mask a table", "command, Parquet", "members.parquet", 50_000, MASK, ON_CSV),
    Case("mask a table", "command, xlsx", "members.xlsx", 10_000, MASK, ON_CSV),
    Case("mask a table", "command, XML", "members.xml", 10_000, MASK, ON_CSV),
    Case("mask a dump", "command, INSERT", "shop-mysql.sql", 100_000, MASK, ON_DUMP),
    Case("mask a dump", "command, COPY", "shop-postgresql.sql", 100_000, MASK, ON_DUMP),
    Case("mask a dump", "command, SQLite", "shop.sqlite", 100_000, MASK, ON_DUMP),
    Case("anonymize", "pandas", "survey.csv", 30_000, "anonymize", MONDRIAN),
    Case("anonymize", "command", "survey.csv", 30_000, f"anonymize {QI} -k 10 -o {{out}}/k.csv", MONDRIAN),
    Case("risk", "pandas", "survey.csv", 100_000, "risk", RISK),
    Case("risk", "command", "survey.csv", 100_000, f"risk {QI}", RISK),
    Case("normalize", "str, a line a call", "tickets.txt", 20_000, "normalize_each_line", WORDS),
    Case("normalize", "pandas", "tickets.txt", 20_000, "normalize_column", WORDS),
    Case("normalize", "command", "tickets.txt", 20_000, "normalize {input} -o {out}/tokens.txt", WORDS),
    Case("sessions", "path", "access.log", 100_000, "sessions", DUCKDB),
    Case("sessions", "command", "access.log", 100_000, "sessions {input} -o {out}/requests.csv", PANDAS),
    Case("clean", "pandas", "survey.csv", 100_000, "clean", Peer("pandas", "pandas_clean")),
    Case("clean", "command", "survey.csv", 100_000, CLEAN, Peer("pandas", "pandas_clean_file")),
    Case("PCA", "pandas", "sensors.csv", 30_000, "pca", Peer("scikit-learn", "sklearn_pca")),
    Case("PCA", "command", "sensors.csv", 30_000, f"{REDUCE} pca", Peer("scikit-learn", "sklearn_pca_file")),
    Case("Isomap", "pandas", "sensors.csv", 30_000, "isomap", ISOMAP),
    Case("Isomap", "command", "sensors.csv", 30_000, f"{REDUCE} isomap", ISOMAP),
    Case("compare", "command", "sensors.csv", 500, COMPARE, Peer("scikit-learn", "sklearn_compare_file")),
]


class Bench:
    def __init__(self, inputs, out, peers):
        self._inputs, self._out, self._peers = inputs, out, peers
        self._peer_cost = cache(self._call)

    def row(self, case):
        is_command = " " in case.how
        measure = self._command if is_command else self._own_call
        if is_command:
            measure(case, WARM_UP)  # fills the caches of byte code and of numba
        cost = measure(case, case.rows)
        size = f"{case.rows:,}, {self._input(case.input, case.rows).stat().st_size / 1e6:.1f} MB"
        cells = [case.feature, case.interface, size, figure(cost.cpu), f"{cost.peak_mb:.0f}"]
        if not (case.peer and self._peers):
            return [*cells, ""]
        gain = self._peer_seconds(case, case.rows, is_command) / cost.cpu
        return [*cells, f"{figure(gain)}× {case.peer.name}"]

    def _command(self, case, rows):
        path = self._input(case.input, rows)
        words = [word.format(input=path, out=self._out, suffix=path.suffix) for word in case.how.split()]
        words += ["--jobs", "1"] * (words[0] in ("mask", "scan"))
        return run(*VEILKIT, *words, statuses=(0, 1), cwd=self._out)

    def _own_call(self, case, rows):
        cost = self._call(sys.executable, f"calls.{case.how}", case.input, rows)
        return cost._replace(cpu=float(cost.output))

    def _peer_seconds(self, case, rows, with_start_up):
        peer = case.peer
        given = min(rows, peer.most_rows)
        cost = self._peer_cost(self._peers, f"peers.{peer.call}", peer.input or case.input, given)
        seconds = float(cost.output)
        return seconds * rows / given + with_start_up * (cost.cpu - seconds)

    def _call(self, python, function, name, rows):
        warm_up = self._input(name, WARM_UP if python == sys.executable else 20)
        return run(python, HERE / "calls.py", function, warm_up, self._input(name, rows))

    def _input(self, name, rows):
        return input_file(self._inputs, name, rows)


def input_file(folder, name, rows):
    """Made by another process, since a child's peak memory is never less than its parent's."""
    path = folder.resolve() / str(rows) / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as draft:
            run(sys.executable, HERE / "inputs.py", name, rows, draft)
            Path(draft, name).rename(path)
    return path


def figure(number):
    """Two digits."""
    return f"{float(f'{number:.2g}'):,g}" if number < 10 else f"{float(f'{number:.2g}'):,.0f}"


def show(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells):
    show(*cells)
    print("|---" * len(cells) + "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peers", metavar="PYTHON")
    parser.add_argument("--only", default="", metavar="PATTERN", help="such as `mask.*CSV` or `Spark`")
    parser.add_argument(
        "--inputs", type=Path, metavar="FOLDER", help="keep the inputs here, for the next run"
    )
    parser.add_argument("--scale", type=float, default=1, help="multiply the number of rows")
    args = parser.parse_args()
    on_one_core_with_a_new_key()
    with tempfile.TemporaryDirectory() as out:
        inputs = args.inputs or Path(out)
        bench = Bench(inputs, Path(out), args.peers)
        heading("Feature", "Interface", "Rows, size", "Seconds", "Peak MB", "Beside a peer")
        for case in CASES:
            if re.search(args.only, f"{case.feature}, {case.interface}"):
                show(*bench.row(case._replace(rows=int(case.rows * args.scale))))
        if re.search(args.only, "Spark") and find_spec("pyspark"):
            print("", run(sys.executable, HERE / "spark.py", "--inputs", inputs).output, sep="\n", end="")


if __name__ == "__main__":
    main()
