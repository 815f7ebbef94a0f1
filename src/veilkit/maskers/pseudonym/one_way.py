"""Pseudonyms that a keyed digest of the value chooses."""

from collections.abc import Callable

from veilkit.entities import entity
from veilkit.maskers.identity import caseless
from veilkit.maskers.keyed import Digest
from veilkit.maskers.protocol import Context
from veilkit.maskers.pseudonym import stand_ins

StandIn = Callable[[str, bytes, int | None], str]

_ATTEMPTS_THAT_LOOK_REAL = 8


def chooser(context: Context, digest_of: Digest) -> Callable[[str], str]:
    type, width, first_attempt = context.type, context.width, context.attempt
    declaration = entity(type)
    if declaration.is_secret and not (context.distinct or first_attempt):
        return lambda text: "REDACTED"[:width]
    name = declaration.stand_in or ""
    stand_in: StandIn = getattr(stand_ins, name)
    identify = _IDENTITIES.get(name, caseless)
    # There are only so many names and streets that look real, so a unique column needs a token after them.
    looks_real = declaration.pseudonyms_may_collide and not declaration.is_secret
    adds_token = looks_real and (context.distinct or first_attempt >= _ATTEMPTS_THAT_LOOK_REAL)

    def choose(text: str, attempt: int = first_attempt) -> str:
        identity = identify(text)
        if not identity:
            return text
        digest = digest_of(f"{attempt}/{identity}")
        new = stand_in(text, digest, width)
        if new.lower().startswith(identity.lower()):
            return choose(text, attempt + 1)
        return _with_token(new, digest, width) if adds_token else new

    return choose


def _with_token(name: str, digest: bytes, width: int | None) -> str:
    token = stand_ins.token(name, digest[::-1], width)
    room = len(name) if width is None else width - len(token) - 1
    return f"{name[:room]}-{token}" if room > 0 else token


def _name_identity(text: str) -> str:
    if text.isalpha():
        return text.lower()
    return caseless(text).replace("+", " ").replace(" ", "" if stand_ins.is_chinese(text) else " ")


# What the digest of each stand-in is taken of. Passwords and user names may differ by case alone.
_IDENTITIES: dict[str, Callable[[str], str]] = {
    "person": _name_identity,
    "token": str,
    "account": lambda text: caseless(text) if "@" in text else text,
}
