"""Run the steps of normalisation."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, compress, count, filterfalse

from veilkit.core.extras import require
from veilkit.core.finding import Detector, Finding
from veilkit.core.splices import spliced
from veilkit.text import neighbours, pieces, word_lists
from veilkit.text.contractions import spelled_out
from veilkit.text.folding import without_stray_bytes
from veilkit.text.lemmas import spacy_lemmatizer, word_lemmatizer
from veilkit.text.markup import without_html
from veilkit.text.segmenting import Cut, dictionary_entry, segmenter
from veilkit.text.spelling import folded, simplified
from veilkit.text.steps import Steps, check

_ACRONYMS = frozenset({"US", "IT", "WHO"})
_PLAIN_MARKS = str.maketrans("，：；！？（）", ",:;!?()")
_AROUND_WORDS = ".,;:!?\"'()[]"
_has_joined_letter = re.compile(r"[AI][-/+&]|[-/+&][AI]|[^\x00-\u2fff]").search
_has_letters = re.compile("[A-Za-z]").search
_REMEMBERED = 200_000
_LONGEST_REMEMBERED = 24


class _Memo(dict[str, Sequence[str]]):
    """Words repeat, so that most cost one look-up."""

    def __init__(self, work: Callable[[str], Sequence[str]]) -> None:
        self._work = work

    def __missing__(self, text: str) -> Sequence[str]:
        result = self._work(text)
        if len(text) <= _LONGEST_REMEMBERED:
            if len(self) >= _REMEMBERED:
                self.clear()
            self[text] = result
        return result


class Tokenizer:
    def __init__(self, steps: Steps) -> None:
        require("text", needed_by="normalising text")
        check(steps)
        self._steps = steps
        entries = (dictionary_entry(self._spelled(line)) for line in steps.dictionary if line.strip())
        dictionary = dict(entries)
        self._unchanged = {word.translate(_PLAIN_MARKS).lower() for word in dictionary}
        # The segmenter would cut an entry at its punctuation, and match one inside an English word.
        self._dictionary = {word: times for word, times in dictionary.items() if pieces.is_chinese(word)}
        whole_words = [word.translate(_PLAIN_MARKS) for word in dictionary if word not in self._dictionary]
        self._entries = pieces.entry_finder(whole_words) if whole_words else None
        self._pieces = pieces.piece_finder(bool(steps.segmenter))
        self._kept = self._words_of(steps.keep_words)
        self._extra_stop_words = self._words_of(steps.extra_stop_words)
        self._stop_words = self._extra_stop_words | (word_lists.stop_words() if steps.stop_words else set())
        self._strips_marks = not whole_words and steps.punctuation == "remove"
        self._in_context = spacy_lemmatizer(steps.spacy_model) if steps.lemmas == "spacy" else None
        self._lemma = word_lemmatizer(steps.lemmas) if steps.lemmas and not self._in_context else str
        self._unsettled: set[str] = set()
        """The chunks met so far whose tokens depend on their neighbours."""
        self._of_word = _Memo(self._word_tokens)
        self._of_chunk = _Memo(self._chunk_tokens)

    def tokens(self, texts: Iterable[str], consecutive: bool = False) -> list[list[str]]:
        """With `consecutive`, the texts are the lines of one file, and a personal value may span them."""
        steps = self._steps
        texts = map(without_stray_bytes, texts)
        if steps.html:
            texts = map(without_html, texts)
        if steps.fold:
            texts = map(folded, texts)
        # Markup and odd spellings could hide a value; a policy's own words may be in Traditional characters.
        if steps.mask is not None:
            texts = _masked(list(texts), steps.mask.finder, consecutive)
        if steps.simplify:
            texts = map(simplified, texts)
        documents = list(map(self._document, texts))
        if self._in_context is None:
            return documents
        return [
            [token for pair in zip(words, lemmas, strict=True) for token in self._finished(*pair)]
            for words, lemmas in zip(documents, self._in_context(documents), strict=True)
        ]

    def _document(self, text: str) -> list[str]:
        chunks = text.split()
        parts = list(map(self._of_chunk.__getitem__, chunks))
        if not self._unsettled.isdisjoint(chunks):
            padded = ["", "", *chunks, ""]
            for at in compress(count(), map(self._unsettled.__contains__, chunks)):
                parts[at] = self._settled(padded[at : at + 4], parts[at])
        return list(chain.from_iterable(parts))

    def _settled(self, window: list[str], usual: Sequence[str]) -> Sequence[str]:
        """The tokens of a chunk, given the two chunks before it and the one after.

        `usual` are its tokens alone.
        """
        earlier, before, chunk, after = window
        word = chunk.strip(_AROUND_WORDS)
        if word in neighbours.LETTERS:
            if not neighbours.names_a_kind(before, chunk, after):
                return usual
            tokens = self._of_word[word] or self._letter(word)
        elif lemma := neighbours.lemma_between(earlier, before, word, after * chunk[-1].isalpha()):
            tokens = self._finished(word, lemma)
        else:
            return usual
        if self._steps.punctuation == "remove":
            return tokens
        opening, _, closing = chunk.partition(word)
        return (*opening, *tokens, *closing)

    def _letter(self, letter: str) -> tuple[str, ...]:
        """The token of a letter that names a kind, and so is no stop word."""
        is_unwanted = letter.lower() in self._extra_stop_words
        return () if is_unwanted else (letter.lower() if self._steps.lowercase else letter,)

    def _chunk_tokens(self, chunk: str) -> Sequence[str]:
        word = chunk.strip(_AROUND_WORDS)
        if word in neighbours.LETTERS or (self._reads_lemmas(word) and neighbours.has_two_lemmas(word)):
            self._unsettled.add(chunk)
        # Most chunks of English are a word, with at most some punctuation around it.
        if chunk.isascii() and (chunk.isalnum() or (self._strips_marks and word.isalnum() and word[0] > "9")):
            return self._word_tokens(word) if word == chunk else self._of_chunk[word]
        tokens: list[str] = []
        start, plain = 0, chunk.translate(_PLAIN_MARKS) if self._entries else chunk
        for first, last in self._entries(plain) if self._entries else ():
            tokens += *self._piece_tokens(chunk[start:first]), *self._entry(plain[first:last])
            start = last
        return (*tokens, *self._piece_tokens(chunk[start:]))

    def _reads_lemmas(self, word: str) -> bool:
        is_word = word.isascii() and word.isalpha()
        return is_word and self._steps.lemmas == "simplemma" and word.lower() not in self._unchanged

    def _entry(self, word: str) -> tuple[str, ...]:
        return (word,) if self._in_context else self._finished(word)

    def _piece_tokens(self, text: str) -> list[str]:
        tokens: list[str] = []
        for chinese, other in self._pieces(text):
            if other in ("A", "I") and _has_joined_letter(text):  # as in A/B
                tokens += self._of_word[other] or self._letter(other)
            elif other:
                tokens += self._of_word[other]
            elif self._dropped_chinese is None or _has_letters(chinese):
                for word in self._cut(chinese):
                    tokens += self._of_word[word] or (self._letter(word) if word in ("A", "I") else ())
            else:
                tokens += filterfalse(self._dropped_chinese.__contains__, self._cut(chinese))
        return tokens

    def _word_tokens(self, written: str) -> Sequence[str]:
        if not written.isalnum() and pieces.starts_as_number(written):
            written = pieces.plain_number(written)
        words = spelled_out(written) if self._steps.lemmas else (written,)
        if self._in_context:
            return words
        return self._finished(words[0]) if len(words) == 1 else sum(map(self._finished, words), ())

    def _finished(self, word: str, lemma: str | None = None) -> tuple[str, ...]:
        """The token that a word becomes, if any."""
        steps, lower = self._steps, word.lower()
        if word in _ACRONYMS:
            return () if lower in self._extra_stop_words else (lower if steps.lowercase else word,)
        if lower in self._unchanged:
            lemma = word
        elif not word.isalpha() and (tokens := self._of_other(word)) is not None:
            return tokens
        lemma = (lemma or self._lemma(word)) if word.isascii() else word
        token = lemma.lower()
        if (lower in self._stop_words or token in self._stop_words) and self._kept.isdisjoint((lower, token)):
            return ()
        return (token if steps.lowercase else _cased_like(word, lemma),)

    def _of_other(self, piece: str) -> tuple[str, ...] | None:
        """The tokens of what is no word; None for a word."""
        steps = self._steps
        if pieces.is_number(piece):
            return () if steps.numbers == "remove" else None
        if pieces.is_tag(piece):
            return (piece,)
        if pieces.is_url(piece):
            return {"remove": (), "tag": ("<URL>",), "keep": (piece,)}[steps.urls]
        if pieces.is_emoji(piece):
            return (piece,) * (steps.emoji == "keep")
        if not pieces.has_letter_or_digit(piece):
            return (piece.translate(_PLAIN_MARKS) if steps.fold else piece,) * (steps.punctuation == "keep")
        return None

    @cached_property
    def _dropped_chinese(self) -> frozenset[str] | None:
        """Where Chinese without letters is only filtered, the words that go. It is quicker than the memo."""
        if self._steps.punctuation == "keep" or self._steps.numbers == "remove" or self._in_context:
            return None
        return frozenset(word for word in (*self._stop_words, *pieces.MARKS) if not self._finished(word))

    @cached_property
    def _cut(self) -> Cut:
        name = self._steps.segmenter
        return segmenter(name, self._dictionary) if name else str.split

    def _spelled(self, text: str) -> str:
        """A listed word must be spelled as the text will be."""
        text = folded(text) if self._steps.fold else text
        return simplified(text) if self._steps.simplify else text

    def _words_of(self, words: Iterable[str]) -> set[str]:
        return {self._spelled(word).strip().lower() for word in words}


def _cased_like(word: str, lemma: str) -> str:
    if word.lower().startswith(lemma.lower()):
        return word[: len(lemma)]
    return lemma.upper() if word.isupper() else lemma.capitalize() if word.istitle() else lemma


def _masked(texts: list[str], scanner: Detector, consecutive: bool) -> list[str]:
    if not consecutive or not texts:
        return list(map(_tagged, texts, scanner.find(texts)))
    whole = "\n".join(text.replace("\n", " ") for text in texts)
    return _tagged(whole, scanner.find([whole])[0]).split("\n")


def _tagged(text: str, findings: list[Finding]) -> str:
    """Always tags, whatever the policy's maskers: the digits that `keep_ends` leaves are no vocabulary."""
    tags = (f"<{f.type}>" + "\n" * text.count("\n", f.start, f.end) for f in findings)
    return spliced(text, ((f.start, f.end, tag) for f, tag in zip(findings, tags, strict=True)))
