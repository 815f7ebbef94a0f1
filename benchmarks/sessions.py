"""Speed and memory of `veilkit sessions` on one core, beside GoAccess, pandas, Polars and DuckDB.

python benchmarks/sessions.py DATA [--lines 1000000] [--repeat 3]
python benchmarks/sessions.py DATA --memory --lines 50000000

DATA/logs holds the three public logs that docs/sessions.md names. The large log is the Elastic one over and
over, each time with other addresses, later dates and other queries.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from timing import on_one_core_with_a_new_key, run

LOGS = ("nasa_19950801_common.log", "rootly_apache_combined.log", "elastic_apache_combined.log")
LINE = r'^(\S+) \S+ \S+ \[([^\]]+)\] "(\S+) (\S+)[^"]*" (\d{3}) (\S+) "([^"]*)" "([^"]*)"'
FIELDS = ["host", "time", "method", "url", "status", "size", "referrer", "agent"]
STATIC = r"(?i)^[^?]*\.(?:gif|jpe?g|png|bmp|ico|svg|webp|xbm|css|js|map|woff2?|ttf|eot|otf)(?:\?|$)"
ROBOT = "(?i)bot|crawl|spider|slurp"
STAMP = "%d/%b/%Y:%H:%M:%S %z"


def copies(data, lines, all_kept=False):
    text = (data / "logs" / LOGS[2]).read_text()
    if all_kept:
        text = re.sub(r'"[A-Z]+ ([^ ?]*)(\S*) (\S+)" \d+', r'"GET \1/\2 \3" 200', re.sub(ROBOT, "x", text))
    text = re.sub(r"(?m)^\d+\.\d+\.", "\1", text.replace("?", "?\2"))
    for number in range(lines // text.count("\n")):
        copy = text.replace("\1", f"{1 + number // 256}.{number % 256}.").replace("\2", f"n={number}&")
        for day in range(17, 21):
            later = date(2016, 1, day) + timedelta(4 * number)
            copy = copy.replace(f"[{day}/May/2015", f"[{later:%d/%b/%Y}")
        yield copy.encode()


def wlp_count(users, seconds):
    """For the peers' scripts, whose rows are sorted by then."""
    count, owner, limit = 0, None, 0
    for user, second in zip(users, seconds, strict=True):
        if user != owner or second > limit:
            count, owner, limit = count + 1, user, second + 1800
    return count


def with_veilkit(path, **options):
    import veilkit

    return veilkit.sessions(path, **options)["session"].max()


def with_pandas(path):
    import pandas as pd

    pattern = re.compile(LINE)
    with path.open() as lines:
        frame = pd.DataFrame(
            [found.groups() for line in lines if (found := pattern.match(line))], columns=FIELDS
        )
    frame = frame[(frame.method == "GET") & frame.status.astype(int).between(200, 399)]
    frame = frame[~frame.url.str.contains(STATIC) & ~frame.agent.str.contains(ROBOT)]
    frame = frame.assign(
        time=pd.to_datetime(frame.time, format=STAMP, utc=True).dt.as_unit("s").astype("int64"),
        user=frame.groupby(["host", "agent"]).ngroup(),
    ).sort_values(["user", "time"])
    return wlp_count(frame.user.tolist(), frame.time.tolist())


# The tuned scripts read the log as CSV, far quicker than by a pattern, and parse only the times they keep.
CSV_FIELDS = ["host", "ident", "login", "day", "zone", "request", "status", "size", "referrer", "agent"]
STATIC_REQUEST = STATIC.replace("^[^?]*", "^GET [^? ]*").replace(r"(?:\?|$)", "[? ]")


def with_polars(path):
    import polars as pl

    # Its reader cannot skip a line with a stray quote, so it splits at the quotes themselves.
    names = ["head", "request", "numbers", "referrer", "gap", "agent"]
    schema = dict.fromkeys([*names, "end"], pl.String)
    rows = pl.scan_csv(
        path, separator='"', quote_char=None, has_header=False, schema=schema, truncate_ragged_lines=True
    )
    column = pl.col
    frame = (
        rows.filter(
            column("request").str.starts_with("GET "), column("numbers").str.slice(1, 1).is_in(["2", "3"])
        )
        .filter(~column("request").str.contains(STATIC_REQUEST), ~column("agent").str.contains(ROBOT))
        .select(
            "request",
            "numbers",
            "referrer",
            user=pl.struct(column("head").str.splitn(" ", 2).struct[0], "agent").hash(),
            time=column("head").str.slice(-28, 26).str.to_datetime(STAMP).dt.epoch("s"),
        )
        .sort("user", "time")
        .collect()
    )
    return wlp_count(frame["user"].to_list(), frame["time"].to_list())


def with_duckdb(path):
    import duckdb

    rows = duckdb.connect(config={"threads": 1}).sql(
        """SELECT hash(host, agent) AS who, epoch(strptime(day || ' ' || zone, $stamp)) AS second,
                  request, status, size, referrer
           FROM read_csv($path, delim=' ', quote='"', escape='\\', header=false, auto_detect=false,
                         ignore_errors=true, strict_mode=false, columns=$columns)
           WHERE starts_with(request, 'GET ') AND status BETWEEN '200' AND '399'
             AND NOT regexp_matches(request, $static) AND NOT regexp_matches(agent, $robot)
           ORDER BY who, second""",
        params={
            **{"path": str(path), "columns": dict.fromkeys(CSV_FIELDS, "VARCHAR"), "stamp": f"[{STAMP}]"},
            **{"static": STATIC_REQUEST, "robot": ROBOT},
        },
    )
    table = rows.to_arrow_table()
    return wlp_count(table["who"].to_numpy().tolist(), table["second"].to_numpy().tolist())


SCRIPTS = {
    "veilkit": with_veilkit,
    "veilkit, unmasked": partial(with_veilkit, mask=False),
    "pandas": with_pandas,
    "polars": with_polars,
    "duckdb": with_duckdb,
}


def counts(data):
    import veilkit

    for name in LOGS:
        wlp, gap = (veilkit.sessionize(data / "logs" / name, rule=rule).tally for rule in ("wlp", "gap"))
        print(f"{name:30} {wlp.lines:7,} lines {wlp.kept:7,} kept {wlp.users:6,} users", end=" ")
        print(f"{wlp.sessions:6,} by WLP {gap.sessions:6,} by gap")


def speed(data, lines, repeat, folder):
    log = folder / "access.log"
    with log.open("wb") as file:
        file.writelines(copies(data, lines))
    print(f"\n{lines:,} lines, {log.stat().st_size / 1e6:.0f} MB; CPU seconds, the best of {repeat}")
    print(f"{'':24} {'call':>6} {'lines/s':>10} {'process':>8} {'sessions':>9}")
    for name in SCRIPTS:
        runs = [run(sys.executable, __file__, data, "--script", name, log) for _ in range(repeat)]
        call, sessions = min((float(output.split()[0]), int(output.split()[1])) for *_, output in runs)
        print(f"{name:24} {call:6.2f} {lines / call:10,.0f} {min(runs).cpu:8.2f} {sessions:9,}")
    ours = [sys.executable, "-m", "veilkit", "sessions", log, "-o"]
    commands = {
        f"veilkit -o out{suffix}": [*ours, folder / f"out{suffix}"] for suffix in (".parquet", ".csv")
    }
    if shutil.which("goaccess"):
        commands["goaccess"] = [
            "goaccess",
            log,
            "--log-format=COMBINED",
            "--no-progress",
            "-o",
            folder / "out.json",
        ]
    for name, command in commands.items():
        spent = min(run(*command).cpu for _ in range(1 if name == "goaccess" else repeat))
        print(f"{name:24} {'':6} {lines / spent:10,.0f} {spent:8.2f}")


def memory(data, lines, all_kept, folder):
    outputs = ["-o", folder / "requests.parquet", "--sessions", folder / "sessions.parquet"]
    child = subprocess.Popen([sys.executable, "-m", "veilkit", "sessions", *outputs], stdin=subprocess.PIPE)
    child.stdin.writelines(copies(data, lines, all_kept))
    child.stdin.close()
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    peak, spent = usage.ru_maxrss * 1024 / 1e9, usage.ru_utime + usage.ru_stime
    print(f"{lines:,} lines: {peak:.2f} GB, {spent:.0f} CPU seconds")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument(
        "--memory", action="store_true", help="pipe the log into the command, and measure that"
    )
    parser.add_argument("--all-kept", action="store_true", help="with --memory: let cleaning drop nothing")
    parser.add_argument("--script", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.script:
        # A small log first, so that the call's time leaves out imports, and the process's has them.
        script = SCRIPTS[args.script[0]]
        script(args.data / "logs" / LOGS[2])
        start = time.process_time()
        sessions = script(Path(args.script[1]))
        print(time.process_time() - start, sessions)
        return
    on_one_core_with_a_new_key()
    with tempfile.TemporaryDirectory() as folder:
        if args.memory:
            memory(args.data, args.lines, args.all_kept, Path(folder))
        else:
            counts(args.data)
            speed(args.data, args.lines, args.repeat, Path(folder))


if __name__ == "__main__":
    main()
