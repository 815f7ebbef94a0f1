"""What the second look adds to a run that has nothing to redo, and what it needs for many values.

python benchmarks/second_look.py [--values 10000000]
"""

import argparse
import random
import resource
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import mixed_log

from veilkit import Veil
from veilkit.detect.copies.memory import HiddenValues, Origin
from veilkit.masking.second_look import SecondLook

BATCH = 10_000
ROUNDS = 3


def people(rows):
    draw = random.Random(1)

    def line(row):
        name = draw.choice("王李张刘陈") + "".join(map(chr, draw.sample(range(0x4E10, 0x6000), 2)))
        contacts = f"139{draw.randrange(10**8):08},u{draw.randrange(10**7)}x@qq.com"
        return f"{row},{name},{contacts},A-{draw.randrange(10**5)},{draw.random():.2f}\n"

    return "id,name,phone,email,sku,amount\n" + "".join(map(line, range(rows)))


def seconds(veil, path):
    start = time.process_time()
    veil.mask_file(path, path.with_stem("masked"))
    return time.process_time() - start


def overhead(label, veil, path):
    nothing = dict.fromkeys(("remember", "remember_findings", "copies", "origin_of_column"), lambda *_: {})
    with_look, without = [], []
    for _ in range(ROUNDS):
        with_look.append(seconds(veil, path))
        with patch.multiple(SecondLook, **nothing):
            without.append(seconds(veil, path))
    print(f"{label}: {min(without):.2f} s, and {min(with_look) / min(without) - 1:.0%} more with the look")


def memory(count):
    """E-mail addresses take most, as the part before the @ is remembered too."""
    hidden, start = HiddenValues(), time.process_time()
    for first in range(0, count, BATCH):
        addresses = [f"q{number * 7919 % 10**9:09}x@fernway.org" for number in range(first, first + BATCH)]
        hidden.add(addresses, Origin("EMAIL"))
    assert len(hidden.copies("sent to q000007919x, not to q000007918x")) == 1
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{count:,} e-mail addresses: {time.process_time() - start:.0f} s, {peak} MB at the peak")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--values", type=int, default=10_000_000)
    if count := parser.parse_args().values:
        memory(count)
    with tempfile.TemporaryDirectory() as folder:
        log, table = Path(folder, "mixed.log"), Path(folder, "people.csv")
        log.write_text(mixed_log.text(20_000_000), "utf-8")
        table.write_text(people(100_000), "utf-8")
        key = random.Random(2).randbytes(32)
        overhead("a 20 MB log", Veil(key=key), log)
        overhead("the same by rules only", Veil(key=key, ner=False), log)
        overhead("100,000 rows of people", Veil(key=key), table)


if __name__ == "__main__":
    main()
