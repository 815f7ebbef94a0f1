"""Labelled texts, and the two ways in which they are stored."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from veilkit.core.data import CORPORA

SENTENCES = CORPORA / "ner" / "sentences"
# Text under this label teaches nothing: it may or may not be a name.
UNSURE = "UNSURE"
LABELS = {
    "P": "PERSON",
    "O": "ORG",
    "L": "LOCATION",
    "A": "ADDRESS",
    "R": "RECORD_ID",
    "H": "ACCOUNT",
    "U": UNSURE,
}
_LETTERS = {label: letter for letter, label in LABELS.items()}
_MARKED = re.compile(f"⟦([{''.join(LABELS)}]):(.*?)⟧")


class Example(NamedTuple):
    text: str
    spans: list[tuple[int, int, str]]


def mark(label: str, text: str) -> str:
    return f"⟦{_LETTERS[label]}:{text}⟧"


def unmark(marked: str) -> Example:
    """Read `Ask ⟦P:Ann⟧` as a text with a PERSON span."""
    pieces = _MARKED.split(marked)
    text, spans = pieces[0], []
    for label, name, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        spans.append((len(text), len(text) + len(name), LABELS[label]))
        text += name + rest
    return Example(text, spans)


def joined(pieces: Iterable[tuple[str, str | None]]) -> Example:
    """Join pieces of text, each with its label or with None."""
    text, spans = "", []
    for piece, label in pieces:
        if label:
            spans.append((len(text), len(text) + len(piece), label))
        text += piece
    return Example(text, spans)


def read(path: Path) -> list[Example]:
    with path.open(encoding="utf-8") as lines:
        documents = [json.loads(line) for line in lines]
    return [Example(d["text"], [(s["start"], s["end"], s["type"]) for s in d["spans"]]) for d in documents]


def write(path: Path, examples: Iterable[Example]) -> None:
    with path.open("w", encoding="utf-8") as lines:
        for text, spans in examples:
            fields = [{"start": start, "end": end, "type": label} for start, end, label in spans]
            lines.write(json.dumps({"text": text, "spans": fields}) + "\n")
