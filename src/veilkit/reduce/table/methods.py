"""The reducers by the names that the command line knows them by."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from veilkit import reduce
from veilkit.core.checks import one_of
from veilkit.core.errors import MethodError
from veilkit.reduce.base import Projection, Reducer

_WITH_NEIGHBOURS = ("isomap", "lle")


class Method(NamedTuple):
    kind: type[Reducer]
    size: str | None
    """The parameter that says how much is kept."""
    defaults: Mapping[str, Any] = {}


METHODS = {
    "pca": Method(reduce.PCA, "n_components", {"n_components": 2}),
    "mds": Method(reduce.MDS, "n_components"),
    "smacof": Method(reduce.MDS, "n_components", {"method": "smacof"}),
    "isomap": Method(reduce.Isomap, "n_components"),
    "lle": Method(reduce.LLE, "n_components"),
    "som": Method(reduce.SOM, None),
    "mdpa": Method(reduce.MDPA, None),
    "merge": Method(reduce.AttributeMerger, "n_features"),
    "forward": Method(reduce.ForwardSelection, "n_features"),
    "backward": Method(reduce.BackwardElimination, "n_features"),
    "tree": Method(reduce.TreeSelection, "n_features"),
    "genetic": Method(reduce.GeneticSelection, None),
    "rough": Method(reduce.RoughSet, None),
    "neural": Method(reduce.NeuralPruning, None),
    "histogram": Method(reduce.Histogram, "n_bins"),
    "kmeans": Method(reduce.ClusterRepresentatives, "n_clusters"),
    "regression": Method(reduce.RegressionModel, None),
    "loglinear": Method(reduce.LogLinearModel, "order"),
    "wavelet": Method(reduce.WaveletCompression, "keep"),
    "sample": Method(reduce.RandomSample, "size"),
    "cluster-sample": Method(reduce.ClusterSample, "size"),
    "stratified": Method(reduce.StratifiedSample, "size"),
    "hsdpa": Method(reduce.HSDPA, "size"),
}


def build(name: str, size: float | None, settings: Mapping[str, Any], seed: int | None = None) -> Any:
    """
    >>> build("isomap", 3, {"n_neighbors": 15})
    Isomap(n_components=3, n_neighbors=15)
    """
    method = METHODS[one_of("the method", name, METHODS)]
    reducer = method.kind(**method.defaults)
    known = reducer.get_params(deep=False)
    settable = [key for key in known if key not in ("random_state", "estimator")]
    listed = ", ".join(settable) or "none"
    if unknown := [key for key in settings if key not in settable]:
        raise MethodError(f"{name} has no setting {unknown[0]}; its settings: {listed}")
    if size is not None and (name, size) != ("som", 2):
        if method.size is None:
            raise MethodError(f"{name} decides for itself how much to keep; its settings: {listed}")
        reducer.set_params(**{method.size: size})
    if seed is not None and "random_state" in known:
        reducer.set_params(random_state=seed)
    return reducer.set_params(**settings)


def build_to_reduce(
    name: str,
    size: float | None,
    neighbours: int | None,
    settings: Mapping[str, Any],
    seed: int | None,
    scale: str | None,
) -> Any:
    """For `veilkit reduce`, which refuses an option that the method has no use for."""
    if neighbours is not None and name not in _WITH_NEIGHBOURS:
        raise MethodError(f"-k is the neighbours of isomap and lle; -n says how much {name} keeps")
    reducer = build(name, size, _neighbours(name, neighbours) | dict(settings), seed)
    if scale in (None, "none"):
        return reducer
    if not isinstance(reducer, Projection) or getattr(reducer, "metric", None) == "precomputed":
        hint = "; use --set standardize=true" * hasattr(reducer, "standardize")
        raise MethodError(f"--scale does not go with {name}{hint}")
    return reduce.Scaled(reducer, str(scale))


def build_to_compare(name: str, size: float | None, neighbours: int | None, seed: int) -> Any:
    """For `veilkit compare`, where -n and -k hold for the methods that have them. `raw` is None."""
    if name == "raw":
        return None
    return build(name, size if METHODS[name].size else None, _neighbours(name, neighbours), seed)


def _neighbours(name: str, count: int | None) -> dict[str, Any]:
    return {"n_neighbors": count} if name in _WITH_NEIGHBOURS and count is not None else {}
