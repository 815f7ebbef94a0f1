"""Logs with a JSON object on each line, whatever their keys are called and however they are nested."""

import json
import re
from collections.abc import Collection
from datetime import tzinfo
from functools import lru_cache
from typing import Any

import numpy as np

from veilkit.formats.stray_bytes import raw_bytes, raw_text
from veilkit.weblog.fields import Parsed, plain, roles
from veilkit.weblog.kernels import NO_TIME, Integers
from veilkit.weblog.spans import Spans, joined, matches
from veilkit.weblog.times import read_times

_decode = json.JSONDecoder(
    strict=False, parse_int=str, parse_float=lambda text: text.removesuffix(".0")
).decode
_MESSAGE_KEYS = ("log", "message", "MESSAGE", "msg", "textPayload")
"""Where Docker, log shippers, journald and Google Cloud put the line that they carry."""
# nginx writes these unless its format says `escape=json`.
_BYTE_ESCAPE = re.compile(r"\\(?:\\|x([0-9A-Fa-f]{2}))")


def parse(lines: Spans, zone: tzinfo | None, wanted: Collection[str]) -> tuple[Parsed, Integers, Spans]:
    """The requests; and the positions of the objects that only wrap a line, with those lines.

    `wanted` are the plain names of keys that have no role.
    """
    records = list(map(_record, lines.lines()))
    shapes = [_keys_by_role(tuple(record), tuple(wanted)) for record in records]
    fields = {}
    for role in dict.fromkeys(role for shape in shapes for role in shape):
        cells = (record.get(shape.get(role, ""), "") for record, shape in zip(records, shapes, strict=True))
        fields[role] = Spans.of([_encoded(cell) for cell in cells])
    time, date = fields.get("time"), fields.get("date")
    if time and date and matches(time.distinct(), r"^\d\d?:\d\d").any():
        time = joined(date, " ", time)
    # An application's messages also have times.
    is_request = np.array([bool(shape.keys() & {"address", "request", "target"}) for shape in shapes])
    time = (time or date or Spans.absent(len(records))).where(is_request)
    messages = {
        at: _encoded(message.strip())
        for at, (record, shape) in enumerate(zip(records, shapes, strict=True))
        if not shape.keys() & {"request", "target"}
        and (message := next(filter(None, map(record.get, _MESSAGE_KEYS)), None))
        and ("address" not in shape or " HTTP/" in message or message.startswith("{"))
    }
    holders, times = np.array(list(messages), np.int64), read_times(time, zone)
    times[holders] = NO_TIME
    return Parsed(times, fields), holders, Spans.of(list(messages.values()))


@lru_cache(maxsize=1024)
def _keys_by_role(keys: tuple[str, ...], wanted: tuple[str, ...]) -> dict[str, str]:
    return {plain(key): key for key in keys if plain(key) in wanted} | roles(list(keys))


def _record(line: bytes) -> dict[str, str]:
    text = raw_text(line)
    if "\\x" in text:
        text = _BYTE_ESCAPE.sub(lambda escape: f"%{escape[1]}" if escape[1] else escape[0], text)
    try:
        return _flat(_decode(text.removesuffix(",")), "")
    except (ValueError, RecursionError):
        return {}


def _flat(record: dict[str, Any], prefix: str) -> dict[str, str]:
    flat = {}
    for key, value in record.items():
        if type(value) is list and value:  # a header, which may be repeated
            value = value[0]
        if type(value) is str:
            flat[prefix + key] = value
        elif type(value) is dict:
            flat |= _flat(value, f"{prefix}{key}.")
    return flat


def _encoded(cell: str) -> bytes:
    try:
        return raw_bytes(cell)
    except UnicodeEncodeError:  # half of a pair, written as an escape
        return cell.encode("utf-8", "replace")
