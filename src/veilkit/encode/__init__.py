"""Categories as numbers, by scikit-learn transformers over mixed tables."""

from veilkit.core.extras import require

require("analysis", needed_by="veilkit.encode")

from veilkit.encode.choosing import TableEncoder
from veilkit.encode.levels import NativeCategories, OneHotEncoder, OrdinalEncoder
from veilkit.encode.target import TargetEncoder

__all__ = ["NativeCategories", "OneHotEncoder", "OrdinalEncoder", "TableEncoder", "TargetEncoder"]
