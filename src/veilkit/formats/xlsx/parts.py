"""What only a workbook has around its cells: header codes, connections, the data model, and defined names."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from veilkit.core.splices import Splice, spliced
from veilkit.formats.loose import ACCOUNT, Put
from veilkit.formats.nested.xml_tokens import unescape
from veilkit.formats.office.formula_text import FormulaText
from veilkit.formats.office.parts import Part
from veilkit.formats.office.strings import respread
from veilkit.formats.table import Column

_IS_HEADER = re.compile(r"(?:odd|even|first)(?:Header|Footer)").fullmatch
# ECMA-376 part 1, 18.3.1.39. A style may change in the middle of a value; a section or a field ends it.
_HEADER_CODE = re.compile(
    r"""&(?:(?P<style>"[^"]*"|K[0-9A-Fa-f+-]{6}|\d{1,3}|[BIUESXYOH])|P[+-]\d+|[A-Z])|(?P<text>(?:[^&]|&&)+)"""
)
# A member of the data model, as in [Staff].[login].&[ann], where a "]" is doubled.
_MEMBER = re.compile(r"\[(?P<field>(?:[^\]]|\]\]){0,255}+)\]\.&\[(?P<key>(?:[^\]]|\]\])*+)\]$")
_CREDENTIAL = re.compile(
    r"(?i)(?:^|;)\s*+(?:(?P<login>uid|user(?: ?id| ?name)?)|pwd|[\w :]{0,40}password)\s*+=\s*+"
    r'(?P<value>\{[^}]*\}|"[^"]*"|[^;]*)'
)
_PASSWORD = Column("", "connection_password")
_NAME_ATTRIBUTES = {
    "definedName.name",
    "table.name",
    "table.displayName",
    "worksheetSource.name",
    "dataRef.name",
}
_PROSE_ATTRIBUTES = {
    *("command", "serverCommand", "url", "post", "editPage", "odcFile", "connectionFile", "parameter.string"),
    *("stringValue1", "stringValue2", "s.c", "connection.name", "queryTable.name", "namedSheetView.name"),
}
# These attributes mostly hold a keyword, but some hold a cell's value, which may be a login or a code.
_VALUE_ATTRIBUTES = {"name", "val", "value", "v", "n", "c", "uniqueName"}
_NAMED_ELSEWHERE = {"sheet", "tableColumn", "cacheField", "userInfo"}
_IS_LIKE_A_LOGIN = re.compile(r"(?=.*[A-Za-z]{2})(?=.*[\d._])(?![\dA-F]*$)[\w.-]{6,80}", re.ASCII).fullmatch


class WorkbookPart(Part):
    def __init__(
        self,
        *arguments: Any,
        defined_names: Mapping[str, str],
        reads_change: Callable[[str], bool],
        **options: Any,
    ) -> None:
        """`defined_names` has new names by the old. `reads_change` says if a formula reads a masked cell."""
        self._defined_names, self._reads_change = defined_names, reads_change
        self._source_changed = False
        self._member_captions: list[Put] = []
        super().__init__(*arguments, **options)

    def _take_formula(self, text: str, put: Put) -> None:
        FormulaText(text, self._loose, self._sheet_names, put, self._defined_names)

    def _take_text(self, token: re.Match[str], element: str) -> None:
        text, put = unescape(token[0]), partial(self._put, token.span(), "")
        if _IS_HEADER(element):
            self._take_header(text, put)
            return
        if element == "lpstr" and (name := self._defined_names.get(text.rpartition("!")[2].lower())):
            put(name)
            return
        if element == "f" and "charts/" in self._name:
            self._source_changed = self._reads_change(text)
        elif element in ("v", "pt") and self._source_changed:
            # A chart keeps a copy of the cells that it plots, in their stored form, and reads them again.
            put("0" if re.fullmatch(r"[-+\d.eE]+", text) else "")
            self._loose.add_copy(text, put)
            return
        super()._take_text(token, element)

    def _take_tag(self, token: re.Match[str], element: str, parent: str) -> None:
        if element in ("ser", "numLit", "strLit", "tx", "data"):
            self._source_changed = False
        self._member_captions = []
        super()._take_tag(token, element, parent)

    def _take_item(self, column: Column, element: str, value: str, put: Put) -> None:
        if not self._take_member(value, put):
            super()._take_item(column, element, value, put)

    def _take_attribute(self, element: str, name: str, value: str, put: Put) -> None:
        names = {name, f"{element}.{name}"}
        if name == "c":
            self._member_captions.append(put)
        if self._take_member(value, put):
            return
        if names & _NAME_ATTRIBUTES:
            if value.lower() in self._defined_names:
                put(self._defined_names[value.lower()])
        elif name in ("connection", "localConnection"):
            self._take_connection(value, put)
        elif names & _PROSE_ATTRIBUTES:
            self._loose.add_text(value, put)
        elif name in _VALUE_ATTRIBUTES and _IS_LIKE_A_LOGIN(value[:81]) and element not in _NAMED_ELSEWHERE:
            self._loose.add_text(value, put, names=False)
        else:
            super()._take_attribute(element, name, value, put)

    def _take_member(self, name: str, put: Put) -> bool:
        """A member's key is a cell of its field, and its caption shows the same value in another format."""
        member, captions = _MEMBER.search(name) if "].&[" in name else None, self._member_captions
        if member is None:
            return False

        def put_key(new: str) -> None:
            put(spliced(name, [(*member.span("key"), new.replace("]", "]]"))]))
            for put_caption in captions:
                put_caption(new)

        self._loose.add_cell(Column("pivot", member["field"]), member["key"].replace("]]", "]"), put_key)
        return True

    def _take_connection(self, text: str, put: Put) -> None:
        splices: list[Splice] = []

        def put_piece(start: int, end: int, new: str) -> None:
            splices.append((start, end, new))
            put(spliced(text, splices))

        done = 0
        for pair in _CREDENTIAL.finditer(text):
            self._loose.add_text(
                text[done : pair.start()], partial(put_piece, done, pair.start()), names=False
            )
            column = ACCOUNT if pair["login"] else _PASSWORD
            self._loose.add_cell(column, pair["value"], partial(put_piece, *pair.span("value")))
            done = pair.end()
        self._loose.add_text(text[done:], partial(put_piece, done, len(text)), names=False)

    def _take_header(self, text: str, put: Put) -> None:
        splices: list[Splice] = []

        def put_runs(runs: list[re.Match[str]], new: str) -> None:
            for run, piece in zip(
                runs, respread([run[0].replace("&&", "&") for run in runs], new), strict=True
            ):
                # A digit that followed a font size would become part of it.
                gap = " " * bool(piece[:1].isdigit() and text[: run.start()][-1:].isdigit())
                splices.append((*run.span(), gap + piece.replace("&", "&&")))
            put(spliced(text, splices))

        stretches: list[list[re.Match[str]]] = [[]]
        for piece in _HEADER_CODE.finditer(text):
            if piece["text"]:
                stretches[-1].append(piece)
            elif not piece["style"]:
                stretches.append([])
        for runs in stretches:
            self._loose.add_text("".join(run[0] for run in runs).replace("&&", "&"), partial(put_runs, runs))
