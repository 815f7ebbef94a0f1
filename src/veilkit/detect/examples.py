"""Values that standards reserve for examples and tests, and which are therefore nobody's."""

import re

from veilkit.core.checksums import compact
from veilkit.text.folding import fold

# RFC 2606 and RFC 6761.
_DOMAIN = r"(?:[\w-]+\.)*(?:example\.(?:com|net|org)|example|test|invalid|localhost)"
_AS_WRITTEN = {
    "EMAIL": re.compile(rf"(?i).*@{_DOMAIN}|(?:no-?reply|do-?not-?reply)@.*"),
    "HOSTNAME": re.compile(rf"(?i){_DOMAIN}"),
    # Loopback, then RFC 5737 and RFC 3849.
    "IP": re.compile(
        r"(?i)(?:::ffff:)?(?:127\.|192\.0\.2\.|198\.51\.100\.|203\.0\.113\.).*|(?:::|(?:0+:){7})0*1|2001:0?db8:.*"
    ),
    "SECRET": re.compile(r".*EXAMPLE(?:KEY)?"),
}
_COMPACTED = {
    # The North American plan's 555-01xx, and Ofcom's numbers for drama.
    "PHONE": re.compile(r"(?:1?[2-9]\d\d)?55501\d\d|(?:440?|0)(?:7700900|2079460|1[1-6]\d4960|1632960)\d{3}"),
    # RFC 7042, and the null and broadcast addresses.
    "MAC": re.compile(r"00005E0053..|0{12}|F{12}"),
    # The test cards that payment gateways publish.
    "BANK_CARD": re.compile(
        r"41{15}|(?:42){8}|40000\d{11}|4012888888881881|42{12}|5{12}4444|5105105105105100|378282246310005"
        r"|371449635398431|6011111111111117|6011000990139424|3530111333300000|30569309025904|620{13}5"
    ),
    "US_SSN": re.compile(r"123456789|98765432\d|078051120|(\d)\1{8}"),
    "IBAN": re.compile(r"GB82WEST12345698765432|GB29NWBK60161331926819|DE89370400440532013000"),
}


def is_example(value: str, type: str) -> bool:
    """
    >>> is_example("ana@example.org", "EMAIL"), is_example("ana@fernway.org", "EMAIL")
    (True, False)
    """
    if pattern := _AS_WRITTEN.get(type):
        return bool(pattern.fullmatch(fold(value).text.strip() if "%" in value else value.strip()))
    return type in _COMPACTED and bool(_COMPACTED[type].fullmatch(compact(value)))
