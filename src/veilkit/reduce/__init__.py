"""Reduce the dimensions, attributes or rows of a table, with scikit-learn estimators."""

from veilkit.core.extras import require

require("analysis", needed_by="veilkit.reduce")

from veilkit.core.errors import MethodError as ReductionError
from veilkit.reduce.attributes.genetic import GeneticSelection
from veilkit.reduce.attributes.mdpa import MDPA
from veilkit.reduce.attributes.merging import AttributeMerger
from veilkit.reduce.attributes.pruning import NeuralPruning
from veilkit.reduce.attributes.rough import RoughSet
from veilkit.reduce.attributes.rules import Rule
from veilkit.reduce.attributes.som import SOM
from veilkit.reduce.attributes.stepwise import BackwardElimination, ForwardSelection
from veilkit.reduce.attributes.tree import TreeSelection
from veilkit.reduce.dimensions.isomap import Isomap
from veilkit.reduce.dimensions.lle import LLE
from veilkit.reduce.dimensions.mds import MDS
from veilkit.reduce.dimensions.pca import PCA
from veilkit.reduce.evaluation import Comparison, compare
from veilkit.reduce.rows.clusters import ClusterRepresentatives
from veilkit.reduce.rows.histogram import Histogram
from veilkit.reduce.rows.hsdpa import HSDPA
from veilkit.reduce.rows.loglinear import LogLinearModel
from veilkit.reduce.rows.regression import RegressionModel
from veilkit.reduce.rows.sampling import ClusterSample, RandomSample, StratifiedSample, sample_size
from veilkit.reduce.rows.wavelets import WaveletCompression
from veilkit.reduce.saving import load, save
from veilkit.reduce.scaled import Scaled

__all__ = [
    "HSDPA",
    "LLE",
    "MDPA",
    "MDS",
    "PCA",
    "SOM",
    "AttributeMerger",
    "BackwardElimination",
    "ClusterRepresentatives",
    "ClusterSample",
    "Comparison",
    "ForwardSelection",
    "GeneticSelection",
    "Histogram",
    "Isomap",
    "LogLinearModel",
    "NeuralPruning",
    "RandomSample",
    "ReductionError",
    "RegressionModel",
    "RoughSet",
    "Rule",
    "Scaled",
    "StratifiedSample",
    "TreeSelection",
    "WaveletCompression",
    "compare",
    "load",
    "sample_size",
    "save",
]
