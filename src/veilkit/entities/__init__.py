"""One declaration for each type of value. Other code asks a type's attributes, and keeps no list of types.

Every module in this package is read, so a new country needs only a module in `countries/` and a rule pack.

>>> entity("HK_ID").identifies_person, entity("EMPLOYEE_ID").identifies_person
(True, False)
>>> sorted(types_where(lambda type: type.is_place))
['COORDINATE', 'POSTCODE']
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path

from veilkit.entities.declaration import Code, Comparison, Entity, InSourceCode

__all__ = ["Code", "Comparison", "Entity", "InSourceCode", "declared", "entity", "types_where"]


@cache
def declared() -> Mapping[str, Entity]:
    """The built-in types, by name."""
    folder = Path(__file__).parent
    paths = sorted(path.relative_to(folder).with_suffix("") for path in folder.rglob("[!_]*.py"))
    modules = (import_module(".".join((__name__, *path.parts))) for path in paths)
    return {each.name: each for module in modules for each in vars(module).values() if type(each) is Entity}


@cache
def entity(name: str | None) -> Entity:
    """The declaration of a type. A user's own type, or None, gets the defaults."""
    return declared().get(name or "") or Entity(name or "")


def types_where(holds: Callable[[Entity], object]) -> frozenset[str]:
    """The names of the built-in types for which `holds` is true."""
    return frozenset(name for name, each in declared().items() if holds(each))
