"""`veilkit mask`."""

import argparse
from collections import Counter

from veilkit.cli.options import add_baseline_option, add_reading_options, file_options_of, veil_of
from veilkit.core.errors import OutputError, VeilkitError
from veilkit.core.messages import complain, say
from veilkit.core.wording import by_type, counted
from veilkit.formats.output.unfinished import marked_unfinished
from veilkit.formats.streams import STDIO
from veilkit.hook.gate import Gate
from veilkit.hook.targets import Target
from veilkit.masking.batch import mask_files, routes
from veilkit.masking.files import Masked
from veilkit.masking.tables.tally import BINARY
from veilkit.report.progress import progress_bar


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """examples:
  veilkit mask app.log.gz -o safe.log.gz
  veilkit mask logs/ -o safe/ --jobs 4
  veilkit mask customers.csv -o safe.csv
  pg_dump shop | veilkit mask | psql shop_test"""
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-o", "--output", metavar="OUT", help="a file or folder (default: standard output)")
    where.add_argument("--in-place", action="store_true", help="replace each input with its masked copy")
    add_reading_options(parser)
    parser.add_argument("--key-file", metavar="FILE", help="the key for pseudonyms (default: VEILKIT_KEY)")
    parser.add_argument(
        "--accept",
        action="store_true",
        help="record the output in the baseline, so that its pseudonyms pass a scan",
    )
    add_baseline_option(parser)
    parser.add_argument(
        "--audit", metavar="FILE", help="write what was read and found, without values, as JSON"
    )


def run(args: argparse.Namespace) -> int:
    veil = veil_of(args)
    pairs = routes(args.paths or [STDIO], args.output, args.in_place)
    if args.accept and pairs[0][1] == STDIO:
        raise VeilkitError("--accept records a file: pass -o FILE or --in-place")
    gate = Gate(veil, file_options_of(args), args.baseline) if args.accept else None
    sources, targets = zip(*pairs, strict=True)
    audit = veil.start_audit(args.audit, "mask", sources, [*targets, args.key_file, args.schema])
    with (
        marked_unfinished(args.paths, args.output, targets) as failed_writes,
        progress_bar(sources) as progress,
    ):
        outcomes = list(
            mask_files(veil, pairs, file_options_of(args)._replace(progress=progress), args.in_place)
        )
        failed_writes += (outcome for outcome in outcomes if isinstance(outcome, OutputError))
    counts: Counter[str] = Counter()
    done = 0
    for (source, target), outcome in zip(pairs, outcomes, strict=True):
        if isinstance(outcome, Masked):
            counts += outcome.counts
            done += 1
            if audit:
                audit.add(source, "masked", *outcome, output=target)
            if gate:
                gate.accept_masked(Target(str(target)), outcome.counts.total())
        else:
            complain(outcome)
            if audit:
                audit.add(source, "error", error=outcome)
    if audit:
        audit.write()
    failed = len(pairs) - done
    if done:
        unwritten = f"; {counted(failed, 'file')} failed and got no output" * bool(failed)
        binary = counts.pop(BINARY, 0)
        say(f"masked {by_type(counts)} in {counted(done, 'file')}{unwritten}")
        if binary:
            say(f"emptied {counted(binary, 'binary value')} unread (`binary: keep` would keep them)")
        if gate:
            gate.baseline.save()
            say(f"recorded the output in {gate.baseline.path}; add that file to your commit too")
    return 2 if failed else 0
