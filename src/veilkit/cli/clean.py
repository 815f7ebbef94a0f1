"""`veilkit clean`."""

import argparse
import re
from pathlib import Path
from typing import Any

from veilkit.cli.table_options import COLUMNS, add_output_option, add_table_options, comma_list, table_of
from veilkit.core.errors import VeilkitError
from veilkit.core.messages import say
from veilkit.core.wording import counted
from veilkit.formats.output.atomic import together
from veilkit.formats.output.overwriting import refuse_overwriting
from veilkit.formats.streams import STDIO

_IMPUTING = ("mean", "median", "mode", "random", "hot-deck", "model", "drop")
_OUTLIERS = ("3sigma", "iqr", "cluster", "regression")
_NUMBER = r"(-?\d+(?:\.\d+)?(?:e-?\d+)?)?"

_Step = tuple[str, list[str], Any]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """examples:
  veilkit clean survey.csv                    # print a profile, and change nothing
  veilkit clean survey.csv --drop-duplicates --outliers 3sigma --impute median -o clean.csv
  veilkit clean survey.xlsx --outliers age=0..120 --impute city=constant:unknown -o clean.xlsx"""
    add_output_option(parser)
    parser.add_argument("--changes", metavar="FILE", help="a table with a row for each change")
    add = parser.add_argument_group("steps, in the order in which they are taken").add_argument
    add("--merge-spellings", action="store_true", help="give each category its commonest spelling")
    add("--empty-sentinels", action="store_true", help="make gaps of numbers such as -999 that stand for one")
    add("--drop-duplicates", action="store_true", help="keep the first of equal rows")
    add(
        "--drop-near-duplicates",
        action="store_true",
        help="also of rows that differ by case, spaces or a slip",
    )
    add("--key", default=[], help="the columns that make rows equal (default: all)", **COLUMNS)
    add("--similarity", type=float, metavar="0..1", help="how alike near duplicates are (default: 0.85)")
    repeatable: dict[str, Any] = {"action": "append", "default": [], "metavar": "[A,B=]HOW"}
    add(
        "--outliers",
        type=_outlier_step,
        help=f"{', '.join(_OUTLIERS)} or LOW..HIGH; repeatable",
        **repeatable,
    )
    add(
        "--outlier-action",
        choices=("missing", "clip", "mean", "flag", "drop"),
        help="what becomes of an outlier (default: missing, which --impute then fills)",
    )
    add(
        "--impute",
        type=_imputing_step,
        help=f"{', '.join(_IMPUTING)} or constant:VALUE; repeatable",
        **repeatable,
    )
    add("--by", default=[], help="impute from rows of the same class", **COLUMNS)
    add("--seed", type=int, default=0, metavar="N", help="for random donors and clusters (default: 0)")
    add_table_options(parser)


@together()
def run(args: argparse.Namespace) -> int:
    from veilkit.clean.table.advice import advise
    from veilkit.clean.table.cleaning import Plan, Step, clean_table
    from veilkit.formats.tabular import output_format, write_table
    from veilkit.report.cleaning import change_line, change_table, profile_lines

    _check(args)
    output_format(args.changes or STDIO)
    refuse_overwriting([args.table], [args.output])
    table = table_of(args)
    mending = args.merge_spellings, args.empty_sentinels
    if not (
        args.drop_duplicates or args.drop_near_duplicates or args.outliers or args.impute or any(mending)
    ):
        print(*profile_lines(table, advise(table)), sep="\n")
        if args.output != STDIO:
            say(f"no step was asked for, so {args.output} was not written")
        return 0
    plan = Plan(
        args.drop_duplicates,
        (args.similarity or 0.85) if args.drop_near_duplicates else None,
        args.key,
        [Step(*step) for step in args.outliers],
        args.outlier_action or "missing",
        [Step(*step) for step in args.impute],
        args.by,
        args.seed % 2**32,
        *mending,
    )
    cleaned = clean_table(table, plan)
    if args.changes:
        write_table(change_table(table, cleaned.changes), args.changes)
    write_table(cleaned.frame, args.output, table.layout)
    for change in cleaned.changes + cleaned.left:
        say(change_line(table, change))
    unchanged = "" if cleaned.changes else "; nothing was changed"
    say(f"wrote {len(cleaned.frame):,} of {counted(len(table.frame), 'row')}{unchanged}")
    return 0


def _check(args: argparse.Namespace) -> None:
    """Refuse an option that would have no effect."""
    by_class = any(method in ("mean", "median", "mode", "random") for method, _, _ in args.impute)
    for given, needed, cause in (
        (args.key, args.drop_duplicates or args.drop_near_duplicates, "--key needs --drop-duplicates"),
        (args.similarity is not None, args.drop_near_duplicates, "--similarity needs --drop-near-duplicates"),
        (args.similarity is not None, 0 < (args.similarity or 0) <= 1, "--similarity is above 0, up to 1"),
        (args.outlier_action, args.outliers, "--outlier-action needs --outliers"),
        (args.by, by_class, "--by needs --impute mean, median, mode or random"),
    ):
        if given and not needed:
            raise VeilkitError(cause)
    if args.changes and Path(args.changes).resolve() in (
        Path(args.table).resolve(),
        Path(args.output).resolve(),
    ):
        raise VeilkitError("--changes must name a file of its own")


def _imputing_step(text: str) -> _Step:
    if constant := re.fullmatch(r"(?:(.*?)=)?constant:(.+)", text):
        return "constant", comma_list(constant[1] or ""), constant[2]
    columns, _, method = text.rpartition("=")
    method = method.lower().replace("hotdeck", "hot-deck")
    if method not in _IMPUTING:
        raise argparse.ArgumentTypeError(f"must be {', '.join(_IMPUTING)} or constant:VALUE")
    return method, comma_list(columns), None


def _outlier_step(text: str) -> _Step:
    columns, _, method = text.rpartition("=")
    method = method.lower()
    if (limits := re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}", method)) and any(limits.groups()):
        return "range", comma_list(columns), tuple(limit and float(limit) for limit in limits.groups())
    if method not in _OUTLIERS:
        raise argparse.ArgumentTypeError(f"must be {', '.join(_OUTLIERS)} or a range such as age=0..120")
    if method == "regression" and not columns:
        raise argparse.ArgumentTypeError("regression needs the column to judge, as in price=regression")
    return method, comma_list(columns), None
