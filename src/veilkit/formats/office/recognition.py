"""Tell a Word or PowerPoint file from other zip files."""

import re
from collections.abc import Callable, Collection

from veilkit.formats.unreadable import ZIP_MARKS

_FIRST_PART = re.compile(rb"\[Content_Types\]|(_rels|docProps|customXml|word|ppt)/")
_PROGRAM_PART = re.compile(rb"(?s)PK\x03\x04.{26}(word/|ppt/|xl/)")


def office_signature(folder: bytes, suffixes: Collection[str]) -> Callable[[bytes, str], bool]:
    """By the first of its parts that is particular to one program, or else by its suffix."""

    def matches(head: bytes, suffix: str) -> bool:
        if not head.startswith(ZIP_MARKS) or suffix == ".zip":
            return False
        first = _PROGRAM_PART.search(head) if _FIRST_PART.match(head, 30) else None
        return first[1] == folder if first else suffix in suffixes

    return matches
