"""`veilkit compare`."""

import argparse
import sys
from functools import partial

from veilkit.cli.reduce_options import (
    add_attribute_options,
    attributes_of,
    plain_messages,
)
from veilkit.cli.table_options import comma_list, seed, share
from veilkit.core.checks import one_of
from veilkit.core.errors import VeilkitError
from veilkit.core.messages import say
from veilkit.core.wording import counted
from veilkit.formats.output.atomic import together
from veilkit.formats.output.overwriting import refuse_overwriting
from veilkit.formats.streams import STDIO
from veilkit.report.progress import counting

_METHODS = "raw pca mds smacof isomap lle som mdpa merge forward backward tree genetic neural".split()  # noqa: SIM905


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "examples:\n  veilkit compare iris.csv --label species\n"
        "  veilkit compare tfidf.npz --label topic --methods raw,pca,isomap -n 10 --plot scores.png"
    )
    add_attribute_options(parser, "the classes, or the number to predict", True)
    add = parser.add_argument
    add(
        "--methods",
        type=comma_list,
        default="pca,isomap,lle",
        metavar="A,B",
        help=f"of {', '.join(_METHODS)}; raw reduces nothing (default: %(default)s)",
    )
    add(
        "--classifiers",
        type=comma_list,
        default="knn,svm,forest,bayes,logistic",
        metavar="A,B",
        help="default: %(default)s",
    )
    add("--scale", choices=("none", "minmax", "zscore"), help="default: minmax; none for a sparse matrix")
    add("--folds", type=int, default=10, metavar="N", help="default: 10")
    add("--repeats", type=int, default=3, metavar="N", help="default: 3")
    add("--holdout", type=share, metavar="SHARE", help="test on one random share of the rows, not on folds")
    add(
        "--reduce-first",
        action="store_true",
        help="reduce all rows once; the reducer then sees the test rows",
    )
    add(
        "--max-rows",
        type=int,
        default=5000,
        metavar="N",
        help="use a sample of a longer table (default: 5000)",
    )
    add("--seed", type=seed, default=0, metavar="N", help="of the first repeat (default: 0)")
    add("-o", "--output", metavar="OUT", help="write the score of every split as a table")
    add("--plot", metavar="FILE", help="a heat map of the scores: .png, .svg or .pdf")


@together()
def run(args: argparse.Namespace) -> int:
    from veilkit.formats.tabular import write_table
    from veilkit.reduce import compare
    from veilkit.reduce.table.methods import build_to_compare
    from veilkit.report.reduction import HEADINGS, comparison_text

    names = [one_of("a method", name.lower(), _METHODS) for name in args.methods]
    reducers = {name: build_to_compare(name, args.n, args.neighbors, args.seed) for name in names}
    refuse_overwriting([args.table], [args.output, args.plot])
    if args.plot:
        from veilkit.report.figure import picture_format

        picture_format(args.plot)
    data = attributes_of(args)
    if data.matrix and (dense := [name for name, one in reducers.items() if one and not one.takes_sparse]):
        raise VeilkitError(f"is a sparse matrix, and {dense[0]} needs a table", args.table)
    with plain_messages(data):
        target, numbers = data.target(), data.numbers()
        options = ("scale", "folds", "repeats", "holdout", "reduce_first", "max_rows", "seed")
        comparison = compare(
            numbers,
            target,
            reducers,
            args.classifiers,
            progress=partial(counting, unit="fit"),
            **{name: getattr(args, name) for name in options},
        )
        print(comparison_text(comparison), file=sys.stderr if args.output == STDIO else sys.stdout)
        if args.output:
            write_table(comparison.scores, args.output)
        if args.plot:
            from veilkit.report.plots import heat_map

            heading, factor = HEADINGS[comparison.metrics[0]]
            heat_map(args.plot, comparison.table() * factor, f"{data.label}: {heading}")
    sampled = f" sampled from {len(target):,}" * (comparison.rows < len(target))
    splits = counted(comparison.scores["split"].nunique(), "split")
    say(f"{comparison.rows:,} rows{sampled}, {counted(numbers.shape[1], 'attribute')}, {splits}")
    return 0
