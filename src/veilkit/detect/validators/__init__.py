"""Plain functions that a rule names to accept or reject what its pattern matched."""

from collections.abc import Callable

from veilkit.core.plugins import load_plugin
from veilkit.detect.validators import identity, literals, network, payment, people, phones

Validator = Callable[[str], bool]

VALIDATORS: dict[str, Validator] = {
    "cn_id": identity.cn_id,
    "cn_uscc": identity.cn_uscc,
    "hk_id": identity.hk_id,
    "tw_id": identity.tw_id,
    "uk_nhs": identity.uk_nhs,
    "luhn": payment.luhn,
    "iban": payment.iban,
    "ipv6": network.ipv6,
    "international_phone": phones.international,
    "north_american_phone": phones.north_american,
    "uk_phone": phones.uk,
    "literal": literals.literal,
    "account": literals.account,
    "login": people.login,
    "name": people.name,
    "full_name": people.full_name,
    "secret": literals.secret,
    "token": literals.token,
}


def find_validator(name: str, for_builtin_rule: bool) -> Validator | None:
    """A plugin comes first for a user's rule, as a later release may take up its name."""
    plugin: Validator | None = None if for_builtin_rule else load_plugin("validators", name)
    return plugin or VALIDATORS.get(name)
