"""`veilkit anonymize`."""

import argparse
import gc

from veilkit.cli.exposure_options import add_exposure_options, assignment, options_of
from veilkit.cli.table_options import COLUMNS, add_output_option, comma_list, share, table_of
from veilkit.core.messages import say
from veilkit.formats.output.atomic import together
from veilkit.formats.output.overwriting import refuse_overwriting


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """examples:
  veilkit anonymize patients.csv --qi age,sex,zip -k 10 -o out.csv --report out.html
  veilkit anonymize patients.csv --qi age,zip --sensitive diagnosis -l 3 -o out.csv
  veilkit anonymize visits.csv --qi age,zip --person patient_id --linked --cells numbers -o out.csv
  veilkit anonymize patients.csv --qi age,zip --hierarchy zip=postcode --method full-domain -o out.csv"""
    add_output_option(parser)
    add_exposure_options(
        parser, "what others may know of a person; `veilkit risk` suggests them", needs_qi=True
    )

    add = parser.add_argument_group("the model").add_argument
    add("-k", type=int, default=5, help="the least size of a class (default: 5)")
    add("-l", type=int, help="the least diversity of each sensitive column in a class")
    add("--diversity", choices=("distinct", "entropy", "recursive"), default="distinct", help="the kind of l")
    add("-c", type=float, help="for recursive diversity")
    add("-t", type=float, help="the furthest that a class's sensitive values may be from the table's")
    add(
        "--suppression",
        type=share,
        default=0.0,
        metavar="SHARE",
        help="of rows, that may be left out: 0.02 or 2%%",
    )

    add = parser.add_argument_group("the output").add_argument
    add("--linked", action="store_true", help="keep each person's rows together, under a new number")
    add(
        "--cells", choices=("ranges", "numbers"), default="ranges", help="numbers: a class's mean for a range"
    )
    add("--exact-ranges", action="store_true", help="do not widen birth dates and extremes to round values")
    add("--label", metavar="COLUMN", help="report how well a model predicts it before and after")

    add = parser.add_argument_group("the search").add_argument
    add(
        "--method",
        choices=("local", "full-domain", "microaggregation"),
        default="local",
        help="default: local",
    )
    add(
        "--effort",
        choices=("low", "medium", "high"),
        default="medium",
        help="more time, less loss (default: medium)",
    )
    add("--hierarchies", metavar="DIR", help="a folder of ARX hierarchy files, named after their columns")
    add(
        "--hierarchy",
        type=assignment,
        action="append",
        default=[],
        metavar="COLUMN=HOW",
        help="a file, or numbers, dates, postcode or cn-region; repeatable",
    )
    add(
        "--weights", type=_weights, action="extend", default=[], metavar="A=2,B=0.5", help="what matters more"
    )
    add("--seed", type=int, metavar="N", help="repeat a release; keep it secret, as it undoes the shuffle")

    add = parser.add_argument_group("the other columns").add_argument
    add("--keep", help="release these as they are, though they look personal", **COLUMNS)
    add("--drop", help="leave these out too", **COLUMNS)


@together()
def run(args: argparse.Namespace) -> int:
    # Importing and compiling make millions of objects that all stay in use.
    gc.disable()
    try:
        _anonymize(args)
    finally:
        gc.enable()
    return 0


def _anonymize(args: argparse.Namespace) -> None:
    from veilkit.anonymity.anonymizing import prepare
    from veilkit.anonymity.hierarchies import from_folder_and_names
    from veilkit.anonymity.request import Request
    from veilkit.report.risk_page import write_release_page
    from veilkit.report.risk_text import release_lines

    refuse_overwriting([args.table], [args.output, args.report])
    table = table_of(args, say_notes=False)  # they are among the release's warnings
    hierarchies = from_folder_and_names(table, table.columns(args.qi), args.hierarchies, dict(args.hierarchy))
    refuse_overwriting(hierarchies.values(), [args.output, args.report])
    options = options_of(args, Request)
    options.update(hierarchies=hierarchies, weights=dict(args.weights))
    job = prepare(table, Request(**options))
    job.release.write(args.output)
    if args.report:
        write_release_page(job, args.report)
    for line in release_lines(job.request.model, job.release):
        say(line)


def _weights(text: str) -> list[tuple[str, float]]:
    try:
        return [(name, float(weight)) for name, weight in map(assignment, comma_list(text))]
    except ValueError:
        raise argparse.ArgumentTypeError("expected COLUMN=NUMBER") from None
