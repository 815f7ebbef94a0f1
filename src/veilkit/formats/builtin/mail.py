"""E-mail: one message, or a mailbox of them."""

import re

from veilkit.formats.declaration import Format

_MAIL_START = r"(?i)(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)+?(?:MIME-Version|Content-Transfer-Encoding):"

FORMAT = Format(
    "mail",
    "veilkit.formats.mail",
    suffixes=(".mail", ".eml", ".mbox"),
    looks_like=lambda text: bool(re.match(_MAIL_START, text)),
)
