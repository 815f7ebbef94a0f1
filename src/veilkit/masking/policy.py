"""A policy: what to look for, and what to put in its place."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from veilkit.core.config import Setting
from veilkit.core.data import RULES
from veilkit.core.errors import InputError, PolicyError
from veilkit.core.finding import Detector
from veilkit.core.plugins import load_plugin
from veilkit.detect.dictionary import Dictionary
from veilkit.detect.ner import BACKENDS, load_backend
from veilkit.detect.rules.detector import RuleDetector
from veilkit.detect.rules.packs import builtin_rules, read_pack, read_rule, read_type
from veilkit.detect.rules.rule import Rule
from veilkit.detect.scanner import Scanner
from veilkit.detect.thresholds import DEFAULT_THRESHOLD, Thresholds
from veilkit.entities import declared, types_where
from veilkit.formats.decoding import read_text
from veilkit.formats.streams import PathLike
from veilkit.maskers.encrypt import Encrypt
from veilkit.maskers.keep import Keep
from veilkit.maskers.keys import Keys
from veilkit.maskers.numbered import Numbered
from veilkit.maskers.protocol import Masker
from veilkit.maskers.registry import build_masker, read_masker
from veilkit.maskers.tag import tag
from veilkit.masking.column_rules import ColumnRules
from veilkit.masking.rows.rules import read_table_rules
from veilkit.masking.unmasking import TOKEN_TYPE, Markers

POLICY_VERSION = 1
PRESETS = RULES / "presets"
ON_REQUEST = types_where(lambda type: type.on_request)

PolicySource = PathLike | Mapping[str, Any] | None

_KEYS = (
    *("version", "maskers", "types", "thresholds", "packs", "rules", "skip_rules"),
    *("dictionaries", "detectors", "allow", "ner", "columns", "unlisted", "tables", "binary", "scan"),
)
_DETECTING_KEYS = ("rules", "packs", "dictionaries", "detectors", "thresholds")
_LIST_KEYS = ("words", "files", "encoding", "case_sensitive")


class Policy:
    """Read and checked in full when it is made, so that no mistake surfaces halfway through a file."""

    def __init__(self, source: PolicySource = None, keys: Keys | None = None) -> None:
        self.keys = keys or Keys()
        setting, self.path = _load(source)
        self.folder = self.path.parent if self.path else Path()
        self.settings = parts = setting.mapping(_KEYS)
        self.content = _content(setting, self.path)
        self.digests: dict[Path, str] = {}
        """The SHA-256 of each rule pack and word list, as it was read."""
        if "version" in parts:
            parts["version"].check_version(POLICY_VERSION)
        self.rules = self._read_rules()
        lists = [
            entry.mapping(("type", *_LIST_KEYS), required=("type",)) for entry in self._items("dictionaries")
        ]
        self.types = {*declared(), *(rule.type for rule in self.rules)}
        self.types |= {read_type(entry["type"]) for entry in lists}
        self._plugins = list(map(_read_detector, self._items("detectors")))
        self.types.update(*(plugin.types for plugin in self._plugins))
        # A user's rule or list for such a type is itself a request. Built-in detectors still need one.
        self._disabled, enabled = self._read_types()
        self.ignored_types = self._disabled | (ON_REQUEST - enabled)
        typed = ((entry, entry["type"].text()) for entry in lists)
        self._dictionaries = [
            self._read_list(entry, type) for entry, type in typed if type not in self._disabled
        ]
        self._allowed = self._read_list(parts["allow"].mapping(_LIST_KEYS), "") if "allow" in parts else None
        limits = {name: value.fraction() for name, value in self._by_type("thresholds")}
        self.thresholds = Thresholds(limits, limits.get("default", DEFAULT_THRESHOLD))
        self.maskers = {name: read_masker(value, self.keys) for name, value in self._by_type("maskers")}
        """Only those that the policy names, by type or as `default`."""
        self.columns = ColumnRules(parts.get("columns"), self.types, self.keys)
        self.keeps_binary = "binary" in parts and parts["binary"].choice(("empty", "keep"), "value") == "keep"
        self.asks_to_empty_binary = "binary" in parts and not self.keeps_binary
        self.tables = read_table_rules(parts.get("tables"))
        unlisted = parts["unlisted"].choice(("auto", "error"), "value") if "unlisted" in parts else "auto"
        self.refuses_unlisted = unlisted == "error"
        self._ner = self._read_ner()
        has_requested_rules = any(rule.type in ON_REQUEST & enabled for rule in self.rules)
        self.adds_detectors = has_requested_rules or any(key in parts for key in _DETECTING_KEYS)
        self.named_maskers = (*self.maskers.values(), *(rule.masker for rule in self.columns.rules))
        if encrypt := next((masker for masker in self.named_maskers if isinstance(masker, Encrypt)), None):
            self.maskers[TOKEN_TYPE] = encrypt

    @property
    def is_numbering(self) -> bool:
        """Numbered tags depend on all the values before them."""
        return any(isinstance(masker, Numbered) for masker in self.named_maskers)

    @cached_property
    def kept_types(self) -> frozenset[str]:
        """The types whose values are found, and then left as they are."""
        return frozenset(type for type in self.types if isinstance(self.masker(type), Keep))

    def masker(self, type: str) -> Masker:
        """The masker for a value in free text."""
        return self.maskers.get(type) or self.maskers.get("default") or tag

    def cell_masker(self, type: str) -> Masker:
        """The masker for a cell that is wholly one value."""
        return self.maskers.get(type) or self.maskers.get("default") or self.pseudonym

    @cached_property
    def pseudonym(self) -> Masker:
        return build_masker("pseudonym", {}, self.keys, builtin=True)

    def scanner(self, ner: bool, markers: bool = False) -> Scanner:
        """With `markers`, it also finds what would be taken for the start of an encrypted token."""
        tagger: Detector | None = None
        if ner and not self.ignored_types >= types_where(lambda type: type.is_proper_name):
            tagger = load_backend(*self._ner)
        rules = RuleDetector(
            [
                rule
                for rule in self.rules
                if rule.type not in (self.ignored_types if rule.builtin else self._disabled)
            ],
            self.thresholds,
        )
        lists: list[Detector] = [*self._dictionaries, *self._plugins, *[Markers()] * markers]
        return Scanner(rules, lists, tagger, self._allowed, self.thresholds, self.ignored_types)

    def _items(self, key: str) -> list[Setting]:
        return self.settings[key].items() if key in self.settings else []

    def _file(self, name: Setting) -> Path:
        from hashlib import sha256

        path = self.folder / name.text()
        with suppress(OSError):  # its reader says what is wrong
            if path.is_file():
                self.digests[path] = sha256(path.read_bytes()).hexdigest()
        return path

    def _by_type(self, key: str) -> Iterator[tuple[str, Setting]]:
        for name, value in self.settings[key].pairs() if key in self.settings else ():
            yield name.choice({"default", *self.types}, "type"), value

    def _read_rules(self) -> list[Rule]:
        own = [rule for pack in self._items("packs") for rule in read_pack(self._file(pack))]
        rules: dict[str, Rule] = {}
        for rule in (*own, *map(read_rule, self._items("rules"))):
            if rules.setdefault(rule.id, rule) is not rule:
                raise rule.error(f"there is already a rule with the id {rule.id}; give this one another")
        # A user's rule never switches off a built-in one with the same id; only `skip_rules` does.
        every = [*builtin_rules(), *rules.values()]
        skipped = {entry.choice([rule.id for rule in every], "rule") for entry in self._items("skip_rules")}
        return [rule for rule in every if rule.id not in skipped]

    def _read_types(self) -> tuple[set[str], set[str]]:
        """The types that are switched off, and those that are asked for."""
        parts = (
            self.settings["types"].mapping(("only", "enable", "disable")) if "types" in self.settings else {}
        )
        named = {
            key: {entry.choice(self.types, "type") for entry in part.items()} for key, part in parts.items()
        }
        if "only" in named and not named["only"]:
            raise parts["only"].error("`only` names no type, so nothing would be masked")
        enabled = named.get("only", set()) | named.get("enable", set())
        return (self.types - enabled if "only" in named else set()) | named.get("disable", set()), enabled

    def _read_list(self, parts: dict[str, Setting], type: str) -> Dictionary:
        words = list(parts["words"].texts()) if "words" in parts else []
        for file in parts["files"].items() if "files" in parts else ():
            encoding = parts["encoding"].text() if "encoding" in parts else None
            try:
                words.append(read_text(self._file(file), encoding))
            except InputError as error:
                raise file.error(str(error).replace("--encoding", "`encoding`")) from None
            if not words[-1].strip():
                raise file.error(f"{file.text()} is empty")
        case_sensitive = "case_sensitive" in parts and parts["case_sensitive"].flag()
        return Dictionary(words, type, case_sensitive)

    def _read_ner(self) -> tuple[str, str | None]:
        parts = self.settings["ner"].mapping(("backend", "model")) if "ner" in self.settings else {}
        backend = parts["backend"].choice(BACKENDS, "back end") if "backend" in parts else "builtin"
        return backend, parts["model"].text() if "model" in parts else None


def _read_detector(name: Setting) -> Any:
    factory = load_plugin("detectors", name.text())
    if factory is None:
        raise name.error(f"no installed package offers a detector called `{name.text()}`")
    detector = factory()
    types = getattr(detector, "types", None)
    if not types or isinstance(types, str):
        raise name.error(f"the detector `{name.text()}` must list the types that it finds in `types`")
    return detector


def _content(setting: Setting, path: Path | None) -> bytes:
    """What an audit record hashes: the file or, where there is none to read again, the settings as JSON."""
    if path and path.is_file():
        return path.read_bytes()
    return json.dumps(setting.value(), default=str, skipkeys=True).encode()


def _load(source: PolicySource) -> tuple[Setting, Path | None]:
    """The settings, and the file that they came from."""
    if source is None or isinstance(source, Mapping):
        return Setting.of(dict(source or {}), "the policy"), None
    path = Path(source)
    if not path.is_file() and not path.parent.parts and not path.suffix:
        presets = {preset.stem: preset for preset in sorted(PRESETS.glob("*.yaml"))}
        if path.name.lower() in presets:
            path = presets[path.name.lower()]
        elif not path.exists():
            raise PolicyError(f"is neither a file nor a preset ({', '.join(presets)})", str(path))
    return Setting.read(path), path
