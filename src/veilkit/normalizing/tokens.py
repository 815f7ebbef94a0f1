"""Normalise a string, a column or a file."""

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from veilkit.core.errors import InputError, PolicyError
from veilkit.formats.decoding import TextReader, read_text
from veilkit.formats.libraries import is_spark_frame, library_of, spark_adapter
from veilkit.formats.streams import PathLike, Source, open_source
from veilkit.masking.defaults import default_veil
from veilkit.text.columns import texts_of
from veilkit.text.steps import WORD_LISTS, Steps
from veilkit.text.tokenizer import Tokenizer

PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
MAX_DOCUMENT = 1 << 28

_BATCH = 2000


def normalize(text: Any, **steps: Any) -> Any:
    """The tokens of a string; or those of each cell of a column, or of each line of a file (a `Path`).

    The options are those of `veilkit.text.Normalizer`. Here `mask` may also be True, and a word list a file.

    >>> normalize("<p>訂單沒有發貨，I'm calling 13800138000</p>", mask=True)
    ['订单', '没有', '发货', 'call', '<PHONE>']
    """
    if not isinstance(text, str) and is_spark_frame(text):
        return spark_adapter().normalize_frame(text, **steps)
    tokenizer = tokenizer_for(**steps)
    if isinstance(text, str):
        return tokenizer.tokens((text,))[0]
    if isinstance(text, os.PathLike):
        with open_source(text) as source:
            return [tokens for batch in file_tokens(source, tokenizer) for tokens in batch]
    documents = list(column_tokens(text, tokenizer))
    library = library_of(text)
    if library == "pandas":
        import pandas as pd

        return pd.Series(documents, text.index, object, text.name if text.ndim == 1 else text.columns[0])
    if library == "polars":
        import polars as pl

        return pl.Series(getattr(text, "name", ""), documents, pl.List(pl.String))
    if library == "pyarrow":
        import pyarrow as pa

        return pa.array(documents, pa.list_(pa.string()))
    return documents


def tokenizer_for(**steps: Any) -> Tokenizer:
    return _tokenizer(**resolved_steps(**steps))


def resolved_steps(**steps: Any) -> dict[str, Any]:
    """With the words in place of each list's file, and a `Veil` in place of `mask=True`."""
    if "mask" in steps and isinstance(steps["mask"], bool):
        steps["mask"] = default_veil() if steps["mask"] else None
    for name, value in steps.items():
        if name not in Steps.__annotations__:
            raise PolicyError(
                f"there is no step called {name}; choose from {', '.join(Steps.__annotations__)}"
            )
        if name in WORD_LISTS and isinstance(value, str | os.PathLike):
            steps[name] = read_lines(value)
        elif isinstance(value, Iterable) and not isinstance(value, str):
            steps[name] = tuple(value)
    return steps


def read_lines(path: PathLike) -> tuple[str, ...]:
    """The entries of a word list, one a line."""
    return tuple(filter(None, map(str.strip, read_text(path).splitlines())))


def column_tokens(column: Any, tokenizer: Tokenizer) -> Iterator[list[str]]:
    texts = texts_of(column)
    for start in range(0, len(texts), _BATCH):
        yield from tokenizer.tokens(texts[start : start + _BATCH])


def file_tokens(
    source: Source, tokenizer: Tokenizer, encoding: str | None = None, whole: bool = False
) -> Iterator[list[list[str]]]:
    """Batches of documents. Each line is one, unless the file is a web page or is to be taken `whole`."""
    whole = whole or source.suffix in PAGE_SUFFIXES
    rest = ""
    for block in TextReader(source, encoding):
        rest += block
        cut = 0 if whole else _cut(rest)
        if cut:
            yield tokenizer.tokens(_lines(rest[:cut]), consecutive=True)
            rest = rest[cut:]
        if len(rest) > MAX_DOCUMENT:
            raise InputError(f"has a document of more than {MAX_DOCUMENT:,} characters", source.name)
    yield tokenizer.tokens([rest] if whole else _lines(rest), consecutive=True)


def _cut(text: str, near: int = 1 << 15) -> int:
    """Where a batch ends: never inside a PEM block, and at a blank line if one is near."""
    end = len(text) - near
    if end <= 0:
        return 0
    if (opening := text.rfind("-----BEGIN", max(end - near, 0), end)) > 0:
        end = opening
    blanks = (text.rfind(blank, max(end - near, 0), end) for blank in ("\n\n", "\n\r\n"))
    return max(blanks) + 1 or text.rfind("\n", 0, end) + 1


def _lines(text: str) -> list[str]:
    """Unlike `splitlines`, it takes no form feed or the like for the end of a line."""
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n") if text else []


@lru_cache(maxsize=8)
def _tokenizer(**steps: Any) -> Tokenizer:
    return Tokenizer(Steps(**steps))
