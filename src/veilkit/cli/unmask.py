"""`veilkit unmask`."""

import argparse
from pathlib import Path

from veilkit.cli.options import (
    add_conversation_option,
    add_input_options,
    add_policy_option,
    policy_of,
    turn_of,
)
from veilkit.core.messages import say
from veilkit.core.wording import counted
from veilkit.formats.output.unfinished import marked_unfinished
from veilkit.formats.streams import STDIO
from veilkit.maskers.keys import Keys
from veilkit.masking.routes import routes
from veilkit.masking.veil import Veil


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """examples:
  veilkit unmask reply.txt --key-file shop.key
  veilkit unmask reply.txt --conversation chat.veil
  veilkit unmask safe.csv -o customers.csv --policy phones.yaml"""
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-o", "--output", metavar="OUT", help="a file or folder (default: standard output)")
    where.add_argument("--in-place", action="store_true", help="replace each input with its unmasked copy")
    add_policy_option(parser)
    add_input_options(parser)
    add_conversation_option(parser)
    parser.add_argument("--key-file", metavar="FILE", help="the key that masked (default: VEILKIT_KEY)")


def run(args: argparse.Namespace) -> int:
    veil = Veil(policy_of(args), Keys(file=args.key_file), ner=False)
    if args.conversation:
        from veilkit.masking.conversation.files import unmask_turn

        say(f"unmasked {counted(unmask_turn(veil, *turn_of(args)), 'value')}")
        return 0
    pairs = routes(args.paths or [STDIO], args.output, args.in_place)
    count = 0
    with marked_unfinished(args.paths, args.output, [target for _, target in pairs]):
        for source, target in pairs:
            if isinstance(target, Path):
                target.parent.mkdir(parents=True, exist_ok=True)
            count += veil.unmask_file(
                source,
                target,
                encoding=args.encoding,
                input_format=args.input_format,
                schema=args.schema,
                dialect=args.dialect,
                in_place=args.in_place,
            )
    hint = "" if count else "; only tokens, and pseudonyms in columns that a policy names, can be undone"
    say(f"unmasked {counted(count, 'value')} in {counted(len(pairs), 'file')}{hint}")
    return 0
