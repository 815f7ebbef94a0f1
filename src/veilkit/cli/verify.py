"""`veilkit verify`."""

import argparse

from veilkit.cli.options import add_input_options, add_policy_option, veil_of
from veilkit.core.messages import say
from veilkit.report.verification import fault_lines, summary_lines


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """examples:
  veilkit verify dump.sql safe.sql
  veilkit verify exports/ safe/ --policy hipaa"""
    parser.add_argument("original", metavar="ORIGINAL", help="a file or folder")
    parser.add_argument("masked", metavar="MASKED", help="its masked copy, made by any tool")
    parser.add_argument("--all", action="store_true", help="list every unchanged column, not the first few")
    add_policy_option(parser)
    add_input_options(parser)


def run(args: argparse.Namespace) -> int:
    result = veil_of(args).verify(
        args.original,
        args.masked,
        encoding=args.encoding,
        input_format=args.input_format,
        schema=args.schema,
        dialect=args.dialect,
    )
    for line in fault_lines(result):
        print(line, flush=True)
    for line in summary_lines(result, args.all):
        say(line)
    return 0 if result.ok else 1
