"""The tokens of XML, with their places, so that a value can be replaced and nothing else touched.

Entities are never expanded and nothing outside the document is fetched.
"""

import re

_NAME = r"[^\s<>/=\"'!?&]++"
_QUOTED = r"""(?:"[^"]*+"|'[^']*+')"""
TOKEN = re.compile(
    rf"""(?P<text>(?:[^<]++|<!\[CDATA\[.*?\]\]>)++)
    |</(?P<close>{_NAME})\s*+>
    |<(?P<name>{_NAME})(?P<attributes>(?:\s++{_NAME}\s*+=\s*+{_QUOTED})*+)\s*+(?P<open>/?)>
    |<!--(?P<comment>.*?)-->
    |<\?(?P<instruction>.*?)\?>
    |<!DOCTYPE(?P<doctype>(?:[^>\["']++|{_QUOTED}|\[(?:<!--.*?(?:-->|\Z)|[^\]"']|{_QUOTED})*+\])*+)>
    |(?P<stuck>.*)""",
    re.VERBOSE | re.DOTALL,
)
ATTRIBUTE = re.compile(rf"""(?<!\s)\s++({_NAME})\s*+=\s*+["']((?<=")[^"]*+|[^']*+)["']""")

_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}
_REFERENCE = re.compile(
    r"&(?:#(\d{1,7})|#x([0-9A-Fa-f]{1,6})|([\w.:-]+));|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL
)
_HAS_SPECIAL = re.compile("[&<>'\"]").search
_BASE64 = re.compile(r"(?:data:[\w/+.-]+;base64,)?(?:[A-Za-z0-9+/]{60,}+\s*+)++[A-Za-z0-9+/]*+=*+\s*+")
_NEEDED = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def local_name(name: str) -> str:
    return name.rpartition(":")[2]


def attributes_of(text: str) -> dict[str, str]:
    """From the text of a tag: the values, by name without its prefix."""
    return {local_name(name): unescape(value) for name, value in ATTRIBUTE.findall(text)}


def is_packed(text: str) -> bool:
    """True for Base64 that is long enough to be an embedded file."""
    return (
        len(text) >= 200
        and bool(_BASE64.fullmatch(text))
        and not (text.islower() or text.isupper() or text.isdigit())
    )


def unescape(raw: str) -> str:
    """An entity that the document defines for itself stays as it is written.

    >>> unescape("a &lt; &#x5F20; <![CDATA[&amp;]]> &own;")
    'a < 张 &amp; &own;'
    """
    return _REFERENCE.sub(_meaning, raw) if "&" in raw or "<" in raw else raw


def escape(value: str, old_raw: str = "", quote: str = "") -> str:
    """Spell `value` as the old text was spelled. `quote` is the mark around an attribute's value."""
    if not _HAS_SPECIAL(value + old_raw) and (value.isascii() or not (old_raw and old_raw.isascii())):
        return value
    if old_raw.startswith("<![CDATA[") and old_raw.endswith("]]>"):
        return "<![CDATA[" + value.replace("]]>", "]]]]><![CDATA[>") + "]]>"
    spelling = {char: text for char, text in _NEEDED.items() if char != ">" or ">" not in old_raw}
    if quote:
        spelling[quote] = "&quot;" if quote == '"' else "&apos;"
    own_entities = []
    for reference in _REFERENCE.finditer(old_raw):
        meaning = _meaning(reference)
        if meaning == reference[0]:
            own_entities.append(meaning)
        elif reference[4] is None:
            spelling[meaning] = reference[0]
    raw = value.translate(str.maketrans(spelling)).replace("]]>", "]]&gt;")
    for entity in own_entities:
        raw = raw.replace(spelling["&"] + entity[1:], entity)
    # The file's encoding may have no other way to write them.
    return raw.encode("ascii", "xmlcharrefreplace").decode() if old_raw and old_raw.isascii() else raw


def _meaning(reference: re.Match[str]) -> str:
    decimal, hexadecimal, name, literal = reference.groups()
    if literal is not None:
        return literal
    if name:
        return _ENTITIES.get(name, reference[0])
    return chr(min(int(decimal) if decimal else int(hexadecimal, 16), 0x10FFFF))
