"""The options of the commands that scan and mask."""

import argparse
import os
from collections.abc import Iterable
from pathlib import Path

from veilkit.core.errors import VeilkitError
from veilkit.formats.folders import repository_top
from veilkit.formats.streams import STDIO, PathLike, file_size
from veilkit.formats.table import DIALECTS
from veilkit.maskers.keys import Keys
from veilkit.masking.files import FileOptions
from veilkit.masking.veil import Veil

POLICY_FILE = "veilkit.yaml"

_LARGE_INPUT = 8 << 20
"""In bytes. Below this, more processes take longer to start than they save."""
_MOST_JOBS_UNASKED = 8


def add_policy_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--policy",
        metavar="FILE",
        help=f"a policy file or a preset's name (default: {POLICY_FILE}, here or further up the repository)",
    )


def add_input_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-ner", action="store_true", help="do not look for names in running text (faster)"
    )
    parser.add_argument("--encoding", metavar="NAME", help="of the input (default: recognised)")
    parser.add_argument(
        "--input-format", metavar="NAME", help="text, csv, json, sql, ... (default: recognised)"
    )
    parser.add_argument("--schema", metavar="FILE", help="the CREATE TABLE statements for a data-only dump")
    parser.add_argument(
        "--dialect", choices=DIALECTS, help="the server of a SQL script (default: recognised)"
    )


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    add_policy_option(parser)
    add_input_options(parser)
    parser.add_argument(
        "--jobs",
        "-j",
        type=_job_count,
        metavar="N",
        help="how many processes, or 0 for one on each core (default: 0 from 8 MB of files, and else 1)",
    )


def add_baseline_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--baseline",
        type=Path,
        metavar="FILE",
        help="default: .veilkit-baseline.json at the top of the repository",
    )


def add_conversation_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--conversation",
        type=Path,
        metavar="FILE",
        help="for a language model: the encrypted file that keeps tags such as <PERSON_1> between commands",
    )


def turn_of(args: argparse.Namespace) -> tuple[Path, str, str, FileOptions]:
    """The conversation's file, the input, the output and how to read the input."""
    if len(args.paths) > 1 or any(vars(args).get(name) for name in ("in_place", "accept", "audit")):
        raise VeilkitError(
            "--conversation takes one input, and goes without --in-place, --accept and --audit"
        )
    source = args.paths[0] if args.paths else STDIO
    return args.conversation, source, args.output or STDIO, FileOptions(args.encoding, args.input_format)


def policy_of(args: argparse.Namespace) -> str | None:
    policy: str | None = args.policy
    if policy:
        return policy
    here = Path.cwd()
    top = repository_top(here) or here
    folders = (folder for folder in (here, *here.parents) if folder.is_relative_to(top))
    return next((os.path.relpath(f / POLICY_FILE) for f in folders if (f / POLICY_FILE).is_file()), None)


def veil_of(args: argparse.Namespace) -> Veil:
    return Veil(policy_of(args), Keys(file=getattr(args, "key_file", None)), ner=not args.no_ner)


def file_options_of(args: argparse.Namespace, paths: Iterable[PathLike] = ()) -> FileOptions:
    jobs = args.jobs or (
        min(_cores(), _MOST_JOBS_UNASKED) if sum(map(file_size, paths)) >= _LARGE_INPUT else 1
    )
    return FileOptions(args.encoding, args.input_format, args.schema, jobs, dialect=args.dialect)


def _job_count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("must be 0 or more")
    return int(text) or _cores()


def _cores() -> int:
    """A container may allow a process fewer cores than its machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
