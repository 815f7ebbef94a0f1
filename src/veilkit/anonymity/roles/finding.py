"""Which columns of a table name people outright, and which could single them out together."""

import re
from collections.abc import Hashable, Iterable
from functools import cached_property
from pathlib import PurePath

import pandas as pd

from veilkit.core.errors import InputError
from veilkit.detect.columns.classify import is_worth_reading
from veilkit.detect.columns.names import refers_to_person
from veilkit.detect.columns.table import classify_columns
from veilkit.detect.columns.verdict import ColumnVerdict
from veilkit.detect.scanner import Scanner
from veilkit.entities import types_where
from veilkit.formats.table import SAMPLE_ROWS, Column, Kind
from veilkit.formats.tabular import Table, as_text
from veilkit.text.words import split_words

KEY = "KEY"
"""The type of a column that numbers the rows or their people, and so links them to other exports."""
QUASI_TYPES = types_where(lambda type: type.is_quasi_identifier)

_BETWEEN_CHINESE = re.compile(r"(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])")
_QUASI_NAME = re.compile(
    r"\b(age|sex|gender|race|ethnic\w*|nationality|citizenship|religion|language|marital|married|relationship"
    r"|educ\w*|degree|school|occupation|job|profession|work ?class|employer|department|country|state|province"
    r"|region|county|city|town|district|zip\w*|post ?code|postal|birth\w*|born|dob|height|weight|children"
    r"|how old|hometown|university|college|major|tenure|household|where do you \w+)\b"
    r"|年龄|性别|民族|国籍|籍贯|宗教|婚|学历|学校|教育|职业|职称|职务|单位|部门|省|市|县|地区|区划|邮编|邮政|出生|生日|身高|体重"
    r"|岗位|职位|职级|院校|专业|学位|政治面貌|工龄|年级|班级"
)
_REGION_CODE_NAME = re.compile(r"区划|(地区|区县|区域)[代编]?码|\badcode\b")
_KEY_NAME = re.compile(
    r"\b(id|uuid|guid|key|pk|no|nr|number|code|ref|index|serial|token|hash|unnamed)$|[号码]$|^$"
)
_KEY_VALUE = r"(?i)[a-z]{1,8}[-_]?[0-9]{3,}|[0-9a-f-]{24,}"
_ENOUGH_ROWS = 20

Judged = tuple[dict[Hashable, ColumnVerdict], dict[Hashable, str]]
"""The `verdicts` and `types` of a table's columns."""


class Roles:
    def __init__(self, table: Table, scanner: Scanner, judged: Judged | None = None) -> None:
        """`judged` is of the whole, where this table is a part."""
        if table.frame.empty:
            raise InputError("has no rows" if table.name else "the table has no rows", table.name)
        self.table, self._scanner = table, scanner
        if judged:
            self.verdicts, self.types = judged

    def named(self, names: Hashable | Iterable[Hashable] | None) -> list[Hashable]:
        """The columns that a user means by one name or several."""
        listed = [names] if isinstance(names, str | int) else [] if names is None else names
        return self.table.columns(listed)  # type: ignore[arg-type]

    @cached_property
    def verdicts(self) -> dict[Hashable, ColumnVerdict]:
        names = list(self.table.frame)
        columns = list(map(self._column, names))
        samples = [
            self._sample(name).tolist() if is_worth_reading(column) else []
            for name, column in zip(names, columns, strict=True)
        ]
        verdicts = classify_columns(columns, samples, self._scanner, range(len(names)))
        return dict(zip(names, verdicts, strict=True))

    @cached_property
    def types(self) -> dict[Hashable, str]:
        """The columns that are wholly of a personal type, or are keys."""
        found = {
            name: verdict.type or (self._is_key(name) and KEY) for name, verdict in self.verdicts.items()
        }
        return {name: type_ for name, type_ in found.items() if type_}

    def quasi_identifiers(self) -> list[Hashable]:
        """Traits and places, by their names, and dates."""
        return [
            name
            for name in self.table.frame
            if self.types.get(name) in QUASI_TYPES
            or (
                name not in self.types
                and (_QUASI_NAME.search(_words(name)) or self.table.kind(name) == "date")
            )
        ]

    def builder(self, name: Hashable) -> str | None:
        """The hierarchy that a column of codes has by its nature."""
        if (
            _REGION_CODE_NAME.search(_words(name))
            and self._sample(name).str.fullmatch(r"\d{6}(\d{3}){0,2}").all()
        ):
            return "cn-region"
        return "postcode" if self.types.get(name) == "POSTCODE" else None

    def _column(self, name: Hashable) -> Column:
        dtype = self.table.frame[name].dtype
        kinds = {"i": Kind.INTEGER, "u": Kind.INTEGER, "f": Kind.DECIMAL, "M": Kind.DATE, "b": Kind.FIXED}
        table_name = PurePath(self.table.name or "").name.partition(".")[0]
        return Column(table_name, str(name), kinds.get(dtype.kind, Kind.UNTYPED))

    def _sample(self, name: Hashable) -> pd.Series:
        """From all through the column, as a table may well be sorted."""
        column = self.table.frame[name]
        cells = as_text(column.iloc[:: max(len(column) // (20 * SAMPLE_ROWS), 1)]).dropna()
        cells = cells[cells.str.strip() != ""]
        return cells.iloc[:: max(len(cells) // SAMPLE_ROWS, 1)]

    def _is_key(self, name: Hashable) -> bool:
        if refers_to_person(str(name)):
            return True
        cells, words = self._sample(name), _words(name)
        if cells.empty or cells.nunique() < 0.9 * len(cells) or _QUASI_NAME.search(words):
            return False
        if isinstance(name, str) and _KEY_NAME.search(words) and (words or not re.search(r"^\d", name)):
            return True
        return len(cells) >= _ENOUGH_ROWS and bool(cells.str.fullmatch(_KEY_VALUE).all())


def _words(name: Hashable) -> str:
    return _BETWEEN_CHINESE.sub("", " ".join(split_words(str(name))))
