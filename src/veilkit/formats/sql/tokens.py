"""The words, names, literals and comments of SQL."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache

from veilkit.formats.sql.dialect import MYSQL, ORACLE, POSTGRESQL, SQLITE, SQLSERVER, UNKNOWN, Dialect

PLAIN_BODY = r"[^']*+(?:''[^']*+)*+"
ESCAPED_BODY = r"[^'\\]*+(?:(?:\\.|'')[^'\\]*+)*+"
_Q_STRING = r"[Nn]?[Qq]'(?:\[.*?\]|\{.*?\}|\(.*?\)|<.*?>|(?P<mark>[^\s\[{(<]).*?(?P=mark))'"
UNSIGNED_NUMBER = r"(?:[0-9]++(?:\.[0-9]*+)?+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+"


class Sort(StrEnum):
    WORD = "word"
    NAME = "name"
    """An identifier in quotes."""
    STRING = "string"
    DOLLARS = "dollars"
    """A string between two `$tag$`s."""
    NUMBER = "number"
    HEX = "hex"
    MARK = "mark"
    COMMENT = "comment"
    COMMAND = "command"
    """A line for the client, such as `\\connect` or `DELIMITER`."""
    END = "end"
    UNCLOSED = "unclosed"
    GROUP = "group"


_NOISE = {"IF", "NOT", "EXISTS", "ONLY"}
_HAVE_A_WORD = (Sort.WORD, Sort.MARK)


class Token:
    __slots__ = ("end", "inner", "sort", "start", "text", "word")

    def __init__(self, sort: Sort, text: str, start: int) -> None:
        self.sort, self.text, self.start, self.end = sort, text, start, start + len(text)
        self.word = text.upper() if sort in _HAVE_A_WORD else ""
        """What to compare with a keyword or a punctuation mark. Literals and quoted names have none."""
        self.inner: Sequence[Token] = ()
        """What a group has between its parentheses."""

    @property
    def is_name(self) -> bool:
        """SQLite, and MySQL in ANSI mode, also write names as strings."""
        return self.sort in (Sort.WORD, Sort.NAME) or (self.sort is Sort.STRING and self.text[0] in "'\"")

    @property
    def is_double_quoted(self) -> bool:
        return self.text[:1] == '"'

    @property
    def name(self) -> str:
        if self.sort is Sort.WORD:
            return self.text
        return self.text[1:-1].replace(self.text[-1] * 2, self.text[-1])


NOTHING = Token(Sort.END, "", 0)


def token_at(tokens: Sequence[Token], position: int) -> Token:
    return tokens[position] if 0 <= position < len(tokens) else NOTHING


def position_of(tokens: Sequence[Token], word: str) -> int:
    """The position of the first token that is this word, or the number of tokens if none is."""
    return next((at for at, token in enumerate(tokens) if token.word == word), len(tokens))


def without_noise(tokens: Sequence[Token]) -> Sequence[Token]:
    """Skip an `IF NOT EXISTS` or the like at the start."""
    return tokens[next((at for at, token in enumerate(tokens) if token.word not in _NOISE), 0) :]


def read_tokens(text: str, start: int, end: int, dialect: Dialect) -> Iterator[Token]:
    """Everything but white space. The last token may be cut off where the text is.

    >>> [token.text for token in read_tokens("SET a = 'it''s'; -- why", 0, 23, Dialect())]
    ['SET', 'a', '=', "'it''s'", ';', '-- why']
    """
    for match in _token_pattern(dialect).finditer(text, start, end):
        if group := match.lastgroup:
            yield Token(_sort_of(group), match[group], match.start(group))


def nest(tokens: Sequence[Token]) -> list[Token]:
    """Make one token of each pair of parentheses and what is between them."""
    levels: list[list[Token]] = [[]]
    for token in tokens:
        if token.word == "(":
            group = Token(Sort.GROUP, "(", token.start)
            levels[-1].append(group)
            group.inner = inner = list[Token]()
            levels.append(inner)
        elif token.word == ")" and len(levels) > 1:
            levels.pop()
            levels[-1][-1].end = token.end
        else:
            levels[-1].append(token)
    return levels[0]


def split_at_commas(tokens: Sequence[Token]) -> list[list[Token]]:
    """Split nested tokens into the items of a list."""
    items: list[list[Token]] = [[]]
    for token in tokens:
        if token.word == ",":
            items.append([])
        else:
            items[-1].append(token)
    return [item for item in items if item]


def dotted_name(tokens: Sequence[Token], position: int) -> tuple[tuple[str, ...], int]:
    """The parts of a name such as `shop."order"`, and the position after it."""
    parts = []
    while token_at(tokens, position).is_name:
        parts.append(tokens[position].name)
        position += 1
        if token_at(tokens, position).word != ".":
            break
        position += 1
    return tuple(parts), position


@cache
def _sort_of(group: str) -> Sort:
    return Sort(group.partition("_")[0])


@cache
def _token_pattern(dialect: Dialect) -> re.Pattern[str]:
    body = ESCAPED_BODY if dialect.backslashes else PLAIN_BODY
    in_double_quotes = '"{}"'.format((body if dialect.name == MYSQL else PLAIN_BODY).replace("'", '"'))
    block_comment = nested_comment = r"/\*.*?\*/"
    for _ in range(4):
        nested_comment = rf"/\*(?>(?:[^*/]++|\*(?!/)|/(?!\*)|{nested_comment})*)\*/"
    line_start, rest_of_line, tag = r"(?<![^\r\n])", r"[^\r\n]*+", r"\$(?![0-9])\w*+\$"
    indented = "|".join([line_start, *(rf"(?<=\n[ \t]{{{count}}})" for count in range(1, 9))])
    every = (POSTGRESQL, MYSQL, SQLITE, SQLSERVER, ORACLE, UNKNOWN)
    # In order of precedence: the sort of token, its pattern, and the dialects that have it.
    rules = (
        # MySQL runs what its /*!50003 ... */ comments hold, so their brackets count as white space.
        (None, r"/\*M?![0-9]*+(?:\\-[ a-z]++)?|\*/", (MYSQL,)),
        (None, r"\Z", every),
        (Sort.MARK, r"[(),=]", every),
        (Sort.COMMENT, rf"--{rest_of_line}", every),
        (Sort.COMMENT, nested_comment, (POSTGRESQL, SQLSERVER)),
        (Sort.COMMENT, block_comment, (MYSQL, SQLITE, ORACLE, UNKNOWN)),
        (Sort.COMMENT, rf"#{rest_of_line}", (MYSQL,)),
        (Sort.COMMENT, rf"{line_start}#{rest_of_line}", (UNKNOWN,)),
        (Sort.STRING, _Q_STRING, (ORACLE,)),
        (Sort.UNCLOSED, "[Nn]?[Qq]'", (ORACLE,)),
        (Sort.STRING, rf"[Ee]'{ESCAPED_BODY}'", (POSTGRESQL, MYSQL, SQLITE, UNKNOWN)),
        (Sort.STRING, rf"[Uu]&'{PLAIN_BODY}'\s*+(?i:UESCAPE)\s*+'.'", (POSTGRESQL, UNKNOWN)),
        (Sort.STRING, rf"(?:[Nn]|[Uu]&|_[A-Za-z0-9]++ ?)?'{body}'", every),
        (Sort.STRING, in_double_quotes, (MYSQL, SQLITE, SQLSERVER, UNKNOWN)),
        (Sort.HEX, r"[Xx]'[0-9A-Fa-f]*+'|0x[0-9A-Fa-f]*+(?!\w)", every),
        (Sort.NUMBER, rf"{UNSIGNED_NUMBER}(?!\w)", every),
        (Sort.NAME, rf"{in_double_quotes}|`[^`]*+(?:``[^`]*+)*+`", every),
        (Sort.NAME, r"(?<![\w\])])\[(?![0-9])[^\]\['\n]++\]", (SQLITE, UNKNOWN)),
        (Sort.NAME, r"\[[^\]\n]*+(?:\]\][^\]\n]*+)*+\]", (SQLSERVER,)),
        (
            Sort.COMMAND,
            rf"(?<!\S)(?::(?i:setvar|connect|on error|r|out|error|reset|exit|quit)\b|!!){rest_of_line}",
            (SQLSERVER,),
        ),
        (Sort.DOLLARS, rf"(?P<tag>{tag}).*?(?P=tag)", (POSTGRESQL, UNKNOWN)),
        (Sort.COMMAND, rf"(?:\\[a-z!]|{line_start}(?i:DELIMITER) ++[^\s\w']){rest_of_line}", every),
        (Sort.END, ";", every),
        (Sort.END, r"\$\$|//", (MYSQL,)),
        (Sort.END, rf"{line_start}GO(?![^\r\n])", (SQLITE, UNKNOWN)),
        (Sort.END, rf"(?=[Gg])(?:{indented})(?i:GO)[ \t0-9;]*+(?:-\Z|(?=--|[\r\n]|\Z))", (SQLSERVER,)),
        (Sort.END, rf"{line_start}[/.][ \t]*+(?![^\r\n])", (ORACLE,)),
        (Sort.UNCLOSED, r"""[Ee]?'|["`]|/\*""", every),
        (Sort.UNCLOSED, tag, (POSTGRESQL, UNKNOWN)),
        (Sort.WORD, r"#++\w++", (SQLSERVER,)),
        (Sort.WORD, r"\w[\w$#]*+", (ORACLE,)),
        (Sort.WORD, r"\w++(?>(?:\$(?!\$)\w*+)*)", every),
        (Sort.MARK, r"::|\|\||<>|!=|:=|.", every),
    )
    choices = (
        f"(?P<{sort}_{number}>{pattern})" if sort else pattern
        for number, (sort, pattern, dialects) in enumerate(rules)
        if dialect.name in dialects
    )
    return re.compile(rf"\s*+(?:{'|'.join(choices)})", re.DOTALL)
