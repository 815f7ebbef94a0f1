"""Speed with name detection on, beside Presidio, in CPU time.

python benchmarks/names_speed.py DATA
"""

import gc
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from names import presidio_engine
from timing import run

import veilkit

PROSE = {"en": ("en_wikineural_dev", "en_core_web_lg"), "zh": ("zh_peoples_daily_dev", "zh_core_web_md")}
# Presidio's time grows faster than the text, so it gets a small file, which favours it.
PEER_SENTENCES = 200
FIRST_RESULT = {
    "veilkit": "import veilkit; assert veilkit.scan('Ask Maria Okafor.')",
    "Presidio": "import names; assert names.presidio_engine().analyze('Ask Maria Okafor.', 'en')",
}


def kilobytes_a_second(scan: Callable[[str], object], texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        scan(text)
    return sum(len(text.encode()) for text in texts) / 1000 / (time.process_time() - start)


def file_kilobytes_a_second(veil: veilkit.Veil, data: bytes) -> float:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.txt")
        source.write_bytes(data)
        start = time.process_time()
        veil.mask_file(source, Path(folder, "out.txt"))
        return len(data) / 1000 / (time.process_time() - start)


def prose(veil: veilkit.Veil, sentences: list[str], language: str, model: str) -> None:
    """Each figure is the best of three runs, each on new text, since veilkit remembers short passages."""
    peer = partial(presidio_engine(language, model).analyze, language=language)
    gc.freeze()  # or each full collection, during either's turn, walks the peer's model
    files, loose = [sentences[n::6] for n in (0, 1, 2)], [sentences[n::6] for n in (3, 4, 5)]
    speeds = {
        "file": [
            (
                file_kilobytes_a_second(veil, "\n".join(part).encode()),
                kilobytes_a_second(peer, ["\n".join(part[:PEER_SENTENCES])]),
            )
            for part in files
        ],
        "sentence by sentence": [
            (kilobytes_a_second(veil.scan, part), kilobytes_a_second(peer, part[:PEER_SENTENCES]))
            for part in loose
        ],
    }
    for way, runs in speeds.items():
        own, other = map(max, zip(*runs, strict=True))
        print(
            f"{language}, {way}: {own:.0f} KB/s, Presidio {other:.1f} KB/s, {own / other:.0f} times",
            flush=True,
        )


def main(data: Path) -> None:
    veil = veilkit.Veil()
    for language, (corpus, model) in PROSE.items():
        lines = (data / "names" / "eval" / f"{corpus}.jsonl").read_text("utf-8").splitlines()
        prose(veil, [json.loads(line)["text"] for line in lines], language, model)

    logs = {path.name: path.read_bytes() for path in sorted((data / "logs").glob("*.log"))}
    for name, log in logs.items():
        # The first tenth compiles the rules that this log needs; start-up is timed below.
        cut = log.index(b"\n", len(log) // 10) + 1
        with_names, without = (
            [file_kilobytes_a_second(each, part) for part in (log[:cut], log[cut:])][1] / 1000
            for each in (veil, veilkit.Veil(ner=False))
        )
        print(f"{name}: {with_names:.1f} MB/s, {without:.1f} MB/s without names")

    for name, code in FIRST_RESULT.items():
        print(f"first result, {name}: {run(sys.executable, '-c', code, cwd=Path(__file__).parent).cpu:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
