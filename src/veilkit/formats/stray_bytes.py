"""A byte that is not text in its encoding travels as a lone surrogate, which keeps its value."""

import re

STRAY_BYTE = re.compile("[\udc80-\udcff]")
_FOREIGN_WORD = "[\x80-\u07ff]{0,8}[\udc80-\udcff](?:[^\0-\x7f]{0,3}[\udc80-\udcff])*+[\x80-\u07ff]{0,8}"


def hide_stray_bytes(text: str, encoding: str) -> str:
    """A `?` for each byte, so that lengths stay.

    Some of a word in another encoding is valid UTF-8 by chance, and that goes with the rest of it.
    """
    pattern = _FOREIGN_WORD if encoding == "utf-8" else STRAY_BYTE.pattern
    return re.sub(pattern, lambda run: "?" * len(raw_bytes(run[0])), text)


def raw_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def raw_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")
