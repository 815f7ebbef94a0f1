import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import Veil
from veilkit.detect.rules import distant_labels

VEIL = Veil(ner=False)
VALUES = {
    "<ACCOUNT>": "aruiz",
    "<BIRTH_DATE>": "1979-03-22",
    "<SECRET>": "swordfish9",
    "<PHONE>": "2065550148",
}

MASKED = [
    "-[ RECORD 1 ]--+------\nusername       | <ACCOUNT>\nbirth_date     | <BIRTH_DATE>\n"
    "plan           | gold",
    'array(2) {\n  ["password"]=>\n  string(10) "<SECRET>"\n  ["phone":protected]=>\n  int(<PHONE>)\n}',
    'session a:2:{s:8:"username";s:5:"<ACCOUNT>";s:4:"plan";s:4:"gold";}',
    '--b\r\nContent-Disposition: form-data; name="user[password]"\r\n\r\n<SECRET>\r\n--b--',
    '<input value="<BIRTH_DATE>" class="a" name="dob"><input name="password" type="submit" value="Go7now">',
    "table public.users: INSERT: plan[text]:'gold' username[character varying]:'<ACCOUNT>'",
    '1772366400.1 [0 lua] "HSET" "user:1" "plan" "gold" "password" "<SECRET>"',
    "HSET user:1 username <ACCOUNT> plan gold",
    "| id | Username | DOB |\n|---|:--|--:|\n| 1 | <ACCOUNT> | **<BIRTH_DATE>** |\n\n| 2 | x | 2001-01-01 |",
    "+---+---+\r\n| n | password |\r\n+---+---+\r\n| 1 | <SECRET> |\r\n+---+---+\r\n| 2 | <SECRET> |\r\n",
    " id | phone | total\n----+----+---\n  1 | <PHONE> | 2065550149\n(1 row)",
    "<table>\n<tr><th>性别</th><th>生日</th></tr>\n"
    "<tr><td>女</td><td class='d'><b><BIRTH_DATE></b></td></tr></table>",
    "<table><tr><td>Username</td><td><ACCOUNT></td></tr><tr><td>Birthday</td><td><BIRTH_DATE></td></tr></table>",
    "| 出生日期 | <BIRTH_DATE> | 电话 | <PHONE> |",
    "DEBUG insert into u (note, `pwd`, tel) values ('a, (b''s)', '<SECRET>', <PHONE>), (now(), md5(x), ?)",
    "<==    Columns: id, birthday\n<==        Row: 1, <BIRTH_DATE>\n<==      Total: 1",
    "See:\nid,note,date of birth\n1,,<BIRTH_DATE>\r\n\n2,,2001-01-01",
    "Date of birth:\n<BIRTH_DATE>",
    "   username  ...  birth date\n0     <ACCOUNT>  ...  <BIRTH_DATE>\n10    <ACCOUNT>  ...  <BIRTH_DATE>",
    "$ list\nID  PASSWORD    NOTE\n--  --------    ----\n1   <SECRET>  on hold\n"
    "2   <SECRET>  ok\n\n3   total92     x",
    "   n         dob  \\\nid                \n7  1  <BIRTH_DATE>   ",
    '- name: phone\n  value: "<PHONE>"',
    "PID|1||||||<BIRTH_DATE>|F|||||<PHONE>^PRN|",
    "phones:\n  - <PHONE>\n  - '<PHONE>'\ntotals:\n  - 2065550149",
    '  "passwords": [\n    "",\n    null,\n    "<SECRET>"\n  ],',
    'passwords: ["", null, "<SECRET>"]',
    '[["id", 7], ["dob", "<BIRTH_DATE>"]]',
    "[10:02] Agent: And your date of birth?\n[10:03] Caller: sure, it's <BIRTH_DATE>.",
    "客服：请提供您的密码\n用户：<SECRET>",
]
UNTOUCHED = [
    "| Field | Rule |\n|---|---|\n| password | at least 8 characters |\n"
    "| username | varchar(20) |\n| 密码 | 6-20位 |",
    "<table><tr><td>姓名</td><td></td></tr><tr><td>性别</td><td></td></tr></table>",
    "INSERT INTO u (username, password) VALUES (new_name, hashed), (%s, :secret)",
    "queue=open id=27bb69650ea8 desk=international id=d3ca61cadef8",
    "secrets:\n  - db_password\n  - name: x1y2z3a4b5",
    "Option    Type    Meaning\npassword  string  what to log in with",
    "| Name | Type | Description |\n|---|---|---|\n| Page Size | int | rows |",
    "Forgot your password?\nStep 1",
]


@pytest.mark.parametrize("masked", MASKED)
def test_a_value_is_known_by_a_label_that_stands_apart(masked):
    text = masked
    for tag, value in VALUES.items():
        text = text.replace(tag, value)
    assert VEIL.mask(text) == masked
    assert VEIL.mask(f"林\n\n{text}") == f"林\n\n{masked}"
    assert [len(found) for found in VEIL.scanner.find(["a", text, "b"])] == [0, len(VEIL.scan(text)), 0]


@pytest.mark.parametrize("text", UNTOUCHED)
def test_manuals_forms_and_parameters_stay(text):
    assert VEIL.mask(text) == text


PIECES = [
    "|",
    "\n",
    "-|-",
    "---",
    " ",
    "pwd",
    "  ",
    "</key>",
    "a1b2c3",
    "<table>",
    "<tr>",
    "<td>",
    "(",
    ") values (",
    ")",
    "'",
    ",",
    "?",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_findings_lie_inside_any_text(text):
    assert all(0 <= found.start < found.end <= len(text) for found in VEIL.scan(text))


def test_a_row_belongs_to_one_table_however_many_follow():
    text = "pwd|dob\n-+-\na|b\n-+-\n-+-\n" * 50
    rulings = [found.span() for found in re.finditer(r"-\+-", text)]
    assert len([pair for span in rulings for pair in distant_labels.pairs_at(text, *span)]) == 2 * 50


def test_so_does_a_row_of_columns_that_are_lined_up():
    text = "name  phone  born\n---\n" * 50
    headings = [found.span() for found in re.finditer("name.*", text)]
    assert len([pair for span in headings for pair in distant_labels.pairs_at(text, *span)]) == 3 * 49


def test_a_name_beside_a_contact_column_is_a_persons():
    table = "| name | {} |\n|---|---|\n| Quyll Rabbi | - |\n| Fernway Trading Ltd | - |"
    assert VEIL.mask(table.format("email")) == table.format("email").replace("Quyll Rabbi", "<PERSON>")
    assert VEIL.mask(table.format("price")) == table.format("price")
