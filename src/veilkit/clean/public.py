"""The names that `veilkit.clean` offers."""

from veilkit.clean.deriving import DateFeatures, DerivedColumns
from veilkit.clean.discretizing import Discretizer
from veilkit.clean.duplicates import DropDuplicates, DropNearDuplicates
from veilkit.clean.groups import GroupAggregates, roll_up
from veilkit.clean.hierarchies import find_hierarchy, interval_hierarchy
from veilkit.clean.hot_deck import HotDeckImputer
from veilkit.clean.imputing import Imputer
from veilkit.clean.integrating import integrate
from veilkit.clean.matching import match_columns
from veilkit.clean.modelling import ModelImputer, impute_multiple
from veilkit.clean.outliers import DropOutliers, Outliers
from veilkit.clean.pooling import pool
from veilkit.clean.redundancy import DropRedundant, associations
from veilkit.clean.rows import DropMissing
from veilkit.clean.scaling import Rescaler
from veilkit.clean.smoothing import BinSmoother, RegressionSmoother
from veilkit.clean.units import UnitConverter, convert
from veilkit.core.errors import MethodError

__all__ = [
    "BinSmoother",
    "DateFeatures",
    "DerivedColumns",
    "Discretizer",
    "DropDuplicates",
    "DropMissing",
    "DropNearDuplicates",
    "DropOutliers",
    "DropRedundant",
    "GroupAggregates",
    "HotDeckImputer",
    "Imputer",
    "MethodError",
    "ModelImputer",
    "Outliers",
    "RegressionSmoother",
    "Rescaler",
    "UnitConverter",
    "associations",
    "convert",
    "find_hierarchy",
    "impute_multiple",
    "integrate",
    "interval_hierarchy",
    "match_columns",
    "pool",
    "roll_up",
]
