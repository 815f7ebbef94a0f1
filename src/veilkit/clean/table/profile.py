"""What each column of a table is like, and which of them a method may touch unasked."""

import re
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from veilkit.clean.columns import Floats, Mask, Positions, is_flag, is_nested, is_number
from veilkit.clean.table.sentinels import sentinels_among
from veilkit.clean.table.spellings import usual_spellings
from veilkit.formats.tabular import Table, as_text
from veilkit.formats.tabular.generalised import holds_sets, midpoints
from veilkit.formats.tabular.text_dtype import STR

_NUMBERING = re.compile(r"(^|[\W_])(?i:id|no|code|key|zip|index|uuid)\.?$|[a-z](Id|ID|No|Code)$|(号|码)$")
_FEW_VALUES = 20


class ColumnProfile:
    """Facts are worked out on demand, so that a doubtful column stops only its own steps."""

    def __init__(
        self, table: Table, name: Hashable, is_personal: bool, role_of_words: Callable[[Hashable], str]
    ) -> None:
        """`role_of_words` judges a column of few different texts, which may yet be names or comments."""
        self.name, self._source, self._role_of_words = name, table, role_of_words
        self.is_identifier = is_personal or bool(_NUMBERING.search(str(name)))

    @cached_property
    def _midpoints(self) -> pd.Series | None:
        """The middle of each range, if this is a release's column of ranges."""
        return None if self.is_identifier else midpoints(self._source, self.name)

    @cached_property
    def strays(self) -> Positions:
        """The rows of a few words among numbers. They are neither used nor changed."""
        strays = np.array([], int) if self.is_identifier else self._source.strays(self.name)
        is_released = len(strays) and (self._midpoints is not None or holds_sets(self._source, self.name))
        return strays[:0] if is_released else strays

    @cached_property
    def table(self) -> Table:
        """A table in which this column has no stray words, and has numbers in place of ranges."""
        if self._midpoints is not None:
            return replace(self._source, frame=self._midpoints.to_frame())
        return self._source.without(self.name, self.strays) if len(self.strays) else self._source

    @cached_property
    def role(self) -> str:
        """number, category, date, identifier, text (too varied to count) or empty."""
        if self.gaps.all():
            return "empty"
        if self.is_identifier:
            return "identifier"
        if (kind := self.table.kind(self.name)) != "text":
            return kind
        filled = int((~self.gaps).sum())
        varied = self.distinct == filled or self.distinct > max(_FEW_VALUES, filled / 2)
        return "text" if varied or is_nested(self.cells) else self._role_of_words(self.name)

    @property
    def cells(self) -> pd.Series:
        return self._source.frame[self.name]

    @cached_property
    def gaps(self) -> Mask:
        gaps = self.table.missing(self.name).to_numpy(bool, copy=True)
        gaps[self.strays] = False
        return gaps

    @cached_property
    def texts(self) -> pd.Series:
        """For comparing: outer spaces, the width of characters and the spelling of gaps do not count."""
        texts = as_text(self.cells).str.strip().mask(self.gaps)
        return texts.str.normalize("NFKC") if texts.dropna().str.contains(r"[^\x00-\x7f]").any() else texts

    @cached_property
    def text_codes(self) -> Positions:
        """Equal where `texts` are, and 0 for a gap. Each different text is looked at only once."""
        texts, codes, _, _ = self._source.distinct(self.name)
        if not pc.all(pc.string_is_ascii(texts)).as_py():
            codes = pc.utf8_normalize(texts, "NFKC").dictionary_encode().indices.to_numpy()[codes]
        elif pc.count_distinct(texts).as_py() < len(texts):
            codes = texts.dictionary_encode().indices.to_numpy()[codes]
        return np.where(self.gaps, 0, codes + 1)

    @cached_property
    def distinct(self) -> int:
        return int(np.count_nonzero(np.bincount(self.text_codes)[1:]))

    @cached_property
    def numbers(self) -> Floats:
        return self.table.numbers(self.name).to_numpy()

    @property
    def is_measure(self) -> bool:
        return self.role == "number" and not is_flag(self.numbers)

    @cached_property
    def sentinels(self) -> Floats:
        return sentinels_among(self.numbers) if self.role == "number" else np.empty(0)

    @cached_property
    def respellings(self) -> pd.Series:
        """The usual spelling for each cell of a category that has another, by the position of its row."""
        is_words = self.role == "category" and not pd.api.types.is_bool_dtype(self.cells)
        cells = as_text(self.cells).reset_index(drop=True)[~self.gaps & is_words]
        usual = usual_spellings(cells)
        return cells[cells.isin(usual)].map(usual)

    def spell(self, values: Floats) -> pd.Series:
        """New numbers as this column would have them: in its own type, or else in its own notation."""
        if is_number(self.cells):
            return pd.Series(values)
        if self._midpoints is not None:
            return as_text(pd.Series(values).round(6))
        mark, known = self.table.mark_to_write(self.name), np.isfinite(self.numbers)
        typed = pd.Series(as_text(self.cells)[known].array, self.numbers[known])
        sample = typed[typed.index >= 0].iloc[:100].str.strip()
        parts = sample.str.extract(rf"^([^\d.,+(-]*)[^{mark}]*?(?:\{mark}(\d*))?([^\d.,)]*)$").fillna("")
        prefix, suffix = (parts[at].mode().get(0, "") for at in (0, 2))
        places = int(parts[1].str.len().min()) if len(parts) else 0
        group = sample.str.extract(rf"\d([^\d{mark}])\d{{3}}(?!\d)")[0].mode().get(0, "")
        is_money = bool(group or prefix) and places == parts[1].str.len().max() == 2

        def written(value: float) -> str:
            value = round(value, places) if is_money else value
            digits = max(10, len(str(int(abs(value)))) + places) if np.isfinite(value) else 1
            text = np.format_float_positional(abs(value), digits, fractional=False, trim="-")
            whole, _, fraction = text.partition(".")
            whole = f"{int(whole):,}".replace(",", group) if whole.isdigit() else whole
            # Three places would read as thousands too.
            fraction = fraction.ljust(4 if len(fraction) == 3 > places else places, "0")
            return f"{'-' * bool(value < 0)}{prefix}{whole}{mark * bool(fraction)}{fraction}{suffix}"

        codes, distinct = pd.factorize(values)
        seen = typed[typed.index.isin(distinct)]
        spellings = seen[~seen.index.duplicated()].to_dict()
        texts = [spellings.get(value) or written(value) for value in distinct]
        return pd.Series(pd.array([*texts, None], STR)[codes])
