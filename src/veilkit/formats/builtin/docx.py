"""Word documents."""

from veilkit.formats.declaration import Format
from veilkit.formats.office.recognition import office_signature

_SUFFIXES = (".docx", ".docm", ".dotx", ".dotm")

FORMAT = Format(
    "docx",
    "veilkit.formats.office.documents",
    suffixes=_SUFFIXES,
    signature=office_signature(b"word/", _SUFFIXES),
    is_document=True,
)
