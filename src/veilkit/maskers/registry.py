"""Find a masker by name, and check its options against its constructor's annotations."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from sys import float_info
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from veilkit.core.config import Setting
from veilkit.core.data import RULES
from veilkit.core.plugins import load_plugin
from veilkit.maskers.keys import Keys
from veilkit.maskers.protocol import Masker

# Each is the module of that name, and in it the class of that name: keep_ends.KeepEnds.
BUILT_IN = (
    "band",
    "clamp",
    "constant",
    "date_shift",
    "date_truncate",
    "encrypt",
    "hash",
    "ip_prefix",
    "ip_truncate",
    "keep",
    "keep_ends",
    "noise",
    "numbered",
    "pseudonym",
    "region",
    "remove",
    "tag",
)


def build_masker(
    name: str, options: Mapping[str, Any] | None = None, keys: Keys | None = None, builtin: bool = False
) -> Masker:
    """
    >>> build_masker("keep_ends", {"head": 3})
    KeepEnds(head=3, tail=0, min_hidden=1, char='*', domain=False)
    """
    return read_masker(
        Setting.of({**(options or {}), "use": name}, f"masker {name}"), keys or Keys(), builtin=builtin
    )


def read_masker(setting: Setting, keys: Keys, others: tuple[str, ...] = (), builtin: bool = False) -> Masker:
    """Read `tag` or `{use: keep_ends, head: 3}`. `others` are keys of that mapping that the caller reads."""
    import inspect

    name = setting
    if setting.is_mapping:
        entries = {key.text(): value for key, value in setting.pairs()}
        if "use" not in entries:
            raise setting.error(f"{setting.name} needs `use`, the name of a masker")
        name = entries["use"]
    factory = _find(name, builtin or Path(setting.source).is_relative_to(RULES))
    parameters = dict(inspect.signature(factory, eval_str=True).parameters)
    arguments: dict[str, Any] = {"keys": keys} if parameters.pop("keys", None) else {}
    given = setting.mapping(["use", *parameters, *others]) if setting.is_mapping else {}
    for option, parameter in parameters.items():
        if option in given:
            arguments[option] = _read_option(given[option], parameter.annotation)
        elif parameter.default is parameter.empty:
            raise setting.error(
                f"`{name.text()}` needs `{option}`: write {{use: {name.text()}, {option}: ...}}"
            )
    try:
        return factory(**arguments)
    except ValueError as error:
        raise setting.error(f"`{name.text()}`: {error}") from None


def _find(setting: Setting, builtin: bool) -> Callable[..., Masker]:
    """A default or a preset never gets a plugin's masker."""
    name = setting.text()
    factory: Callable[..., Masker] | None = None if builtin else load_plugin("maskers", name)
    if factory is None:
        module = import_module(f"veilkit.maskers.{setting.choice(BUILT_IN, 'masker')}")
        factory = getattr(module, name.title().replace("_", ""))
    return factory


def _read_option(setting: Setting, annotation: Any) -> Any:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        return _read_option(setting, arguments[0])
    if origin is Literal:
        return setting.choice(arguments, f"value for {setting.name}:")
    if origin is tuple:
        return tuple(_read_option(item, arguments[0]) for item in setting.items())
    if annotation is str:
        return setting.text()
    if annotation is bool:
        return setting.flag()
    value = setting.value()
    if annotation is int and type(value) is not int:
        raise setting.error(f"{setting.name} must be a whole number")
    if annotation is float and not (type(value) in (int, float) and abs(value) <= float_info.max):
        raise setting.error(f"{setting.name} must be a number")
    return value
