"""Tell a real value after a label from a placeholder, a piece of code or a remark."""

import re

from veilkit.core.missing import MISSING_MARKERS

LONGEST_PLACEHOLDER = 256

_NOT_VALUES = frozenset(
    """
    undefined empty blank true false yes no on off ok not unset
    required optional invalid incorrect wrong expired error failed changed updated reset hidden masked
    redacted filtered removed anonymous default todo tbd str string text int integer long number bool boolean
    bytes char varchar any object self this new await function lambda the a an is was are please enter
    must should can cannot will if for to in at of too use used that this which and or being still
    没有 保密 匿名 必填 选填 为空 同上 待定 略 本人
    全体 全部 所有 不能为空 未登录
    """.split()  # noqa: SIM905 - a list literal would take a line a word
) | {marker.lower() for marker in MISSING_MARKERS} - {"nat"}  # Nat is a name
_SHARED_ACCOUNTS = frozenset(
    """
    root admin administrator system guest nobody daemon www-data postgres mysql oracle sa ubuntu app test
    deploy git jenkins ec2-user centos debian pi ftp backup nginx apache redis docker user support service
    success ok 管理员 系统
    """.split()  # noqa: SIM905
)
_ACCOUNT_CODE = re.compile(
    r"(?i)(?:\w[\w.]*[._])?(?:user|user_?name|login|account|name)|(?:self|this|args|request)\..*"
)
_PLACEHOLDER = re.compile(
    r"""
      [$#%]?\{.*  |  \$\(.*  |  \$[A-Z_]+[0-9]?  |  \$[a-z_]+  |  \$[0-9]  |  %\(?\w*\)?[sdrv]  |  %[A-Z_]+%
    | <[\w -]+>  |  \[[A-Za-z ]+\]  |  :[a-z_]+  |  @p\d+  |  @?__\w+_\d+  |  [\W_]+  |  [xX]{3,}  |  请输入.*
    | (?i:your|enter|insert)[-_ ][A-Za-z_ -]+
    | (?i:n?(?:var)?(?:char2?|binary)|(?:tiny|small|big)?int|string)[(（](?:\d+|(?i:max))[)）]?
    """,
    re.VERBOSE,
)
_CODE = re.compile(
    r"""
      [A-Za-z_][\w.]*(?:\(|\[|->|::)(?:[\w.,=*\[\]()]*[)\]]|[a-z_.]*|["'].*)[,;:]?
    | (?:self|this|cls|args|config|settings|request|options|os|process|env|var|data|user)(?:\.[A-Za-z_]\w*)+
      (?:\(\d*)?
    | (?=.*(?:_|[a-z][A-Z]|\.(?:value|text|key|secret|id|name)$)) [a-z_]+(?:\.[A-Za-z_]+)+
    | function\(.*  |  [A-Z][A-Za-z]+\{[0-9a-f]{5,8}  |  [a-z]+(?:\.[a-z]+)+\.[A-Z][\w$]+@[0-9a-f]{5,8}
    | \+[\w.()]+\+  |  (?:self|this)\..*  |  \[[\w.]+\]::.*  |  (?:New|Get|Read|ConvertTo)-[A-Z][A-Za-z]+
    """,
    re.VERBOSE | re.ASCII,
)
# `password=new_password` passes a variable; `"password": "Password"` is a caption.
_NAMES_ITSELF = re.compile(
    r"(?i)(?=.*?(?:pass(?:word|wd|phrase)|pwd|token|[_ ]key|_secret|secret_))[a-z_. -]*|(?=.*?密码)\D*"
)
_IDENTIFIER = re.compile(
    r"[a-z]+(?:[_-][a-z]+)+|[A-Z]+(?:_[A-Z0-9]+)+|[A-Za-z][a-z]+(?:[A-Z][a-z]{2,})*|_\w+"
)


def literal(value: str) -> bool:
    return len(value) > LONGEST_PLACEHOLDER or not (
        value.lower() in _NOT_VALUES or _PLACEHOLDER.fullmatch(value)
    )


def account(value: str) -> bool:
    """A user name that could be one person's."""
    return literal(value) and value.lower() not in _SHARED_ACCOUNTS and not _ACCOUNT_CODE.fullmatch(value)


def secret(value: str) -> bool:
    """
    >>> [secret(value) for value in ("Plover71", "new_password", "varchar(45")]
    [True, False, False]
    """
    if len(value) > LONGEST_PLACEHOLDER:
        return True
    return literal(value) and not (_CODE.fullmatch(value) or _NAMES_ITSELF.fullmatch(value))


def token(value: str) -> bool:
    """A secret that a machine made, so not a word or a variable's name."""
    return secret(value) and (len(value) > LONGEST_PLACEHOLDER or not _IDENTIFIER.fullmatch(value))
