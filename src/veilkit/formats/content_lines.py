"""vCard (RFC 6350) and iCalendar (RFC 5545), read through their folding, escapes and quoted-printable."""

import binascii
import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import BinaryIO

from veilkit.core.splices import Splice, spliced
from veilkit.formats.decoding import TextReader, decode_text
from veilkit.formats.encodings import decodes
from veilkit.formats.loose import LooseText
from veilkit.formats.streams import Source, as_source
from veilkit.formats.table import Column, Editor, Options, table_name

_BATCH_LINES = 20_000
_LINE_BYTES = 75

_REST = r"[^\r\n]*+"
_BREAK = r"(?:\r{0,2}\n|\r)"  # iPhones have written CR CR LF.
# vCard 2.1 continues quoted-printable after a "=", and Base64 on bare lines.
_LOGICAL_LINE = re.compile(
    rf"""(?i)(?!\Z)(?:[^:\r\n]*QUOTED-PRINTABLE{_REST}(?:(?:(?<==){_BREAK}|{_BREAK}[ \t]){_REST})*+
        |[^:\r\n]*BASE64{_REST}(?:{_BREAK}(?:[ \t]{_REST}|[A-Z0-9+/=]++(?![^\r\n])))*+
        |{_REST}(?:{_BREAK}[ \t]{_REST})*+)(?P<end>{_BREAK}?)""",
    re.VERBOSE,
)
_FOLD = re.compile(rf"{_BREAK}[ \t]?")
_FOLD_IN_CHARACTER = re.compile(rb"(\r{0,2}\n[ \t])([\x80-\xbf]+)")
_PROPERTY = re.compile(
    r'(?s)(?:[\w-]+\.)?(?P<name>[\w-]+)(?P<parameters>(?:;(?:"[^"]*"|[^":;])*+)*+):(?P<value>.*)'
)
_PARAMETER = re.compile(r';(?P<name>[\w-]+)=(?:"(?P<quoted>[^"]*)"(?![^;])|(?P<bare>(?:"[^"]*"|[^";])*+))')
_COMPONENT = re.compile(r"(?s)(?:^|(?<=;))(?:\\.?|[^\\;])*+")
_SCHEME = re.compile(r"(?i)(?:mailto|tel|sip|geo|xmpp|skype|aim|x-apple):|")

_STRUCTURE = re.compile(
    "BEGIN|END|VERSION|PRODID|METHOD|CALSCALE|CLASS|STATUS|TRANSP|ACTION|TRIGGER|PRIORITY|SEQUENCE|KIND|REV|TZ.*"
    "|DT.*|DUE|DURATION|CREATED|LAST-MODIFIED|R?RULE|RDATE|EXDATE|RECURRENCE-ID|FREEBUSY|X-WR-TIMEZONE|X-LIC-.*"
    "|TYPE|VALUE|ENCODING|CHARSET|LANGUAGE|PREF|ROLE|PARTSTAT|RSVP|CUTYPE|FMTTYPE|MEDIATYPE"
).fullmatch
_UNLIKE_STRUCTURE = re.compile(r"@|\d{9}").search
_APPLE_LABEL = re.compile(r"_\$!<\w+>!\$_").fullmatch
_COLUMNS = {
    **dict.fromkeys(("FN", "CN", "NICKNAME", "SORT-STRING", "SORT-AS", "X-ABRELATEDNAMES"), "full_name"),
    **dict.fromkeys(("X-SPOUSE", "X-ASSISTANT", "X-MANAGER", "X-MS-SPOUSE", "X-MS-CHILD"), "full_name"),
    **dict.fromkeys(("X-MS-ASSISTANT", "X-MS-MANAGER"), "full_name"),
    **dict.fromkeys(("EMAIL", "ATTENDEE", "ORGANIZER", "SENT-BY", "DELEGATED-TO", "DELEGATED-FROM"), "email"),
    **dict.fromkeys(("IMPP", "X-SKYPE", "X-QQ", "X-AIM", "X-ICQ", "X-MSN", "X-JABBER", "X-USER"), "username"),
    **{"TEL": "phone", "BDAY": "birth_date", "LABEL": "home_address", "UID": "event_key"},
    "X-MAIDENNAME": "last_name",
}
_COMPONENT_COLUMNS = {
    "N": ("last_name", "first_name", "middle_name"),
    "ADR": ("street_address", "street_address", "street_address", "city", "region", "postal_code"),
}


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    reader = TextReader(
        as_source(io.BytesIO(_with_whole_characters(source.stream.read())), source.name), options.encoding
    )
    matches, number = _LOGICAL_LINE.finditer("".join(reader)), 1
    while batch := list(islice(matches, _BATCH_LINES)):
        loose = LooseText(editor, {}, table_name(source))
        lines = []
        for match in batch:
            loose.line = number
            lines.append(_Line(match, loose, editor, source.name))
            number += len(re.findall(_BREAK, match[0]))
        loose.edit()
        if sink:
            sink.write(reader.encode("".join(line.written() for line in lines)))


def _with_whole_characters(data: bytes) -> bytes:
    """Some writers fold a line between the bytes of one character."""
    moved = data if decodes(data, "utf-8") else _FOLD_IN_CHARACTER.sub(rb"\2\1", data)
    return moved if decodes(moved, "utf-8") else data


class _Line:
    """One property. It keeps its folds and its spelling unless something in it changes."""

    def __init__(self, match: re.Match[str], loose: LooseText, editor: Editor, path: str) -> None:
        self._raw, self._end, self._loose = match[0], match["end"], loose
        head = self._raw.partition(":")[0].upper()
        self._is_quoted_printable = "QUOTED-PRINTABLE" in head
        unbroken = re.sub(f"={_BREAK}", "", self._raw) if self._is_quoted_printable else self._raw
        self._text = _FOLD.sub("", unbroken)
        self._encode: Callable[[str], str] = str
        self._changes: dict[tuple[int, int], str] = {}
        line = _PROPERTY.fullmatch(self._text)
        self._value_start = line.start("value") if line else 0
        if line is None:
            loose.add_text(self._text, partial(self._changes.__setitem__, (0, len(self._text))))
            return
        self._take_parameters(line)
        is_base64 = re.search(r"(?i);(?:ENCODING=)?(?:B|BASE64)(?:;|$)", line["parameters"])
        if is_base64 or line["value"].startswith("data:"):
            if line["value"] and not editor.keeps_embedded(f"{path}/{line['name']}"):
                self._changes[line.span("value")] = ""
        elif not _is_structure(line["name"], line["value"]):
            if self._is_quoted_printable:
                self._decode_value(line, path)
            self._take_value(line["name"].upper())

    def written(self) -> str:
        if not self._changes:
            return self._raw
        splices: list[Splice] = [(*span, new) for span, new in self._changes.items()]
        head = spliced(self._text, [one for one in splices if one[0] < self._value_start], self._value_start)
        value = self._encode(spliced(self._text, splices)[len(head) :])
        line_break = self._end or "\r\n"
        if self._is_quoted_printable:
            return head + f"={line_break}".join(re.findall("(?:=..|.){1,20}", value)) + self._end
        return f"{line_break} ".join(_folded(head + value)) + self._end

    def _decode_value(self, line: re.Match[str], path: str) -> None:
        charset = re.search(r'(?i);CHARSET="?([\w-]+)', line["parameters"])
        data = binascii.a2b_qp(line["value"].encode("utf-8", "surrogateescape"))
        text, encode = decode_text(data, charset and charset[1], path)
        self._text = self._text[: self._value_start] + text
        self._encode = lambda new: "".join(
            chr(byte) if 0x20 < byte < 0x7F and byte != ord("=") else f"={byte:02X}" for byte in encode(new)
        )

    def _take_parameters(self, line: re.Match[str]) -> None:
        for parameter in _PARAMETER.finditer(self._text, *line.span("parameters")):
            if not _is_structure(name := parameter["name"].upper(), parameter[0]):
                group = "bare" if parameter["quoted"] is None else "quoted"
                self._take(
                    name, _COLUMNS.get(name), *parameter.span(group), partial(_as_parameter, group == "bare")
                )

    def _take_value(self, name: str) -> None:
        start = self._value_start
        if name not in _COMPONENT_COLUMNS:
            self._take(
                name, _COLUMNS.get(name), start, len(self._text), partial(_escaped, self._text[start:])
            )
            return
        columns = iter(_COMPONENT_COLUMNS[name])
        for part in _COMPONENT.finditer(self._text[start:]):
            self._take(
                name,
                next(columns, None),
                start + part.start(),
                start + part.end(),
                partial(_escaped, part[0]),
            )

    def _take(self, name: str, column: str | None, start: int, end: int, spell: Callable[[str], str]) -> None:
        if column:
            start += len(_SCHEME.match(self._text, start, end)[0])  # type: ignore[index]
        text = re.sub(
            r"\\([\\,;:nN])", lambda escape: "\n" if escape[1] in "nN" else escape[1], self._text[start:end]
        )

        def put(new: str) -> None:
            self._changes[start, end] = spell(new)

        if name == "GEO" and re.fullmatch(r"(?:geo:)?[-\d.]+[;,][-\d.]+", text):
            for axis, number in zip(
                ("contact_latitude", "contact_longitude"),
                re.compile(r"[-\d.]+").finditer(self._text, start, end),
                strict=True,
            ):
                self._take(axis, axis, *number.span(), str)
        elif column or (name.startswith("X-") and " " not in text):
            self._loose.add_cell(Column("", column or name[2:].lower()), text, put)
        else:
            self._loose.add_text(text, put)


def _is_structure(name: str, value: str) -> bool:
    """A code, a time or a built-in label. Where a line break was lost, another property follows it."""
    return bool(_APPLE_LABEL(value) or (_STRUCTURE(name.upper()) and not _UNLIKE_STRUCTURE(value)))


def _escaped(old: str, new: str) -> str:
    """A mark that the old value had bare, such as the comma of a list, stays bare."""
    bare = re.sub(r"\\[\\,;nN]", "", old)
    marks = [mark for mark in "\\,;\n" if mark not in bare]
    return new.translate({ord(mark): "\\n" if mark == "\n" else f"\\{mark}" for mark in marks})


def _as_parameter(is_bare: bool, new: str) -> str:
    new = " ".join(new.replace('"', "").split())
    return f'"{new}"' if is_bare and re.search("[;:,]", new) else new


def _folded(line: str) -> Iterator[str]:
    start = size = 0
    for at, character in enumerate(line):
        size += (width := len(character.encode("utf-8", "replace")))
        if size >= _LINE_BYTES:
            yield line[start:at]
            start, size = at, width
    yield line[start:]
