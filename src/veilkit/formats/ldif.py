"""LDIF (RFC 2849), read through its folding and Base64. A name is masked alike in entries and in DNs."""

import binascii
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import BinaryIO

from veilkit.core.errors import InputError
from veilkit.core.splices import Splice, spliced
from veilkit.formats.decoding import TextReader
from veilkit.formats.encodings import decodes
from veilkit.formats.loose import LooseText
from veilkit.formats.streams import Source
from veilkit.formats.table import Column, Editor, Kind, Options, table_name

_BREAK = r"(?:\r?\n|\r)"
_LOGICAL_LINE = re.compile(rf"(?!\Z)(?P<text>(?:[^\r\n]++(?:{_BREAK} [^\r\n]*+)*+)?)(?P<end>{_BREAK}?)")
_FOLD = re.compile(f"{_BREAK} ")
_ATTRIBUTE = re.compile(r"(?s)(?P<head>(?P<name>[A-Za-z][\w-]*+)[\w;=*-]*+):(?P<base64>:?) *+(?P<value>.*)")
_NEEDS_BASE64 = re.compile(r"\A[ :<]|[\0\r\n]| \Z").search
_DN_PART = re.compile(r"(?:^|[,+]) *+([A-Za-z][\w-]*+) *+= *+((?:\\.|[^\\,+])*+)")
_IS_DN = re.compile(rf"(?:{_DN_PART.pattern})++").fullmatch
_AMONG_PEOPLE = re.compile(r"(?i),\s*(?:ou|cn)=(?:people|users|staff|employees|contacts)\b").search

_PERSON_CLASSES = re.compile(r"(?i).*person|user|contact|posixAccount").fullmatch
_BINARY_KEYS = ("guid", "sid")
_COLUMNS = {
    **dict.fromkeys(("uid", "samaccountname", "memberuid", "mailnickname"), "username"),
    **dict.fromkeys(("mail", "userprincipalname"), "email"),
    **dict.fromkeys(("userpassword", "unicodepwd", "sambantpassword", "olcrootpw"), "password"),
    **{"sn": "last_name", "gn": "first_name", "gecos": "full_name", "street": "street_address"},
}
_NAMES_OF_AN_ENTRY = ("cn", "name", "displayname")
_NAME = Column("", "full_name", Kind.TEXT, unique=True)
"""Two people who got one pseudonym would have one DN."""


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    reader = TextReader(source, options.encoding)
    lines = list(_lines("".join(reader), source.name))
    entries = [list(entry) for _, entry in groupby(lines, lambda line: not line.text)]
    people = [entry for entry in entries if _is_person(entry)]
    names = {line.value.lower() for entry in people for line in entry if line.name in _NAMES_OF_AN_ENTRY}
    loose = LooseText(editor, {}, table_name(source))
    for line in lines:
        loose.line = line.number
        if line.is_binary:
            is_kept = line.name.endswith(_BINARY_KEYS) or editor.keeps_embedded(f"{source.name}/{line.name}")
            line.changes += [] if is_kept else [(0, 0, "")]
        else:
            _hand_over(line, loose, names)
    loose.edit()
    if sink:
        sink.write(reader.encode("".join(line.written() for line in lines)))


class _Line:
    """An attribute, a comment or a blank. It keeps its folds and its spelling unless it changes."""

    def __init__(self, match: re.Match[str], number: int) -> None:
        self._raw, self._end, self.number = match[0], match["end"], number
        self.text = self.value = _FOLD.sub("", match["text"])
        self.changes: list[Splice] = []
        self.head = self.name = ""
        self.is_binary = self._is_base64 = False
        if attribute := _ATTRIBUTE.fullmatch(self.text):
            self.head, self.name, self.value = (
                attribute["head"],
                attribute["name"].lower(),
                attribute["value"],
            )
            if attribute["base64"]:
                data = binascii.a2b_base64(
                    self.value.encode("ascii", "replace").replace(b" ", b""), strict_mode=True
                )
                self._is_base64, self.is_binary = True, b"\0" in data or not decodes(data, "utf-8")
                self.value = "" if self.is_binary else data.decode(errors="replace")

    def put(self, start: int, end: int, spell: Callable[[str], str], new: str) -> None:
        self.changes.append((start, end, spell(new)))

    def written(self) -> str:
        if not self.changes:
            return self._raw
        value = spliced(self.value, self.changes)
        if not self.head:
            return value + self._end
        if self._is_base64 or _NEEDS_BASE64(value):
            encoded = binascii.b2a_base64(value.encode(errors="replace"), newline=False).decode()
            return f"{self.head}:: {encoded}{self._end}"
        return f"{self.head}: {value}{self._end}"


def _lines(text: str, path: str) -> Iterator[_Line]:
    number = 1
    for match in _LOGICAL_LINE.finditer(text):
        try:
            yield _Line(match, number)
        except binascii.Error:
            raise InputError("has a value that is not valid Base64", path, number) from None
        number += len(re.findall(_BREAK, match[0]))


def _is_person(entry: list[_Line]) -> bool:
    return any(
        line.name in ("sn", "givenname") or (line.name == "objectclass" and _PERSON_CLASSES(line.value))
        for line in entry
    )


def _hand_over(line: _Line, loose: LooseText, names: set[str]) -> None:
    value = line.value
    put = partial(line.put, 0, len(value), str)
    if not line.name or line.name == "objectclass":
        loose.add_text(value, put, names=not line.name)
    elif line.name in _COLUMNS or not _IS_DN(value):
        loose.add_cell(_column(line.name, value.lower() in names) or Column("", line.head), value, put)
    else:
        for part in _DN_PART.finditer(value):
            text, put = _unescaped(part[2].rstrip()), partial(line.put, *part.span(2), _escaped)
            is_person = text.lower() in names or (not part.start() and bool(_AMONG_PEOPLE(value)))
            if column := _column(part[1].lower(), is_person):
                loose.add_cell(column, text, put)
            else:
                loose.add_text(text, put, names=False)


def _column(attribute: str, is_person: bool) -> Column | None:
    if attribute in _NAMES_OF_AN_ENTRY and is_person:
        return _NAME
    return Column("", _COLUMNS[attribute]) if attribute in _COLUMNS else None


def _unescaped(part: str) -> str:
    """A DN writes a mark after a backslash, or any character as its bytes (RFC 4514)."""
    return re.sub(
        r"((?:\\[0-9A-Fa-f]{2})+)|\\(.)",
        lambda escape: escape[2] or bytes.fromhex(escape[1].replace("\\", "")).decode(errors="replace"),
        part,
    )


def _escaped(value: str) -> str:
    return re.sub(r'[,+"\\<>;=]', r"\\\g<0>", value)
