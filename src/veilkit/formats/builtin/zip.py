"""Zip archives."""

from veilkit.formats.declaration import Format
from veilkit.formats.unreadable import ZIP_MARKS

FORMAT = Format(
    "zip",
    "veilkit.formats.archives.zip",
    suffixes=(".zip",),
    signature=lambda head, _: head.startswith(ZIP_MARKS),
    order=2,
)
