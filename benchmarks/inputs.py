"""Invented inputs, half Chinese and half English. Names, streets and words are Faker's.

python benchmarks/inputs.py NAME ROWS FOLDER
"""

import json
import random
import sqlite3
import sys
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from itertools import islice
from pathlib import Path

import conversation
import mixed_log
import numpy as np
import pandas as pd
from faker import Faker
from sklearn import datasets

START = datetime(2026, 3, 1, tzinfo=UTC)
POOL = 5000
REMARKS = {
    "en_US": ("{name} rang about order {number}. {words}", "{words} Call back on {phone}.", "{words} {more}"),
    "zh_CN": ("{name}来电询问订单{number}，{words}", "{words}请回电{phone}。", "{words}{more}"),
}
SCHEMA = """CREATE TABLE members (id int NOT NULL, name varchar(60), mobile varchar(20), email varchar(80),
  address varchar(120), joined date, tier varchar(10), balance decimal(9,2), remark text, PRIMARY KEY (id));
CREATE TABLE purchases (id int NOT NULL, member_id int, sku varchar(20), total decimal(9,2),
  status varchar(10), placed_at timestamp, PRIMARY KEY (id), FOREIGN KEY (member_id) REFERENCES members (id));
"""


class Invent:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self._fakers = {locale: Faker(locale) for locale in REMARKS}
        Faker.seed(seed)
        self._pool = cache(lambda locale, what: [self._fakers[locale].format(what) for _ in range(POOL)])

    def any(self, locale, what):
        return self.random.choice(self._pool(locale, what))

    def person(self):
        """Phones, e-mails and addresses hardly repeat, which is the slow case."""
        locale, number = self.random.choice(list(REMARKS)), self.random.randrange
        given, family = self.any(locale, "first_name"), self.any(locale, "last_name")
        chinese, domain = locale == "zh_CN", self.any(locale, "free_email_domain")
        return {
            "locale": locale,
            "name": family + given if chinese else f"{given} {family}",
            "phone": f"1{number(35, 40)}{number(10**8):08}"
            if chinese
            else f"({self.random.choice((212, 312, 415, 617))}) {number(220, 900)}-{number(10**4):04}",
            "email": f"{self.any('en_US', 'user_name')}{number(10**4)}@{domain}",
            "address": f"{self.any(locale, 'city')}{self.any(locale, 'street_name')}{number(1, 999)}号"
            if chinese
            else f"{number(1, 9999)} {self.any(locale, 'street_name')}",
        }

    def sentence(self, locale):
        words = self.random.choices(self._pool(locale, "word"), k=self.random.randrange(4, 12))
        return "".join(words) + "。" if locale == "zh_CN" else " ".join(words).capitalize() + "."

    def remark(self, person):
        locale = person["locale"]
        words, more = (self.sentence(locale) for _ in range(2))
        template = self.random.choice(REMARKS[locale])
        return template.format(**person, number=self.random.randrange(10**7), words=words, more=more)

    def address(self):
        return ".".join(str(self.random.randrange(11, 99)) for _ in range(4))


def tickets(rows):
    invent = Invent(rows)
    return [invent.remark(invent.person()) for _ in range(rows)]


def service_log(rows):
    """One line in twenty holds a personal value."""
    invent = Invent(rows)
    number, choice = invent.random.randrange, invent.random.choice
    for row in range(rows):
        if number(20):
            message = choice(
                [
                    f'msg="job done" queue={invent.any("en_US", "word")} id={number(1 << 48):x}',
                    f"GET /{invent.any('en_US', 'uri_path')}/{number(10**6)} 200 {number(10**5)}B",
                    f"任务{number(10**9)}执行完毕，写入{number(9999)}行，用时{number(60)}秒",
                    f"partition {number(64)} committed offset {number(10**10)}, lag {number(500)}",
                ]
            )
        else:
            person = invent.person()
            message = choice(
                [
                    f'msg="code sent" to={person["phone"]}',
                    f"bounce for <{person['email']}>: mailbox full",
                    f"rate limit reached by {invent.address()}",
                ]
            )
        time = START + timedelta(milliseconds=37 * row)
        yield f"{time:%Y-%m-%dT%H:%M:%S.%f}Z {choice(('info', 'info', 'warn'))} pod-{number(40)} {message}"


def access_log(rows):
    invent = Invent(rows)
    number, choice = invent.random.randrange, invent.random.choice
    visitors = [None] * 50
    for row in range(rows):
        if not visitors[at := number(50)] or not number(15):
            visitors[at] = invent.address(), invent.any("en_US", "user_agent")
        (host, agent), time = visitors[at], START + timedelta(seconds=row)
        page = invent.any("en_US", "uri_path") + choice(("", "", f"?page={number(99)}", ".css", ".png"))
        status = choice((200,) * 8 + (304, 404))
        request = f'"GET /{page} HTTP/1.1" {status} {number(10**5)}'
        yield f'{host} - - [{time:%d/%b/%Y:%H:%M:%S %z}] {request} "-" "{agent}"'


def members(rows):
    """One in five has a remark."""
    invent = Invent(rows)
    number = invent.random.randrange
    return pd.DataFrame(
        {
            "id": row + 1,
            "name": (person := invent.person())["name"],
            "mobile": person["phone"],
            "email": person["email"],
            "address": person["address"],
            "joined": str(START.date() - timedelta(number(3000))),
            "tier": invent.random.choice(("basic", "plus", "gold")),
            "balance": number(10**6) / 100,
            "remark": "" if number(5) else invent.remark(person),
        }
        for row in range(rows)
    )


def shop(rows):
    """Nine purchases for each member."""
    draw, count = np.random.default_rng(rows), rows - rows // 10
    purchases = {
        "id": np.arange(1, count + 1),
        "member_id": draw.integers(rows // 10, size=count) + 1,
        "sku": np.char.add("SKU-", draw.integers(10**4, size=count).astype(str)),
        "total": draw.integers(10**5, size=count) / 100,
        "status": draw.choice(["paid", "shipped", "refunded"], count),
        "placed_at": pd.date_range("2026-01-01", periods=count, freq="17s").astype(str),
    }
    return {"members": members(rows // 10), "purchases": pd.DataFrame(purchases)}


def inserts(rows):
    yield SCHEMA
    for name, table in shop(rows).items():
        values = [repr(row) for row in table.replace("'", "", regex=True).itertuples(False, None)]
        for start in range(0, len(values), 2000):
            yield f"INSERT INTO `{name}` VALUES {','.join(values[start : start + 2000])};"


def copies(rows):
    yield SCHEMA
    for name, table in shop(rows).items():
        yield f"COPY {name} ({', '.join(table)}) FROM stdin;"
        yield table.to_csv(sep="\t", header=False, index=False) + "\\."


def database(rows, path):
    with sqlite3.connect(path) as connection:
        connection.executescript(SCHEMA)
        for name, table in shop(rows).items():
            table.to_sql(name, connection, if_exists="append", index=False)


def survey(rows):
    """With gaps, outliers and repeated rows."""
    draw = np.random.default_rng(rows)
    age = draw.integers(18, 90, rows)
    table = pd.DataFrame(
        {
            "age": age,
            "sex": draw.choice(["F", "M"], rows),
            "district": np.char.add("D", (draw.zipf(1.3, rows) % 60).astype(str)),
            "schooling": draw.choice(["primary", "secondary", "college", "degree"], rows),
            "hours": draw.normal(38, 9, rows).round(),
            "income": (draw.lognormal(10, 0.6, rows) + 200 * age).round(),
        }
    )
    table["income"] = table["income"].mask(draw.random(rows) < 0.05)
    return table.take(np.where(draw.random(rows) < 0.02, 0, np.arange(rows)))


def sensors(rows):
    """An S-shaped sheet, turned into 20 columns."""
    draw = np.random.default_rng(rows)
    points, along = datasets.make_s_curve(rows, noise=0.03, random_state=rows)
    readings = points @ np.linalg.qr(draw.normal(size=(20, 3)))[0].T + draw.normal(0, 0.01, (rows, 20))
    return pd.DataFrame(readings.round(4)).add_prefix("s").assign(state=np.digitize(along, [-2, 0, 2]))


def mixed(rows):
    return (line.rstrip("\n") for line in islice(mixed_log.lines(0.1, seed=rows), rows))


def prompts(rows):
    fake = Faker("en_US")
    fake.seed_instance(rows)
    return (conversation.prompt(fake) for _ in range(rows))


def lines(make, rows, path):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in make(rows))


def table(make, rows, path):
    frame = make(rows)
    if path.suffix == ".jsonl":
        lines(lambda _: (json.dumps(row, ensure_ascii=False) for row in frame.to_dict("records")), rows, path)
    elif path.suffix == ".xml":
        frame.to_xml(path, index=False, parser="etree")
    else:
        {".csv": frame.to_csv, ".parquet": frame.to_parquet, ".xlsx": frame.to_excel}[path.suffix](
            path, index=False
        )


WRITERS = {
    "service.log": partial(lines, service_log),
    "mixed.log": partial(lines, mixed),
    "prompts.txt": partial(lines, prompts),
    "access.log": partial(lines, access_log),
    "tickets.txt": partial(lines, tickets),
    "shop-mysql.sql": partial(lines, inserts),
    "shop-postgresql.sql": partial(lines, copies),
    "shop.sqlite": database,
    "survey.csv": partial(table, survey),
    "survey.parquet": partial(table, survey),
    "sensors.csv": partial(table, sensors),
} | {f"members.{suffix}": partial(table, members) for suffix in ("csv", "jsonl", "parquet", "xlsx", "xml")}

if __name__ == "__main__":
    name, rows, folder = sys.argv[1:]
    WRITERS[name](int(rows), Path(folder, name))
