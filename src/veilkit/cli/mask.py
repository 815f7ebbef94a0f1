"""`veilkit mask`."""

import argparse
from collections import Counter
from collections.abc import Sequence

from veilkit.cli.options import (
    add_baseline_option,
    add_conversation_option,
    add_reading_options,
    file_options_of,
    turn_of,
    veil_of,
)
from veilkit.core.errors import OutputError, VeilkitError
from veilkit.core.messages import complain, say
from veilkit.core.wording import by_type, counted, first_few
from veilkit.formats.live import is_waiting_for_input
from veilkit.formats.losses import Loss
from veilkit.formats.output.unfinished import marked_unfinished
from veilkit.formats.streams import STDIO, PathLike
from veilkit.masking.files import Masked
from veilkit.masking.routes import output_folder, routes
from veilkit.masking.runs import Run
from veilkit.masking.tables.tally import BINARY
from veilkit.report.progress import progress_bar

_WARM_UP = "Ask Ann Okoye (user=aokoye7, ann@example.org, 192.0.2.1) or 刘晓燕, 电话13800138000"
"""Searched while a pipe is still silent, so that its first line need not wait for the detectors to load."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """examples:
  veilkit mask app.log.gz -o safe.log.gz
  veilkit mask logs/ -o safe/ --jobs 4
  veilkit mask customers.csv -o safe.csv
  pg_dump shop | veilkit mask | psql shop_test
  tail -f app.log | veilkit mask
  veilkit mask prompt.txt --conversation chat.veil"""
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
    add_conversation_option(parser)
    parser.add_argument(
        "--audit", metavar="FILE", help="write what was read and found, without values, as JSON"
    )


def run(args: argparse.Namespace) -> int:
    veil = veil_of(args)
    if args.conversation:
        from veilkit.masking.conversation.files import mask_turn

        say(f"the conversation in {args.conversation} has {counted(mask_turn(veil, *turn_of(args)), 'tag')}")
        return 0
    if args.paths in ([], [STDIO]) and is_waiting_for_input():
        veil.masking_finder.find([_WARM_UP])
    pairs = routes(args.paths or [STDIO], args.output, args.in_place)
    if args.accept and pairs[0][1] == STDIO:
        raise VeilkitError("--accept records a file: pass -o FILE or --in-place")
    gate = None
    if args.accept:
        from veilkit.hook.gate import Gate  # slow to import
        from veilkit.hook.targets import Target

        gate = Gate(veil, file_options_of(args), args.baseline)
    sources, targets = zip(*pairs, strict=True)
    audit = veil.start_audit(args.audit, "mask", sources, [*targets, args.key_file, args.schema])
    folder = output_folder(args.paths or [STDIO], args.output)
    with progress_bar(sources) as progress:
        options = file_options_of(args, sources)._replace(progress=progress, lists_sensitive=bool(audit))
        masking = Run(veil.policy, veil.masking_scanner, pairs, options, folder, args.in_place)
        with marked_unfinished(args.paths, args.output, masking.targets) as failed_writes:
            outcomes = masking.outcomes()
            failed_writes += (outcome for outcome in outcomes if isinstance(outcome, OutputError))
    done = [outcome for outcome in outcomes if isinstance(outcome, Masked)]
    for source, outcome in zip(sources, outcomes, strict=True):
        if isinstance(outcome, Masked):
            if audit:
                audit.add_masked(source, outcome)
            if gate:
                gate.accept_masked(Target(str(outcome.output)), outcome.counts.total())
        else:
            complain(outcome)
            if audit:
                audit.add(source, "error", error=outcome)
    if audit:
        audit.write()
    if done:
        _summarise(done, failed=len(pairs) - len(done))
        if args.in_place:
            _list_names(
                "left {} with personal values, as --in-place renames nothing", masking.personal_names()
            )
        elif folder:
            renamed = [
                one.output
                for one, (_, old) in zip(outcomes, pairs, strict=True)
                if isinstance(one, Masked) and one.output != old
            ]
            _list_names("masked personal values in {}", renamed)
        if gate:
            gate.baseline.save()
            say(f"recorded the output in {gate.baseline.path}; add that file to your commit too")
    return 2 if len(done) < len(pairs) else 0


def _summarise(done: Sequence[Masked], failed: int) -> None:
    counts: Counter[str] = Counter()
    losses: Counter[Loss] = Counter()
    for masked in done:
        counts += masked.counts
        losses.update(dict(masked.losses))
    unwritten = f"; {counted(failed, 'file')} failed and got no output" * bool(failed)
    binary = counts.pop(BINARY, 0)
    say(f"masked {by_type(counts)} in {counted(len(done), 'file')}{unwritten}")
    if binary:
        say(f"emptied {counted(binary, 'binary value')} unread (`binary: keep` would keep them)")
    for loss, count in losses.items():
        say(loss.message(count))


def _list_names(sentence: str, masked_paths: Sequence[PathLike]) -> None:
    if masked_paths:
        say(f"{sentence.format(counted(len(masked_paths), 'path'))}: {first_few(masked_paths)}")
