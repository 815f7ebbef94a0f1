from pathlib import Path

import pytest

ROWS = [("林小瑶", "13907310042", "lin.yao@fernway.org"), ("欧阳明远", "15807310077", "oymy@fernway.org")]

PASSING = {
    "LICENSE": "Copyright 2026 Ana Ruiz <ana@fernway.org>\n51 Alder Fen Street, Fernby, MA 02110\n",
    "AUTHORS.txt": "Ana Ruiz ana@fernway.org\nLin Yao lin@fernway.org\nTom Berg tom@fernway.org\n",
    "package.json": '{"author": {"name": "Ana Ruiz", "email": "ana@fernway.org"}, "version": "1.2.3"}',
    "poetry.lock": 'name = "x"\nurl = "https://files.fernway.org/x/4.2.1.7/x.whl"\n',
    "app.py": '__author__ = "Ana Ruiz <ana@fernway.org>"\nDNS = "8.8.8.8"\n',
    "model.py": 'SEED = 13907310042\nlogin(password="guest")\n',
    "notes.txt": "ana@example.com on 127.0.0.1 or 203.0.113.9, (206) 555-0148, 4111 1111 1111 1111\n",
    "users.csv": "id,email\n1,ana@example.com\n2,lin@shop.test\n",
    "build.log": "reading /home/aruiz/shop/app.py\naruiz: see https://fernway.org/~tberg/\n",
    "words.txt": "hun\nolen\nminhas\nallen\n",
    "allowed.log": "call 13907310042  # veilkit:allow\n",
    "tests/test_login.py": 'login(first_name="Ana", email="ana.ruiz@fernway.org", password="Made!Up9xyz")\n',
    "locales/en.json": '{"first_name": "First name", "password": "Choose one"}',
    "config.sample.xml": "<xml><mchKey>商户平台设置的API密钥</mchKey><token>应用Token</token></xml>",
    "tests/broken.json": '{"maintainer": "ana.ruiz@fernway.org"',
    "tests/books.json": '[{"first_name": "Ana", "pages": 3}]',
}
BLOCKED = {
    "seed.py": f"CUSTOMERS = {ROWS!r}\n",
    "tests/test_seed.py": f"CUSTOMERS = {ROWS!r}\n",
    "list.js": "const to = ['ana.ruiz@fernway.org', 'lin.yao@fernway.org', 'tom.berg@fernway.org']\n",
    "meeting.md": "客户电话13907310042\n",
    "client.go": 'key := "ghp_q7Lm0Zr4Tn8Vc2Xb6Hs1Jd5Kf9Wp3Gy7Ue0A"\n',
    "deploy.sh": "export DB_PASSWORD=Xk29mq7Lp01zW\n",
    "callers.txt": "We spoke to MARIA OKAFOR today.\n",
    "credits.log": "ana.ruiz@fernway.org\n",
    "tests/users.csv": "姓名,email\n林小瑶,lin.yao@fernway.org\n",
    "tests/cut.json": '{"phone": "13907310042"',
    ".env": "DB_PASSWORD=Heron!Fen92\n",
    "one.log.1": "login from 117.136.42.9\n",
    "export": "ana.ruiz@fernway.org\n",
    "other_line.log": "# veilkit:allow\ncall 13907310042\n",
    "licenses.csv": "holder,email\nx,ana.ruiz@fernway.org\n",
}


def scan(command, name, text, *flags):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return command("scan", name, *flags)


@pytest.mark.parametrize("name", PASSING)
def test_ordinary_files_pass_unless_strict(command, name):
    assert scan(command, name, PASSING[name]).returncode == 0
    assert scan(command, name, PASSING[name], "--strict").returncode > 0


def test_a_policys_own_words_block_source_code(command):
    Path("veilkit.yaml").write_text("dictionaries: [{type: PERSON, words: [林小瑶]}]", "utf-8")
    assert scan(command, "app.py", "# 问林小瑶\n").returncode == 1


@pytest.mark.parametrize("name", BLOCKED)
def test_personal_data_and_secrets_block(command, name):
    assert scan(command, name, BLOCKED[name]).returncode == 1
