"""Tell a person's login or name from an ordinary word, where its position is the only other evidence."""

import re
from functools import cache

from veilkit.core.data import CORPORA
from veilkit.detect.validators.literals import account, literal
from veilkit.text.word_lists import ordinary_words
from veilkit.text.words import split_words

_CHINESE = re.compile("[\\u3400-\\u9fff]+")
# A key or a piece of code: 10482, v2, usr_48, 3f2a9c1e, row.owner_id.
_KEY = re.compile(
    r"(?i)^(?:[a-z]{1,4}[_-]|[a-z])?\d+$|\d{5}|\d[a-z]|\..*[._]|^(?:cls|obj|row|ctx|req)\."
).search
# What a route or a function is called: resetPwd, crmContacts, userinfo, getlist.
_ROUTE = re.compile(
    r"^[a-z]+[A-Z][a-z]|^(?:get|edit|list|save|update|delete|reset|check|query|find|user)[a-z_-]{3}"
    r"|[a-z]{3}(?:info|list|data|center|detail|page|index)$|(?:info|list|page)by[a-z]"
).search
_LOGGED = re.compile(
    r"(?i)^(?:info|warn|debug|trace|err|crit|fatal|dbg|inf|wrn|std(?:out|err))$|^(?:thread|pool|worker|main)\b"
    r"|(?:error|exception|warning|service|controller|manager|handler|错误|异常|失败|成功)$"
).search
_VARIABLE = re.compile(r"(?i)[a-z]{1,3}\d{1,2}|[0-9a-f]{6,}|(?:0x|sha|v\d).*").fullmatch
# Words of decorators, annotations and the variables of SQL and Ruby.
_PROGRAMMING = frozenset(
    """
    id ids name value param params arg args var type method staticmethod classmethod abstractmethod property
    dataclass wraps cache cached fixture pytest functools contextmanager decorator route task required async
    autowired nullable nonnull mapping inject bean json ts eslint keyframes charset mixin typedef inheritdoc
    count date time index key list total result current config options path file data size error sql table
    """.split()  # noqa: SIM905
)
_MACHINES = frozenset(
    """
    svc srv bot ci cd dev prod qa app api db usr myuser testuser someuser username uid jovyan circleci travis
    jenkins gitlab github runneradmin linuxbrew vscode codespace azureuser cloudsdk hadoop hdfs kafka airflow
    tomcat nginx mysql postgres redis mongodb ansible django foo bar baz xxx css js img avatar avatars oauth
    httpd postgresql userid foobar thanks sharer whoami webhook webhooks prefs quickstart howto faq navbar
    sidebar dto utils middleware graphql sso saml ldap mfa totp otp passkeys apikeys gpg ssh rss sitemap
    onboarding wishlist watchlist unfollow metadata changelog gte lte neq kubeadm junit pwd passwd captcha
    """.split()  # noqa: SIM905 - a list literal would take a line a word
)


def login(value: str) -> bool:
    """
    >>> [login(value) for value in ("aruiz", "mark", "tom.baker", "resetPassword", "svc_etl", "u10482")]
    [True, True, True, False, False, False]
    """
    # Chinese is looked up whole, since each character alone is an ordinary word.
    words = [*split_words(_CHINESE.sub(" ", value)), *_CHINESE.findall(value)]
    if not (words and account(value) and _MACHINES.isdisjoint(words)):
        return False
    if words[0] in _given_names():
        return True
    return not (_KEY(value) or _ROUTE(value) or all(len(word) < 2 or _is_ordinary(word) for word in words))


def handle(value: str) -> bool:
    """What follows an @ in a sentence, unless it is an annotation, a variable or a word.

    >>> [handle(value) for value in ("kx9trail", "night_owl", "mark", "Override", "PostConstruct", "user_id")]
    [True, True, True, False, False, False]
    """
    words = split_words(value)
    if not (words and account(value) and _MACHINES.isdisjoint(words) and _PROGRAMMING.isdisjoint(words)):
        return False
    if any(map(str.isdigit, value)):
        return not _VARIABLE(value)
    return not value.isupper() and ("_" in value or login(value))


def speaker(value: str) -> bool:
    """What stands where a chat has its speaker, unless it is a log's level, thread, module or exception.

    >>> [speaker(value) for value in ("zrk", "Cube1", "Mark", "小鹿", "WARN", "Database", "Thread-12")]
    [True, True, True, True, False, False, False]
    """
    if not account(value) or _LOGGED(value):
        return False
    if not value.isascii():
        return any(map(str.isalpha, value)) and not _is_ordinary(value)
    words = [word for word in split_words(value) if word.isalpha()]
    if not words or not _MACHINES.isdisjoint(words):
        return False
    is_decorated = " " not in value and not value.isalpha()
    return is_decorated or words[0] in _given_names() or not all(map(_is_ordinary, words))


def full_name(value: str) -> bool:
    """A given name and then what may be a surname.

    >>> [full_name(value) for value in ("Ana_Ruiz", "tom-baker", "Mark_Sheet", "Annual_Report")]
    [True, True, False, False]
    """
    first, *_, last = split_words(value)
    return first in _given_names() and (last in _names()["en_surnames"] or not _is_ordinary(last))


def name(value: str) -> bool:
    """Anything but a phrase of ordinary words.

    >>> [name(value) for value in ("Ana Ruiz", "Hope Long", "高峰", "Premium Plan")]
    [True, True, True, False]
    """
    words = value.lower().split()
    is_phrase = value.isascii() and all(map(_is_ordinary, words)) and not any(map(is_listed_name, words))
    return literal(value) and not is_phrase


def is_listed_name(word: str) -> bool:
    return word.lower() in _given_names() or word.lower() in _names()["en_surnames"]


def is_word_and_no_name(word: str) -> bool:
    return word in ordinary_words() and not is_listed_name(word)


def starts_with_chinese_surname(value: str) -> bool:
    return not _names()["zh_known_surnames"].isdisjoint((value[:1], value[:2]))


def _is_ordinary(word: str) -> bool:
    return word in ordinary_words()


def _given_names() -> frozenset[str]:
    return _names()["en_given"]


@cache
def _names() -> dict[str, frozenset[str]]:
    import json

    lists = json.loads((CORPORA / "pseudonyms" / "names.json").read_bytes())
    return {key: frozenset(map(str.lower, names)) for key, names in lists.items()}
