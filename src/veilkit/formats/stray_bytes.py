"""A byte that is not text in its encoding travels as a lone surrogate, and is written back as it was."""

import re

STRAY_BYTE = re.compile("[\udc80-\udcff]")


def raw_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def raw_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")
