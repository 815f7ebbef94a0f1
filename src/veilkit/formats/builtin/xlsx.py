"""Excel workbooks."""

from veilkit.formats.declaration import Format
from veilkit.formats.unreadable import ZIP_MARKS

_SUFFIXES = (".xlsx", ".xlsm")
_OFFICE_PARTS = (b"[Content_Types].xml", b"_rels/", b"docProps/", b"xl/")


def _is_workbook(head: bytes, suffix: str) -> bool:
    first_member = head[30:64]
    return head.startswith(ZIP_MARKS) and (suffix in _SUFFIXES or first_member.startswith(_OFFICE_PARTS))


FORMAT = Format(
    "xlsx", "veilkit.formats.xlsx", suffixes=_SUFFIXES, signature=_is_workbook, order=1, has_formulas=True
)
