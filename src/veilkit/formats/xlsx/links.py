"""The copy that a workbook keeps of each sheet in another file that its formulas read."""

import re
from itertools import groupby
from operator import attrgetter

from veilkit.core.splices import Splice, spliced
from veilkit.formats.nested.xml_tokens import attributes_of
from veilkit.formats.office.formulas import column_number
from veilkit.formats.office.grid import Cell, Grid
from veilkit.formats.office.package import PREFIX, TAG_REST, tags
from veilkit.formats.office.strings import decode, encode
from veilkit.formats.xlsx.sheets import ADDRESS, Book

_SHEET = re.compile(rf"<{PREFIX}sheetData(\s{TAG_REST})>(.*?)(?:</{PREFIX}sheetData>|\Z)", re.DOTALL)
_CELL = re.compile(rf"<({PREFIX})cell(\s{TAG_REST})>\s*<\1v(?:\s{TAG_REST})?>([^<]*)</\1v>\s*</\1cell>")


def edit_linked_sheets(text: str, book: Book) -> list[str]:
    """The markup of a link in pieces. Every second one is a sheet's cells, masked as a table."""
    names = dict(enumerate(tag.get("val", "") for tag in tags(text, "sheetName")))
    pieces, done = list[str](), 0
    for sheet in _SHEET.finditer(text):
        number = attributes_of(sheet[1]).get("sheetId", "")
        name = names.get(int(number), "") if number.isdecimal() else ""
        if _CELL.sub("", sheet[2]).count("v>"):
            continue  # Its cells are spelled in some other way, and are searched as loose text.
        pieces += text[done : sheet.start(2)], spliced(sheet[2], _edit_cells(sheet[2], name, book))
        done = sheet.end(2)
    return [*pieces, text[done:]]


def _edit_cells(text: str, name: str, book: Book) -> list[Splice]:
    cells: list[Cell] = []
    for match in _CELL.finditer(text):
        attributes = attributes_of(match[2])
        address = ADDRESS.fullmatch(attributes.get("r", ""))
        row, column = (int(address[2]), column_number(address[1])) if address else (len(cells) + 1, 1)
        value = book.numbers.text(match[3], False) if attributes.get("t", "n") == "n" else decode(match[3])
        if value:
            cells.append(Cell(row, column, value, match))
    rows = [list(row) for _, row in groupby(cells, attrgetter("row"))]
    splices: list[Splice] = []
    for cell, edited in Grid(name, book.editor).edit(rows):
        new, (prefix, rest, _) = edited or "", cell.place.groups()
        book.replaced[cell.text] = new
        book.changes.add(name, cell.row, cell.column)
        attributes = attributes_of(rest)
        kind = "n" if attributes.get("t", "n") == "n" and book.numbers.stored(new, False) else "str"
        place = f' r="{encode(attributes["r"])}"' if ADDRESS.fullmatch(attributes.get("r", "")) else ""
        markup = f'<{prefix}cell{place} t="{kind}"><{prefix}v>{encode(new)}</{prefix}v></{prefix}cell>'
        splices.append((cell.place.start(), cell.place.end(), markup))
    return splices
