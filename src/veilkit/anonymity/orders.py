"""Find the order of a quasi-identifier whose cells are labels, so that only neighbours are merged."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from veilkit.anonymity.columns import Coded, Floats, encode, own_order, places_in_order
from veilkit.formats.tabular import Table, as_text
from veilkit.formats.tabular.generalised import bounds, centres
from veilkit.formats.tabular.numbers import is_code

_FIRST_DAY, _LAST_DAY = 1850_01_01, 2100_12_31


def encode_in_order(table: Table, name: Hashable, order: Sequence[object] = ()) -> Coded:
    """By the order that is given, or the column's own, or the one that its bands and numbers have."""
    if len(order := order if len(order) else own_order(table.frame[name])):
        return _in_given_order(table, name, order)
    column = encode(table, name)
    if column.kind == "number":
        return _as_dates(column) or column
    return (column.kind == "text" and _on_a_scale(table, name)) or column


def _in_given_order(table: Table, name: Hashable, order: Sequence[object]) -> Coded:
    places, firsts, codes = np.unique(
        places_in_order(table, name, order).fillna(-1).to_numpy(), return_index=True, return_inverse=True
    )
    labels = as_text(table.frame[name].iloc[firsts]).str.strip().mask(places < 0, "")
    ranks = np.where(places < 0, np.nan, np.arange(len(places)))
    return Coded(name, "ordinal", codes.astype(np.int32), pd.Index(labels), ranks)


def _as_dates(column: Coded) -> Coded | None:
    """Numbers such as 19870521 are dates."""
    known = column.numbers()[column.has_gaps :]
    if not len(known) or known[0] < _FIRST_DAY or known[-1] > _LAST_DAY:
        return None
    dates = pd.DatetimeIndex(pd.to_datetime(column.texts(), format="%Y%m%d", errors="coerce"))
    return None if dates[column.has_gaps :].hasnans else column._replace(kind="date", values=dates)


def _on_a_scale(table: Table, name: Hashable) -> Coded | None:
    """For bands, and for numbers with a few labels such as `90+` or `refused` among them."""
    texts, codes, _, is_gap = table.distinct(name)
    if is_code(texts):
        return None
    ids, labels = pd.factorize(texts.to_pandas().mask(is_gap, ""), sort=True)
    codes = ids[codes]
    low, high = bounds(pa.array(labels))
    is_placed = ~np.isnan(low)
    is_word = ~is_placed & (labels != "")
    middles = centres(low, high)
    placed = np.flatnonzero(is_placed)[np.lexsort((high[is_placed], low[is_placed], middles[is_placed]))]
    if len(placed) < 2 or is_word.sum() >= len(placed) or _overlap(low[placed], high[placed]):
        return None
    # Numbers among many words are codes, such as the wards 1, 2, 3, A and B.
    if (low == high)[placed].all() and is_word[codes].sum() * 4 > is_placed[codes].sum():
        return None
    is_band = np.isfinite(high - low) & (low < high)
    is_ordinal = is_band.any() or not (low == high).any()
    in_order = np.concatenate([np.flatnonzero(~is_placed), placed])
    scale = np.where(is_placed[in_order], np.arange(len(labels)), np.nan)
    return Coded(
        name,
        "ordinal" if is_ordinal else "number",
        np.argsort(in_order).astype(np.int32)[codes],
        labels[in_order],
        scale if is_ordinal else middles[in_order],
    )


def _overlap(low: Floats, high: Floats) -> bool:
    """Bands that overlap are not steps of one scale. An open end may take in a stray value beyond it."""
    is_closed = np.isfinite(low) & np.isfinite(high)
    return bool((high[is_closed][:-1] > low[is_closed][1:]).any())
