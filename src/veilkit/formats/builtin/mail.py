"""E-mail: one message, or a mailbox of them."""

import re

from veilkit.formats.declaration import Format

_MAIL_START = r"(?i)(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)+?(?:MIME-Version|Content-Transfer-Encoding):"
_HEADERS_ONLY = (
    r"(?i)(?:From |(?:From|To|Date|Subject|Received|Return-Path|Delivered-To|Message-ID|Content-Type"
    r"|DKIM-Signature|X-[\w-]+):).*\n(?:(?:[\w-]++:|[ \t]).*\n)*+"
)

FORMAT = Format(
    "mail",
    "veilkit.formats.mail",
    suffixes=(".mail", ".eml", ".mbox"),
    looks_like=lambda text: bool(re.match(_MAIL_START, text)),
    may_become=lambda text: bool(re.fullmatch(_HEADERS_ONLY, text)),
)
