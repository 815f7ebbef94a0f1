"""PDF."""

import re

from veilkit.formats.declaration import Format

# Readers allow other bytes before the header. A text that only mentions one is no PDF, though.
_HEADER = re.compile(rb"%PDF-\d")


def _is_pdf(head: bytes, suffix: str) -> bool:
    return bool(_HEADER.search(head, 0, 1024) if suffix == ".pdf" else _HEADER.match(head))


FORMAT = Format("pdf", "veilkit.formats.pdf", suffixes=(".pdf",), signature=_is_pdf, is_document=True)
