"""`veilkit init`."""

import argparse
from pathlib import Path

from veilkit.cli.options import add_input_options
from veilkit.core.errors import OutputError
from veilkit.core.messages import say
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.output.overwriting import refuse_overwriting
from veilkit.formats.streams import STDIO, open_source
from veilkit.masking.files import FileOptions
from veilkit.masking.tables.drafting import draft_policy
from veilkit.masking.veil import Veil


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "example:\n  veilkit init dump.sql -o veilkit.yaml"
    parser.add_argument(
        "data", nargs="?", default=STDIO, metavar="DATA", help="a file (default: standard input)"
    )
    parser.add_argument("-o", "--output", default=STDIO, metavar="FILE", help="default: standard output")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")
    add_input_options(parser)


def run(args: argparse.Namespace) -> int:
    refuse_overwriting([args.data], [args.output])
    if args.output != STDIO and Path(args.output).is_file() and not args.force:
        raise OutputError("exists already; pass --force to replace it", args.output)
    veil = Veil(ner=not args.no_ner)
    with open_source(args.data) as source:
        options = FileOptions(args.encoding, args.input_format, args.schema, dialect=args.dialect)
        draft = draft_policy(veil.policy, veil.scanner, source, options)
    with open_sink(args.output) as sink:
        sink.write(draft.encode("utf-8", "backslashreplace"))
    if args.output != STDIO:
        say(f"wrote {args.output}; read it through before you rely on it")
    return 0
