"""Which cells that are held as text stand for numbers, booleans and nested values."""

from collections.abc import Hashable, Sequence

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from veilkit.formats.tabular.table import Layout
from veilkit.formats.tabular.text_dtype import STR
from veilkit.formats.tabular.texts import TEXT

NUMBER = r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?"
_LITERAL = rf"(?s)^({NUMBER}|true|false|\[.*\]|\{{.*\}})$"


class Literal(str):
    """The text of a JSON value that is not a string."""

    __slots__ = ()


def text_column(cells: Sequence[str | None]) -> tuple[pd.Series, frozenset[str] | None]:
    """If some cells are literals, also the true strings that look like one."""
    column = pd.Series(pa.array(cells, TEXT), dtype=STR)
    kinds = set(map(type, cells))
    if Literal not in kinds:
        return column, None
    strings = pa.array({cell for cell in cells if type(cell) is str} if str in kinds else [], TEXT)
    return column, frozenset(strings.filter(pc.match_substring_regex(strings, _LITERAL)).to_pylist())


def literal_cells(name: Hashable, texts: pa.Array, layout: Layout) -> pa.Array | None:
    """Where a column of text has literals: as its source had, or all through if a CSV had plain numbers."""
    if name in layout.literals:
        strings = pc.is_in(texts, pa.array(layout.literals[name], TEXT))
        return pc.and_not(pc.match_substring_regex(texts, _LITERAL), strings).fill_null(False)
    if layout.format != "csv":
        return None
    numbers = pc.match_substring_regex(texts, f"^{NUMBER}$")
    fits_a_float = pc.invert(pc.match_substring_regex(texts, r"^-?\d{16}"))
    all_fit = pc.all(pc.or_(pc.and_(numbers, fits_a_float), pc.equal(texts, ""))).as_py()
    return numbers.fill_null(False) if all_fit and pc.any(numbers).as_py() else None


def without_blanks(texts: pa.Array, layout: Layout) -> pa.Array:
    """An empty field of a CSV file is a null."""
    return pc.if_else(pc.equal(texts, ""), None, texts) if layout.format == "csv" else texts
