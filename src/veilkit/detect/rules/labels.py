"""Write out the pattern for a value that a label or key announces."""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import compress

from veilkit.text.boundaries import is_spaced
from veilkit.text.folding import same_length_lower

ENGLISH_ENDINGS = ("number", "num", "no", "nbr", "str", "value")
CHINESE_ENDINGS = ("号码", "號碼", "编号", "編號", "号", "號")
WORD_JOINTS = " _.-"
SHORT_WORD = 3

_PADDED_WORDS = {
    "姓名",
    "电话",
    "手机",
    "传真",
    "地址",
    "住址",
    "邮箱",
    "邮编",
    "生日",
    "密码",
    "账号",
    "卡号",
    "学号",
    "工号",
}
_WORD_START = r"(?:(?<![A-Za-zÀ-ӿ])|(?<=[a-z])(?=[A-Z]))"
_ENDING = rf"(?i:s|[ _-]?(?:{'|'.join(ENGLISH_ENDINGS)})[s.]?|{'|'.join(CHINESE_ENDINGS)})?"
# phone2:   "phone":   [phone] =>   <phone>   **Phone:**   电话（家）：   学号及姓名：   name="phone" value=
_SIGN = (
    r"(?:_(?i:prod|production|dev|test|staging|uat|local|old|new|backup|primary|raw|plain|home|work))?"
    r"""(?:_?[0-9])?(?:(?:["'\]】*]{1,2}|\.(?=:)|[ ]?[(（][^()（）]{1,12}[)）]|[及和与/、][一-鿿]{2,4})?"""
    r"""[ \t]{0,20}(?:=>|:=|[:：]|=(?!=))"""
    r"""|>(?:<!\[CDATA\[|(?=[^<]{0,300}</))|】|"[ ](?:value|content)=|",[ ]?"value":)"""
)
_ASSIGNS = _SIGN + (
    r"""(?:\*\*(?=[ ])|(?<=[:：])(?:[ ]?</?(?:b|strong|td|th|span|label|dt|dd)\b[^<>]{0,80}>){1,3})?"""
    r"""(?:(?<![^=]>)[ \t]{1,40}|(?<=</\w{1,6}>)[ ])?"""
    r"""(?:(?:str|String|string)[ ]=[ ])?(?:\[[ ]?(?:(?:null|None|"{2}|'{2}),[ ]?){0,8})?"""
    r"""(?:[buNE]?["'“「`])?"""
)
# `my password is x`, `密码是x`, `Passport No. x`, `Tel. 1`, `微信x`
_SAYS = (
    r"(?!(?<=[A-Za-z])[A-Za-z])"
    r"(?!(?<=[A-Za-z0-9+/_-]{14})(?<=[0-9A-Z][A-Za-z0-9+/_-]{5,13})[0-9])"  # inside Base64
    r"(?:[)）]|(?<=\b[A-Za-z]{2,3})\.(?=[ ]?[0-9(+]))?[ \t]{0,4}"
    r"(?:(?:[是为為]|改[成为為]了?|设置?[成为]|(?<=[ ])(?i:is|was)\b)[:：]?|[-\#](?=[ 0-9]))?"
    r"""[ \t]{0,4}["'“「]?"""
)
AFTER_LABEL = f"{_ENDING}(?:{_SIGN}|(?![A-Za-z])|(?<![A-Za-z]))"
ASSIGNMENT = _ENDING + _SIGN


def must_start_word(label: str) -> bool:
    """True for a label so short that it also ends other words: `tel` in `hotel`, `lname` in `levelname`."""
    return bool(is_spaced(label)) and len(label.split()[0].removesuffix("name")) < 5


def is_padded_on_forms(word: str) -> bool:
    """姓名 is set as 姓　名, to line up with longer labels."""
    return word in _PADDED_WORDS


def words_pattern(words: Iterable[str]) -> str:
    """Any of the words, in any case, however joined: `first name`, `first_name`, `firstName`."""
    # In this order RE2 can share their beginnings, and a longer word is tried before its prefix.
    return f"(?i:{'|'.join(sorted(set(map(_word_pattern, words)), reverse=True))})"


@cache
def _word_pattern(word: str) -> str:
    if is_padded_on_forms(word):
        return f"{word[0]}[ ]*{word[1]}"
    return f"[{WORD_JOINTS}]?".join(map(_escape, word.lower().split()))


def labelled_pattern(labels: Collection[str], assigned: str | None, spoken: str | None, vague: bool) -> str:
    """A label, then `assigned` behind a colon or the like, or `spoken` with next to nothing between."""
    short, long = _split_by_boundary(labels)
    names = [words_pattern(long)] * bool(long) + [_WORD_START + words_pattern(short)] * bool(short)
    if vague:
        names = ["(?<![A-Za-z0-9_-])" + words_pattern(labels)]
    values = [
        joint + (f"(?:{shape})" if "(?P<value>" in shape else f"(?P<value>{shape})")
        for joint, shape in ((_ASSIGNS, assigned), (_SAYS, spoken))
        if shape
    ]
    return f"(?:{'|'.join(names)}){_ENDING}(?:{'|'.join(values)})"


def any_label_pattern(labels: Collection[str], spoken_labels: Collection[str]) -> str:
    """Matches wherever the `labelled_pattern` of any rule with these labels does."""
    short, long = _split_by_boundary(spoken_labels)
    forms = [words_pattern(labels) + ASSIGNMENT]
    if english := [label for label in long if label[-1].isascii()]:
        forms.append(words_pattern(english) + _ENDING + "(?![A-Za-z])")
    if chinese := [label for label in long if not label[-1].isascii()]:
        forms.append(words_pattern(chinese))
    if short:
        forms.append(f"{_starting_a_word(short)}{_ENDING}(?![A-Za-z])")
    return "|".join(forms)


def mention_pattern(words: Collection[str]) -> str:
    """Matches wherever `is_mention` holds for one of the words."""
    words = list(map(same_length_lower, words))
    english = [word for word in words if word[0].isascii() and word[0].isalpha()]
    short = [word for word in english if len(word) <= SHORT_WORD and word.isalpha() and word.isascii()]
    long = [word for word in english if word not in short]
    others = [word for word in words if word not in english]
    forms = (f"{_starting_a_word(short)}(?![a-z])", _starting_a_word(long), words_pattern(others))
    # To RE2, the İ of a Turkish word in capitals is no "i".
    return f"(?:{'|'.join(compress(forms, (short, long, others)))}|İ)"


def _starting_a_word(words: Collection[str]) -> str:
    """Any of the words where it starts a word: after no letter, or with a capital as in camelCase."""
    capitalised = "|".join(
        _escape(word[0].upper()) + words_pattern([word[1:]]) if word[1:2] != " " else words_pattern([word])
        for word in sorted(words)
    )
    return f"(?:(?<![A-Za-z]){words_pattern(words)}|{capitalised})"


def _split_by_boundary(labels: Collection[str]) -> tuple[list[str], list[str]]:
    short = set(filter(must_start_word, labels))
    return list(short), [label for label in labels if label not in short]


def _escape(word: str) -> str:
    return word if word.isascii() and word.isalnum() else "".join(map(_escape_character, word))


def _escape_character(char: str) -> str:
    if char.isascii():
        return char if char.isalnum() else f"\\{char}"
    # Under the flag `a`, `regex` ignores the case of ASCII letters only.
    return f"[{char}{char.upper()}]" if char.islower() and len(char.upper()) == 1 else char
