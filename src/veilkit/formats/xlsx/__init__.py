"""Excel workbooks (xlsx and xlsm), edited in their own XML so that styles, formulas and charts stay."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import BinaryIO

from veilkit.core.errors import InputError
from veilkit.formats.archives.zip_container import open_zip
from veilkit.formats.loose import LooseText
from veilkit.formats.nested.xml_tokens import escape, unescape
from veilkit.formats.office.formula_text import FormulaText
from veilkit.formats.office.formulas import Changes
from veilkit.formats.office.own_data import edit_own_data, is_own_data
from veilkit.formats.office.package import PREFIX, TAG_REST, Package, is_xml, tags
from veilkit.formats.office.strings import SharedStrings
from veilkit.formats.office.writing import Binaries, write_package
from veilkit.formats.streams import Source
from veilkit.formats.table import Editor, Options
from veilkit.formats.xlsx.links import edit_linked_sheets
from veilkit.formats.xlsx.numbers import Numbers
from veilkit.formats.xlsx.parts import WorkbookPart
from veilkit.formats.xlsx.sheets import Book, Sheet

_LONGEST_SHEET_NAME = 31


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    with open_zip(source) as (archive, _):
        workbook = _Workbook(Package(archive, source.name), editor, sink is not None)
        if sink:
            workbook.write(sink)


class _Workbook:
    """Everything is edited before anything is written, as a late cell may have a copy in an early part."""

    def __init__(self, package: Package, editor: Editor, is_written: bool) -> None:
        self._package, self._editor = package, editor
        self._main = package.related("", "officeDocument") or ""
        main = package.text(self._main) if is_xml(self._main) else ""
        if not re.search(rf"<{PREFIX}workbook\b", main):
            raise InputError(
                "is not an xlsx workbook, and veilkit cannot read other Office files", package.name
            )
        self._strings_part = package.related(self._main, "sharedStrings")
        styles = package.related(self._main, "styles")
        from_1904 = any(tag.get("date1904") in ("1", "true") for tag in tags(main, "workbookPr"))
        self._book = Book(
            editor,
            SharedStrings(package.text(self._strings_part) if self._strings_part else ""),
            Numbers(package.text(styles) if styles else "", from_1904),
            Changes(),
            {},
            [],
        )
        self._sheets = self._edit_sheets(main)
        self._links = {
            part: edit_linked_sheets(package.text(part), self._book)
            for part in package.parts
            if re.search(r"externallinks/[^/]+\.xml$", part)
        }
        defined = re.findall(rf"(<{PREFIX}definedName\s{TAG_REST}>)([^<]*)", main)
        names = {
            next(tags(tag, "definedName")).get("name", "").lower(): unescape(text) for tag, text in defined
        }
        self._reads_change = partial(self._book.changes.are_read_by, names=names)
        self._stale = self._book.changes.stale(self._book.formulas, names)

        self._loose = LooseText(editor, self._book.replaced)
        self._sheet_names = self._rename_sheets([tag.get("name", "") for tag in tags(main, "sheet")])
        self._defined_names = self._rename_ranges(main)
        self._binaries = Binaries(package, editor, is_written)
        self._formulas: dict[str, str] = {}
        self._texts = self._edit_other_parts()

    def write(self, sink: BinaryIO) -> None:
        write_package(self._package, sink, self._written, self._binaries)

    def _written(self, part: str) -> Iterable[str]:
        if sheet := self._sheets.get(part):
            return sheet.written(self._formulas, self._stale)
        if part in self._links:
            return self._links[part]
        if part == self._strings_part:
            return [self._book.strings.written()]
        if part == self._main and self._stale:
            return [
                re.sub(
                    rf"(<{PREFIX}calcPr\b)(?![^<>]*fullCalcOnLoad)",
                    r'\1 fullCalcOnLoad="1"',
                    self._texts[part],
                )
            ]
        return [self._texts[part]]

    def _edit_sheets(self, main: str) -> dict[str, Sheet]:
        package, relations = self._package, self._package.relations(self._main)
        listed = {
            relations[tag["id"]][1]: tag.get("name", "")
            for tag in tags(main, "sheet")
            if tag.get("id") in relations
        }
        # A sheet that the workbook no longer lists may still be in the file.
        unlisted = {
            part: ""
            for part in package.parts
            if re.search(r"sheets/[^/]+\.xml$", part) and part not in listed
        }
        sheets = {}
        for part, name in (listed | unlisted).items():
            sheets[part] = Sheet(name, f"{package.name}/{part}", self._book)
            sheets[part].edit(package.blocks(part))
        # Strings that no cell uses are emptied unread, but a scan must still report them.
        never_used = [text for text in self._book.strings.unused() if text not in self._book.replaced]
        self._editor.edit_text(never_used, lambda _: 1)
        return sheets

    def _rename_sheets(self, names: Sequence[str]) -> dict[str, str]:
        """The new names, by the old in lower case."""
        renamed: dict[str, str] = {}

        def rename(old: str, new: str) -> None:
            new = re.sub(r"[\[\]:*?/\\<>']", "", new)[:_LONGEST_SHEET_NAME].strip()
            if not new or new.lower() in map(str.lower, (*names, *renamed.values())):
                new = f"{new[:24]} ({names.index(old) + 1})".strip()
            renamed[old.lower()] = new

        for name in names:
            self._loose.add_text(name, partial(rename, name))
        self._loose.edit()
        return renamed

    def _rename_ranges(self, main: str) -> dict[str, str]:
        """New names for ranges and tables, by the old in lower case. Excel makes such names from cells."""
        tables = (
            self._package.text(part)
            for part in self._package.parts
            if re.search(r"tables/table[^/]*\.xml$", part)
        )
        named = [*tags(main, "definedName"), *(tag for text in tables for tag in tags(text, "table"))]
        names = dict.fromkeys(tag[key] for tag in named for key in ("name", "displayName") if key in tag)
        renamed: dict[str, str] = {}

        def rename(old: str, new: str) -> None:
            renamed[old.lower()] = "_".join(["", *re.findall(r"\w+", new), str(len(renamed) + 1)])

        for name in names:
            if not name.startswith("_xl"):
                self._loose.add_copy(name, partial(rename, name))
                self._loose.add_text(name.replace("_", " "), partial(rename, name), names=False)
        self._loose.edit()
        return renamed

    def _edit_other_parts(self) -> dict[str, str]:
        package = self._package
        part_of = partial(
            WorkbookPart,
            defined_names=self._defined_names,
            reads_change=self._reads_change,
            loose=self._loose,
            editor=self._editor,
            sheet_names=self._sheet_names,
            removed=self._binaries.removed,
        )
        for markup in dict.fromkeys(formula.markup for formula in self._book.formulas):
            put = partial(self._put_formula, markup)
            FormulaText(unescape(markup), self._loose, self._sheet_names, put, self._defined_names)
        ends = [
            (sheet, part_of(part, sheet.head), part_of(part, sheet.tail))
            for part, sheet in self._sheets.items()
        ]
        rest = [
            part
            for part in package.parts
            if is_xml(part) and part not in (*self._sheets, *self._links, self._strings_part)
        ]
        pivot_fields = {
            package.related(part, "pivotCacheRecords"): [
                tag.get("name", "") for tag in tags(package.text(part), "cacheField")
            ]
            for part in rest
            if "pivotcachedefinition" in part and not part.endswith(".rels")
        }
        parts = {
            part: part_of(part, package.text(part), pivot_fields=pivot_fields.get(part, ()))
            for part in rest
            if not is_own_data(part)
        }
        around_cells = {
            part: [part_of(part, text) for text in pieces[::2]] for part, pieces in self._links.items()
        }
        self._loose.edit()
        for part, pieces in self._links.items():
            pieces[::2] = [piece.written() for piece in around_cells[part]]
        for sheet, head, tail in ends:
            sheet.head, sheet.tail = head.written(), tail.written()
        return {
            part: parts[part].written()
            if part in parts
            else edit_own_data(package.text(part), self._editor, "workbook")
            for part in rest
        }

    def _put_formula(self, old_markup: str, new: str) -> None:
        self._formulas[old_markup] = escape(new, old_markup)
