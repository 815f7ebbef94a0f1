"""Mask dumps of generated schemas, and load them in real servers. The tests run a few of them.

    python benchmarks/schemas.py [--count 70] [--seed 1000]

Each schema has a table of people and one that refers to it, with types, collations, checks, partitions and
keys drawn at random. Its rows are invented, and the server itself drops those that break a constraint.
"""

import argparse
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import NamedTuple

from servers import MariaDB, PostgreSQL

from veilkit import Veil
from veilkit.core.errors import VeilkitError

GIVEN = ("Tamsin", "Dmitri", "Marisol", "Nora", "Owen", "Priya", "Zane", "Ingrid", "Bo", "Renée")
SURNAMES = ("Quyllan", "Quyllford", "Aquyll", "Zequyll", "McQuyll", "Lequyll")
LEFT = re.compile(rb"(?i)quyll")
"""Every name, login and e-mail address has these letters."""
ROWS = 24


class Kind(NamedTuple):
    value: Callable[[Random, int], str]
    types: str
    checks: str
    """Each of these two is a list, with `;` between. `pg:` or `my:` marks an entry for one server."""
    bounds: tuple[str, ...] = ()


def _login(random: Random, number: int) -> str:
    return random.choice([str.lower, str])(f"{random.choice(GIVEN)[0]}{random.choice(SURNAMES)}{number}")


TEXTS = (
    "varchar(40);varchar(28);char(30);pg:text;pg:citext;my:varchar(40) COLLATE utf8mb4_bin;my:varbinary(40)"
)
KINDS = {
    "username": Kind(
        _login,
        TEXTS + ";char(12);varchar(12);pg:varchar(20) COLLATE caseless",
        "char_length(@) BETWEEN 4 AND 12;pg:@ ~ '^[A-Za-z]+[0-9]+ *$';my:@ REGEXP '^[a-z]+[0-9]+$'"
        ";@ <> 'root';@ NOT LIKE '% %x';pg:@ ~* '^[a-z][a-z0-9_]{3,11} *$'",
        ("'g'", "'p'"),
    ),
    "email": Kind(
        lambda random, number: f"{_login(random, number)}@{random.choice(['fernway.org', 'brill.net'])}",
        TEXTS,
        "@ LIKE '%_\x01_%';trim(@) LIKE '%\x01fernway.org';position('\x01' IN @) > 1"
        ";@ = lower(@);char_length(@) < 25;@ NOT LIKE '%example%'"
        ";pg:@ ~* '^[a-z0-9.]+\x01[a-z]+[.](org|net) *$';pg:trim(@) SIMILAR TO '%.(org|net)'",
        ("'h'", "'q'"),
    ),
    "full_name": Kind(
        lambda random, _: f"{random.choice(GIVEN)} {random.choice(SURNAMES)}",
        TEXTS,
        "trim(@) <> '';char_length(trim(@)) >= 12;@ LIKE '% %';pg:@ ~ '^[[:upper:]][[:alpha:]]+ [A-Za-z]+ *$'"
        ";left(@, 1) <> 'X';@ IN ('Nora Aquyll', 'Owen Zequyll', 'Bo Lequyll') OR char_length(@) > 11",
        ("'H'", "'P'"),
    ),
    "last_name": Kind(
        lambda random, _: random.choice(SURNAMES),
        "varchar(12);pg:text;char(10)",
        "@ IN ('Quyllan', 'Aquyll', 'Zequyll', 'McQuyll');char_length(@) > 5;@ <> upper(@) OR @ > ''",
    ),
    "phone": Kind(
        lambda random, _: f"139{random.randrange(10**8):08}",
        "varchar(11);char(11);bigint;varchar(20);numeric(11)",
        "pg:@::text ~ '^1[3-9][0-9]{9}$';my:@ REGEXP '^139[0-7]';concat(@) LIKE '139%'"
        ";char_length(concat(@)) = 11"
        ";@ BETWEEN '13910000000' AND '13979999999';right(concat(@), 1) <> '4'",
        ("'13930000000'", "'13960000000'"),
    ),
    "birth_date": Kind(
        lambda random, _: (
            f"{random.randint(1961, 2004)}-{random.randint(1, 12):02}-{random.randint(1, 28):02}"
        ),
        "date;pg:timestamp;my:datetime",
        "@ > '1965-06-01';@ BETWEEN '1972-01-01' AND '2002-06-30';extract(year FROM @) <= 2001;@ < joined"
        ";pg:@ < current_date - interval '24 years';pg:age(@) > interval '25 years'",
        ("'1975-01-01'", "'1993-07-01'"),
    ),
    "password_hash": Kind(
        lambda random, _: "$2b$12$quyll" + "".join(random.choices("abcdXYZ0189./", k=48)),
        "varchar(60);char(60);pg:text;my:varbinary(60)",
        "length(@) = 60;@ LIKE '$2_$%';char_length(@) >= 20;pg:@ ~ '^[$]2[aby][$][0-9]{2}[$].{53}$'",
    ),
    "last_ip": Kind(
        lambda random, _: f"81.{random.randint(2, 99)}.{random.randrange(256)}.0",
        "pg:inet;pg:cidr;varchar(18);my:varchar(45)",
        "pg:@::inet << '81.0.0.0/8';pg:family(@::inet) = 4;my:@ LIKE '%.%.%.%'",
    ),
    "note": Kind(
        lambda random, number: (
            f"write to {_login(random, number)}\x01brill.net or call 139{random.randrange(10**8):08}"
        ),
        "text;varchar(70)",
        "@ NOT LIKE '%<%';char_length(@) > 45;@ <> '';pg:md5(@) <> '' OR @ LIKE 'write%'",
    ),
}
KEYS = ("username", "email", "phone")


def _pick(random: Random, choices: str, server: str) -> str:
    own = [one.removeprefix(server + ":") for one in choices.split(";")]
    return random.choice([one for one in own if one[:3] not in ("pg:", "my:")])


def _partitions(
    random: Random, server: str, name: str, kind: Kind, column_type: str
) -> tuple[str, list[str]]:
    """The clause after the columns, and the statements after the table."""
    low, high = (bound.strip("'") if column_type == "bigint" else bound for bound in kind.bounds)
    if server == "my":
        limits = [low, high, "MAXVALUE"][: random.choice([2, 3])]
        listed = ", ".join(f"PARTITION p{at} VALUES LESS THAN ({limit})" for at, limit in enumerate(limits))
        by_range = f"PARTITION BY RANGE COLUMNS ({name}) ({listed})"
        return random.choice([by_range, f"PARTITION BY KEY ({name}) PARTITIONS 3"]), []
    ranges = [f"FOR VALUES FROM (MINVALUE) TO ({low})", f"FOR VALUES FROM ({low}) TO ({high})"]
    method, bounds = random.choice(
        [
            ("HASH", [f"FOR VALUES WITH (MODULUS 3, REMAINDER {at})" for at in range(3)]),
            ("RANGE", ranges),
            ("RANGE", [ranges[1], "DEFAULT"]),
        ]
    )
    made = [f"CREATE TABLE people_{at} PARTITION OF people {bound}" for at, bound in enumerate(bounds)]
    return f"PARTITION BY {method} ({name})", made


def generate(seed: int, server: str) -> tuple[str, str]:
    """A script for `pg` or `my`, and the column that joins its two tables."""
    random = Random(seed)
    key = random.choice(KEYS)
    names = [key, *random.sample([name for name in KINDS if name != key], 4)]
    types = {name: _pick(random, KINDS[name].types, server) for name in names}
    checks = [(name, _pick(random, KINDS[name].checks, server)) for name in names if random.random() < 0.6]
    is_cidr = types.get("last_ip") == "cidr"
    before, columns, split_by = [], [], random.choice([name for name in names if KINDS[name].bounds])
    for name in names:
        own = [
            f"CHECK ({check})"
            for column, check in checks
            if column == name and "COLLATE caseless" not in types[name]
        ]
        if server == "pg" and own and "joined" not in own[0] and name != split_by and random.random() < 0.25:
            before.append(f"CREATE DOMAIN {name}_type AS {types[name]} {own[0].replace('@', 'VALUE')}")
            columns.append(f"{name} {name}_type")
        else:
            columns += [f"{name} {types[name]}", *(check.replace("@", name) for check in own)]
    clause, after = "", list[str]()
    if random.random() < 0.35 and not (server == "my" and types[split_by].startswith("numeric")):
        clause, after = _partitions(random, server, split_by, KINDS[split_by], types[split_by])
    is_keyed = not clause or split_by == key
    has_foreign_key = is_keyed and not (clause and server == "my") and random.random() < 0.8
    columns += ["joined date DEFAULT '1999-05-01'", *[f"PRIMARY KEY ({key})"] * is_keyed]
    child_type = random.choice([types[key], re.sub(r"^char", "varchar", types[key])])
    reference = f", FOREIGN KEY ({key}) REFERENCES people ({key})" * has_foreign_key
    statements = [
        *before,
        f"CREATE TABLE people ({', '.join(columns)}) {clause}",
        *after,
        f"CREATE TABLE orders (id int, {key} {child_type}{reference})",
    ]
    for number in range(ROWS):
        values = [
            KINDS[name].value(random, number) + "/24" * (name == "last_ip" and is_cidr) for name in names
        ]
        statements.append(f"INSERT INTO people ({', '.join(names)}) VALUES ('" + "', '".join(values) + "')")
        for spelling in (values[0], values[0].swapcase()):
            found = f"FROM people WHERE {key} = '{spelling}'"
            statements.append(f"INSERT INTO orders SELECT {number}, '{spelling}' {found}")
    return _skipping_bad_rows(statements, server).replace("\x01", "@"), key


def _skipping_bad_rows(statements: list[str], server: str) -> str:
    if server == "my":
        start = (
            "DELIMITER //\nBEGIN NOT ATOMIC DECLARE CONTINUE HANDLER FOR 4025, 1062, 1526, 1452 BEGIN END;\n"
        )
        return start + ";\n".join(statements) + ";\nEND//\nDELIMITER ;\n"
    start = "CREATE EXTENSION citext;\n"
    start += (
        "CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);\n"
    )
    guarded = "DO $$ BEGIN {}; EXCEPTION WHEN check_violation OR unique_violation THEN END $$"
    return start + "".join(
        f"{guarded.format(one) if one.startswith('INSERT') else one};\n" for one in statements
    )


def trial(server: PostgreSQL | MariaDB, seed: int, folder: Path) -> str:
    """`loads`, `refused` or, with the reason, `wrong`."""
    is_postgresql = type(server).__name__ == "PostgreSQL"
    script, key = generate(seed, "pg" if is_postgresql else "my")
    original = server.load(script.encode())
    options = Random(seed).choice([[], [], ["--inserts" if is_postgresql else "--skip-extended-insert"]])
    (folder / "in.sql").write_bytes(server.dump(original, *options))
    try:
        Veil(key=sha256(bytes(seed % 251)).digest(), ner=False).mask_file(
            folder / "in.sql", folder / "out.sql"
        )
    except VeilkitError as error:
        return f"refused: {error}"
    masked = (folder / "out.sql").read_bytes()
    tables = ("people", "orders", f"orders JOIN people USING ({key})")
    query = "".join(f"SELECT count(*) FROM {table};" for table in tables)
    try:
        before, after = server.query(original, query), server.query(server.load(masked), query)
    except RuntimeError as error:
        return f"wrong: {error}"
    if before != after:
        return f"wrong: {before} rows became {after}"
    rows = b"\n".join(line for line in masked.splitlines() if b"CHECK" not in line)
    return "wrong: a value is left" if LEFT.search(rows) else "loads"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--count", type=int, default=70, help="of schemas for each server")
    parser.add_argument("--seed", type=int, default=1000)
    args, wrong = parser.parse_args(), 0
    for kind in (PostgreSQL, MariaDB):
        outcomes: Counter[str] = Counter()
        with kind.running() as server, tempfile.TemporaryDirectory() as folder:
            for seed in range(args.seed, args.seed + args.count):
                outcome = trial(server, seed, Path(folder))
                outcomes[outcome.partition(":")[0]] += 1
                if outcome != "loads":
                    print(kind.__name__, seed, outcome)
        print(kind.__name__, dict(outcomes))
        wrong += outcomes["wrong"]
    return wrong > 0


if __name__ == "__main__":
    sys.exit(main())
