"""Tar archives."""

from veilkit.formats.declaration import Format

FORMAT = Format(
    "tar",
    "veilkit.formats.archives.tar",
    suffixes=(".tar",),
    signature=lambda head, _: head[257:263] in (b"ustar\0", b"ustar "),
    order=3,  # A zip may hold a tar at just this offset.
)
