"""Contacts (vCard) and calendars (iCalendar), which share one syntax."""

import re

from veilkit.formats.declaration import Format

FORMAT = Format(
    "vcard",
    "veilkit.formats.content_lines",
    suffixes=(".vcf", ".vcard", ".ics", ".ical", ".vcs", ".ifb"),
    aliases=("ical",),
    looks_like=lambda text: bool(re.match(r"(?i)\s*BEGIN:V(?:CARD|CALENDAR)\r?\n", text)),
)
