"""Rules-only text masking beside Presidio, scrubadub and datafog, on one core and by CPU time.

pip install . presidio-analyzer presidio-anonymizer scrubadub datafog   # and spaCy's en_core_web_sm
python benchmarks/masking.py [--large]
"""

import argparse
import os
import random
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import mixed_log
from peers import presidio_patterns
from timing import VEILKIT, on_one_core_with_a_new_key, run

from veilkit import Veil

PRESIDIO_SCAN = """
import sys
from presidio_analyzer import AnalyzerEngine
from presidio_analyzer.nlp_engine import SpacyNlpEngine
engine = SpacyNlpEngine([{"lang_code": "en", "model_name": "en_core_web_sm"}])
AnalyzerEngine(nlp_engine=engine).analyze(open(sys.argv[1], encoding="utf-8").read(), "en")
"""


def other_maskers():
    import datafog
    import scrubadub

    return {
        "Presidio": presidio_patterns(),
        "scrubadub": scrubadub.Scrubber().clean,
        "datafog": lambda text: datafog.redact(text, engine="regex").redacted_text,
    }


def seconds(function, texts):
    start = time.process_time()
    for text in texts:
        function(text)
    return time.process_time() - start


def megabytes(texts):
    return sum(len(text.encode()) for text in texts) / 1e6


def throughput(veil, others, folder):
    # Peers slow down on long texts, so each is given the piece size that suits it best.
    lines = mixed_log.text(100_000, seed=1).splitlines(keepends=True)
    rates = {}
    for name, mask in others.items():
        mask(lines[0])
        splits = [
            ["".join(lines[at : at + size]) for at in range(0, len(lines), size)] for size in (1, 10, 100)
        ]
        rates[name] = max(megabytes(pieces) / seconds(mask, pieces) for pieces in splits)
    (log := folder / "mixed.log").write_text(mixed_log.text(50_000_000, seed=2), "utf-8")
    size = log.stat().st_size / 1e6
    ours = size / min(seconds(lambda path: veil.mask_file(path, os.devnull), [log]) for _ in range(3))
    command = size / run(*VEILKIT, "mask", "--no-ner", log, "-o", folder / "out.log").cpu
    print(f"default settings: {size / run(*VEILKIT, 'mask', log, '-o', os.devnull).cpu:.1f} MB/s")
    print(f"mixed log: veilkit {ours:.1f} MB/s ({command:.1f} as a whole process)")
    for name, rate in rates.items():
        print(f"  {name} {rate:.3f} MB/s, {ours / rate:,.0f}x")
    return ours


def short_lines(veil, others):
    for share in (0.1, 1):
        lines = list(
            islice((x for x in mixed_log.lines(share, seed=3) if 90 <= len(x.encode()) <= 115), 1000)
        )
        lines = [line.rstrip() for line in lines]
        ours = min(seconds(veil.mask, lines) for _ in range(5)) / len(lines)
        print(f"one line, {share:.0%} with a value: veilkit {ours * 1e6:.1f} us")
        for name, mask in others.items():
            theirs = seconds(mask, lines) / len(lines)
            print(f"  {name} {theirs * 1e6:,.0f} us, {theirs / ours:,.0f}x")


def start_up(folder):
    (small := folder / "small.log").write_text(mixed_log.text(5000, seed=4), "utf-8")
    ours = sorted(run(*VEILKIT, "scan", "--no-ner", small, statuses=(1,)).cpu for _ in range(7))[3]
    print(f"small file, whole process: veilkit {ours:.2f} s")
    print(f"  Presidio {run(sys.executable, '-c', PRESIDIO_SCAN, small).cpu:.1f} s")


def large_dictionary(plain_rate, folder):
    rng = random.Random(5)
    letters, hanzi = "abcdefghijklmnopqrstuvwxyz", [chr(code) for code in range(0x4E00, 0x5E00)]
    words = ["".join(rng.choices(hanzi, k=4) if n % 2 else rng.choices(letters, k=9)) for n in range(10**6)]
    start = time.process_time()
    veil = Veil({"dictionaries": [{"type": "WORD", "words": ["\n".join(words)]}]}, ner=False)
    assert veil.mask(f"见{words[1]}了") == "见<WORD>了"
    loaded, log = time.process_time() - start, folder / "mixed.log"
    rate = log.stat().st_size / 1e6 / seconds(lambda path: veil.mask_file(path, os.devnull), [log])
    print(f"a million words: load in {loaded:.1f} s, then {rate:.1f} MB/s ({plain_rate:.1f} without)")


def memory(folder):
    text = mixed_log.text(10_000_000, seed=6)
    for name, piece, copies in [("lines", text, (20, 200)), ("one line", text.replace("\n", " "), (1, 10))]:
        for count in copies:
            with (path := folder / "large.log").open("w", encoding="utf-8") as file:
                file.writelines([piece] * count)
            took, _, peak, _ = run(*VEILKIT, "mask", "--no-ner", path, "-o", os.devnull)
            print(f"{count * 10} MB, {name}: {took:.1f} s, {peak:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="measure memory instead, on files of up to 2 GB")
    large = parser.parse_args().large
    on_one_core_with_a_new_key()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if large:
            memory(folder)
            return
        veil, others = Veil(ner=False), other_maskers()
        rate = throughput(veil, others, folder)
        short_lines(veil, others)
        start_up(folder)
        large_dictionary(rate, folder)


if __name__ == "__main__":
    main()
