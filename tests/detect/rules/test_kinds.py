"""What the built-in rules do together. In each text, [[TYPE:value]] is masked and all else stays."""

import re

import pytest

from veilkit import Veil

MARKED = re.compile(r"\[\[(\w+):(.*?)\]\]")
BY_DEFAULT = [
    # A word against a value reaches only as far as its own number.
    "peer list updated: [[IP:10.4.0.17]], now on version 10.4.0.18",
    "Thanks for your order. [[PHONE:617-555-0172]] is my line, not order no. 617-555-0173",
    "message: [[PHONE:13907310042]] message_id: 13907310043",
    "入库单编号6205500000000000004，资产编码13907310042，名单[[PHONE:13907310043]]",
    # Digits that are part of something else.
    "call 5c1d2e3f-0958-4123-8456-138001380000 or [[PHONE:13907310042]]",
    "ratio 2.13907310040, p=.13907310041, 接龙：1.[[PHONE:13907310042]] 2.[[PHONE:13907310043]]",
    "keyUsage 2.5.29.15 from [[IP:2.5.29.19]]",
    "VALUES (N'[[EMAIL:ana@fernway.org]]', password=N'[[SECRET:Wren#20]]')",
    # Phones as people type them.
    "[[PHONE:13907310042]]QQ：[[ACCOUNT:70491000]] took 13907310040ms, sha 13907310041fe",
    "請致電[[PHONE:2345-6789]]，陳先生[[PHONE:0912 345 678]]",
    "daughter [[PHONE:201/555/0142]]",
    # Codes by the words around them.
    "Dental Plan ID: [[RECORD_ID:DP-482133]], product ID: DP-482134",
    "her appeal no. [[RECORD_ID:4821/19]] under Decree no. 4822/19",
    "微信支付账户 [[RECORD_ID:2088000011112222]]，订单号2088000011113333",
    "your Mastercard ending [[BANK_CARD:4821]] for the quarter ending 2027",
    "ask @[[ACCOUNT:wrenfield7]] why @Override is there",
    "spoke to Dr [[PERSON:Okonjo]] about the DR site",
    # Other countries and scripts.
    "信用代码[[CN_USCC:N2110105MF01ABCD30]]，永居证[[ID_NUMBER:CAN110081080310]]",
    "台胞證號碼：[[PASSPORT:08120000]]，澳門身份證[[ID_NUMBER:1234567(8)]]",
    "Meu CPF é [[ID_NUMBER:123.456.789-00]], celular [[PHONE:(11) 91234-5678]]",
    "Tél. : [[PHONE:01.99.00.57.16]], commande 2024-118",
    "name: [[PERSON:Γιώργος Λαμπρίδης]]\nstatus: open\nreal_name=[[PERSON:박지호]]",
]
UNDER_HIPAA = [
    "CABG [[DATE:7/22]], on PS 10/5, pain 3/10, echo([[DATE:8/2]]), BP 120/80",
    "Salem OR [[POSTCODE:97301]], heparin IN 25000 units, pump S/N [[RECORD_ID:4482-1193]]",
]


@pytest.mark.parametrize(
    ("policy", "text"), [*((None, text) for text in BY_DEFAULT), *(("hipaa", text) for text in UNDER_HIPAA)]
)
def test_the_marked_values_are_found_and_nothing_else(rules_only, policy, text):
    veil, plain = Veil(policy, ner=False) if policy else rules_only, MARKED.sub(r"\2", text)
    assert [(found.type, plain[found.start : found.end]) for found in veil.scan(plain)] == MARKED.findall(
        text
    )


def test_dates_are_found_only_on_request(rules_only):
    row = {"seen": "2024-03-15", "note": "back on March 19"}
    assert rules_only.mask([row]) == [row]
    asked = Veil({"types": {"enable": ["DATE"]}, "maskers": {"DATE": "tag"}}, ner=False)
    assert asked.mask([row]) == [{"seen": "<DATE>", "note": "back on <DATE>"}]


def test_a_user_s_rule_for_dates_runs_alone():
    veil = Veil({"rules": [{"id": "date", "type": "DATE", "pattern": r"Q[1-4] \d{4}"}]}, ner=False)
    assert veil.mask("Q3 2024, on 2024-03-15") == "<DATE>, on 2024-03-15"


def test_a_user_s_rule_never_switches_off_a_built_in_one():
    veil = Veil({"rules": [{"id": "email", "type": "EMAIL", "pattern": r"\w+ at home"}]}, ner=False)
    assert veil.mask("ana at home, ana@fernway.org") == "<EMAIL>, <EMAIL>"
