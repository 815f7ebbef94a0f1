"""The personal fields of HL7 version 2 messages, which name a field only by its segment and position."""

import re
from collections.abc import Iterator
from typing import Any

# The personal components of each data type, by position. The others are codes.
_NAME = {1: "PERSON", 2: "PERSON", 3: "PERSON"}  # XPN
_STAFF = {1: "RECORD_ID", 2: "PERSON", 3: "PERSON", 4: "PERSON"}  # XCN
_NUMBER = {1: "RECORD_ID"}  # CX
_ADDRESS = {1: "ADDRESS", 2: "ADDRESS", 5: "POSTCODE"}  # XAD
_PHONE = {1: "PHONE", 7: "PHONE", 12: "PHONE"}  # XTN
_BIRTH = {1: "BIRTH_DATE"}
_SSN = {1: "US_SSN"}

_SEGMENTS: dict[str, list[tuple[Any, ...]]] = {
    "PID": [
        (_NUMBER, 2, 3, 4, 18, 20, 21),
        (_NAME, 5, 6, 9),
        (_BIRTH, 7),
        (_ADDRESS, 11),
        (_PHONE, 13, 14, 40),
        (_SSN, 19),
    ],
    "PD1": [(_STAFF, 4), (_NUMBER, 10)],
    "MRG": [(_NUMBER, 1, 2, 3, 4, 5, 6), (_NAME, 7)],
    "NK1": [
        (_NAME, 2, 26, 30),
        (_ADDRESS, 4, 32),
        (_PHONE, 5, 6, 31),
        (_NUMBER, 12, 33),
        (_BIRTH, 16),
        (_SSN, 37),
    ],
    "GT1": [
        (_NUMBER, 2, 19),
        (_NAME, 3, 4, 42, 45),
        (_ADDRESS, 5),
        (_PHONE, 6, 7, 18, 46),
        (_BIRTH, 8),
        (_SSN, 12),
    ],
    "IN1": [(_NAME, 6, 16), (_BIRTH, 18), (_ADDRESS, 19), (_STAFF, 30), (_NUMBER, 36, 49)],
    "IN2": [(_NUMBER, 1, 6, 8, 10, 61), (_SSN, 2), (_NAME, 7, 9, 40), (_PHONE, 63)],
    "PV1": [(_STAFF, 7, 8, 9, 17, 52), (_NUMBER, 5, 19, 50)],
    "ORC": [(_STAFF, 10, 11, 12, 19), (_PHONE, 14)],
    "OBR": [(_STAFF, 10, 16, 28, 32, 33, 34, 35), (_PHONE, 17)],
    "OBX": [(_STAFF, 16, 25)],
    "EVN": [(_STAFF, 5)],
    "DG1": [(_STAFF, 16)],
    "PR1": [(_STAFF, 8, 11, 12)],
    "ROL": [(_STAFF, 4), (_ADDRESS, 11), (_PHONE, 12)],
    "PRT": [(_STAFF, 5), (_ADDRESS, 14), (_PHONE, 15)],
    "PRD": [(_NAME, 2), (_ADDRESS, 3), (_PHONE, 5)],
    "CTD": [(_NAME, 2), (_ADDRESS, 3), (_PHONE, 5)],
    "STF": [(_NUMBER, 2), (_NAME, 3), (_BIRTH, 6), (_PHONE, 10), (_ADDRESS, 11)],
    "SCH": [(_STAFF, 12, 16, 20), (_PHONE, 13, 17, 21)],
    "AIP": [(_STAFF, 3)],
    "RXA": [(_STAFF, 10)],
    "RXE": [(_STAFF, 13, 14)],
    "TXA": [(_STAFF, 5, 9, 10, 11, 22, 23)],
    "FT1": [(_STAFF, 20, 21, 24)],
}
_FIELDS = {
    segment: {number: components for components, *numbers in kinds for number in numbers}
    for segment, kinds in _SEGMENTS.items()
}
# A segment ends in a carriage return, which logs and JSON spell in ways of their own.
_SEGMENT_END = r"\r|\\r|\\n|<[Cc][Rr]>|#015|\^M"
TRIGGER = rf"(?:^|{_SEGMENT_END})(?:{'|'.join(_SEGMENTS)})\|"
_SEGMENT = (
    rf"(?m)(?:^|{_SEGMENT_END})({'|'.join(_SEGMENTS)})(\|.*?)(?=\r|(?:{_SEGMENT_END})[A-Z][A-Z0-9]{{2}}\||$)"
)


def personal_components(text: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """Where each personal component in the line `text[start:end]` is, and its type."""
    for segment in re.compile(_SEGMENT).finditer(text, start, end):
        fields = _FIELDS[segment[1]]
        for number, field in enumerate(re.compile(r"\|([^|]*)").finditer(text, *segment.span(2)), 1):
            for repetition in re.compile("[^~]+").finditer(text, *field.span(1)) if number in fields else ():
                yield from _components(repetition, fields[number])


def _components(value: re.Match[str], types: dict[int, str]) -> Iterator[tuple[int, int, str]]:
    # Where one person is a single component, as in OBR-32, the parts of the name are subcomponents.
    first = value[0].partition("^")[0]
    start, parts = (
        value.start(),
        first.split("&") if types is _STAFF and "&" in first else value[0].split("^"),
    )
    for number, part in enumerate(parts, 1):
        # Two quotation marks stand for a null.
        if number in types and part.strip('"& '):
            yield start, start + len(part), types[number]
        start += len(part) + 1
