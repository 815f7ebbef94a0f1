"""Files that veilkit knows it cannot read, and what to tell the user about each."""

import re

_EXPORT = "which veilkit cannot read; "
_AS_TEXT = _EXPORT + "export it as text first"
_UNREADABLE = (
    (rb"\x89PNG\r\n", f"a PNG image, {_AS_TEXT}"),
    (rb"\xff\xd8\xff", f"a JPEG image, {_AS_TEXT}"),
    (rb"GIF8[79]a", f"a GIF image, {_AS_TEXT}"),
    (rb"II\*\0|MM\0\*", f"a TIFF image, {_AS_TEXT}"),
    (rb"BM....\0\0\0\0", f"a BMP image, {_AS_TEXT}"),
    (rb"RIFF....(WEBP|WAVE|AVI )|\0...ftyp", f"an image, sound or video file, {_AS_TEXT}"),
    (rb"\xd0\xcf\x11\xe0", f"an old or encrypted Office file (xls, doc), {_EXPORT}save it as xlsx or docx"),
    (rb"\{\\rtf", f"an RTF document, {_AS_TEXT}"),
    (rb"7z\xbc\xaf", f"a 7z archive, {_EXPORT}repack it as zip or tar"),
    (rb"Rar!\x1a", f"a RAR archive, {_EXPORT}repack it as zip or tar"),
    (rb"Obj\x01", f"an Avro file, {_EXPORT}convert it to Parquet"),
    (rb"ARROW1\0\0", f"an Arrow or Feather file, {_EXPORT}convert it to Parquet"),
    (
        rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis",
        f"an OpenDocument file, {_EXPORT}save it as xlsx or docx",
    ),
)
_UNREADABLE_ZIPS = {
    ".xlsb": (b"xl/workbook.bin", f"a binary workbook (xlsb), {_EXPORT}save it as xlsx"),
}
ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")


def unreadable_format(head: bytes, suffix: str) -> str | None:
    """What the file is, and what to do with it, if it is in a format that we know we cannot read."""
    if head.startswith(ZIP_MARKS) and suffix not in (".zip", ".xlsx", ".xlsm"):
        for zip_suffix, (part, what) in _UNREADABLE_ZIPS.items():
            if suffix == zip_suffix or part in head:
                return what
    return next((what for mark, what in _UNREADABLE if re.match(mark, head, re.DOTALL)), None)
