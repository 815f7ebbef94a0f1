"""Plain functions that a rule names to accept or reject what its pattern matched."""

from collections.abc import Callable

from veilkit.core.plugins import load_plugin
from veilkit.detect.validators import literals, national, network, people, phones
from veilkit.entities import declared
from veilkit.entities.money import passes_luhn

Validator = Callable[[str], bool]

VALIDATORS: dict[str, Validator] = {
    **{name.lower(): each.is_valid for name, each in declared().items() if each.is_valid},
    "luhn": passes_luhn,
    "ipv6": network.ipv6,
    "international_phone": phones.international,
    "north_american_phone": phones.north_american,
    "uk_phone": phones.uk,
    "unordered_pairs": phones.unordered_pairs,
    "national_initials": national.after_initials,
    "national_number": national.unmistakable,
    "handle": people.handle,
    "literal": literals.literal,
    "account": literals.account,
    "login": people.login,
    "name": people.name,
    "speaker": people.speaker,
    "full_name": people.full_name,
    "secret": literals.secret,
    "token": literals.token,
}


def find_validator(name: str, builtin: bool) -> Validator | None:
    """The validator that a rule names. A built-in rule never gets a plugin's."""
    return (None if builtin else load_plugin("validators", name)) or VALIDATORS.get(name)
