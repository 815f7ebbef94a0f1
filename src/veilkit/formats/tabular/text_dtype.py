"""The dtype of text that pandas 3 calls "str". Given that name, pandas 2 would turn gaps into "None"."""

from typing import Any

import numpy as np
import pandas as pd

STR: Any = (
    "string[pyarrow_numpy]"
    if pd.__version__.startswith("2.2.")
    else pd.StringDtype("pyarrow", na_value=np.nan)
)
