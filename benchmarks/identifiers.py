"""Identifiers covered, and other text masked, in whole documents that other people labelled.

python benchmarks/identifiers.py DATA   # README.md says what DATA/documents holds
"""

import argparse
from pathlib import Path

from scoring import identifier_scores, read_lines

from veilkit import Veil


def report(title, path, veil, names):
    scores = identifier_scores(read_lines(path), veil.scan)
    print(f"{title}:", ", ".join(f"{name} {scores[name]:.2%}" for name in names if name in scores))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "documents"
    for path in sorted(folder.glob("*.jsonl")):
        report(path.stem, path, Veil(), ["direct", "none left", "unlabelled masked"])
    report(
        "questions under hipaa", folder / "questions.jsonl", Veil("hipaa"), ["DATE", "GEOGRAPHIC_LOCATION"]
    )


if __name__ == "__main__":
    main()
