"""The options of every command that reads a whole table."""

import argparse
from typing import TYPE_CHECKING, Any

from veilkit.core.messages import say
from veilkit.formats.streams import STDIO

if TYPE_CHECKING:
    from veilkit.formats.tabular import Table


def add_table_options(parser: argparse.ArgumentParser) -> None:
    """Add the TABLE argument, and the options that say how to read it."""
    parser.add_argument(
        "table",
        nargs="?",
        default=STDIO,
        metavar="TABLE",
        help="CSV, TSV, JSON, Parquet, xlsx, Stata, SPSS or SAS (default: stdin)",
    )
    add = parser.add_argument_group("reading the table (each is recognised by default)").add_argument
    add(
        "--input-format",
        type=str.lower,
        choices=("csv", "tsv", "json", "jsonl", "parquet", "xlsx", "dta", "sav"),
    )
    add("--encoding", metavar="NAME", help="utf-8, gbk, big5, cp1252, ...")
    add("--sheet", metavar="NAME", help="of a workbook (default: the first)")
    add("--header", type=int, metavar="LINE", help="the line of the column names; 0 if there is none")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add("--date-order", choices=("dmy", "mdy"), help="how to read 01/02/2024")
    add("--missing", help="what stands for a gap, in place of NA, null, ? ...", **COLUMNS)


def add_output_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        default=STDIO,
        metavar="OUT",
        help=".csv, .tsv, .jsonl, .json, .parquet or .xlsx (default: standard output)",
    )


def table_of(args: argparse.Namespace, say_notes: bool = True) -> "Table":
    """Read the table, once it is sure that the output can be written, and say what was left out."""
    from veilkit.formats.tabular import ReadOptions, output_format, read_table

    output_format(getattr(args, "output", None) or STDIO)
    options = ReadOptions(
        args.input_format, args.encoding, args.sheet, args.header, args.decimal, args.date_order, args.missing
    )
    table = read_table(args.table, options)
    for note in table.notes if say_notes else ():
        say(f"{table.name}: {note}")
    return table


def seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**31:
        raise argparse.ArgumentTypeError("must be a whole number from 0 to 2147483647")
    return int(text)


def share(text: str) -> float:
    """
    >>> share("2%"), share("0.02")
    (0.02, 0.02)
    """
    return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)


def comma_list(text: str) -> list[str]:
    """
    >>> comma_list("age, 性别，zip")
    ['age', '性别', 'zip']
    """
    return [item.strip() for item in text.replace("，", ",").split(",") if item.strip()]


COLUMNS: dict[str, Any] = {"type": comma_list, "action": "extend", "metavar": "A,B"}
"""An option that takes a list. Given twice, it takes both."""
