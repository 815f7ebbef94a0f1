"""Tell a format from the first bytes of a file."""

import csv
import re

from veilkit.formats.decoding import byte_order_mark

_EXPORT = "which veilkit cannot read; "
_AS_TEXT = _EXPORT + "export it as text first"
_UNREADABLE = (
    (rb"%PDF-\d", f"a PDF file, {_AS_TEXT}"),
    (rb"PGDMP", f"a custom-format pg_dump, {_EXPORT}pipe it through `pg_restore -f -` first"),
    (rb"\x89PNG\r\n", f"a PNG image, {_AS_TEXT}"),
    (rb"\xff\xd8\xff", f"a JPEG image, {_AS_TEXT}"),
    (rb"GIF8[79]a", f"a GIF image, {_AS_TEXT}"),
    (rb"II\*\0|MM\0\*", f"a TIFF image, {_AS_TEXT}"),
    (rb"BM....\0\0\0\0", f"a BMP image, {_AS_TEXT}"),
    (rb"RIFF....(WEBP|WAVE|AVI )|\0...ftyp", f"an image, sound or video file, {_AS_TEXT}"),
    (rb"\xd0\xcf\x11\xe0", f"an old or encrypted Office file (xls, doc), {_EXPORT}save it as plain xlsx"),
    (rb"\{\\rtf", f"an RTF document, {_AS_TEXT}"),
    (rb"7z\xbc\xaf", f"a 7z archive, {_EXPORT}repack it as zip or tar"),
    (rb"Rar!\x1a", f"a RAR archive, {_EXPORT}repack it as zip or tar"),
    (rb"Obj\x01", f"an Avro file, {_EXPORT}convert it to Parquet"),
    (rb"ARROW1\0\0", f"an Arrow or Feather file, {_EXPORT}convert it to Parquet"),
    (rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis", f"an OpenDocument file, {_EXPORT}save it as xlsx"),
)
_UNREADABLE_ZIPS = {
    ".docx": (b"word/document.xml", f"a Word document (docx), {_AS_TEXT}"),
    ".pptx": (b"ppt/presentation.xml", f"a PowerPoint file (pptx), {_AS_TEXT}"),
    ".xlsb": (b"xl/workbook.bin", f"a binary workbook (xlsb), {_EXPORT}save it as xlsx"),
}
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")

_SQL_BANNER = r"--\s+(PostgreSQL database|MySQL dump|MariaDB dump|phpMyAdmin SQL)|/\*M?!\d{5}|\s*Navicat "
_SQL_STATEMENT = r"""(
      (CREATE|DROP) \s+ (\w+\s+){0,3}? (TABLE|DATABASE|SCHEMA) \s+ (IF\s+(NOT\s+)?EXISTS\s+)? [^\s(;]+ \s*
        ([(;,]|/\*|CASCADE|DEFAULT|CHARACTER|WITH\s+[A-Z]+\s*=)
    | (INSERT|REPLACE) \s+ (\w+\s+){0,2}? INTO \s+ [^\s(]+ \s* (\(|VALUES|SET\s|OVERRIDING)
    | COPY \s+ \S+ \s+ (\(|FROM\s+stdin) | LOCK\s+TABLES\s+\S+\s+WRITE | PRAGMA\s+\w+\s*= | USE\s+\S+;
    | (BEGIN|START)(\s+TRANSACTION)?\s*; | SET\s+(NAMES\s|[@\w.]+\s*=[^\n]*;)
)"""
_SQL_COMMENTS = r"(?:\s+|--[^\n]*|\#[^\n]*|\\\w[^\n]*|/\*.*?\*/;?)*+"
_JSON_START = r'\s*(\[\s*)*(\{\s*"(?:[^"\\\n]|\\.)*"\s*:|\{\s*\})|\s*\[\s*"(?:[^"\\\n]|\\.)*"\s*[,\]]'
_MAIL_START = r"(?i)(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)+?(?:MIME-Version|Content-Transfer-Encoding):"
_COLUMN_NAME = r"[^\W\d][\w .#/()（）'%$-]{0,63}"
_NOT_BLANK = re.compile(r"\S")
_SNIFFED_LINES = 20


def unreadable_format(head: bytes, suffix: str) -> str | None:
    """What the file is, and what to do with it, if it is in a format that we know we cannot read."""
    if head.startswith(_ZIP) and suffix not in (".zip", ".xlsx", ".xlsm"):
        for zip_suffix, (part, what) in _UNREADABLE_ZIPS.items():
            if suffix == zip_suffix or part in head:
                return what
    return next((what for mark, what in _UNREADABLE if re.match(mark, head, re.DOTALL)), None)


def binary_format(head: bytes, suffix: str) -> str | None:
    if head.startswith(b"SQLite format 3\0"):
        return "sqlite"
    if head.startswith(b"PAR1\x15"):
        return "parquet"
    if head.startswith(_ZIP):
        first_member = head[30:64]
        office_parts = (b"[Content_Types].xml", b"_rels/", b"docProps/", b"xl/")
        return "xlsx" if suffix in (".xlsx", ".xlsm") or first_member.startswith(office_parts) else "zip"
    return "tar" if head[257:263] in (b"ustar\0", b"ustar ") else None


def text_format(head: bytes) -> str | None:
    """The structure that a text starts with. None, for plain text, wherever there is doubt."""
    # Only the punctuation counts here, so a wrong guess at the encoding does no harm.
    mark, encoding = byte_order_mark(head)
    text = head[len(mark) :].decode(encoding or "utf-8", "replace").replace("\ufffd", "x")
    if re.match(_JSON_START, text) and _starts_with_json(text):
        return "json"
    if re.match(r"\s*<\?xml\s", text):
        return "xml"
    if re.match(_MAIL_START, text):
        return "mail"
    if re.search(f"^({_SQL_BANNER})", text[:512], re.MULTILINE) or re.match(
        _SQL_COMMENTS + _SQL_STATEMENT, text, re.IGNORECASE | re.VERBOSE | re.DOTALL
    ):
        return "sql"
    return "csv" if _starts_with_table(text) else None


def _starts_with_json(text: str) -> bool:
    """False for a log in which only some lines are JSON."""
    import json

    decoder, at = json.JSONDecoder(), 0
    while start := _NOT_BLANK.search(text, at):
        if start[0] not in "{[":
            return False
        try:
            at = decoder.raw_decode(text, start.start())[1]
        except (ValueError, RecursionError):
            # A document that is cut off, by the end of the head or otherwise, is for the reader to judge.
            return not re.search(r'\n[^\s{}\[\]",]', text[start.start() :])
    return True


def _starts_with_table(text: str) -> bool:
    """A line of column names, then lines with just as many fields."""
    lines = text.splitlines(keepends=True)
    for separator in ",\t;|":
        if not lines or separator not in lines[0]:
            continue
        try:
            rows = [
                row
                for _, row in zip(range(_SNIFFED_LINES), csv.reader(lines, delimiter=separator), strict=False)
            ]
        except csv.Error:
            continue
        header, *rows = [row for row in rows if row]
        rows = rows[:-1] if len(rows) > 2 else rows  # the last may be cut off
        names = [name.strip() for name in header if name.strip()]
        spaced_like_prose = separator in ",;" and all(name.startswith(" ") for name in header[1:])
        if (
            rows
            and len(names) > 1
            and len(set(names)) == len(names)
            and all(re.fullmatch(_COLUMN_NAME, name) and not re.search(r"\d{4}", name) for name in names)
            and all(len(name.split()) <= (2 if spaced_like_prose else 5) for name in names)
            and all(len(row) == len(header) for row in rows)
        ):
            return True
    return False
