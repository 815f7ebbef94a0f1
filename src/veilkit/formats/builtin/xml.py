"""XML."""

import re

from veilkit.formats.declaration import Format

FORMAT = Format(
    "xml",
    "veilkit.formats.nested.xml",
    suffixes=(".xml",),
    looks_like=lambda text: bool(re.match(r"\s*<\?xml\s", text)),
)
