"""Normalisation and TF-IDF as scikit-learn transformers."""

from dataclasses import dataclass, replace
from functools import partial
from types import SimpleNamespace
from typing import Any, Self

from veilkit.core.extras import require

require("text", "analysis", needed_by="a text transformer")

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.utils.validation import check_is_fitted

from veilkit.core.errors import InputError, PolicyError
from veilkit.text.columns import texts_of
from veilkit.text.steps import Steps, check
from veilkit.text.tokenizer import Tokenizer

_BATCH = 2000


class _OfText(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[misc, call-arg]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


@dataclass(kw_only=True, eq=False, repr=False)
class Normalizer(_OfText, Steps):
    """Turns each text into its tokens, joined by spaces. It learns nothing, so it needs no fitting.

    >>> Normalizer().transform(["The mice weren't running"]).tolist()
    ['mouse not run']
    """

    def fit(self, X: Any = None, y: object = None) -> Self:
        check(self)
        return self

    def transform(self, X: Any) -> NDArray[np.object_]:
        texts, tokenizer = texts_of(X), self._tokenizer()
        batches = (tokenizer.tokens(texts[at : at + _BATCH]) for at in range(0, len(texts), _BATCH))
        return np.array([" ".join(tokens) for batch in batches for tokens in batch], object)

    def _tokenizer(self) -> Tokenizer:
        """Kept between calls, as a dictionary takes a while to load."""
        steps = self.get_params(deep=False)
        if getattr(self, "_built", (None,))[0] != steps:
            self._built = steps, Tokenizer(Steps(**steps))
        return self._built[1]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags

    def __sklearn_clone__(self) -> Self:
        return replace(self)

    def __getstate__(self) -> dict[str, Any]:
        """A pickled `Veil` carries its key, which tags do not need and a stored model must not hold."""
        state = {name: value for name, value in super().__getstate__().items() if name != "_built"}
        return state | {"mask": self.mask and SimpleNamespace(finder=self.mask.finder)}


class Vectorizer(_OfText):
    """Turns texts into a sparse TF-IDF matrix. The options after the first are those of `TfidfVectorizer`.

    >>> vectorizer = Vectorizer().fit(["退款没有到账", "Refunds arrived"])
    >>> vectorizer.transform(["no refund"]).shape
    (1, 5)
    """

    def __init__(
        self,
        normalizer: Normalizer | None = None,
        *,
        min_df: float = 1,
        max_df: float = 1.0,
        max_features: int | None = None,
        ngram_range: tuple[int, int] = (1, 1),
        sublinear_tf: bool = False,
    ) -> None:
        self.normalizer = normalizer
        self.min_df, self.max_df, self.max_features = min_df, max_df, max_features
        self.ngram_range, self.sublinear_tf = ngram_range, sublinear_tf

    def fit(self, X: Any, y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Any, y: object = None) -> Any:
        options = self.get_params(deep=False)
        self.normalizer_ = replace(options.pop("normalizer") or Normalizer())
        self.tfidf_, matrix = fit_tfidf(self.normalizer_.transform(X), **options)
        return matrix

    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        return self.tfidf_.transform(self.normalizer_.transform(X))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        terms: NDArray[np.object_] = self.tfidf_.get_feature_names_out()
        return terms


_tfidf = partial(TfidfVectorizer, tokenizer=str.split, token_pattern=None, lowercase=False)


def fit_tfidf(documents: Any, **options: Any) -> tuple[TfidfVectorizer, Any]:
    """From tokens that are joined by spaces."""
    tfidf = _tfidf(**options)
    try:
        return tfidf, tfidf.fit_transform(documents)
    except ValueError as error:
        if isinstance(error, TypeError):  # scikit-learn's error for a parameter is both
            raise PolicyError(str(error)) from None
        raise InputError(
            "no term is left: the texts have no words, or min_df and max_df rule out all"
        ) from None
