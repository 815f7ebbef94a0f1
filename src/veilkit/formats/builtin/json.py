"""JSON and JSON Lines."""

import re

from veilkit.formats.declaration import Format

_JSON_START = r'\s*(\[\s*)*(\{\s*"(?:[^"\\\n]|\\.)*"\s*:|\{\s*\})|\s*\[\s*"(?:[^"\\\n]|\\.)*"\s*[,\]]'
_BEFORE_FIRST_VALUE = r'[\s\[{]*+(?:(?<=[\s\[{])"(?:[^"\\\n]|\\.)*+"\s*+)?'


def _starts_with_json(text: str) -> bool:
    """False for a log in which only some lines are JSON."""
    if not re.match(_JSON_START, text):
        return False
    import json

    decoder, at = json.JSONDecoder(), 0
    while start := re.compile(r"\S").search(text, at):
        if start[0] not in "{[":
            return False
        try:
            at = decoder.raw_decode(text, start.start())[1]
        except (ValueError, RecursionError):
            # A document that is cut off, by the end of the head or otherwise, is for the reader to judge.
            return not re.search(r'\n[^\s{}\[\]",]', text[start.start() :])
    return True


FORMAT = Format(
    "json",
    "veilkit.formats.nested.json",
    suffixes=(".json", ".jsonl", ".ndjson", ".geojson", ".har", ".ipynb"),
    aliases=("jsonl",),
    looks_like=_starts_with_json,
    may_become=lambda text: bool(re.fullmatch(_BEFORE_FIRST_VALUE, text)),
)
