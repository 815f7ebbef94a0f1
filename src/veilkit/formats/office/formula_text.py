"""Search the strings and numbers inside a formula, and keep its references right when a name changes."""

import re
from collections.abc import Mapping
from functools import partial

from veilkit.core.splices import spliced
from veilkit.formats.loose import LooseText, Put, add_link
from veilkit.formats.office.formulas import SHEET, STRING

_FORMULA_TERM = re.compile(
    rf"(?P<string>{STRING})|(?P<sheet>{SHEET})!|(?<![\w$.])(?P<number>\d{{10,}})(?![\w.])|[\w$.]++"
    r"|\[@?(?P<column>[^\[\]]++)\]"
)


class FormulaText:
    """A formula whose strings and long numbers are searched, and whose references follow renaming."""

    def __init__(
        self,
        text: str,
        loose: LooseText,
        sheet_names: Mapping[str, str],
        put: Put,
        defined_names: Mapping[str, str] | None = None,
    ) -> None:
        self._text, self._put = text, put
        self._splices: list[tuple[int, int, str]] = []
        for term in _FORMULA_TERM.finditer(text):
            if term["string"]:
                old = term[0][1:-1].replace('""', '"')
                add_link(old, loose, partial(self._put_string, term.span()), lambda new: new)
            elif term["number"]:
                loose.add_text(term[0], partial(self._put_number, term.span()))
            elif term["sheet"] and (
                name := sheet_names.get(term["sheet"].strip("'").replace("''", "'").lower())
            ):
                self._splice(term.span("sheet"), "'" + name.replace("'", "''") + "'")
            elif term["column"] and not term["column"].isdecimal():
                loose.add_copy(term["column"], partial(self._splice, term.span("column")))
            elif defined_names and term[0].lower() in defined_names:
                self._splice(term.span(), defined_names[term[0].lower()])

    def _put_string(self, span: tuple[int, int], new: str) -> None:
        self._splice(span, '"' + new.replace('"', '""') + '"')

    def _put_number(self, span: tuple[int, int], new: str) -> None:
        (self._splice if new.isdecimal() else self._put_string)(span, new)

    def _splice(self, span: tuple[int, int], new: str) -> None:
        self._splices.append((*span, new))
        self._put(spliced(self._text, self._splices))
