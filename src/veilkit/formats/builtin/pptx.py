"""PowerPoint presentations."""

from veilkit.formats.declaration import Format
from veilkit.formats.office.recognition import office_signature

_SUFFIXES = (".pptx", ".pptm", ".ppsx", ".potx")

FORMAT = Format(
    "pptx",
    "veilkit.formats.office.documents",
    suffixes=_SUFFIXES,
    signature=office_signature(b"ppt/", _SUFFIXES),
    is_document=True,
)
