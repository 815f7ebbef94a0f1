"""Search the XML around the cells: comments, links, drawings, charts, pivot caches and properties."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from urllib.parse import quote

from veilkit.core.splices import spliced
from veilkit.formats.loose import ACCOUNT, AUTHOR, LooseText, Put, add_link
from veilkit.formats.losses import Loss, note_loss
from veilkit.formats.nested.xml_tokens import (
    ATTRIBUTE,
    TOKEN,
    attributes_of,
    escape,
    is_packed,
    local_name,
    unescape,
)
from veilkit.formats.office.formula_text import FormulaText
from veilkit.formats.office.package import target_of
from veilkit.formats.office.strings import decode, encode, respread
from veilkit.formats.table import Column, Editor

_FORMULAS = {
    "f",
    "formula",
    "formula1",
    "formula2",
    "definedName",
    "calculatedColumnFormula",
    "totalsRowFormula",
    "FmlaLink",
    "FmlaRange",
    "oldFormula",
}
_AUTHOR_ELEMENTS = {"author", "creator", "lastModifiedBy", "Manager"}
_AUTHOR_ATTRIBUTES = {
    "userName",
    "refreshedBy",
    "author",
    "user",
    "person.displayName",
    "userInfo.name",
    "presenceInfo.displayName",
}
_PROSE_ATTRIBUTES = {
    *("descr", "title", "tooltip", "display", "prompt", "promptTitle", "error", "errorTitle", "text", "alt"),
    *("caption", "comment", "description", "altText", "altTextSummary", "totalsRowLabel", "sourceFile"),
    *("filter.val", "customFilter.val", "item.n", "i.c", "inputCells.val", "sheetName.val", "cNvPr.name"),
    *("customWorkbookView.name", "scenario.name", "property.name", "protectedRange.name", "textpath.string"),
}
_COPY_ATTRIBUTES = {"tableColumn.name", "cacheField.name"}
_FORMULA_ATTRIBUTES = {
    "hyperlink.location",
    "fmlaLink",
    "fmlaRange",
    "textlink",
    "formula",
    "definedName.refersTo",
}
# Formulas and other parts refer to these.
_KEPT_ATTRIBUTES = re.compile(
    r"(definedName|table)\.(name|displayName)|.*\.(Type|ContentType|PartName|Target|uri|Ignorable|typeface|style|path|eqn|sqref)"
)
_LOCKS = {
    *("sheetProtection", "workbookProtection", "protectedRange", "fileSharing"),
    *("documentProtection", "writeProtection", "modifyVerifier"),
}
_IS_OF_A_PASSWORD = re.compile(r"(?i)hash|salt|password|spinCount|algorithmName|^crypt|^algId").search
_SHORT_TEXT = {
    "Application",
    "AppVersion",
    "created",
    "modified",
    "lastPrinted",
    "formatCode",
    "sqref",
    "Anchor",
    "tableStyleId",
}
_IS_STRUCTURE = re.compile(r"[\w.:$#+{}-]*|[-\d.,%\s]*", re.ASCII).fullmatch
_IS_NUMBER = re.compile(r"-?[\d.]+(?:[eE][-+]?\d+)?").fullmatch
_PIVOT_ITEMS = {"s", "n", "d", "x", "m", "b", "e"}
_PIVOT_BOUNDS = {"minValue", "maxValue", "minDate", "maxDate"}


class Part:
    """One part's markup. Its texts go to `loose`, and `written` has them once that has edited them."""

    def __init__(
        self,
        name: str,
        text: str,
        loose: LooseText,
        editor: Editor,
        sheet_names: Mapping[str, str],
        removed: Collection[str] = (),
        pivot_fields: Sequence[str] = (),
    ) -> None:
        self._name, self._text, self._loose, self._editor = name, text, loose, editor
        self._sheet_names, self._removed, self._pivot_fields = sheet_names, removed, pivot_fields
        self._changes: dict[tuple[int, int], str] = {}
        self._field, self._position = "", 0
        self._items: set[str] = set()
        self._bounds: list[tuple[int, int]] = []
        self._walk()

    def written(self) -> str:
        return spliced(self._text, [(*span, new) for span, new in self._changes.items()])

    def _walk(self) -> None:
        path: list[str] = []
        runs: list[re.Match[str]] = []
        for token in TOKEN.finditer(self._text):
            what = token.lastgroup
            if what == "open":
                element = local_name(token["name"])
                self._take_tag(token, element, path[-1] if path else "")
                if not token["open"] and element != "br":
                    path.append(element)
            elif what == "close":
                if runs and not {"t", "r", "rPh", "fld"} & set(path):
                    self._take_runs(runs)
                    runs = []
                path[-1:] = []
            elif what == "text" and token[0].strip("\ufeff") and path[-1:] == ["t"]:
                runs.append(token)
            elif what == "text" and token[0].strip("\ufeff \t\r\n"):
                self._take_text(token, path[-1] if path else "")
            elif what == "comment":
                self._loose.add_text(token[what], partial(self._remove, token.span()))

    def _take_runs(self, runs: Sequence[re.Match[str]]) -> None:
        old = [decode(run[0]) for run in runs]

        def put(new: str) -> None:
            for run, text in zip(runs, respread(old, new), strict=True):
                self._changes[run.span()] = encode(text)

        self._loose.add_text("".join(old), put)

    def _take_text(self, token: re.Match[str], element: str) -> None:
        text = unescape(token[0])
        put = partial(self._put, token.span(), "")
        if element in _FORMULAS:
            self._take_formula(text, put)
        elif element in _AUTHOR_ELEMENTS and not text.startswith("tc={"):
            self._loose.add_cell(AUTHOR, text, put)
        elif element == "lpstr" and text.lower() in self._sheet_names:
            put(self._sheet_names[text.lower()])
        elif is_packed(text):
            self._take_packed(token.span())
        elif _IS_NUMBER(text.strip()):
            if element in ("v", "pt") or len(text) > 9:
                self._loose.add_text(text, lambda new: put(new if _IS_NUMBER(new) else "0"))
        elif element not in _SHORT_TEXT:
            self._loose.add_text(text, put)

    def _take_formula(self, text: str, put: Put) -> None:
        FormulaText(text, self._loose, self._sheet_names, put)

    def _take_tag(self, token: re.Match[str], element: str, parent: str) -> None:
        attributes = attributes_of(token["attributes"])
        is_external = attributes.get("TargetMode") == "External"
        if element == "Relationship" and not is_external:
            is_gone = target_of(self._name, attributes.get("Target", "")) in self._removed
        else:
            is_gone = (
                element == "Override" and attributes.get("PartName", "").lstrip("/").lower() in self._removed
            )
        if element in _LOCKS and any(map(_IS_OF_A_PASSWORD, attributes)):
            note_loss(Loss.LOCK_PASSWORD, 1)
            is_gone = element == "modifyVerifier"  # PowerPoint's lock is nothing but its password
        if is_gone and token["open"]:
            self._changes[token.span()] = ""
            return
        column = self._pivot_column(element, parent, attributes)
        for attribute in ATTRIBUTE.finditer(self._text, *token.span("attributes")):
            name, value = local_name(attribute[1]), unescape(attribute[2])
            put = partial(self._put, attribute.span(2), attribute[0][-1])
            if attribute[1].startswith("xmlns"):
                continue
            if column and name == "v":
                self._take_item(column, element, value, put)
            elif element == "sharedItems" and name in _PIVOT_BOUNDS:
                self._bounds.append(attribute.span())
            elif name == "Target" and is_external:
                add_link(value, self._loose, put, partial(quote, safe="%/:=&?~#+!$,;'@()*[]\\"))
            elif self._is_left_out(element, name):
                self._changes[attribute.span()] = ""
            elif name == "gfxdata":
                self._take_packed(attribute.span(2))
            else:
                self._take_attribute(element, name, value, put)

    def _is_left_out(self, element: str, attribute: str) -> bool:
        if element == "pageSetup" and attribute == "id":
            return any("printersettings" in part for part in self._removed)
        return element in _LOCKS and bool(_IS_OF_A_PASSWORD(attribute))

    def _take_attribute(self, element: str, name: str, value: str, put: Put) -> None:
        names = {name, f"{element}.{name}"}
        if names & {"sheet.name", "worksheetSource.sheet", "dataRef.sheet"}:
            if value.lower() in self._sheet_names:
                put(self._sheet_names[value.lower()])
        elif names & _AUTHOR_ATTRIBUTES:
            self._loose.add_cell(AUTHOR, value, put)
        elif name == "userId":
            self._loose.add_cell(ACCOUNT, value, put)
        elif "absPath.url" in names:
            put("")  # the folder that the workbook was saved in, which is most often below its owner's name
        elif names & _COPY_ATTRIBUTES:
            self._loose.add_copy(value, put)
        elif names & _FORMULA_ATTRIBUTES:
            self._take_formula(value, put)
        elif names & _PROSE_ATTRIBUTES:
            self._loose.add_text(value, put)
        elif not _IS_STRUCTURE(value) and not _KEPT_ATTRIBUTES.fullmatch(f"{element}.{name}"):
            self._loose.add_text(value, put, names=False)

    def _pivot_column(self, element: str, parent: str, attributes: Mapping[str, str]) -> Column | None:
        """A pivot table keeps its own copy of its data, even when the sheet that it came from is gone."""
        if element == "cacheField":
            self._field, self._items, self._bounds = attributes.get("name", ""), set(), []
        elif element == "r":
            self._position = 0
        elif element in _PIVOT_ITEMS and parent == "r" and self._pivot_fields:
            self._field, self._items = "".join(self._pivot_fields[self._position : self._position + 1]), set()
            self._position += 1
        if element in ("s", "n", "d") and parent in ("sharedItems", "groupItems", "r"):
            return Column("pivot", self._field)
        return None

    def _take_item(self, column: Column, element: str, value: str, put: Put) -> None:
        self._loose.add_cell(column, value, partial(self._put_item, element, put, self._items, self._bounds))

    def _put_item(
        self, element: str, put: Put, taken: set[str], bounds: Sequence[tuple[int, int]], new: str
    ) -> None:
        """A field's items must differ from each other and keep their type."""
        if element == "n" and not _IS_NUMBER(new):
            new = str(len(taken))
        elif element == "d" and not re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:]+", new):
            new = f"{2000 + len(taken) % 7000}-01-01T00:00:00"
        elif element == "s" and new.lower() in taken:
            new = f"{new} {len(taken)}"
        taken.add(new.lower())
        put(new)
        self._changes |= dict.fromkeys(bounds, "")

    def _take_packed(self, span: tuple[int, int]) -> None:
        if not self._editor.keeps_embedded(self._name):
            self._changes[span] = ""

    def _put(self, span: tuple[int, int], quote_mark: str, new: str) -> None:
        self._changes[span] = escape(new, self._text[slice(*span)], quote_mark)

    def _remove(self, span: tuple[int, int], _: str) -> None:
        self._changes[span] = ""
