"""The hierarchy type."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from veilkit.core.errors import InputError

ROOT = "*"


class Hierarchy(Mapping[str, tuple[str, ...]]):
    """Maps each leaf to its labels by level: the leaf itself at 0, and `*` at `height`.

    It is made from one row a leaf, most specific first. Cells are kept as text. `*` is added where it
    is missing, and a short row keeps its leaf until its ancestors begin. `names` says what each level is.

    >>> places = Hierarchy([["Leeds", "England"], ["York", "England"], ["Perth", "Scotland"]])
    >>> places["York"], places.height
    (('York', 'England', '*'), 2)
    >>> places.level(1)["Perth"], places.leaves("England")
    ('Scotland', ['Leeds', 'York'])
    """

    def __init__(self, rows: Iterable[Sequence[object]], names: Sequence[str] = ()) -> None:
        paths: dict[str, list[str]] = {}
        for number, row in enumerate(rows, 1):
            if isinstance(row, str) or not len(row):
                raise InputError(f"row {number} of a hierarchy must be a list: a value, then its ancestors")
            path = list(map(str, row))
            if len(path) == 1 or path[-1] != ROOT:
                path.append(ROOT)
            if paths.setdefault(path[0], path) != path:
                raise InputError(f"row {number} of a hierarchy gives an earlier row's value other ancestors")
        self.height = max(map(len, paths.values()), default=2) - 1
        self.names = tuple(names)
        self._paths = {
            leaf: (leaf,) * (self.height + 1 - len(path)) + (*path,) for leaf, path in paths.items()
        }

    def __getitem__(self, leaf: str) -> tuple[str, ...]:
        return self._paths[leaf]

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)

    def __repr__(self) -> str:
        return f"<Hierarchy of {len(self)} values, height {self.height}>"

    def level(self, level: int) -> dict[str, str]:
        """Each leaf's label at one level."""
        if not 0 <= level <= self.height:
            raise InputError(f"the hierarchy has the levels 0 to {self.height}, not {level}")
        return {leaf: path[level] for leaf, path in self.items()}

    def leaves(self, label: str) -> list[str]:
        """What a label covers. This is its whole meaning: a label such as `15-19` is never parsed."""
        return [leaf for leaf, path in self.items() if label in path]
