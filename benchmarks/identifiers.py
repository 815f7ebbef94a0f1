"""Identifiers covered, and other text masked, in whole documents that other people labelled.

python benchmarks/identifiers.py SHARED   # the folder that holds measure/documents.py and data/documents
"""

import argparse
import json
import runpy
from pathlib import Path

from veilkit import Veil


def read(path):
    with path.open(encoding="utf-8") as lines:
        return [(document["text"], document["spans"]) for document in map(json.loads, lines)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    shared = parser.parse_args().shared
    score = runpy.run_path(str(shared / "measure" / "documents.py"))["score"]
    folder = shared / "data" / "documents"

    for path in sorted(folder.glob("*.jsonl")):
        figures = score(read(path), Veil().scan)
        print(
            path.stem,
            *(f"{name} {figures[name]:.2%}" for name in ("recall", "clean", "over") if name in figures),
        )
    figures = score(read(folder / "questions.jsonl"), Veil("hipaa").scan)
    print(
        "questions under hipaa", *(f"{name} {figures[name]:.2%}" for name in ("DATE", "GEOGRAPHIC_LOCATION"))
    )


if __name__ == "__main__":
    main()
