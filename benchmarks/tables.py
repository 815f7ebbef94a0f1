"""Mask an invented customer table from CSV, JSON Lines, Parquet, pandas and Polars, beside Presidio.

    python benchmarks/tables.py [--rows 1000000] [--notes] [--presidio PYTHON]

PYTHON is an interpreter that has presidio-analyzer, presidio-anonymizer and spaCy's en_core_web_sm.
Presidio is given the first rows cell by cell, and its time is scaled up. All times are CPU time.
"""

import argparse
import random
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from timing import VEILKIT, on_one_core_with_a_new_key, run

PRESIDIO_ROWS = 200
SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈"
)
GIVEN = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉兰萍红建国志文辉力永健世广义兴良海山仁波宁贵福生龙元全"
    "胜学祥才发武新利清飞彬富顺信子昌成康星光天达安岩中茂进有坚和彪博诚先敬震振壮会思群豪心邦承乐绍功松善厚庆"
)
NOTES = ("{name}来电咨询订单{id}的发货时间", "Refund of order {id} approved", "改约周五，回电{phone}", "", "")
PRESIDIO = """
import csv, itertools, sys, time
from presidio_analyzer import AnalyzerEngine
from presidio_analyzer.nlp_engine import SpacyNlpEngine
from presidio_anonymizer import AnonymizerEngine

analyzer = AnalyzerEngine(nlp_engine=SpacyNlpEngine([{"lang_code": "en", "model_name": "en_core_web_sm"}]))
anonymizer = AnonymizerEngine()
analyzer.analyze("warm up: ann@mailbox.org", "en")
rows = list(itertools.islice(csv.reader(open(sys.argv[1], encoding="utf-8")), 1, int(sys.argv[2]) + 1))
start = time.process_time()
for cell in itertools.chain(*rows):
    anonymizer.anonymize(cell, analyzer.analyze(cell, "en"))
print((time.process_time() - start) / len(rows))
"""


def customers(rows: int, notes: bool):
    """Nearly every phone, e-mail and ID number is distinct, which is the slow case."""
    import pandas as pd

    from veilkit.entities.countries.china import cn_id_digit

    rng = random.Random(1)

    def row(number: int) -> dict:
        born = date(1950, 1, 1) + timedelta(rng.randrange(20_000))
        body = f"{rng.choice(('110105', '310115', '440305', '510107'))}{born:%Y%m%d}{rng.randrange(1000):03}"
        fields = {
            "id": number,
            "name": rng.choice(SURNAMES) + "".join(rng.choices(GIVEN, k=rng.choice((1, 2, 2, 2)))),
            "phone": f"1{rng.choice((38, 39, 50, 86, 77))}{rng.randrange(10**8):08}",
            "email": f"u{rng.getrandbits(40):x}@{rng.choice(('qq.com', '163.com', 'gmail.com'))}",
            "id_number": body + cn_id_digit(body),
            "date": str(date(2020, 1, 1) + timedelta(rng.randrange(2000))),
            "amount": rng.randrange(10**6) / 100,
        }
        return fields | ({"note": rng.choice(NOTES).format(**fields)} if notes else {})

    return pd.DataFrame(map(row, range(1, rows + 1)))


def write_tables(folder: Path, rows: int, notes: bool) -> None:
    table = customers(rows, notes)
    table.to_csv(folder / "customers.csv", index=False)
    table.to_json(folder / "customers.jsonl", orient="records", lines=True, force_ascii=False)
    table.to_parquet(folder / "customers.parquet")


def mask_in_memory(folder: Path, library: str) -> None:
    import veilkit

    table = __import__(library).read_parquet(folder / "customers.parquet")
    start = time.process_time()
    masked = veilkit.mask(table)
    print(time.process_time() - start)
    assert not any((masked[name] == table[name]).any() for name in ("name", "phone", "email", "id_number"))
    assert all((masked[name] == table[name]).all() for name in ("id", "date", "amount"))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--notes", action="store_true", help="add a column of free text")
    parser.add_argument("--presidio", metavar="PYTHON")
    # Each step is a process of its own, so that its peak memory is its own.
    parser.add_argument("--step", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.step:
        step, folder = args.step[0], Path(args.step[1])
        return (
            write_tables(folder, args.rows, args.notes) if step == "write" else mask_in_memory(folder, step)
        )

    on_one_core_with_a_new_key()
    with tempfile.TemporaryDirectory() as name:
        folder, itself = Path(name), (sys.executable, __file__)
        run(*itself, "--rows", args.rows, *["--notes"] * args.notes, "--step", "write", folder)
        peer = None
        if args.presidio:
            peer = args.rows * float(
                run(args.presidio, "-c", PRESIDIO, folder / "customers.csv", PRESIDIO_ROWS).output
            )
            print(f"{'Presidio':<12}{peer:9.1f} s")

        def report(what: str, seconds: float, peak: float) -> None:
            ratio = f"{peer / seconds:8.0f}x Presidio" if peer else ""
            print(f"{what:<12}{seconds:9.1f} s {peak:6.0f} MB{ratio}", flush=True)

        for suffix in ("csv", "jsonl", "parquet"):
            cost = run(*VEILKIT, "mask", folder / f"customers.{suffix}", "-o", folder / f"masked.{suffix}")
            report(suffix, cost.cpu, cost.peak_mb)
        for library in ("pandas", "polars"):
            cost = run(*itself, "--step", library, folder)
            report(library, float(cost.output), cost.peak_mb)


if __name__ == "__main__":
    main()
