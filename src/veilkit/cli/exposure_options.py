"""What `risk` and `anonymize` share: the parts that columns play, and the report."""

import argparse
from dataclasses import fields
from pathlib import PurePath
from typing import Any

from veilkit.cli.options import add_policy_option, policy_of
from veilkit.cli.table_options import COLUMNS, add_table_options, comma_list, share


def add_exposure_options(parser: argparse.ArgumentParser, qi_help: str, needs_qi: bool) -> None:
    add = parser.add_argument
    add("--qi", required=needs_qi, help=qi_help, **COLUMNS)
    add("--sensitive", help="the columns that l and t speak of", **COLUMNS)
    add("--person", metavar="COLUMN", help="says whose each row is, so that k counts people (default: found)")
    add("--count-rows", action="store_true", help="take each row for a different person, whatever repeats")
    add("--categorical", help="columns whose numbers or dates are only labels", **COLUMNS)
    add(
        "--order",
        type=assignment,
        action="append",
        default=[],
        metavar="COLUMN=A,B",
        help="the order of a quasi-identifier's or a sensitive column's values; repeatable",
    )
    add_policy_option(parser)
    add("--no-ner", dest="ner", action="store_false", help="do not look for names in running text (faster)")
    add("--report", type=_page_name, metavar="FILE", help="write an HTML page, which needs no network")
    add = parser.add_argument_group("risk in a population, if the table is a sample").add_argument
    add("--sampling-fraction", type=share, metavar="SHARE", help="of the population: 0.01 or 1%%")
    add("--sampling-weights", metavar="COLUMN", help="how many people each row's person stands for")
    add_table_options(parser)


def options_of(args: argparse.Namespace, request: Any) -> dict[str, Any]:
    """The keywords of a `Request` or a `RiskRequest`, which are named as the options are."""
    options = {option.name: getattr(args, option.name) for option in fields(request)}
    return options | {
        "order": {name: comma_list(values) for name, values in args.order},
        "policy": policy_of(args),
    }


def _page_name(text: str) -> str:
    if PurePath(text).suffix.lower() not in ("", ".html", ".htm"):
        raise argparse.ArgumentTypeError("is an HTML page, so its name must end in .html")
    return text


def assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals and value):
        raise argparse.ArgumentTypeError("expected COLUMN=...")
    return name.strip(), value.strip()
