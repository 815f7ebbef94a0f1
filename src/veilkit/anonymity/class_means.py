"""One number in place of each range, for tools that cannot read ranges."""

import numpy as np
import pandas as pd

from veilkit.anonymity.columns import Coded
from veilkit.core.codes import Codes


def class_means(column: Coded, classes: Codes, rows: Codes) -> pd.Series:
    """The mean of each class, chosen so that the column keeps its mean. A column of dates gets dates."""
    numbers = column.numbers()[column.codes[rows]]
    is_known = np.isfinite(numbers)
    sizes, known = np.bincount(classes), np.bincount(classes, is_known)
    sums = np.bincount(classes, np.where(is_known, numbers, 0))
    means = sums / np.where(known > 0, known, np.nan)
    # A class with gaps may hold one person's value alone, so all such classes share one number.
    if (has_gaps := (known > 0) & (known < sizes)).any():
        gaps = (sizes - known)[has_gaps].sum()
        means[has_gaps] = (sums[has_gaps].sum() + gaps * numbers[is_known].mean()) / sizes[has_gaps].sum()
    if column.kind == "date":
        return pd.Series(means.round().astype("datetime64[D]").astype("datetime64[s]"))
    return pd.Series([float(f"{mean:.12g}") for mean in means.tolist()])
