"""A chart in a document or on a slide keeps its data twice: in an embedded workbook, and in its own XML."""

import io
import re
from collections.abc import Mapping
from zipfile import ZipFile

from veilkit.formats.office.package import PREFIX, TAG_REST, Package

# A cell with a type of "s" holds the number of a string. Shorter numbers are too common to be copies.
_NUMBER_CELL = re.compile(
    rf'<{PREFIX}c r="(\w{{1,12}}+)"(?![^>]{{0,200}} t="s"){TAG_REST}><{PREFIX}v>([\d.]{{4,30}}+)<'
)


def replaced_numbers(package: Package, masked_parts: Mapping[str, bytes]) -> dict[str, str]:
    """The new value of each number that changed in an embedded workbook, such as the day of a birth."""
    replaced: dict[str, str] = {}
    for part, masked in masked_parts.items():
        if masked and part.endswith((".xlsx", ".xlsm")):
            old, new = _numbers(package.open(part).read()), _numbers(masked)
            replaced |= {
                number: new.get(cell, "0") for cell, number in old.items() if new.get(cell) != number
            }
    return replaced


def _numbers(workbook: bytes) -> dict[tuple[str, str], str]:
    with ZipFile(io.BytesIO(workbook)) as archive:
        return {
            (sheet, address): number
            for sheet in archive.namelist()
            if "worksheets/" in sheet
            for address, number in _NUMBER_CELL.findall(archive.read(sheet).decode(errors="replace"))
        }
