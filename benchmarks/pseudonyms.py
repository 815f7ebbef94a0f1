"""Collisions and speed of pseudonyms on one core, beside Faker seeded from each value.

python benchmarks/pseudonyms.py [--count 1000000]
"""

import argparse
import random
import time
from collections import Counter
from datetime import date
from functools import partial

from faker import Faker

from veilkit.core.checksums import luhn_digit
from veilkit.entities.countries.china import cn_id_digit
from veilkit.maskers import Context, Keys, build_masker
from veilkit.maskers.keys import generate_key

NAMES = 100_000
FAKER_SAMPLE = 100_000


def distinct(make, count):
    values = {}
    while len(values) < count:
        values[make()] = None
    return list(values)


def makers(rng):
    """For each row of the report: the type, a maker of invented values, and Faker's nearest method."""
    chinese, english = Faker("zh_CN"), Faker("en_US")
    chinese.seed_instance(1)
    surnames = [chinese.last_name() for _ in range(5000)]
    districts = [chinese.ssn()[:6] for _ in range(2000)]
    common = [bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF)]

    def digits(count):
        return f"{rng.randrange(10**count):0{count}}"

    def mobile():
        return rng.choice(["130", "138", "139", "150", "177", "186", "199"]) + digits(8)

    def resident_id():
        born = date.fromordinal(date(1950, 1, 1).toordinal() + rng.randrange(22000))
        body = f"{rng.choice(districts)}{born:%Y%m%d}{digits(3)}"
        return body + cn_id_digit(body)

    def card():
        body = rng.choice(["4111", "5500", "6222"]) + digits(11)
        return body + luhn_digit(body)

    def american():
        return f"({rng.choice([212, 312, 415, 617])}) {rng.randrange(200, 1000)}-{digits(4)}"

    def name():
        return rng.choice(surnames) + "".join(rng.choices(common, k=rng.choice([1, 2, 2, 2])))

    return {
        "mainland mobile": ("PHONE", mobile, chinese.phone_number),
        "formatted mobile": (
            "PHONE",
            lambda: f"+86 {mobile()[:3]} {digits(4)} {digits(4)}",
            chinese.phone_number,
        ),
        "US phone": ("PHONE", american, english.phone_number),
        "resident ID": ("CN_ID", resident_id, chinese.ssn),
        "bank card": ("BANK_CARD", card, english.credit_card_number),
        "e-mail": ("EMAIL", lambda: f"user{digits(9)}@mail.example", english.email),
        "Chinese name": ("PERSON", name, chinese.name),
    }


def seeded(method, values):
    fakes = []
    for value in values:
        method.__self__.generator.seed_instance(value)
        fakes.append(method())
    return fakes


def measure(replace_all, values):
    """Values a second, and how many of the values share their replacement with another."""
    start = time.process_time()
    replacements = replace_all(values)
    rate = len(values) / (time.process_time() - start)
    return rate, sum(count for count in Counter(replacements).values() if count > 1)


def figures(masker, context, values, peer):
    def one_by_one(values):
        return [masker(value, context) for value in values]

    column_rate, shared = measure(lambda values: masker.column(values, context), values)
    single_rate, _ = measure(one_by_one, values)
    repeat_rate, _ = measure(one_by_one, values[:1000] * 1000)
    peer_rate, peer_shared = measure(partial(seeded, peer), values[:FAKER_SAMPLE])
    return len(values), shared, column_rate, single_rate, repeat_rate, peer_shared, peer_rate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1_000_000, help="distinct values of each identifier")
    count = parser.parse_args().count
    masker = build_masker("pseudonym", keys=Keys(generate_key()))
    print("values, distinct, shared, /s in a column, /s singly, /s repeated, Faker shared, Faker /s")
    for label, (type_, make, peer) in makers(random.Random(0)).items():
        values = distinct(make, NAMES if type_ == "PERSON" else count)
        row = figures(masker, Context(type_), values, peer)
        print(f"{label:18}", *(f"{figure:10,.0f}" for figure in row), flush=True)


if __name__ == "__main__":
    main()
