"""Cut Chinese into words, with jieba or with its port to Rust."""

import logging
import re
import warnings
from collections.abc import Callable, Mapping
from typing import Any

Cut = Callable[[str], list[str]]

_ENTRY = re.compile(r"(.+?)(?: ([0-9]{1,9}))?(?:(?<=[^\x00-\x7f]|[0-9]) [a-z]{1,4})?")


def dictionary_entry(line: str) -> tuple[str, int | None]:
    """The word and the frequency on a line of a jieba user dictionary.

    >>> dictionary_entry("云原生 5 n"), dictionary_entry("八一双鹿 nz")
    (('云原生', 5), ('八一双鹿', None))
    """
    entry = _ENTRY.fullmatch(" ".join(line.split()))
    assert entry
    return entry[1], int(entry[2]) if entry[2] else None


def segmenter(name: str, words: Mapping[str, int | None]) -> Cut:
    """A function that cuts Chinese. Extra words go into a dictionary of its own, unseen by other callers."""
    engine: Any
    if name == "jieba":
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # jieba warns about pkg_resources and its own escapes
            import jieba

        jieba.setLogLevel(logging.WARNING)
        engine = jieba.Tokenizer() if words else jieba.dt
    else:
        import rjieba

        engine = rjieba.Jieba() if words else rjieba
    for word, frequency in words.items():
        engine.add_word(word, frequency, None)
    cut: Cut = engine.lcut if name == "jieba" else engine.cut
    return cut
