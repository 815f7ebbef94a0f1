"""Tell a copy of a hidden value from a word or a number that is the same by chance."""

import re
from enum import Enum, auto
from functools import lru_cache

from veilkit.detect.copies.keys import NAME_WALL, WALL
from veilkit.detect.validators.literals import account, literal
from veilkit.detect.validators.people import is_listed_name, starts_with_chinese_surname
from veilkit.entities import entity
from veilkit.text.boundaries import splits_word
from veilkit.text.word_lists import ordinary_words

PROGRAM_WORDS = frozenset(
    """
    adm admin administrator alipay anonymous ansible apache api app avahi backup base64 bin centos cron crond
    daemon dbus debian default demo deploy dev dhcp dnsmasq docker dovecot elasticsearch exim ftp ftpd ftpuser
    git github gitlab grafana guest hadoop haproxy hdfs http httpd https jboss jenkins kafka kernel ldap linux
    localhost logstash lxd mail mariadb md5 minecraft mongo mongodb mysql mysqld nagios named nfs nginx nobody
    nodejs ntp ntpd null oauth2 openvpn oracle pam paypal php polkitd postfix postgres postgresql postmaster
    preauth prometheus python3 qwerty rabbitmq redhat redis root rpc rsync rsyslog samba sftp sha1 sha256
    sha512 smtp snmp sql squid ssh ssh2 sshd sudo superadmin superuser svn sync sys sysadmin syslog system
    systemd telnet test tester testuser tomcat ubnt ubuntu user username utf8 utf8mb4 uucp vagrant vsftpd
    weblogic webmaster wechat weixin win32 wordpress www wwwdata zabbix zookeeper
    """.split()  # noqa: SIM905 - a list literal would take a line a word
)
"""Accounts of services, and other words that programs write. They turn up as logins, and are nobody's."""

_SHORTEST_NUMBER, _SHORTEST_CODE, _SHORTEST_WORD = 8, 6, 5
_LONG = 10
_NEAR_CHARS = 80

_WORDS = re.compile(r"[^\W\d_]+|\d+").findall
_HAN = re.compile(r"[\u3400-\u9fff]")
_GAP = re.compile(r"[\W_]+")
_PLAIN_GAP = re.compile(r"[ ._+@/()'’·•-]{1,3}|, ").fullmatch
_GROUPED_DIGITS = re.compile(r"\d+|\d+(?:[ ()-]{1,2}\d{2,})+|\d{2,4}(?:\.\d{2,4}){2,}").fullmatch
_DATE = re.compile(r"(?:19|20)\d\d([-/.]?)[01]\d\1[0-3]\d|[0-3]\d([-/.])[0-3]\d\2(?:19|20)\d\d").fullmatch
_TIME_OF_DAY = re.compile(r"[ T](?!00:00)\d\d?:\d\d").match
_CONTINUES_A_NUMBER = re.compile(r"(?<=\d\.)").match
_NUMBER_GOES_ON = re.compile(r"[.:]\d").match
_AFTER_SYSLOG_HOST = re.compile(r"[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d [a-z][\w.-]{0,63} \Z").search
_PROCESS_ID = re.compile(r"(?:\(\w+\)|/\w+)?\[\d+\]:").match
_IN_A_PACKAGE_NAME = re.compile(
    r"(?<![\w.@-])(?:(?:com|org|net|cn|io)(?:/|\.(?:[a-z]{1,20}\.)?)|[a-z]{2}\.)\Z"
).search
_CAPITALISED_BEFORE = re.compile(r"\b[A-Z][a-z]+ \Z").search
_CAPITALISED_AFTER = re.compile(r" [A-Z][a-z]").match
_IN_CAMEL_CASE = re.compile(r"(?=.{9})(?:[A-Z][a-z]{2,20}){2,4}").fullmatch
_STARTS_A_MENTION = re.compile(r"(?<=@)(?<![\w.+\0-]@)").match
_ROBOT = ("bot", "spider", "crawler")
_BEFORE_A_CHINESE_NAME = re.compile(r"(?<![\u3400-\u9fff])|(?<=[给和与跟由是找被向对请让为叫人户])").match
_AFTER_A_CHINESE_NAME = re.compile(r"(?![\u3400-\u9fff])|[的说和与跟在是把给已也了称于]|先生|女士|本人").match
_COUNTING = "01234567890 9876543210"
_MASHED_KEYS = re.compile(
    r"(?=.{,18}(?:[ds]f|f[ds]))[asdfg]{,20}|(?=.{,16}(?:asdf|qwer|zxcv|sdfg|hjkl))[a-z]{,20}"
    # What a pinyin keyboard makes of the same keys.
    r"|范德萨|阿斯顿|阿萨德|撒地方|是的发|撒旦法|阿斯蒂芬|发生的|大师傅"
).fullmatch
_ONE_PIECE_REPEATED = re.compile(r"(.{1,4})\1{2,}.?|(.)\2.?\2|(.)\3(.)\4").fullmatch
_CHINESE_BODY = re.compile(
    r".{2,}(?:公司|集团|团队|中心|银行|医院|大学|学院|快递|商城|客服|[部店局厂组层室])"
).fullmatch


class TextKind(Enum):
    """The sort of text in which copies are looked for. It decides which values are taken for chance."""

    PROSE = auto()
    CODES = auto()
    """Keys, links, labels and whatever else is not written in sentences."""
    CATALOGUE = auto()
    """The names of things that are nobody's, such as products, menus, departments and towns."""


def is_copy(text: str, start: int, end: int, type_: str) -> bool:
    """Whether `text[start:end]`, which has the key of a hidden value of this type, gives that value away."""
    value = text[start:end]
    if entity(type_).is_proper_name and _IN_CAMEL_CASE(value) and not text[end : end + 1].islower():
        return is_distinctive(re.sub("(?<=[a-z])(?=[A-Z])", " ", value), type_)
    if splits_word(text, start) or splits_word(text, end) or _splits_number(text, start, end):
        return False
    if len(value) < _LONG and (splits_word(text, start, digits=True) or splits_word(text, end, digits=True)):
        return False
    if type_ == "POSTCODE" and value.isdigit():
        return len(value) >= _SHORTEST_WORD and _is_near_a_name(text, start, end)
    if type_ == "ACCOUNT" and _STARTS_A_MENTION(text, start) and " " not in value and account(value):
        return value.lower() not in PROGRAM_WORDS
    if not is_distinctive(value, type_):
        return False
    if type_ == "BIRTH_DATE":
        return not _TIME_OF_DAY(text, end)
    if ", " in value and entity(type_).is_proper_name:
        # In "David Murray, Steve Harris" there is no Steve Murray.
        return not (_CAPITALISED_BEFORE(text, max(start - 20, 0), start) or _CAPITALISED_AFTER(text, end))
    if len(value) == 2:
        return bool(_BEFORE_A_CHINESE_NAME(text, start) and _AFTER_A_CHINESE_NAME(text, end))
    if value[0].isdigit() and value[-1].isdigit() and not value.isdigit() and type_ != "IP":
        return not _NUMBER_GOES_ON(text, end)
    return not (value.isalnum() and _names_a_program(text, start, end))


def counts_in_catalogue(value: str, type_: str) -> bool:
    """A shop's first login or nickname is often the name of the shop, or of a thing that it sells.

    >>> [counts_in_catalogue(login, "ACCOUNT") for login in ("fernlabs", "青禾源码", "mokafor77")]
    [False, False, True]
    >>> [counts_in_catalogue(name, "PERSON") for name in ("okafor", "Tunde Okafor", "刘晓燕")]
    [False, True, True]
    """
    if type_ == "ACCOUNT" or entity(type_).is_secret:
        return any(map(str.isdigit, value)) or len(value) >= 2 * _LONG
    if not (entity(type_).is_proper_name and value.isalpha()):
        return True
    return len(value) > 2 and starts_with_chinese_surname(value) and not _is_ordinary(value[:2])


def is_junk(value: str) -> bool:
    """What testers type into one field after another.

    >>> [is_junk(value) for value in ("fdafa", "321321321", "是是是", "Haddad", "王莉莉")]
    [True, True, True, False, False]
    """
    value = value.lower()
    return len(value) < 2 * _LONG and bool(_MASHED_KEYS(value) or _ONE_PIECE_REPEATED(value))


@lru_cache(maxsize=1 << 12)
def is_distinctive(value: str, type_: str) -> bool:
    """Whether a value, as it is written here, would stand for one person wherever it stood.

    >>> [is_distinctive(login, "ACCOUNT") for login in ("mokafor77", "liwenjun", "sshd", "image", "10482")]
    [True, True, False, False, False]
    >>> [is_distinctive(name, "PERSON") for name in ("Okafor", "Hope Long", "刘晓燕", "Mary", "高峰")]
    [True, True, True, False, False]
    """
    words = _WORDS(value.lower())
    squeezed = "".join(words)
    if type_ == "BIRTH_DATE":
        return bool(_DATE(value))
    if type_ == "IP" and ":" not in value:
        return len(squeezed) == 12 and not squeezed.startswith(("127", "000", "255"))
    if is_junk(squeezed) and not (type_ == "PHONE" and squeezed.isdigit() and len(squeezed) >= _LONG):
        return False
    if squeezed.isdigit():
        return entity(type_).is_distinctive and _is_distinctive_number(value, squeezed)
    if squeezed in PROGRAM_WORDS or not literal(value) or not _may_be_one_value(value, type_):
        return False
    if entity(type_).is_proper_name:
        return _is_distinctive_name(value, words) and not _is_chinese_thing(squeezed)
    if type_ in ("ADDRESS", "POSTCODE"):
        # Without a number it is a town or a street, which many people share.
        is_numbered = any(map(str.isdigit, words)) and not _is_numbered_word(words)
        return len(squeezed) >= _SHORTEST_WORD and is_numbered and "://" not in value
    return entity(type_).is_distinctive and _is_distinctive_code(value, words)


def _is_distinctive_number(value: str, digits: str) -> bool:
    if len(set(digits)) < 3 or digits in _COUNTING or not _GROUPED_DIGITS(value):
        return False
    return len(digits) > _SHORTEST_NUMBER or (
        len(value) == len(digits) == _SHORTEST_NUMBER and not _DATE(value)
    )


def _may_be_one_value(value: str, type_: str) -> bool:
    """Quotes, tabs and the like between its words mean that they are separate fields."""
    gaps = _GAP.findall(value)
    if entity(type_).is_secret or type_ in ("ADDRESS", "MAC", "IP"):
        return all(len(gap) < 5 and not re.search(r"""\t|["']\W*["']""", gap) for gap in gaps)
    return all(map(_PLAIN_GAP, gaps)) and not (entity(type_).is_proper_name and "/" in value)


def _is_distinctive_name(value: str, words: list[str]) -> bool:
    if _HAN.search(value):
        name = "".join(words)
        is_whole = not re.search("[^\\w ·•]", value) and (len(name) > 2 or len(words) == 1)
        is_nobodys = "某" in name or _CHINESE_BODY(name) or _is_chinese_phrase(name)
        return is_whole and account(name) and not is_nobodys
    if len(words) == 1:
        return _is_rare_word(words[0])
    if any(not _is_ordinary(word) and len(word) > 2 for word in words):
        return True
    return not value.islower() and any(map(is_listed_name, words)) and PROGRAM_WORDS.isdisjoint(words)


def _is_distinctive_code(value: str, words: list[str]) -> bool:
    """A login, a password, an e-mail address or another code with letters in it."""
    size = sum(map(len, words))
    if _HAN.search(value):
        return _is_distinctive_name(value, words) and size > 2
    if len(words) == 1:
        return _is_rare_word(words[0])
    if "@" in value or size >= 2 * _LONG:
        return size >= _SHORTEST_CODE
    if _is_numbered_word(words) and words[0] in PROGRAM_WORDS:  # test01
        return False
    is_rare = any(_is_rare_word(word) or is_listed_name(word) for word in words if len(word) > 2)
    if any(map(str.isdigit, words)):
        # "order 1042" is no copy of the login order1042, but "AB 1234567" is one of that passport.
        is_spaced_phrase = " " in value and not is_rare and sum(map(str.isdigit, value)) < _SHORTEST_CODE
        return size >= _SHORTEST_CODE and not is_spaced_phrase
    if " " in value:
        return _is_distinctive_name(value, words) and size >= _SHORTEST_CODE
    return size >= _SHORTEST_CODE and (is_rare or not all(map(_is_ordinary, words))) and account(value)


def _is_rare_word(word: str) -> bool:
    """One of the commonest names, such as Harris, is shared by too many people and places."""
    if word.endswith(_ROBOT):
        return False
    return len(word) >= _SHORTEST_WORD and not (_is_ordinary(word) or is_listed_name(word)) and account(word)


def _is_numbered_word(words: list[str]) -> bool:
    """True for "Address 1" and "Flat 12"."""
    return len(words) == 2 and _is_ordinary(words[0]) and words[1].isdigit() and len(words[1]) < 3


def _is_chinese_thing(name: str) -> bool:
    """No surname, and an ordinary word in it, as in 大西瓜. A foreigner's name has no such word."""
    if not _HAN.match(name) or starts_with_chinese_surname(name) or len(name) > 4:
        return False
    return _is_ordinary(name[:2]) or _is_ordinary(name[-2:])


def _is_chinese_phrase(text: str) -> bool:
    """True for one ordinary word, or for several in a row, such as the nickname 商品管理员."""
    text = text.rstrip("0123456789")
    ends = {0}
    for end in range(2, len(text) + 1):
        if any(start in ends and _is_ordinary(text[start:end]) for start in range(max(end - 4, 0), end - 1)):
            ends.add(end)
    return len(text) in ends or _is_ordinary(text)


def _is_ordinary(word: str) -> bool:
    return word in PROGRAM_WORDS or word in ordinary_words() or word.title() in ordinary_words()


def _names_a_program(text: str, start: int, end: int) -> bool:
    """True for the process of a syslog line, and for part of a name such as `com.fernlabs.Main`."""
    is_process = text.startswith(":", end) and _AFTER_SYSLOG_HOST(text, max(start - _NEAR_CHARS, 0), start)
    return bool(is_process or _PROCESS_ID(text, end) or _IN_A_PACKAGE_NAME(text, max(start - 25, 0), start))


def _splits_number(text: str, start: int, end: int) -> bool:
    if text[start].isdigit() and start and (text[start - 1].isdigit() or _CONTINUES_A_NUMBER(text, start)):
        return True
    return text[end - 1].isdigit() and text[end : end + 1].isdigit()


def _is_near_a_name(text: str, start: int, end: int) -> bool:
    """A short number is somebody's postcode only beside a masked name or street, on the same line."""
    before = re.split(f"[\n{WALL}]", text[max(start - _NEAR_CHARS, 0) : start])[-1]
    after = re.split(f"[\n{WALL}]", text[end : end + _NEAR_CHARS])[0]
    return NAME_WALL in before + after
