"""Other packages' additions, declared as entry points in the groups `veilkit.<kind>`.

One rule settles every clash of names. A name that the user writes means the user's own rule or plugin, if
there is one, so a release that takes up the name changes no policy. veilkit's own parts never ask for a
plugin, so nothing built in is switched off.
"""

import sys
from functools import lru_cache
from typing import Any


def load_plugin(kind: str, name: str) -> Any | None:
    """Import only the plugin that was asked for; None where no package offers it."""
    points = _installed(tuple(sys.path)).select(group=f"veilkit.{kind}", name=name)
    return next((point.load() for point in points), None)


@lru_cache(maxsize=1)
def _installed(path: tuple[str, ...]) -> Any:
    """Listing them reads every package's metadata, so it is done again only when `path` changes."""
    from importlib.metadata import entry_points

    return entry_points()
