"""Exports of a directory, such as OpenLDAP or Active Directory."""

import re

from veilkit.formats.declaration import Format

_FIRST_ENTRY = re.compile(r"(?:(?:#.*|version: ?1| .*)?\r?\n)*+dn::? ?\S.*\r?\n(?: .*\n)*+[\w;-]+:")

FORMAT = Format(
    "ldif",
    "veilkit.formats.ldif",
    suffixes=(".ldif",),
    looks_like=lambda text: bool(_FIRST_ENTRY.match(text)),
)
