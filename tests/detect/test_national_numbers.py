"""Other countries' numbers. The valid specimens are read from python-stdnum's own documentation."""

import random
import re
import subprocess
import sys
from importlib import import_module

import pytest

from veilkit.core.checksums import compact, luhn_digit
from veilkit.detect.validators.national import column_type
from veilkit.entities.countries.others import NATIONAL_NUMBERS

CHECKED = [kind for kind in NATIONAL_NUMBERS if kind.module]
each_kind = pytest.mark.parametrize("kind", CHECKED, ids=lambda kind: kind.module)


def specimens(kind):
    module = import_module(f"stdnum.{kind.module}")
    quoted = set(re.findall(r"'([0-9A-Z][0-9A-Z ./+-]{4,}[0-9A-Z])'", module.__doc__))
    if kind.module == "mu.nid":  # its documentation has none
        quoted = {"B010180123456" + module.calc_check_digit("B010180123456")}
    numbers = sorted(n for n in quoted if module.is_valid(n) and len(compact(n)) in kind.lengths)
    assert numbers
    return numbers


def more_like(kind, count):
    """Other valid numbers, found by changing a specimen's digits at random."""
    rng, is_valid = random.Random(0), import_module(f"stdnum.{kind.module}").is_valid
    numbers = {number := max(specimens(kind), key=lambda number: len(compact(number)))}
    places = [at for at, char in enumerate(number) if char.isdigit()]
    while len(numbers) < count:
        changed = list(number)
        for at in rng.sample(places, 3):
            changed[at] = rng.choice("0123456789")
        numbers.update(filter(is_valid, ["".join(changed)]))
    return sorted(numbers)


@each_kind
def test_a_number_is_known_by_its_column_s_name(kind):
    for label in filter(None, f"{kind.labels}|{kind.initials}".split("|")):
        for name in (label, label.upper().replace(" ", "_"), f"customer {label} no"):
            assert column_type(name, specimens(kind), by_values_alone=False), name


@pytest.mark.parametrize(
    "kind", [kind for kind in CHECKED if kind.unmistakable], ids=lambda kind: kind.module
)
def test_a_column_with_no_name_is_known_by_its_check_digits(kind):
    assert column_type("c3", more_like(kind, 8), by_values_alone=True)


@pytest.mark.parametrize("length", range(8, 19))
def test_other_numbers_are_not(length):
    rng = random.Random(length)
    for _ in range(20):
        bodies = [str(rng.randrange(10 ** (length - 2), 10 ** (length - 1))) for _ in range(12)]
        assert not column_type("c3", [body + rng.choice("0123456789") for body in bodies], True)
        assert not column_type("c3", [body + luhn_digit(body) for body in bodies], True)
        assert not column_type("c3", [str(int(bodies[0]) * 10 + step) for step in range(12)], True)


@each_kind
def test_a_number_is_masked_after_each_of_its_labels(rules_only, kind):
    labels = [spelling for label in kind.labels.split("|") for spelling in (label, label.upper())]
    for label in filter(None, [*labels, *kind.initials.split("|")]):
        for number in specimens(kind):
            for form in ("{}: {}, ok", "my {} is {}.", '{{"{}": "{}"}}'):
                masked = rules_only.mask(form.format(label, number))
                assert re.sub("<[A-Z_]+>", "", masked) == form.format(label, ""), (label, number)


def test_stdnum_is_not_imported_until_a_number_needs_it():
    code = "import sys, veilkit; veilkit.Veil(ner=False).mask('BSN 111222333'); exit('stdnum' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
