"""Derive from a rule's pattern a looser one that RE2 can run.

RE2 searches for all rules at once, in linear time, but has no look-around. The loose pattern
matches every line that the rule matches, so it is safe to skip the other lines.
"""

import re
from functools import cache
from typing import NamedTuple

# Counting costs RE2 a state for each step, so long counts become open-ended.
_MAX_COUNT = 20
_MAX_COUNT_RANGE = 8
_MAX_CLASS_LENGTH = 80
_NON_ASCII = r"\x{80}-\x{10FFFF}"
_ESCAPE = r"\\(?:u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|x[0-9A-Fa-f]{2}|[pP]\{[^{}]+\}|.)"

_TOKEN = re.compile(
    r"""
      (?P<plain>[^\\\[(){}|*+?.^$\#\s]+(?![*+?{\s\#]))
    | (?P<set>\[\^?(?:\\.|[^\]\[\\])+\])
    | (?P<words>\(\?i?:(?:[^\\\[\](){}*+^$\#.]++|\\[.'"-]|\[[^\]\[\\^]{1,8}\]\*?)*+\))
    | (?P<look>\(\?<?[=!])
    | (?P<flags>\(\?(?P<on>[aimsx]*)(?:-(?P<off>[imsx]+))?(?P<scope>[:)]))
    | (?P<open>\((?:\?>|\?P?<\w+>|(?![?*])))
    | (?P<count>(?:[*+?]|\{(?P<low>[0-9]*+)(?P<comma>,?)(?P<high>[0-9]*)\})[?+]?)
    """
    rf"| (?P<escape>{_ESCAPE}) | (?P<other>.)",
    re.VERBOSE | re.DOTALL,
)
_SPACE_OUTSIDE_SETS = re.compile(r"\s(?![^\[\]]{0,8}\])")
_BRACKET = re.compile(r"\\.|\[\^?(?:\\.|[^\]\[\\])+\]|(?P<unsure>[#\[]|\(\?[a-z-]+\))|[()]", re.DOTALL)
_SET_MEMBER = re.compile(f"{_ESCAPE}|.", re.DOTALL)


class _Unsupported(Exception):
    """Syntax whose meaning we are not sure of."""


class _Loose(NamedTuple):
    """A piece of pattern, written for each place where it may stand.

    At either end of the whole pattern, a look-around for one character can consume that character.
    """

    inner: str
    first: str
    last: str
    alone: str

    @classmethod
    def of(cls, text: str) -> "_Loose":
        return cls(text, text, text, text)


def loosen(pattern: str) -> str | None:
    r"""The loose pattern, for RE2's multi-line mode. None if the syntax is not fully understood.

    >>> loosen(r"(?<![0-9])1[0-9]{2}(?!px)")
    '(?:^|[^0-9])1(?:[0-9]){2}'
    """
    try:
        return _Parser(pattern).alternatives(frozenset(), top=True).alone
    except (_Unsupported, RecursionError):
        return None


class _Parser:
    def __init__(self, pattern: str) -> None:
        self._pattern, self._at = pattern, 0

    def alternatives(self, flags: frozenset[str], top: bool = False) -> _Loose:
        branches: list[list[_Loose]] = [[]]
        opening = "(?:"
        while token := _TOKEN.match(self._pattern, self._at):
            self._at = token.end()
            kind, text, pieces = token.lastgroup, token[0], branches[-1]
            if kind == "plain":
                pieces.append(_Loose.of(text))
            elif text == ")":
                break
            elif text == "|":
                branches.append([])
            elif "x" in flags and (text.isspace() or text == "#"):
                self._at = f"{self._pattern}\n".index("\n", self._at) if text == "#" else self._at
            elif kind == "count" and pieces:
                pieces[-1] = _Loose.of(f"(?:{pieces[-1].inner}){_count(token)}" if pieces[-1].inner else "")
            elif kind == "flags" and token["scope"] == ")":
                if not top or pieces or len(branches) > 1 or token["off"]:
                    raise _Unsupported
                flags |= set(token["on"])
                opening = "(?i:" if "i" in flags else opening
            else:
                pieces.append(self._atom(token, flags))
        if len(branches) == 1 and opening == "(?:":
            return _sequence(branches[0])
        forms = zip(*map(_sequence, branches), strict=True)
        return _Loose(*(f"{opening}{'|'.join(choices)})" for choices in forms))

    def _atom(self, token: re.Match[str], flags: frozenset[str]) -> _Loose:
        kind, text = token.lastgroup, token[0]
        if kind == "words":  # a list of plain words is the same in both syntaxes
            return _Loose.of(_SPACE_OUTSIDE_SETS.sub("", text) if "x" in flags else text)
        if kind == "look":
            return self._look_around(text, flags)
        if kind in ("open", "flags"):
            if "a" in (token["on"] or ""):
                raise _Unsupported  # `regex` does not carry it into inner groups
            inner_flags = (flags | set(token["on"] or "")) - set(token["off"] or "")
            group = self.alternatives(inner_flags)
            if ("i" in inner_flags) == ("i" in flags):
                return group
            return _Loose(*(f"(?{'i' if 'i' in inner_flags else '-i'}:{form})" for form in group))
        if kind == "set":
            return _Loose.of(_set(text, "a" in flags))
        if kind == "escape":
            if text in (r"\b", r"\B", r"\A", r"\Z"):
                return _Loose.of(text if text == r"\b" and "a" in flags else "")
            return _Loose.of(_set(f"[{text}]", "a" in flags))
        if kind == "count" or text in "{[(\\":
            raise _Unsupported
        return _Loose.of(text if text in ".^$" else _character(text))

    def _skip_group(self, flags: frozenset[str]) -> None:
        """Skip a look-around by counting brackets, which is quick. With a comment or a flag, parse it."""
        start, depth = self._at, 1
        for token in _BRACKET.finditer(self._pattern, start):
            if token.lastgroup == "unsure":
                break
            depth += (token[0] == "(") - (token[0] == ")")
            if not depth:
                self._at = token.end()
                return
        self.alternatives(flags)

    def _look_around(self, opening: str, flags: frozenset[str]) -> _Loose:
        start = self._at
        self._skip_group(flags)
        body = self._pattern[start : self._at - 1]
        token = _TOKEN.fullmatch(body)
        one_of = body in (r"\d", r"\w") or (token and token.lastgroup == "set" and body[1] != "^")
        if not (one_of and opening.endswith("!")):
            return _Loose.of("")
        other = _set("[^" + body.removeprefix("[").removesuffix("]") + "]", "a" in flags)
        if "<" in opening:
            return _Loose("", f"(?:^|{other})", "", f"(?:^|{other})")
        return _Loose("", "", f"(?:$|{other})", f"(?:$|{other})")


def _sequence(pieces: list[_Loose]) -> _Loose:
    if len(pieces) < 2:
        return pieces[0] if pieces else _Loose.of("")
    head, *rest, tail = pieces
    middle = "".join(piece.inner for piece in rest)
    return _Loose(
        inner=head.inner + middle + tail.inner,
        first=head.first + middle + tail.inner,
        last=head.inner + middle + tail.last,
        alone=head.first + middle + tail.last,
    )


def _count(token: re.Match[str]) -> str:
    if token[0][0] != "{":
        return token[0][0]
    if not (token["low"] or token["comma"]):
        raise _Unsupported
    low = int(token["low"] or 0)
    high = int(token["high"]) if token["high"] else None if token["comma"] else low
    if high is None or high > _MAX_COUNT or high - low > _MAX_COUNT_RANGE:
        return f"{{{min(low, _MAX_COUNT)},}}"
    return f"{{{low}}}" if low == high else f"{{{low},{high}}}"


@cache
def _set(text: str, ascii_only: bool) -> str:
    negated = text[1] == "^"
    if len(text) > _MAX_CLASS_LENGTH and not text.isascii():
        return "." if negated or any(map(str.isascii, text[1:-1].strip())) else f"[{_NON_ASCII}]"
    members = []
    for member in _SET_MEMBER.findall(text[1 + negated : -1]):
        letter = member[1:2]
        if letter in ("d", "w", "s"):
            # RE2's classes are the narrow ASCII ones, which suits a negated set.
            wider = {"d": r"\p{Nd}", "w": _NON_ASCII, "s": r"\x1c-\x1f\x85\p{Z}"}[letter]
            members.append(member + ("" if negated else r"\v" * (letter == "s") + wider * (not ascii_only)))
        elif letter in ("D", "W", "S", "p", "P"):
            return "."
        else:
            members.append(member if member == "-" else _character(member))
    return f"[{'^' * negated}{''.join(members)}]"


def _character(text: str) -> str:
    if len(text) > 2:
        return rf"\x{{{text[2:]}}}"
    if len(text) == 2 and text[1].isalnum():
        if text[1] not in "tnrfv":
            raise _Unsupported
        return text
    return text[-1] if text[-1].isalnum() else rf"\x{{{ord(text[-1]):x}}}"
