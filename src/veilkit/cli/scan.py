"""`veilkit scan`."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Sequence

from veilkit.cli.options import add_baseline_option, add_reading_options, file_options_of, veil_of
from veilkit.core.errors import InputError
from veilkit.core.messages import complain, say
from veilkit.core.wording import counted
from veilkit.formats.streams import STDIO
from veilkit.hook import targets
from veilkit.hook.gate import FileOutcome, Gate, Status
from veilkit.masking.tables.tally import BINARY
from veilkit.report.progress import progress_bar
from veilkit.report.scan_text import advice_lines, finding_lines, summary_lines


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """examples:
  veilkit scan app.log exports/
  veilkit scan --staged
  veilkit scan --commits origin/main..HEAD --format sarif > veilkit.sarif"""
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)")
    git = parser.add_mutually_exclusive_group()
    git.add_argument("--staged", action="store_true", help="read what is staged in git, not the work tree")
    git.add_argument("--commits", metavar="RANGE", help="read every file version that these commits added")
    git.add_argument(
        "--pre-commit", action="store_true", help="as a pre-commit hook: in a push, read the commits pushed"
    )
    parser.add_argument("--format", choices=("text", "json", "sarif"), default="text")
    parser.add_argument("--all", action="store_true", help="list every place, not the first few of each type")
    parser.add_argument(
        "--strict", action="store_true", help="also report example values, and treat source code as data"
    )
    parser.add_argument(
        "--accept", action="store_true", help="record files with findings, as they are, in the baseline"
    )
    add_baseline_option(parser)
    parser.add_argument(
        "--audit", metavar="FILE", help="write what was read and found, without values, as JSON"
    )
    add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    veil = veil_of(args)
    if args.pre_commit:
        files, ignored = targets.for_pre_commit(args.paths), 0
    elif args.staged or args.commits is not None:
        files, ignored = targets.in_git(args.commits, args.paths), 0
    else:
        files, ignored = targets.on_disk(args.paths or [STDIO])
    paths = [file.path for file in files]
    audit = veil.start_audit(args.audit, "scan", paths, [args.schema, args.baseline])
    with progress_bar(paths) as progress:
        options = file_options_of(args, paths)._replace(progress=progress, lists_sensitive=bool(audit))
        gate = Gate(veil, options, args.baseline, args.strict)
        outcomes = list(gate.judge_all(files))
    if audit:
        for outcome in outcomes:
            (path, blob), counts = outcome.target, outcome.counts + Counter({BINARY: outcome.unread_values})
            commit = blob and (blob.commit or "staged")
            audit.add(
                path,
                outcome.status,
                counts,
                outcome.hits,
                outcome.sensitive,
                commit=commit,
                error=outcome.error,
            )
        audit.write()
    if args.accept:
        _accept(gate, outcomes)
    _write_report(args, gate, outcomes)
    for outcome in outcomes:
        if outcome.error:
            complain(outcome.error)
    for line in summary_lines(outcomes, ignored):
        say(line)
    for line in advice_lines(outcomes, _shared_flags(args)):
        print(line, file=sys.stderr)
    statuses = {outcome.status for outcome in outcomes}
    return 2 if Status.FAILED in statuses else int(Status.BLOCKED in statuses)


def _accept(gate: Gate, outcomes: list[FileOutcome]) -> None:
    accepted = 0
    for number, outcome in enumerate(outcomes):
        if outcome.status is Status.BLOCKED:
            try:
                gate.accept(outcome.target, outcome.counts.total())
            except InputError as error:
                complain(error)
                continue
            outcomes[number] = FileOutcome(outcome.target, Status.ACCEPTED)
            accepted += 1
    if accepted:
        gate.baseline.save()
        say(f"recorded {counted(accepted, 'file')} in {gate.baseline.path}, unmasked")


def _write_report(args: argparse.Namespace, gate: Gate, outcomes: Sequence[FileOutcome]) -> None:
    if args.format == "json":
        from veilkit.report.scan_json import json_report

        print(json.dumps(json_report(outcomes), indent=1))
    elif args.format == "sarif":
        from veilkit.report.sarif import sarif_report

        print(json.dumps(sarif_report(outcomes, gate.name_of)))
    else:
        for outcome in outcomes:
            for line in finding_lines(outcome, args.all):
                print(line)
    sys.stdout.flush()


def _shared_flags(args: argparse.Namespace) -> list[str]:
    names = ("policy", "encoding", "input_format", "schema", "dialect", "baseline")
    given = ((name, getattr(args, name)) for name in names)
    return [part for name, value in given if value for part in ("--" + name.replace("_", "-"), str(value))]
