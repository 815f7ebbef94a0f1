"""A conversation as text that only the key opens.

Version 1 is `veilchat1-` and, in URL-safe Base64, a 12-byte nonce and the AES-256-GCM ciphertext of a JSON
object. Its `tags` are lists of a label, a number and the four fields of a `Value`. Its `reserved` are
lists of label and number.
"""

import json
import os
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from veilkit.core.errors import InputError
from veilkit.maskers.keys import Keys
from veilkit.masking.conversation.tags import Tags, Value

_PREFIX = "veilchat1-"
_ANY_VERSION = re.compile(r"veilchat\d{1,9}-")
_NONCE_BYTES = 12


def sealed(tags: Tags, keys: Keys) -> str:
    content = {
        "tags": [[*tag, *value] for tag, value in tags.values.items()],
        "reserved": sorted(tags.reserved),
    }
    plain = json.dumps(content, ensure_ascii=False).encode("utf-8", "surrogatepass")
    nonce = os.urandom(_NONCE_BYTES)
    return _PREFIX + urlsafe_b64encode(nonce + _cipher(keys).encrypt(nonce, plain, _PREFIX.encode())).decode()


def load_into(tags: Tags, saved: str, keys: Keys) -> None:
    saved = saved.strip()
    if not saved.startswith(_PREFIX):
        is_later = _ANY_VERSION.match(saved)
        raise InputError(
            "was saved by a later veilkit; upgrade it" if is_later else "is not a saved conversation"
        )
    keys.load(create=False)
    try:
        data = urlsafe_b64decode(saved.removeprefix(_PREFIX))
        plain = _cipher(keys).decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], _PREFIX.encode())
    except (InvalidTag, ValueError):
        raise InputError("was cut short or altered, or saved with another key") from None
    content = json.loads(plain.decode("utf-8", "surrogatepass"))
    for label, number, *value in content["tags"]:
        tags.add((label, number), Value(*value))
    tags.reserved.update(map(tuple, content["reserved"]))


def _cipher(keys: Keys) -> AESGCM:
    return AESGCM(keys.derive("conversation"))
