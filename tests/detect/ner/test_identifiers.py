"""What the tagger finds and spares by context. The rules are left out, so none of them can help."""

import pytest

import veilkit
from veilkit.detect.ner import load_backend
from veilkit.detect.thresholds import DEFAULT_THRESHOLD

DETECTOR = load_backend()


def masked(text):
    (findings,) = DETECTOR.find([text])
    return [
        (text[f.start : f.end], f.type)
        for f in findings
        if f.score >= DEFAULT_THRESHOLD and f.type not in ("ORG", "LOCATION")
    ]


@pytest.mark.parametrize(
    ("text", "value", "kind"),
    [
        ("Health Plan ID: HPI-482913", "HPI-482913", "RECORD_ID"),
        ("My voter card number is KT4471920, if that helps.", "KT4471920", "RECORD_ID"),
        ("He is enrolled under 20931884 since May.", "20931884", "RECORD_ID"),
        ("我的借书证号是LB2093188，已经过期。", "LB2093188", "RECORD_ID"),
        ("Add me on Steam as okafor_m77 tonight.", "okafor_m77", "ACCOUNT"),
        ("j.pellerin84: has anyone tried this?", "j.pellerin84", "ACCOUNT"),
        ("杭州滨江区翠湖天寓7-9-1702", "杭州滨江区翠湖天寓7-9-1702", "ADDRESS"),
        ("请寄到丰台区青桐东园二区315楼4单元601，下午有人。", "丰台区青桐东园二区315楼4单元601", "ADDRESS"),
        ("安徽阜阳太和县李兴镇程寨村62，到了打电话", "安徽阜阳太和县李兴镇程寨村62", "ADDRESS"),
    ],
)
def test_finds_identifiers_by_context(text, value, kind):
    assert masked(text) == [(value, kind)]


@pytest.mark.parametrize(
    "text",
    [
        "Your order number is KT4471920, and it ships today.",
        "Upgrade the firmware to build 20931884.",
        "Set max_retries in config.yaml first.",
        "cannot reach the database (driver 42.7.3)",
        "商品编号LB2093188，已经下架。",
        "滨江区今年新建了7所学校。",
        "会议在3号楼举行。",
        "GU: FOLEY TO GRAVITY. RESP: YANKAUER AT BEDSIDE.",
        "Known Sjogren and Budd-Chiari. Penrose drain removed. Mild TR.",
        "既往克罗恩病史，有雷诺现象。",
        "包装太差，汤都洒了",
        "路上太颠，汤全洒了",
        "Lunch at Wendy's #4412",
        "TRADER JOE'S SEATTLE",
        "Hugo builds the site and Travis runs the pipeline.",
        "审批通过后，方可使用。",
        "(X11; Linux i686; hu-HU) Presto",
        "Her NINO is on file.",
        'user { id: 7 home_zone: "north" level: 3 }',
        "    - ROUND_ROBIN\n    - WEIGHTED_RANDOM",
        "SELECT stadistinct AS n_distinct,",
        "** File: timer.h",
        "类型，10001 保洁 10002 保安 10003 其他人员，详情查看字典表",
        "位置类型，1000 大门 2000 单元门 3000 房屋门",
        "粉境苍兰香水30ml",
        "worker exited, pid 26162",
        '<ul><li><a href="a.html">Guide</a></li></ul>',
        "Date: Sun, 15 Nov 2009 10:00:00 +0100",
        "<attached: 00000001-PHOTO-2019-06-20-16-00-15.jpg>",
        "06-11 08:15:02.310  1200  1344 W AlarmManager: wakeup skipped",
    ],
)
def test_spares_what_only_looks_like_an_identifier(text):
    assert masked(text) == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("FOLEY PATENT. DR OKONKWO AWARE. WIFE LORNA CALLED.", ["OKONKWO", "LORNA"]),
        ("Ask Cassandra to deploy the Django service.", ["Cassandra"]),
        ("Julia and Hugo are coming to dinner.", ["Julia", "Hugo"]),
        ("Wendy's SSN is on file.", ["Wendy"]),
        ("合同已经交给刘晓燕了", ["刘晓燕"]),
        ("方可欣来了。", ["方可欣"]),
        ("老陈说小刘明天请假", ["老陈", "小刘"]),
    ],
)
def test_finds_the_people_among_such_words(text, names):
    assert masked(text) == [(name, "PERSON") for name in names]


def test_a_rule_names_the_type_of_a_value_that_both_find():
    assert veilkit.mask("My passport number is E12345678.") == "My passport number is <PASSPORT>."


def test_a_chinese_address_ends_before_a_latin_word():
    assert masked("江苏省南京市鼓楼区青桐路90号 HTTP/1.1") == [("江苏省南京市鼓楼区青桐路90号", "ADDRESS")]
