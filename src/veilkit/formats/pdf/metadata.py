"""XMP, the XML in which a PDF and its pictures repeat their author, title and history."""

import re
from collections.abc import Callable
from functools import partial

import pikepdf

from veilkit.core.splices import spliced
from veilkit.formats.loose import AUTHOR, LooseText
from veilkit.formats.nested.xml_tokens import ATTRIBUTE, TOKEN, escape, is_packed, local_name, unescape

_AUTHORS = {"creator", "Author", "contributor", "Owner", "CaptionWriter"}
_IS_TECHNICAL = re.compile(
    r"(?i).*(ID|Date|Version)|when|Producer|CreatorTool|softwareAgent|xmptk|about|lang"
).fullmatch


def add_metadata(stream: pikepdf.Object, loose: LooseText) -> None:
    data = stream.read_bytes()
    encoding = "utf-8" if b"\0" not in data[:4] else "utf-16-be" if data[:1] in b"\0\xfe" else "utf-16-le"
    text = data.decode(encoding, "replace")
    changes: dict[tuple[int, int], str] = {}

    def put(span: tuple[int, int], new: str) -> None:
        changes[span] = escape(new, quote='"').replace("'", "&apos;")
        stream.write(spliced(text, [(*span, new) for span, new in changes.items()]).encode(encoding))

    path: list[str] = []
    for token in TOKEN.finditer(text):
        if token.lastgroup == "open":
            for found in ATTRIBUTE.finditer(text, *token.span("attributes")):
                if not found[1].startswith("xmlns"):
                    _add(local_name(found[1]), found[2], loose, partial(put, found.span(2)))
            path += [token["name"]] * (not token["open"])
        elif token.lastgroup == "close":
            path[-1:] = []
        elif token.lastgroup in ("text", "comment"):
            name = next((name for name in reversed(path) if not name.startswith("rdf:")), "")
            _add(local_name(name), token[token.lastgroup], loose, partial(put, token.span(token.lastgroup)))


def _add(name: str, raw: str, loose: LooseText, put: Callable[[str], None]) -> None:
    value = unescape(raw)
    if name in _AUTHORS:
        loose.add_cell(AUTHOR, value, put)
    elif is_packed(value):
        put("")  # a thumbnail of the page as it was
    elif not _IS_TECHNICAL(name):
        loose.add_text(value, put)
