"""Read YAML settings so that every complaint can name its line."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import yaml

from veilkit.core.errors import PolicyError

MAX_DEPTH = 50
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Setting:
    """One YAML value and its place. Scalars are read as typed: `0571` and `no` stay text."""

    def __init__(self, node: yaml.Node, source: str, name: str = "the file") -> None:
        self._node, self.source, self.name = node, source, name

    @classmethod
    def read(cls, path: Path, shipped: bool = False) -> "Setting":
        """`shipped` files are read at every start, so they skip the pass that checks their depth."""
        try:
            data = path.read_bytes()
            if not shipped:
                _check_depth(data, str(path))
            node = yaml.compose(data, _LOADER)
        except OSError as error:
            raise PolicyError(f"cannot be read: {error.strerror}", str(path)) from None
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else None
            has_tab = line and b"\t" in b"".join(data.splitlines()[line - 1 : line])
            problem = "indent with spaces, not tabs" if has_tab else error.problem
            raise PolicyError(f"is not valid YAML: {problem}", str(path), line) from None
        except yaml.YAMLError:
            raise PolicyError("is not UTF-8 text; save it as UTF-8", str(path)) from None
        return cls(node or yaml.MappingNode("", []), str(path))

    @classmethod
    def of(cls, data: Any, source: str) -> "Setting":
        """Settings given as Python values."""
        try:
            return cls(yaml.representer.SafeRepresenter(sort_keys=False).represent_data(data), source)
        except yaml.YAMLError:
            raise PolicyError("may hold only dicts, lists, strings, numbers and booleans", source) from None

    @property
    def line(self) -> int | None:
        return self._node.start_mark.line + 1 if self._node.start_mark else None

    @property
    def is_mapping(self) -> bool:
        return isinstance(self._node, yaml.MappingNode)

    def error(self, cause: str) -> PolicyError:
        return PolicyError(cause, self.source, self.line)

    def pairs(self) -> Iterator[tuple["Setting", "Setting"]]:
        if self._is_empty:
            return
        if not self.is_mapping:
            raise self.error(f"{self.name} must be a mapping of `key: value`")
        seen = set()
        for key_node, node in self._node.value:
            key = Setting(key_node, self.source, "a key")
            if key.text() in seen:
                raise key.error(f"`{key.text()}` is given twice")
            seen.add(key.text())
            yield key, Setting(node, self.source, f"`{key.text()}`")

    def mapping(self, allowed: Collection[str], required: Collection[str] = ()) -> dict[str, "Setting"]:
        found = {key.choice(allowed, "key"): value for key, value in self.pairs()}
        for name in required:
            if name not in found:
                raise self.error(f"{self.name} needs `{name}`")
        return found

    def items(self) -> list["Setting"]:
        """The entries of a list. One value stands for a list of one."""
        if self._is_empty:
            return []
        nodes = self._node.value if isinstance(self._node, yaml.SequenceNode) else [self._node]
        return [Setting(node, self.source, f"an entry of {self.name}") for node in nodes]

    def text(self) -> str:
        if not isinstance(self._node, yaml.ScalarNode):
            raise self.error(f"{self.name} must be one value; quote it if it starts with [ or {{")
        return str(self._node.value)

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def choice(self, allowed: Collection[str], what: str) -> str:
        text = self.text()
        if text in allowed:
            return text
        from difflib import get_close_matches

        spellings = {name.lower(): name for name in allowed}
        close = get_close_matches(text.lower(), spellings, n=1)
        hint = (
            f"did you mean `{spellings[close[0]]}`?" if close else f"choose from {', '.join(sorted(allowed))}"
        )
        raise self.error(f"unknown {what} `{text}`; {hint}")

    def flag(self) -> bool:
        value = self.value()
        if not isinstance(value, bool):
            raise self.error(f"{self.name} must be true or false")
        return value

    def fraction(self) -> float:
        value = self.value()
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
            raise self.error(f"{self.name} must be a number from 0 to 1")
        return float(value)

    def value(self) -> Any:
        """As YAML would read it."""
        try:
            return yaml.constructor.SafeConstructor().construct_document(self._node)
        except (yaml.YAMLError, ValueError):
            raise self.error(f"{self.name} is not a plain value") from None

    def check_version(self, newest: int) -> None:
        if self.text() not in map(str, range(1, newest + 1)):
            raise self.error(f"this veilkit reads format versions up to {newest}; upgrade it")

    @property
    def _is_empty(self) -> bool:
        return self._node.tag == "tag:yaml.org,2002:null"


def _check_depth(data: bytes, source: str) -> None:
    """Refuse deep nesting: PyYAML's C code recurses, and would crash the process on it."""
    depth = 0
    for event in yaml.parse(data, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise PolicyError(f"is nested more than {MAX_DEPTH} deep", source)
