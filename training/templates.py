"""Expand the sentence templates of corpora/ner/sentences."""

import random
import re
from bisect import bisect
from collections.abc import Callable
from itertools import accumulate

from training.examples import SENTENCES

Maker = Callable[[], str]
# A template is a list of parts; a part is plain text, or a tuple of templates to choose from.
Template = list["str | tuple[Template, ...]"]


def parse(text: str) -> tuple[Template, ...]:
    """Read `a|b {c|d}` as its alternatives."""
    stack: list[list[Template]] = [[[]]]
    for piece in filter(None, re.split(r"([{|}])", text)):
        if piece == "{":
            stack.append([[]])
        elif piece == "|":
            stack[-1].append([])
        elif piece == "}":
            closed = tuple(stack.pop())
            stack[-1][-1].append(closed)
        else:
            stack[-1][-1].append(piece)
    (alternatives,) = stack
    return tuple(alternatives)


class Templates:
    """`{NAME}` is filled from a list that a line `@NAME a|b` defines, or else by one of `makers`."""

    def __init__(self, makers: dict[str, Maker]) -> None:
        self._makers = makers
        self._lists: dict[str, tuple[Template, ...]] = {}
        self._templates: dict[str, list[tuple[Template, ...]]] = {}
        for path in sorted(SENTENCES.glob("templates_*.txt")):
            for line in path.read_text("utf-8").splitlines():
                if definition := re.fullmatch(r"@(\w+) (.*)", line):
                    if definition[1] in self._lists or definition[1] in makers:
                        raise ValueError(f"{path.name}: {definition[1]} is defined twice")
                    self._lists[definition[1]] = parse(definition[2])
                elif not line.startswith(";"):
                    self._templates.setdefault(path.stem.removeprefix("templates_"), []).append(parse(line))

    def sentence(self, kind: str) -> str:
        return self._expand(random.choice(random.choice(self._templates[kind])))

    def fill(self, name: str) -> str:
        if name in self._lists:
            return self._expand(random.choice(self._lists[name]))
        if name.startswith("TITLED_"):
            return re.sub(r"\b[a-z]", lambda found: found[0].upper(), self.fill(name.removeprefix("TITLED_")))
        return self._makers[name]()

    def _expand(self, template: Template) -> str:
        return "".join(part if isinstance(part, str) else self._choose(part) for part in template)

    def _choose(self, options: tuple[Template, ...]) -> str:
        if len(options) == 1 and len(options[0]) == 1:
            return self.fill(options[0][0])
        return self._expand(random.choice(options))


def listed_words(*names: str) -> list[str]:
    """The entries of the templates' lists with these names."""
    text = "\n".join(path.read_text("utf-8") for path in sorted(SENTENCES.glob("templates_*.txt")))
    return "|".join(re.findall(f"^@(?:{'|'.join(names)}) (.*)", text, re.MULTILINE)).split("|")


def weighted(weights: dict[str, float]) -> Maker:
    words, totals = list(weights), list(accumulate(weights.values()))
    return lambda: words[bisect(totals, random.random() * totals[-1])]


def one_of(*choices: tuple[float, Maker]) -> str:
    weights, makers = zip(*choices, strict=True)
    return random.choices(makers, weights)[0]()
