"""Tell a real password or key from a stand-in, a switch, or a value that was encrypted to be committed."""

import binascii
import re
from collections.abc import Iterator
from typing import NamedTuple

from veilkit.detect.rules.prefilter import loose_pattern
from veilkit.text.skipping import skipper

STAND_IN = re.compile(
    r"(?i)test|exampl|sample|dummy|fake|foo|bar\b|baz|spam|some|domain|\bmy|your|user|admin|local|\bhost|pass|secret"
    r"|change|xxx|abc|qwer|1234|4321|^555|(.)\1{5}|^.{1,2}@|@.{1,3}\.|@(?:e?mail|company|site|server|address)\."
)
"""What people type into a password, name or address that they make up."""
_LONGEST_STAND_IN, _LONGEST_DESCRIPTION = 23, 40
_DESCRIPTION = re.compile(
    r"(?i)[密秘私][钥鑰码碼]|填[写寫入]|你的|您的|某个"
    r"|[\u3400-\u9fff] ?[a-z]*(?:key|secret|token|id)(?![a-z0-9])"
)

_CIPHERTEXT = re.compile(
    r"""
      ENC\[[A-Z][A-Z0-9_]{2,20},[\w+/=,:\s]{20,}+\]                       # SOPS, hiera-eyaml
    | ENC\([\w+/=]{20,}+\)                                                # Jasypt
    | \{cipher\}(?:\{\w{1,20}:[\w-]{1,60}\})?[\w+/=]{20,}+                # Spring Cloud Config
    | \bencrypted:[\w+/=]{40,}+                                           # dotenvx
    | \bEJ\[1:[\w+/=:]{40,}+\]                                            # ejson
    | \bvault:v\d{1,4}:[\w+/=]{20,}+                                      # Vault's transit engine
    | \bsecure:[ ]["']?[\w+/=:]{32,}+                                     # Travis CI, Pulumi
    | \{AQAAA[\w+/=]{20,}+\}                                              # Jenkins
    | (?<![\w+/])(?: AQI[CD]AH[\w+/]{100,}+ | Ag[\w+/]{400,}+ )=*         # AWS KMS, Sealed Secrets
    | !vault(?:[ ][|>]-?)? | \$ANSIBLE_VAULT;[\w.;-]{3,80}(?:\s{1,80}[0-9a-f]{2,}+)*+
    | -----BEGIN[ ](?:PGP[ ]MESSAGE|AGE[ ]ENCRYPTED[ ]FILE)-----[\w+/=:.\s\\]*+
    """,
    re.VERBOSE | re.ASCII,
)
# These say where a secret is kept.
_REFERENCE = re.compile(
    r"\${1,2}\(|op://|ref\+\w+://|vault:[\w-]+/|arn:aws:|(?:ssm|secretsmanager|file|env|classpath):|projects/[\w-]+/secrets/"
    r"|/(?:run|etc|var|opt|mnt)/|\.{1,2}/|~/|!(?:secret|env_var|include|Ref|Sub|GetAtt|ImportValue)\b|@Microsoft\.KeyVault"
)
# A setting such as `update_password` or `existingSecret` takes a keyword or the name of a Kubernetes object.
_SWITCH_NAME = re.compile(
    r"""(?: (?<![a-z])
            (?: update|require|generate|allow|enable|disable|force|save|validate|rotate|expire|hide|mask|ask
              | prompt|check|remember|skip|use|automount )
            [_.-]?(?:password|secret|token|credential)s?
          | (?:existing|pull|tls|cert|from|credentials?)[_.-]?secrets? | id-token )
        ["']?[ ]{0,20}[:=][ ]{0,20}["']?$""",
    re.VERBOSE | re.IGNORECASE,
)
_KEYWORD = re.compile(r"(?i)[a-z]++(?:[_.-](?:v?\d{1,4}|[a-z]++))*+")

_YAML_DOCUMENT_BREAK = re.compile(r"^(?=---)", re.MULTILINE)
_SECRET_KIND = re.compile(r"^[ -]{0,12}kind:[ ]{1,9}[\"']?(?:Sealed)?Secret\b", re.MULTILINE)
_YAML_ENTRY = re.compile(
    r"^(?P<indent>[ -]*+)[\"']?(?P<key>[\w.-]++)[\"']?:(?:[ ]++[\"']?(?P<value>[^\s\"']++))?", re.MULTILINE
)
_SHORTEST_BINARY_KEY = 16
_LONG_TEXT = 1 << 14


def is_stand_in(password: str) -> bool:
    return len(password) <= _LONGEST_STAND_IN and bool(STAND_IN.search(password))


def describes_a_setting(value: str) -> bool:
    """A template says in Chinese what belongs there.

    >>> describes_a_setting("商户平台设置的API密钥"), describes_a_setting("半糖去冰")
    (True, False)
    """
    return len(value) <= _LONGEST_DESCRIPTION and bool(_DESCRIPTION.search(value))


def looks_generated(value: str) -> bool:
    kinds = sum(bool(re.search(kind, value)) for kind in ("[a-z]", "[A-Z]", "[0-9]", r"[!@#$%^&*]"))
    return " " not in value and (
        (kinds >= 3 and len(value) >= 8) or (kinds == 2 and len(value) >= 24 and value.isalnum())
    )


def is_setting(before: str, value: str) -> bool:
    """True if what stands after a label such as `password` is a keyword, or says where the secret is kept.

    >>> is_setting("update_password: ", "on_create"), is_setting("password: ", "plum_orchard")
    (True, False)
    """
    return bool(_REFERENCE.match(value) or (_SWITCH_NAME.search(before) and _KEYWORD.fullmatch(value)))


def is_ciphertext(value: str) -> bool:
    return bool(_CIPHERTEXT.fullmatch(value))


def ciphertext_spans(text: str) -> Iterator[tuple[int, int]]:
    if len(text) > _LONG_TEXT:  # RE2 tells thirty times as fast that there is none
        sign = loose_pattern(f"(?ax){_CIPHERTEXT.pattern}", trusted=True)
        if not skipper(sign)(text.encode("utf-8", "replace")):
            return iter(())
    return (match.span() for match in _CIPHERTEXT.finditer(text))


class SecretEntry(NamedTuple):
    start: int
    end: int
    key: str
    plain: str | None
    """The value without its Base64, or None if it is encrypted."""

    def __repr__(self) -> str:
        return f"SecretEntry({self.start}, {self.end})"


def kubernetes_entries(text: str) -> Iterator[SecretEntry]:
    """The values of each Secret and SealedSecret. It goes by lines, as a template is not valid YAML."""
    offset = 0
    for document in _YAML_DOCUMENT_BREAK.split(text) if "Secret" in text else ():
        section, section_indent = None, 0
        for entry in _YAML_ENTRY.finditer(document) if _SECRET_KIND.search(document) else ():
            key, value, indent = entry["key"], entry["value"], len(entry["indent"])
            if section is None or indent <= section_indent:
                section = key if key in ("data", "stringData", "encryptedData") else None
                section_indent = indent
            elif value:
                start, end = entry.span("value")
                yield SecretEntry(offset + start, offset + end, key, _plain(value, section))
        offset += len(document)


def _plain(value: str, section: str) -> str | None:
    if section == "stringData":
        return value
    try:
        content = binascii.a2b_base64(value, strict_mode=True)
    except ValueError:
        return value
    try:
        return content.decode().strip()
    except UnicodeDecodeError:
        is_key = len(content) >= _SHORTEST_BINARY_KEY
        return None if is_key and section == "encryptedData" else value
