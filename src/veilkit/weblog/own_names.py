"""Take a user's own login or host name out of the URLs that this user asked for."""

import re
from collections.abc import Iterable
from urllib.parse import quote

import numpy as np
import pyarrow as pa

from veilkit.weblog.kernels import Integers
from veilkit.weblog.spans import coded, matches

USER_TAG = "<USER>"
OwnNames = list[tuple[Integers, pa.DictionaryArray]]

# Left out are IP addresses, which the rules find, names so short that they match by chance, and roles.
_NOT_IDENTIFYING = r"(?i)^(.{0,2}|\d{3,4}|[\d.]+\.\d+(:\d+)?|admin|root|user|guest|test|api|anonymous)$"


def identifying_names(names: Iterable[pa.DictionaryArray]) -> OwnNames:
    """Of each column of logins, host names or the like, the rows whose value would give its user away."""
    rows = ((np.flatnonzero(~matches(column, _NOT_IDENTIFYING)), column) for column in names)
    return [entry for entry in rows if len(entry[0])]


def without_own_names(urls: pa.DictionaryArray, names: OwnNames) -> pa.DictionaryArray:
    """No rule finds the login in /~aruiz/. Left beside that user's pseudonym, it would reveal the user."""
    for rows, column in names:
        texts, own = urls.dictionary.to_pylist(), column.dictionary.to_pylist()
        lower = [text.lower() for text in texts]
        spellings = [(name.lower(), quote(name, safe="").lower()) for name in own]
        codes = urls.indices.to_numpy().copy()
        pairs, pair_of = np.unique(
            codes[rows].astype(np.int64) * len(own) + column.indices.to_numpy()[rows], return_inverse=True
        )
        url_of, name_of = np.divmod(pairs, len(own))
        for pair, (url, name) in enumerate(zip(url_of.tolist(), name_of.tolist(), strict=True)):
            plain, encoded = spellings[name]
            if plain in lower[url] or encoded in lower[url]:
                whole = (
                    rf"(?i)(?:(?<![a-z0-9])|(?<=%..))(?:{re.escape(plain)}|{re.escape(encoded)})(?![a-z0-9])"
                )
                url_of[pair] = len(texts)
                texts.append(re.sub(whole, USER_TAG, texts[url]))
        if len(texts) > len(lower):
            codes[rows] = url_of[pair_of]
            urls = coded(codes, pa.array(texts, pa.large_string()))
    return urls
