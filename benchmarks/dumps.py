"""Mask public SQL dumps, load them in their own servers, and measure speed and memory.

    python benchmarks/dumps.py DATA            each dump in DATA/dumps, and fresh dumps of it
    python benchmarks/dumps.py DATA --mb 200   speed and memory, on their rows repeated to this size

README.md says where the dumps of Chinook, Pagila and mall come from.
"""

import argparse
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from servers import NULL, MariaDB, PostgreSQL, Server, SQLite, counts
from timing import VEILKIT, Cost, run

DUMPS = {
    "chinook_postgresql": PostgreSQL,
    "chinook_mysql": MariaDB,
    "chinook_sqlite": SQLite,
    "mall": MariaDB,
    "pagila-data": PostgreSQL,
}
FRESH_OPTIONS = {
    PostgreSQL: [[], ["--inserts"], ["--column-inserts", "--rows-per-insert=100"]],
    MariaDB: [[], ["--skip-extended-insert", "--complete-insert", "--hex-blob"]],
    SQLite: [[]],
}
TIMED = {
    "Pagila, pg_dump": ("pagila-data", []),
    "Pagila, pg_dump --inserts": ("pagila-data", ["--inserts"]),
    "Chinook, sqlite3 .dump": ("chinook_sqlite", []),
    "Chinook, mysqldump, one INSERT a table": ("chinook_mysql", []),
    "mall, mysqldump": ("mall", []),
}
IS_PERSONAL = re.compile(
    r"(customer|employee|staff)\.(firstname|lastname|birthdate|address|phone|fax|email|password)"
    r"|invoice\.billingaddress|address\.(address|phone)"
    r"|(omscompanyaddress|umsmemberreceiveaddress)\.(name|phone|phonenumber)"
    r"|umsmemberreceiveaddress\.detailaddress"
    r"|omsorder\w*\.(receiver|return)(name|phone|detailaddress)"
    r"|ums(admin|adminloginlog|member)\.(password|email|ip|phone|birthday)"
).fullmatch
WORD_END = rb"(?<=[A-Za-z]{3})(?<!INTO)(?= [A-Za-z]{2}[a-z]|@)|(?<=\xe6..)(?=\xe5)"


def mask(source: Path, target: Path, *options: object) -> Cost:
    return run(*VEILKIT, "mask", source, "-o", target, *options)


def read_columns(server: Server, database: str) -> dict[str, tuple[str, ...]]:
    """By `table.column`, in lower case and without underscores, as Chinook's dialects differ in those."""
    columns = {}
    for table in server.tables(database):
        here = "DATABASE()" if isinstance(server, MariaDB) else "'public'"
        listing = (
            f"SELECT name FROM pragma_table_info('{table}')"
            if isinstance(server, SQLite)
            else "SELECT column_name FROM information_schema.columns"
            f" WHERE table_schema = {here} AND table_name = '{table}' ORDER BY ordinal_position"
        )
        labels = [f"{table}.{name}".lower().replace("_", "") for (name,) in server.query(database, listing)]
        if rows := server.query(database, f"SELECT * FROM {table} ORDER BY 1, 2"):
            columns |= zip(labels, zip(*rows, strict=True), strict=True)
    return columns


def check(server: Server, name: str, dump: bytes, schema: bytes, scratch: Path, *options: object) -> bool:
    original = server.load(schema + dump)
    counts_before, before = counts(server, original), read_columns(server, original)
    (scratch / "in.sql").write_bytes(dump)
    mask(scratch / "in.sql", scratch / "out.sql", *options)
    masked = server.load(schema + (scratch / "out.sql").read_bytes())
    counts_after, after = counts(server, masked), read_columns(server, masked)

    personal = set(filter(IS_PERSONAL, before))
    pairs = [
        (column, *pair) for column in personal for pair in zip(before[column], after[column], strict=True)
    ]
    cells = [(column, old, new) for column, old, new in pairs if old.strip() not in ("", NULL)]
    left = [column for column, old, new in cells if old == new]
    others = before.keys() - personal
    changed = sorted(column for column in others if before[column] != after[column])
    print(
        f"{name}: {len(counts_before)} counts {'equal' if counts_before == counts_after else 'DIFFER'},"
        f" {len(left)} of {len(cells)} personal cells left",
        *sorted(set(left)),
        f"\n  {len(changed)} of {len(others)} other columns changed:",
        *changed,
        flush=True,
    )
    return counts_before == counts_after and not left


def check_all(folder: Path, servers: dict[type, Server], scratch: Path) -> Iterator[bool]:
    for name, kind in DUMPS.items():
        server, dump = servers[kind], (folder / f"{name}.sql").read_bytes()
        schema_file = folder / "pagila-schema.sql"
        schema = schema_file.read_bytes() if name == "pagila-data" else b""
        yield check(server, name, dump, schema, scratch)
        if schema:
            yield check(server, f"{name} --schema", dump, schema, scratch, "--schema", schema_file)
        database = server.load(schema + dump)
        for options in FRESH_OPTIONS[kind]:
            label = f"{name}, dumped again {' '.join(options)}"
            yield check(server, label, server.dump(database, *options), b"", scratch)


def inflate(dump: bytes, path: Path, megabytes: int, one_insert: bool = False) -> None:
    """Repeat each table's rows. Each round gives words a new ending, so that few texts recur."""
    parts = re.split(rb"(?ms)((?<=FROM stdin;\n).*?(?=^\\\.$)|(?:^INSERT INTO .*?\);\n)+)", dump)
    rounds = -(-megabytes * 10**6 // sum(map(len, parts[1::2])))
    with path.open("wb") as file:
        file.write(parts[0])
        for rows, following in zip(parts[1::2], parts[2::2], strict=True):
            header, values, listed = rows.partition(b"VALUES")
            stems = re.split(WORD_END, listed[:-2] if one_insert else rows)
            for number in range(rounds):
                if one_insert:
                    file.write(b"," if number else header + values)
                ending = bytes(b"aeioulnrst"[int(digit)] for digit in str(number)) if number else b""
                file.write(ending.join(stems))
            file.write(b";\n" * one_insert + following)


def time_all(folder: Path, servers: dict[type, Server], scratch: Path, megabytes: int, only: str) -> None:
    for label, (name, options) in TIMED.items():
        if not re.search(only, label):
            continue
        server, big = servers[DUMPS[name]], scratch / "big.sql"
        schema = (folder / "pagila-schema.sql").read_bytes() if name == "pagila-data" else b""
        fresh = server.dump(server.load(schema + (folder / f"{name}.sql").read_bytes()), *options)
        inflate(fresh, big, megabytes, one_insert="one INSERT" in label)
        size, cost = big.stat().st_size / 1e6, mask(big, Path(os.devnull))
        print(
            f"{label:<40} {size:5.0f} MB {size / cost.cpu:5.1f} MB/s, peak {cost.peak_mb:.0f} MB",
            flush=True,
        )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--mb", type=int, help="measure speed and memory on dumps of this size")
    parser.add_argument("--only", default="", help="with --mb: a pattern for the dumps to measure")
    args = parser.parse_args()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["XDG_CONFIG_HOME"] = str(scratch)
        servers = {kind: stack.enter_context(kind.running()) for kind in FRESH_OPTIONS}
        if args.mb:
            time_all(args.data / "dumps", servers, scratch, args.mb, args.only)
            return 0
        return list(check_all(args.data / "dumps", servers, scratch)).count(False) > 0


if __name__ == "__main__":
    sys.exit(main())
