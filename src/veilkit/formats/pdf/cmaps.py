"""CMaps: the tables that cut a string into codes, and lead from a code to a glyph or to Unicode."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import pikepdf
from pdfminer.cmapdb import CMapDB

from veilkit.formats.pdf.strings import bytes_of

Split = Callable[[bytes], list[bytes]]

ONE_BYTE: Split = re.compile(b".", re.DOTALL).findall
TWO_BYTES: Split = re.compile(b"..", re.DOTALL).findall
_LONGEST_RANGE = 0xFFFF


def _entries(cmap: pikepdf.Object, operator: str, size: int) -> Iterator[tuple[Any, ...]]:
    """A CMap has the syntax of a content stream, with the entries as the operands of the closing word."""
    for instruction in pikepdf.parse_content_stream(cmap, operator):
        yield from zip(*[iter(instruction.operands)] * size, strict=False)


def _codes(first: pikepdf.String, last: pikepdf.String) -> range:
    start = int.from_bytes(bytes_of(first))
    return range(start, min(int.from_bytes(bytes_of(last)), start + _LONGEST_RANGE) + 1)


def read_to_unicode(cmap: pikepdf.Object) -> dict[int, str]:
    targets = {
        int.from_bytes(bytes_of(code)): bytes_of(target)
        for code, target in _entries(cmap, "endbfchar", 2)
        if isinstance(target, pikepdf.String)
    }
    for first, last, target in _entries(cmap, "endbfrange", 3):
        if isinstance(target, pikepdf.Array):
            targets.update(zip(_codes(first, last), map(bytes_of, target), strict=False))
        elif size := len(bytes_of(target)):
            values = range(int.from_bytes(bytes_of(target)), 256**size)
            targets.update(
                (code, value.to_bytes(size)) for code, value in zip(_codes(first, last), values, strict=False)
            )
    return {code: text.rjust(2, b"\0").decode("utf-16-be", "replace") for code, text in targets.items()}


def write_to_unicode(texts: Mapping[bytes, str]) -> bytes:
    entries = [f"<{code.hex()}> <{text.encode('utf-16-be').hex()}>" for code, text in sorted(texts.items())]
    sizes = sorted({len(code) for code in texts}) or [1]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        f"{len(sizes)} begincodespacerange",
        *(f"<{'00' * size}> <{'ff' * size}>" for size in sizes),
        "endcodespacerange",
    ]
    for start in range(0, len(entries), 100):  # the most that one list may hold
        block = entries[start : start + 100]
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    return "\n".join([*lines, "endcmap CMapName currentdict /CMap defineresource pop end end\n"]).encode()


def read_encoding(encoding: pikepdf.Object) -> tuple[Split, Callable[[bytes], int | None]]:
    """How a composite font cuts a string into codes, and which character number (CID) a code has."""
    if isinstance(encoding, pikepdf.Stream):
        return _embedded_encoding(encoding)
    name = str(encoding)[1:]
    if name.startswith("Identity"):
        return TWO_BYTES, int.from_bytes
    try:
        tree = CMapDB.get_cmap(name).code2cid  # type: ignore[attr-defined]
    except CMapDB.CMapNotFound:
        return TWO_BYTES, lambda _: None
    return partial(_split_by_tree, tree), partial(_look_up, tree)


def _embedded_encoding(cmap: pikepdf.Stream) -> tuple[Split, Callable[[bytes], int | None]]:
    cids = {int.from_bytes(bytes_of(code)): cid for code, cid in _entries(cmap, "endcidchar", 2)}
    for first, last, cid in _entries(cmap, "endcidrange", 3):
        cids.update((code, cid + step) for step, code in enumerate(_codes(first, last)))
    patterns = [
        b"".join(
            rb"[\x%02x-\x%02x]" % tuple(sorted(pair))
            for pair in zip(bytes_of(first), bytes_of(last), strict=False)
        )
        for first, last in _entries(cmap, "endcodespacerange", 2)
    ]
    split = re.compile(b"|".join([*filter(None, patterns), b"..?"]), re.DOTALL).findall
    return split, lambda code: cids.get(int.from_bytes(code))


def _split_by_tree(tree: dict[int, Any], data: bytes) -> list[bytes]:
    codes, start, node = [], 0, tree
    for end, byte in enumerate(data, 1):
        node = node.get(byte, 0)
        if not isinstance(node, dict):
            codes.append(data[start:end])
            start, node = end, tree
    return codes


def _look_up(tree: Any, code: bytes) -> int | None:
    for byte in code:
        tree = tree.get(byte)
    return tree  # type: ignore[no-any-return]
