"""What a column's or key's name says about its values. The vocabulary is the rules' labels."""

import re
from functools import cache, lru_cache

from veilkit.detect.rules.labels import CHINESE_ENDINGS, ENGLISH_ENDINGS, must_start_word
from veilkit.detect.rules.packs import builtin_rules
from veilkit.detect.rules.rule import Rule
from veilkit.text.folding import fold
from veilkit.text.words import split_words

_REMARK = re.compile(r"(?<=.)[(（].{0,200}[)）]$")
_ENDINGS = ("", "s", *ENGLISH_ENDINGS, "numbers", *CHINESE_ENDINGS)


@lru_cache(maxsize=65536)
def field_type(name: str) -> str | None:
    """The type that a name announces by the label it ends in.

    >>> [field_type(name) for name in ("customerPhoneNo", "ip_address", "收件人", "phone_type", "hotel")]
    ['PHONE', 'IP', 'PERSON', None, None]
    """
    words = split_words(_REMARK.sub("", fold(name[-200:]).text.strip()))
    joined = "".join(words)
    word_starts = {len("".join(words[:count])) for count in range(len(words))}
    last_word_start = max(word_starts, default=0)
    for start in range(len(joined)):
        for ending in _ENDINGS:
            label, rule = _vocabulary().get(joined[start:].removesuffix(ending), ("", None))
            if rule and (start in word_starts or (start > last_word_start and not must_start_word(label))):
                before = {joined[first:start] for first in word_starts}
                return None if any(word.replace(" ", "") in before for word in rule.against) else rule.type
    return None


@cache
def _vocabulary() -> dict[str, tuple[str, Rule]]:
    # Where two rules share a label, the surer one has it.
    rules = sorted((rule for rule in builtin_rules() if not rule.vague), key=lambda rule: rule.score)
    return {label.replace(" ", "").lower(): (label, rule) for rule in rules for label in rule.labels}
