"""Read rule packs."""

import re
from functools import cache
from pathlib import Path

import regex

from veilkit.core.config import Setting
from veilkit.core.data import RULES
from veilkit.core.saved import saved
from veilkit.detect.rules.labels import SHORT_WORD, labelled_pattern, mention_pattern, words_pattern
from veilkit.detect.rules.rule import Example, Rule
from veilkit.detect.validators import VALIDATORS, find_validator, national
from veilkit.text.words import without_accents

PACK_VERSION = 1
DEFAULT_SCORE = 0.8

_RULE_KEYS = (
    *("id", "type", "description", "pattern", "score", "validator", "context", "against", "certain"),
    *("labels", "spoken", "vague", "trigger", "multiline", "verbatim", "examples"),
)
_SHARED_DEFINITIONS = "definitions.yaml"
# Left alone, \b would see no boundary in 工号E1234的, and $ none before CRLF: the value would leak.
_WIDENED = {
    r"\b": r"(?:\b|(?<=[0-9A-Za-z_])(?=[^\x00-\u2e7f])|(?<=[^\x00-\u2e7f])(?=[0-9A-Za-z_]))",
    "$": r"(?=\r?$)",
}
_REFERENCE = re.compile(r"\{\{(\w+)\}\}")
_ESCAPE_OR_CLASS = re.compile(r"\$|\\.|\[\^?\]?(?:\\.|[^\]\\])*+\]?")


@cache
@saved
def builtin_rules() -> tuple[Rule, ...]:
    shared = _definitions(Setting.read(RULES / _SHARED_DEFINITIONS, shipped=True), _national_definitions())
    packs = sorted(path for path in RULES.glob("*.yaml") if path.name != _SHARED_DEFINITIONS)
    return tuple(
        rule for path in packs for rule in _read_pack(Setting.read(path, shipped=True), shared, builtin=True)
    )


def _national_definitions() -> dict[str, str]:
    """The labels of other countries' numbers, which are declared beside their checks."""
    labels = {*national.LABELS, *map(without_accents, national.LABELS)}
    short = {label for label in labels if label.isascii() and len(label) <= SHORT_WORD}
    return {
        "national_label": words_pattern(labels),
        # A short label must start a word, or `rg` would be found in every `.org`.
        "national_trigger": f"{words_pattern(labels - short)}|{mention_pattern(short)}",
        "national_initials": words_pattern(national.INITIALS),
    }


def read_pack(path: Path) -> list[Rule]:
    return _read_pack(Setting.read(path), {}, builtin=False)


def read_rule(setting: Setting) -> Rule:
    """A rule that stands in a policy."""
    return _read_rule(setting, "", {}, builtin=False)


def read_type(setting: Setting) -> str:
    if not re.fullmatch(r"[A-Z][A-Z0-9_]*", setting.text()):
        raise setting.error("a type is written in capitals, digits and underscores, such as EMPLOYEE_ID")
    return setting.text()


def _read_pack(pack: Setting, shared: dict[str, str], builtin: bool) -> list[Rule]:
    parts = pack.mapping(("version", "flags", "define", "rules"), required=("rules",))
    if "version" in parts:
        parts["version"].check_version(PACK_VERSION)
    flags = f"(?{parts['flags'].text()})" if "flags" in parts else ""
    definitions = _definitions(parts["define"], shared) if "define" in parts else shared
    return [_read_rule(rule, flags, definitions, builtin) for rule in parts["rules"].items()]


def _definitions(setting: Setting, inherited: dict[str, str]) -> dict[str, str]:
    definitions = dict(inherited)
    for name, pattern in setting.pairs():
        definitions[name.text()] = _expand(pattern, definitions)
    return definitions


def _expand(pattern: Setting, definitions: dict[str, str], form: str = "(?:{})") -> str:
    for name in _REFERENCE.findall(pattern.text()):
        if name not in definitions:
            raise pattern.error(f"`{name}` is not among the definitions above it")
    return _REFERENCE.sub(lambda reference: form.format(definitions[reference[1]]), pattern.text())


def _read_rule(setting: Setting, flags: str, definitions: dict[str, str], builtin: bool) -> Rule:
    parts = setting.mapping(_RULE_KEYS, required=("id", "type"))
    context, against, labels = (
        _words(parts.get(key), definitions) for key in ("context", "against", "labels")
    )
    pattern, spoken = (
        _expand(parts[key], definitions) if key in parts else None for key in ("pattern", "spoken")
    )
    if spoken and not labels:
        raise parts["spoken"].error(
            "`spoken` is the shape of a value after one of `labels`, and there are none"
        )
    if labels and "trigger" in parts:
        raise parts["trigger"].error("a rule with `labels` is triggered by them, and takes no `trigger`")
    if not pattern and not spoken:
        raise setting.error("a rule needs `pattern`")
    vague = "vague" in parts and parts["vague"].flag()
    pattern = flags + (labelled_pattern(labels, pattern, spoken, vague) if labels else str(pattern))
    pattern = _checked(pattern, parts.get("pattern", setting), builtin)
    multiline = parts["multiline"].flag() if "multiline" in parts else not builtin and _has_line_end(pattern)
    validator = parts["validator"].text() if "validator" in parts else None
    if validator and not find_validator(validator, builtin):
        parts["validator"].choice(VALIDATORS, "validator")
    return Rule(
        id=parts["id"].text(),
        type=read_type(parts["type"]),
        description=parts["description"].text() if "description" in parts else "",
        pattern=pattern,
        trigger=flags + _expand(parts["trigger"], definitions) if "trigger" in parts else None,
        score=parts["score"].fraction() if "score" in parts else DEFAULT_SCORE,
        validator=validator,
        context=context,
        against=against,
        certain=_checked(flags + _expand(parts["certain"], definitions), parts["certain"], builtin)
        if "certain" in parts
        else None,
        labels=labels,
        spoken=bool(spoken),
        vague=vague,
        multiline=multiline,
        verbatim="verbatim" in parts and parts["verbatim"].flag(),
        examples=_examples(parts["examples"]) if "examples" in parts else (),
        source=setting.source,
        line=setting.line,
        builtin=builtin,
    )


def _words(setting: Setting | None, definitions: dict[str, str]) -> tuple[str, ...]:
    """An entry may hold several words between bars, and so may a definition."""
    entries = (_expand(item, definitions, "{}") for item in setting.items()) if setting else ()
    return tuple(word.strip() for entry in entries for word in entry.split("|") if word.strip())


def _has_line_end(pattern: str) -> bool:
    return r"\n" in _ESCAPE_OR_CLASS.findall(pattern)


def _checked(pattern: str, place: Setting, builtin: bool) -> str:
    if builtin:
        return pattern  # the tests compile these, so that a run need not
    try:
        regex.compile(pattern)
    except (regex.error, RecursionError, ValueError, OverflowError) as error:
        raise place.error(f"the pattern is not valid: {error}") from None
    return _ESCAPE_OR_CLASS.sub(lambda part: _WIDENED.get(part[0], part[0]), pattern)


def _examples(setting: Setting) -> tuple[Example, ...]:
    examples = []
    for kind, entries in setting.mapping(("match", "no_match")).items():
        for entry in entries.items():
            parts = (
                entry.mapping(("text", "found", "why"), ("text",)) if entry.is_mapping else {"text": entry}
            )
            found = parts.get("found", parts["text"]).texts() if kind == "match" else ()
            examples.append(Example(parts["text"].text(), found, entry.line))
    return tuple(examples)
