"""`veilkit sessions`."""

import argparse
from dataclasses import fields

from veilkit.cli.options import add_policy_option, policy_of
from veilkit.core.errors import OutputError
from veilkit.core.messages import say
from veilkit.formats.compression import split_suffixes
from veilkit.formats.output.atomic import together
from veilkit.formats.output.overwriting import refuse_overwriting
from veilkit.formats.streams import STDIO
from veilkit.maskers.keys import Keys
from veilkit.masking.veil import Veil
from veilkit.report.progress import progress_bar


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """examples:
  veilkit sessions access.log* -o requests.parquet --sessions visits.csv --plot summary.png
  veilkit sessions u_ex*.log --user cookie:sid --rule gap --matrix pages.npz
  veilkit sessions clicks.csv --user uid --time clicked_at -o clicks_by_session.csv"""
    parser.add_argument(
        "logs", nargs="*", metavar="LOG", help="files or folders, or a table (default: stdin)"
    )

    add = parser.add_argument_group(
        "outputs (tables: .csv, .tsv, .parquet, .jsonl, .json or .xlsx)"
    ).add_argument
    add("-o", "--output", metavar="OUT", help="the requests (default: stdout, if nothing else is asked for)")
    add("--sessions", metavar="OUT", help="one row a session")
    add("--dropped", metavar="OUT", help="the file, line and reason of each line that was dropped")
    add("--matrix", metavar="FILE", help="a sparse matrix of sessions by pages (.npz), for `veilkit reduce`")
    add("--min-sessions", type=int, default=1, metavar="N", help="leave rarer pages out of the matrix")
    add("--summary", metavar="FILE", help="counts, distributions and top pages (.json)")
    add("--plot", metavar="FILE", help="the summary as plots (.png, .svg or .pdf)")
    add("--agents", action="store_true", help="also write each request's user agent")

    add = parser.add_argument_group("sessions").add_argument
    add(
        "--rule",
        choices=("wlp", "gap"),
        help="count the timeout from the start (default) or the last request",
    )
    add("--timeout", metavar="TIME", help="such as 90s or 2h (default: 30m)")
    add(
        "--user",
        metavar="A,B",
        help="client, address, agent, login, forwarded, site, cookie, cookie:NAME, or a field or column "
        "by its name (default: client,agent)",
    )

    add = parser.add_argument_group("cleaning (an empty list, '', switches a rule off)").add_argument
    add("--methods", metavar="A,B", help="keep these (default: GET)")
    add("--statuses", metavar="A,B", help="keep these (default: 200-399)")
    add("--suffixes", metavar="A,B", help="drop paths that end so (default: images, styles, scripts, fonts)")
    add("--robots", metavar="A,B", help="drop agents with these words; `known` (the default) is a full list")
    add("--exclude", metavar="REGEX", help="also drop the URLs that match, such as ^/health")

    add = parser.add_argument_group("reading").add_argument
    add("--log-format", metavar="FORMAT", help="an Apache or nginx format string (default: recognised)")
    add("--timezone", metavar="ZONE", help="of times that name none, such as Asia/Shanghai (default: UTC)")
    add("--encoding", metavar="NAME", help="of the input, such as gbk")
    add("--time", metavar="COLUMN", help="read a table, with its times in this column")
    add("--page", metavar="COLUMN", help="a table's pages (default: its page, path or url)")
    add("--date-order", choices=("dmy", "mdy"), help="how to read 01/02/2024 in a table")

    group = parser.add_argument_group("privacy")
    add_policy_option(group)  # type: ignore[arg-type]
    group.add_argument("--key-file", metavar="FILE", help="the key for pseudonyms (default: VEILKIT_KEY)")
    group.add_argument("--no-ner", action="store_true", help="do not look for names in URLs")
    group.add_argument("--no-mask", action="store_true", help="write users and URLs as they were read")


@together()
def run(args: argparse.Namespace) -> int:
    from veilkit.report.sessions import plot_summary, summarize, summary_line, write_summary
    from veilkit.weblog.blocks import log_files
    from veilkit.weblog.sessionizing import SessionOptions, sessionize

    files = log_files(args.logs or [STDIO])
    _check_outputs(args, files)
    given = {option.name: getattr(args, option.name, None) for option in fields(SessionOptions)}
    options = {name: value for name, value in given.items() if value is not None}
    veil = not args.no_mask and Veil(policy_of(args), Keys(file=args.key_file), ner=not args.no_ner)
    with progress_bar(files) as progress:
        log = sessionize(files, mask=veil, progress=progress, **options)

    if args.matrix:
        from veilkit.formats.sparse import write_matrix

        write_matrix(args.matrix, log.matrix(args.min_sessions))
    if args.output:
        log.write_requests(args.output)
    if args.sessions:
        log.write_sessions(args.sessions)
    if args.dropped:
        log.write_dropped(args.dropped)
    if args.summary or args.plot:
        summary = summarize(log)
        if args.summary:
            write_summary(summary, args.summary)
        if args.plot:
            plot_summary(summary, args.plot)
    say(summary_line(log.tally))
    return 0


def _check_outputs(args: argparse.Namespace, files: list[str]) -> None:
    """Refuse outputs that cannot be written, before the logs are read."""
    from veilkit.formats.tabular import output_format

    others = [args.sessions, args.dropped, args.matrix, args.summary, args.plot]
    args.output = args.output or (None if any(others) else STDIO)
    refuse_overwriting(files, [args.output, *others])
    for table in filter(None, (args.output, args.sessions, args.dropped)):
        output_format(table)
    if args.matrix and split_suffixes(args.matrix)[0] != ".npz":
        raise OutputError("a matrix's name must end in .npz", args.matrix)
    if args.summary and split_suffixes(args.summary)[0] not in ("", ".json"):
        raise OutputError("a summary's name must end in .json; for a picture, use --plot", args.summary)
    if args.plot:
        from veilkit.report.figure import picture_format

        picture_format(args.plot)
