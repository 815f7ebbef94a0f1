"""Say whose each request is."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from veilkit.core.errors import PolicyError
from veilkit.weblog.addresses import PRIVATE_ADDRESS, first_addresses, own_addresses
from veilkit.weblog.fields import plain
from veilkit.weblog.kernels import Integers
from veilkit.weblog.spans import Spans, coded, matches

DEFAULT_KEY = ("client", "agent")

_EMPTY, _TAB = (pa.scalar(text, pa.large_string()) for text in ("", "\t"))


class UserKey:
    """The fields that tell users apart.

    A request that lacks its login, cookie or other field is known by its client and its agent instead.
    """

    def __init__(self, parts: Sequence[str] = DEFAULT_KEY) -> None:
        if not parts:
            raise PolicyError("the user key names no field")
        self._parts = [part if part.startswith("cookie:") else plain(part) for part in parts]
        self.unseen = dict(zip(self._parts, parts, strict=True))
        """The parts, as they were asked for, that no request has had so far."""
        self.unseen.pop("agent" if len(parts) > 1 else "", None)

    @property
    def wanted(self) -> tuple[str, ...]:
        return tuple(map(plain, self._parts))

    def of(
        self, fields: dict[str, Spans], rows: Integers
    ) -> tuple[pa.DictionaryArray, list[pa.DictionaryArray]]:
        """Each request's key, with tabs between its parts, and the columns that name its user by themselves.

        The key is empty where nothing names the user.
        """
        own = {
            part: self._values(part, fields, rows)
            for part in dict.fromkeys(
                [*self._parts, "address" if "forwarded" in self._parts else "client", "login"]
            )
        }
        values = [own[part] for part in self._parts]
        lacking = np.zeros(len(rows), bool)
        for at, part in enumerate(self._parts):
            empty = pc.equal(values[at].dictionary, "").to_numpy(False)[values[at].indices.to_numpy()]
            if not empty.all():
                self.unseen.pop(part, None)
            if part == "forwarded":
                values[at] = _either(empty, own["address"], values[at])
            elif part not in ("address", "client", "agent", "site"):
                lacking |= empty
        users = _combined(values)
        if lacking.any():
            users = _either(
                lacking, _combined([self._values(part, fields, rows) for part in DEFAULT_KEY]), users
            )
        return users, [column for part, column in own.items() if part not in ("agent", "site")]

    def _values(self, part: str, fields: dict[str, Spans], rows: Integers) -> pa.DictionaryArray:
        if part == "client":
            return _clients(self._values("address", fields, rows), self._values("forwarded", fields, rows))
        # nginx's $cookie_sid and Apache's %{sid}C are fields of their own.
        role = "cookie" if part.startswith("cookie:") and plain(part) not in fields else plain(part)
        if role not in fields:
            return coded(np.zeros(len(rows), np.int32), pa.array([""], pa.large_string()))
        column = fields[role].take(rows).distinct()
        texts = column.dictionary
        if role == "cookie":
            name = re.escape(part.partition(":")[2])
            texts = _extracted(
                texts, rf"(?:^|;[ +]*|%20|%2520){name}=(?P<value>[^;]+)" if name else "(?P<value>.*=.*)"
            )
        if role in ("address", "forwarded"):
            texts = own_addresses(texts) if role == "address" else first_addresses(texts)
        return pa.DictionaryArray.from_arrays(column.indices, texts, safe=False)


def _clients(own: pa.DictionaryArray, forwarded: pa.DictionaryArray) -> pa.DictionaryArray:
    """The forwarded address, unless it is a private one from outside, which many people would share."""
    if not (is_forwarded := matches(forwarded, ".")).any():
        return own
    is_forwarded &= ~matches(forwarded, PRIVATE_ADDRESS) | matches(own, f"^$|{PRIVATE_ADDRESS}")
    return _either(is_forwarded, forwarded, own)


def _extracted(texts: pa.Array, pattern: str) -> pa.Array:
    return pc.struct_field(pc.extract_regex(texts, pattern), "value").fill_null(_EMPTY)


def _either(
    first_chosen: np.ndarray, first: pa.DictionaryArray, second: pa.DictionaryArray
) -> pa.DictionaryArray:
    return pc.if_else(first_chosen, first.dictionary_decode(), second.dictionary_decode()).dictionary_encode()


def _combined(columns: list[pa.DictionaryArray]) -> pa.DictionaryArray:
    """Only the different combinations are spelled out."""
    users = columns[0]
    for column in columns[1:]:
        width = len(column.dictionary)
        pairs = pa.array(users.indices.to_numpy().astype(np.int64) * width + column.indices.to_numpy())
        pairs = pairs.dictionary_encode()
        left, right = np.divmod(pairs.dictionary.to_numpy(), width)
        texts = pc.binary_join_element_wise(users.dictionary.take(left), column.dictionary.take(right), _TAB)
        users = pa.DictionaryArray.from_arrays(pairs.indices, pc.ascii_rtrim(texts, "\t"), safe=False)
    return users
