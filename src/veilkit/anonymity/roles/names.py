"""What a column's name suggests about its part in a release. Its values have the last word."""

import re
from collections.abc import Hashable
from functools import lru_cache

from veilkit.text.words import split_words

_BETWEEN_CHINESE = re.compile(r"(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])")


class _Pattern:
    """Searches the words of a name, which are in lower case and have spaces between them."""

    def __init__(self, pattern: str) -> None:
        self._search = re.compile(pattern).search

    def __call__(self, name: Hashable) -> bool:
        return bool(self._search(_words(name)))


@lru_cache(maxsize=4096)
def _words(name: Hashable) -> str:
    return _BETWEEN_CHINESE.sub("", " ".join(split_words(str(name))))


_AGE = r"\b(age|ages|age(yrs?|years|days|mos?|months)|ridageyr|how old|alter|edad)\b|年龄"
_BIRTH = r"\b(birth\w*|born|dob|yob|b(date|day|year))\b|出生|生日"
_FIXED_TRAIT = rf"\b(sex|gender|riagendr|female|male|race|ethn\w*|hisp\w*)\b|性别|民族|{_BIRTH}"
_NUMBERED = r" ?(id|no|nr|nbr|num|number|code|key|ref|uuid|identifier)"
_ALWAYS_SUBJECT = r"patient|subject|subj|participant|respondent|person|individual|user|customer|client"
_SUBJECT = rf"{_ALWAYS_SUBJECT}|pat|pt|pers|resp|indiv|cust|member|student|pupil|employee|emp|child|worker"

is_age = _Pattern(_AGE)
is_birth = _Pattern(_BIRTH)
is_fixed_trait = _Pattern(_FIXED_TRAIT)
"""A trait that is the same in all of a person's rows."""
is_trait = _Pattern(
    rf"{_AGE}|{_FIXED_TRAIT}"
    r"|\b(nationality|citizenship|religion|language|marital|married|relationship|educ\w*|degree|school"
    r"|occupation|job|profession|work ?class|employer|department|country|state|province|region|county|city"
    r"|town|district|zip\w*|post ?code|postal|height|weight|children|hometown|university|college|major"
    r"|tenure|household|where do you \w+)\b"
    r"|国籍|籍贯|宗教|婚|学历|学校|教育|职业|职称|职务|单位|部门|省|市|县|地区|区划|邮编|邮政|身高|体重"
    r"|岗位|职位|职级|院校|专业|学位|政治面貌|工龄|年级|班级"
)
"""Something that others may know of a person."""
is_region_code = _Pattern(r"区划|(地区|区县|区域)[代编]?码|\badcode\b")
is_amount = _Pattern(
    rf"{_AGE}|\b(income|salary|wages?|earn\w*|pay|cost|price|fare|fee|charges?|amount|balance|total|sum|value"
    r"|revenue|sales|spend\w*|score|count|size|length|height|duration|distance|area|volume|dose|steps|level"
    r"|pop|population|\w*(weight|wgt|wt|time|days?|years?|months?)|weeks?|hours?|minutes|seconds|ms|kg|cm"
    r"|bytes|cents|usd|eur|gbp|number of|num of)\b|收入|工资|薪|金额|费|价|余额|分数|成绩|数量|时长|身高|体重"
)
"""Something that is measured or counted."""
is_id = _Pattern(
    r"\b(id|uuid|guid|pk|nbr|seqn|mrn|identifier|row ?names|unnamed)$|^id\b|^(key|nr)$|[序编学工单历院诊]号$"
    r"|\b(?!(p|medic|first|unp|prep)?aid$|(in)?valid$|\w*(acid|fluid|lipid|covid|oid|grid|brid|solid|rapid)$"
    r"|(m|k|b|l|d|squ|liqu|hum|morb|comorb|vo|sa)id$)[a-z]+id$"
)
"""`order_id`, and also `hhid`, but not a word that merely ends so, such as `paid`."""
may_be_id = _Pattern(
    r"\b(key|no|nr|num|number|code|ref|reference|index|idx|serial|token|hash|ticket|booking|invoice|receipt"
    r"|order|account|policy|claim|case|record|sample|specimen|barcode|accession|badge|card)$|[号码]$"
)
"""An identifier if nearly every row has its own, and otherwise a category or a count."""
is_subject_id = _Pattern(
    rf"\b({_SUBJECT}){_NUMBERED}$|^(id|uid|pid|ptid|usubjid|seqn|mrn)$|^id ({_SUBJECT})$"
    r"|(患者|病人|受试者|受访者|用户|客户|会员|学生|员工|人员) ?(编?号|编码|id)$|(学|工|病历|病案)号$"
)
"""The number of the person whom a row is about."""
is_subject = _Pattern(rf"^({_ALWAYS_SUBJECT}|患者|病人|受试者|用户)$")
"""The same, but only if it holds numbers or codes: `subject` may also be a school subject."""
is_other_person_id = _Pattern(
    rf"\b(doctor|physician|nurse|provider|teacher|interviewer|manager|staff|agent|owner|author){_NUMBERED}$"
    r"|(医生|护士|教师) ?(编?号|id)$"
)
is_group = _Pattern(
    r"\b(hospital|clinic|ward|site|cent(er|re)|school|class|store|shop|branch|product|item|drug|region|county"
    r"|district|city|department|company|firm|household|hh|family|fam|cluster|team|course|type|category)"
    rf"({_NUMBERED})?$|医院|科室|学校|班级|门店|商品|家庭"
)
"""Something that several people share, so that its number does not stand for a person."""
is_bare_id = _Pattern(r"^u?id$")
is_name = _Pattern(r"name|姓名|名字")
