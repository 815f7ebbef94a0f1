"""What `risk` and `anonymize` share: the parts that columns play, and the report."""

import argparse
from pathlib import PurePath
from typing import TYPE_CHECKING

from veilkit.cli.table_options import COLUMNS, add_table_options, comma_list, table_of

if TYPE_CHECKING:
    from veilkit.anonymity.exposure import Exposure


def add_exposure_options(parser: argparse.ArgumentParser, qi_help: str, needs_qi: bool) -> None:
    add = parser.add_argument
    add("--qi", required=needs_qi, help=qi_help, **COLUMNS)
    add("--sensitive", help="the columns that l and t speak of", **COLUMNS)
    add("--person", metavar="COLUMN", help="says whose each row is; k then counts people")
    add("--categorical", help="columns whose numbers or dates are only labels", **COLUMNS)
    add(
        "--order",
        type=assignment,
        action="append",
        default=[],
        metavar="COLUMN=A,B",
        help="the order of a sensitive column's values, for t; repeatable",
    )
    add("--no-ner", action="store_true", help="do not look for names in running text (faster)")
    add("--report", type=_page_name, metavar="FILE", help="write an HTML page, which needs no network")
    add_table_options(parser)


def exposure_of(args: argparse.Namespace) -> "Exposure":
    from veilkit.anonymity.exposure import Exposure

    order = {name: comma_list(values) for name, values in args.order}
    return Exposure(
        table_of(args), args.qi, args.sensitive, args.person, args.categorical, order, not args.no_ner
    )


def _page_name(text: str) -> str:
    if PurePath(text).suffix.lower() not in ("", ".html", ".htm"):
        raise argparse.ArgumentTypeError("is an HTML page, so its name must end in .html")
    return text


def assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals and value):
        raise argparse.ArgumentTypeError("expected COLUMN=...")
    return name.strip(), value.strip()
