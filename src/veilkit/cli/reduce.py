"""`veilkit reduce`."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from veilkit.cli.reduce_options import (
    add_attribute_options,
    attributes_of,
    plain_messages,
)
from veilkit.cli.table_options import add_output_option, seed, share
from veilkit.core.errors import MethodError, VeilkitError
from veilkit.core.messages import say
from veilkit.formats.output.atomic import open_sink, together
from veilkit.formats.output.overwriting import refuse_overwriting
from veilkit.formats.streams import STDIO
from veilkit.report.progress import stage

_EPILOG = """\
TABLE may also be a sparse matrix (.npz) from `veilkit normalize` or `veilkit sessions`.

methods:
  new dimensions   pca, mds, smacof, isomap, lle, som, mdpa, merge
  fewer columns    forward, backward, tree, genetic, rough, neural (these need --label)
  a small model    histogram, kmeans, regression, loglinear, wavelet
  fewer rows       sample, cluster-sample, stratified, hsdpa

examples:
  veilkit reduce iris.csv --method isomap -n 2 --label species -o out.csv --plot map.png
  veilkit reduce 2025.csv --method pca -n 90% --scale zscore --save pca.npz -o out.csv
  veilkit reduce 2026.csv --apply pca.npz -o new.csv
  veilkit reduce orders.csv --method hsdpa -n 1000 -o sample.csv
  veilkit reduce pages.npz --method mds --set metric=cosine -n 5 --clusters 3 -o groups.csv"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EPILOG
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--method", "-m", type=str.lower, metavar="NAME", help="see below (default: pca)")
    source.add_argument("--apply", metavar="FILE", help="use a reducer that --save wrote")
    add_output_option(parser)
    add_attribute_options(parser, "the classes, target or groups; also colours the plot", False)
    add = parser.add_argument
    add("--scale", choices=("none", "minmax", "zscore"), help="scale the attributes first (default: none)")
    add("--set", type=_setting, action="append", metavar="NAME=VALUE", help="any parameter of the method")
    add("--clusters", type=_count, metavar="N", help="also put the reduced rows into N groups, by k-means")
    add("--seed", type=seed, metavar="N", help="default: 0, but a sample is new each time")
    add("--plot", metavar="FILE", help=".png, .svg or .pdf")
    add(
        "--plot-kind",
        choices=("scatter", "scree", "map", "heatmap", "histogram"),
        help="default: the method's own",
    )
    add("--save", metavar="FILE", help="write the fitted reducer, for --apply")
    add = parser.add_argument_group("for some methods").add_argument
    add("--rules", metavar="FILE", help="tree, rough, neural: write their if-then rules")
    add(
        "--discretize",
        choices=("entropy", "depth", "width", "cluster", "3-4-5", "none"),
        help="rough, loglinear: how measurements become intervals (default: entropy, depth)",
    )
    add("--reconstruct", action="store_true", help="models: write the data as the model gives it back")
    add("--weights", action="store_true", help="samples: add how many rows each stands for")
    add("--error", type=share, metavar="SHARE", help="samples: as many rows as put means within this share")


@together()
def run(args: argparse.Namespace) -> int:
    from veilkit.formats.tabular import write_table
    from veilkit.reduce import load, save
    from veilkit.reduce.table import clustering, reducing
    from veilkit.reduce.table.methods import build_to_reduce
    from veilkit.report import reduction as report

    name = args.apply or args.method or "pca"
    settings = args.n, args.neighbors, dict(args.set or ()), args.seed, args.scale
    reducer = load(args.apply) if args.apply else build_to_reduce(name, *settings)
    _check_options(reducer, name, args)
    data = attributes_of(args)
    with plain_messages(data), _size_as_typed(name, args):
        with stage(f"{name} on {len(data.table.frame):,} rows"):
            reducing.check_sparse(reducer, data, name)
            if args.apply:
                result = reducing.apply_columns(reducer, data)
            else:
                result = reducing.fit(
                    reducer, data, args.discretize, args.reconstruct, args.weights, args.error
                )
            labels, clusters = data.labels(), None
            if args.clusters:
                clusters = clustering.cluster(reducer, result, data, args.clusters, args.seed or 0)
                result = result._replace(table=clusters.added_to(result.table))
                labels = clusters.legend()
            rules = report.rules_text(reducer) if args.rules else ""
        if args.plot:
            with stage("plotting"):
                kind = args.plot_kind or report.plot_kinds(reducer)[0]
                report.plot(args.plot, kind, reducer, result, labels, name)
        data.note_personal_copies(result.table)
        write_table(result.table, args.output, reducing.layout_of(result, data))
        if args.save:
            save(reducer, args.save)
        if args.rules:
            with open_sink(args.rules) as sink:
                sink.write(rules.encode())
    say(f"{name}: applied to {len(result.table):,} rows" if args.apply else f"{name}: {reducer.describe()}")
    if clusters:
        say(clusters.describe())
    return 0


@contextmanager
def _size_as_typed(name: str, args: argparse.Namespace) -> Iterator[None]:
    """A reducer's errors name its own parameter, which the user knows as -n."""
    from veilkit.reduce.table.methods import METHODS

    try:
        yield
    except MethodError as error:
        parameter, _, rest = str(error).partition(" must ")
        if name in METHODS and parameter == METHODS[name].size and parameter not in dict(args.set or ()):
            raise MethodError(f"-n must {rest}") from None
        raise


def _check_options(reducer: Any, name: str, args: argparse.Namespace) -> None:
    """An option that would have no effect is refused, and before any long work."""
    from veilkit.reduce import ClusterSample, LogLinearModel, NeuralPruning, RoughSet, TreeSelection
    from veilkit.reduce.rows.sampling import Sampler
    from veilkit.reduce.rows.summary import Summary
    from veilkit.report.reduction import plot_kinds

    fitting, kinds = not args.apply, plot_kinds(reducer)
    fits = dict.fromkeys(("n", "neighbors", "scale", "set", "seed"), fitting) | {
        "save": fitting and not isinstance(reducer, Sampler | Summary),
        "rules": fitting and isinstance(reducer, TreeSelection | RoughSet | NeuralPruning),
        "discretize": fitting and isinstance(reducer, RoughSet | LogLinearModel),
        "clusters": not isinstance(reducer, Sampler | Summary | RoughSet),
        "reconstruct": isinstance(reducer, Summary),
        "weights": isinstance(reducer, Sampler),
        "error": isinstance(reducer, Sampler) and not isinstance(reducer, ClusterSample),
        "plot": bool(kinds),
    }
    for option, allowed in fits.items():
        given = getattr(args, option)
        if given is not None and given is not False and not allowed:
            flag = "-n" if option == "n" else f"--{option}"
            raise VeilkitError(f"{flag} does not go with {name if fitting else '--apply'}")
    if args.error is not None and args.n is not None:
        raise VeilkitError("give -n or --error, not both")
    if args.plot_kind and not (args.plot and args.plot_kind in kinds):
        raise VeilkitError(f"--plot-kind needs --plot FILE; those of {name}: {', '.join(kinds) or 'none'}")
    if args.plot:
        from veilkit.report.figure import picture_format

        picture_format(args.plot)
    refuse_overwriting([args.table, args.apply or STDIO], [args.output, args.plot, args.save, args.rules])


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 2:
        raise argparse.ArgumentTypeError("must be 2 or more")
    return int(text)


def _setting(text: str) -> tuple[str, Any]:
    """
    >>> [_setting(text)[1] for text in ("reg=1e-3", "shape=[8, 12]", "replace=true", "metric=cosine")]
    [0.001, [8, 12], True, 'cosine']
    """
    import yaml

    name, equals, value = text.partition("=")
    try:
        parsed = yaml.safe_load(value)
    except yaml.YAMLError:
        equals = ""
    if not equals:
        raise argparse.ArgumentTypeError("must be like reg=0.01, shape=[8,12] or metric=cosine")
    with suppress(ValueError):  # YAML takes 1e-3 for text
        parsed = float(parsed) if isinstance(parsed, str) else parsed
    return name.strip().replace("-", "_"), parsed
