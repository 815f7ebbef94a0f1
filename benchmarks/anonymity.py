"""Loss and time of `veilkit.anonymize` beside Mondrian, and its k, l and t beside pycanon's.

    python benchmarks/anonymity.py DATA --peers PYTHON [adult] [tables] [pycanon] [million] [first-run]

README.md says what DATA/adult holds. PYTHON is an interpreter with anonypy
and pycanon, which need an older pandas. Times are CPU seconds.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scoring import information_loss
from sklearn import datasets
from timing import VEILKIT, run

import veilkit

MONDRIAN = """
from anonypy.mondrian import Mondrian
table = table.astype({name: "category" for name in qi if table[name].dtype == object})
start = time.process_time()
parts = Mondrian(table, qi).partition(argument)
print(json.dumps([time.process_time() - start, [list(map(int, part)) for part in parts]]))
"""
PYCANON = """
from pycanon import anonymity as a
table[qi] = table[qi].astype(str)
checks = a.l_diversity, a.entropy_l_diversity, a.t_closeness
found = [a.k_anonymity(table, qi), *(check(table, qi, [argument]) for check in checks)]
print(json.dumps(list(map(float, found))))
"""
PREAMBLE = """
import json, sys, time, pandas
qi, argument = json.loads(sys.argv[1])
table = pandas.read_csv(sys.stdin)
"""


class Bench:
    def __init__(self, data, peers):
        self.peers, self.folder = peers, data / "adult"
        self.table = pd.read_csv(self.folder / "adult.csv", sep=";")
        self.qi = list(self.table)[:8]

    def adult(self):
        files = (self.folder / "hierarchies").glob("*.csv")
        trees = {file.stem: [line.split(";") for line in file.read_text().splitlines()] for file in files}
        del trees["age"]  # ages are released as ranges
        veilkit.anonymize(self.table.head(3000), self.qi, 50)  # loads the compiled search
        for k in (2, 5, 10, 50):
            self.show(f"sets, k={k}", *self.ours(self.table, self.qi, k))
            self.show(f"nodes, k={k}", *self.ours(self.table, self.qi, k, trees))
        for effort in ("low", "high"):
            self.show(f"sets, k=10, {effort} effort", *self.ours(self.table, self.qi, 10, effort=effort))
        self.show("anonypy, k=10", *self.mondrian(self.table, self.qi, 10))

    def tables(self):
        random = np.random.default_rng(1)
        frames = {
            "Adult, 4 columns, 3,000 rows": self.table[["age", "education", "occupation", "race"]].tail(3000),
            "diabetes, 10 columns": pd.DataFrame(datasets.load_diabetes(scaled=False).data),
            "breast cancer, 6 columns": pd.DataFrame(datasets.load_breast_cancer().data[:, :6]),
            "breast cancer, 30 columns": pd.DataFrame(datasets.load_breast_cancer().data),
            "uniform, 2 columns, 3,000 rows": pd.DataFrame(random.random((3000, 2))),
            "normal, 6 columns, 3,000 rows": pd.DataFrame(random.normal(size=(3000, 6))),
            "log-normal, 3 columns, 3,000 rows": pd.DataFrame(random.lognormal(size=(3000, 3))),
        }
        for name, frame in frames.items():
            frame = frame.rename(columns=str).reset_index(drop=True)
            ours, theirs = self.ours(frame, list(frame), 10)[0], self.mondrian(frame, list(frame), 10)[0]
            print(f"{name:36} {ours:6.2%}, anonypy {theirs:6.2%}: {1 - ours / theirs:.0%} less")

    def pycanon(self):
        for sensitive, model in (
            ("salary-class", {"l": 2}),
            ("occupation", {"l": 3, "diversity": "entropy"}),
            ("occupation", {"t": 0.3}),
            ("age", {"t": 0.1}),
        ):
            qi = [name for name in self.qi if name != sensitive]
            release = veilkit.anonymize(self.table.head(1500), qi, 10, sensitive=sensitive, seed=0, **model)
            risk, theirs = release.risk, self.peer(PYCANON, release.table, qi, sensitive)
            print(
                f"{sensitive} {model}: k, l, entropy l, t", [risk.k, risk.l, risk.entropy_l, risk.t], theirs
            )

    def million(self):
        """Adult's rows drawn again, with three cells in ten taken from other rows."""
        random, size = np.random.default_rng(0), (10**6, self.table.shape[1])
        others = random.integers(len(self.table), size=size)
        rows = np.where(random.random(size) < 0.3, others, others[:, :1])
        columns = {name: self.table[name].array.take(rows[:, at]) for at, name in enumerate(self.table)}
        self.command("a million rows", pd.DataFrame(columns), [], os.environ)

    def first_run(self):
        for options in ([], ["--sensitive", "salary-class", "-t", "0.2"]):
            with tempfile.TemporaryDirectory() as cache:
                environment = os.environ | {"NUMBA_CACHE_DIR": cache}
                self.command(f"first run, 500 rows {options}", self.table.head(500), options, environment)

    def ours(self, table, qi, k, trees=None, **options):
        start = time.process_time()
        release = veilkit.anonymize(table, qi, k, trees, seed=0, **options)
        seconds = time.process_time() - start
        return information_loss(table, release.table, qi, trees), seconds

    def mondrian(self, table, qi, k):
        seconds, parts = self.peer(MONDRIAN, table, qi, k)
        classes = pd.Series({row: number for number, part in enumerate(parts) for row in part}).sort_index()

        def cell(values):
            numeric = pd.api.types.is_numeric_dtype(values)
            return f"{values.min()}..{values.max()}" if numeric else "|".join(values.unique())

        released = pd.DataFrame({name: classes.map(table[name].groupby(classes).agg(cell)) for name in qi})
        return information_loss(table, released, qi), seconds

    def peer(self, code, table, *arguments):
        command = [self.peers, "-c", PREAMBLE + code, json.dumps(arguments)]
        return json.loads(subprocess.check_output(command, input=table.to_csv(index=False), text=True))

    def command(self, name, table, options, environment):
        with tempfile.TemporaryDirectory() as folder:
            table.to_csv(source := Path(folder, "in.csv"), index=False)
            arguments = [
                "anonymize",
                source,
                "--qi",
                ",".join(self.qi),
                "-k",
                "10",
                "-o",
                Path(folder, "out.csv"),
            ]
            cost = run(*VEILKIT, *arguments, *options, env=environment)
        print(f"{name}: {cost.cpu:.1f} s, {cost.peak_mb:.0f} MB")

    @staticmethod
    def show(name, loss, seconds):
        print(f"{name:28} {loss:7.3%} {seconds:6.2f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["adult", "tables", "pycanon", "million", "first-run"])
    parser.add_argument("--peers", default=sys.executable)
    args = parser.parse_intermixed_args()
    bench = Bench(args.data, args.peers)
    for part in args.parts:
        getattr(bench, part.replace("-", "_"))()
