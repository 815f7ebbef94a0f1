"""Whole files whose columns are hard to tell. The model was not trained on these."""

import csv
import json

import pytest

from veilkit import Veil

KEY = bytes(range(7, 250, 7))

# For each: the file's name, its text, what must be gone, and what must stay.
CASES = {
    "a part of Spark's output": (
        "part-r-00012.csv",
        "id,customer_name,total\n1,Ines Barrocas,3.50\n2,何雨桐,4.25\n",
        ["Barrocas", "何雨桐"],
        [",3.50"],
    ),
    "names in another script": ("a.csv", "no,name,fee\n1,Олег Ткаченко,3\n", ["Ткаченко"], [",3"]),
    "names that were decoded wrongly": (
        "a.csv",
        "id,name,tier\n1,{},gold\n".format("何雨桐".encode("gbk").decode("latin-1")),
        ["何雨桐".encode("gbk").decode("latin-1")],
        [",gold"],
    ),
    "a comment in other words": (
        "a.sql",
        "CREATE TABLE memo (id int, update_by varchar(40) COMMENT '更新人登录名称', s varchar(9));\n"
        "INSERT INTO memo VALUES (1,'heyutong','open');\n",
        ["heyutong"],
        ["'open'"],
    ),
    "no header": (
        "a.tsv",
        "7\tInes Barrocas\tibarr4\t603918274\t1972-06-18\tactive\n"
        "8\tHugh Tremlett\thtrem\t118204395\t1961-10-02\tactive\n"
        "9\tMaria Okonjo\tmokon22\t742650118\t1985-01-27\tclosed\n",
        ["Barrocas", "ibarr4", "603918274", "1972-06-18"],
        ["7\t", "\tactive\n", "\tclosed"],
    ),
    "inserts without column names": (
        "a.sql",
        "INSERT INTO t VALUES (1,'Tremlett','htrem61','k9Vd2xQp','hugh@fernway.org','open'),"
        "(2,'Barrocas','ibarr4','Wren44lk','ines@fernway.org','open');\n",
        ["Tremlett", "htrem61", "k9Vd2xQp", "hugh@"],
        ["(1,", "'open'"],
    ),
    "custom fields among people": (
        "a.csv",
        "email,custom_9001,custom_9002\nhugh@fernway.org,ZX-204918,yes\nines@fernway.org,QT-773051,no\n",
        ["204918", "773051"],
        [",yes", ",no"],
    ),
    "custom fields among things": (
        "a.csv",
        "sku,custom_9001\nA1,ZX-204918\nA2,QT-773051\n",
        [],
        ["ZX-204918"],
    ),
    "fields that have only a number": (
        "a.sql",
        "CREATE TABLE answers (entry_id int, field_id int, value text);\nINSERT INTO answers VALUES "
        "(1,4,'Tremlett'),(1,5,'hugh@fernway.org'),(1,6,'Wrong size'),"
        "(2,4,'Barrocas'),(2,5,'ines@fernway.org'),(2,6,'Missing part');\n",
        ["Tremlett", "Barrocas", "hugh@"],
        ["(1,6,'Wrong size')", "Missing part"],
    ),
    "the name on an address": (
        "orders.csv",
        "Name,Lineitem price,Vendor,Billing Name,Billing Street\n#1,4.00,Stacks,Rabbi -,3 Weir Close\n",
        ["Rabbi", "Weir"],
        ["#1,4.00,Stacks"],
    ),
    "a courier beside an address": (
        "orders.csv",
        "id,shipping_name,shipping_address\n1,Express delivery,3 Weir Close\n",
        ["Weir"],
        ["Express delivery"],
    ),
    "a slug of a category": (
        "a.xml",
        "<rss><category><category_nicename>aciform</category_nicename></category>"
        "<user><user_nicename>htrem61</user_nicename></user></rss>",
        ["htrem61"],
        ["aciform"],
    ),
    "a payment in ISO 20022": (
        "a.xml",
        "<Document><Dbtr><Nm>Ines Barrocas</Nm><PstlAdr><StrtNm>Weirgasse</StrtNm><PstCd>50733</PstCd>"
        "</PstlAdr></Dbtr><DbtrAcct><Id><Othr><Id>5308174429</Id></Othr></Id></DbtrAcct>"
        "<MsgId>20260301</MsgId></Document>",
        ["Barrocas", "Weirgasse", "50733", "5308174429"],
        ["20260301"],
    ),
    "a field beside an account": (
        "a.json",
        '{"bank_account": {"object": "bank_account", "created": 1772366400, "number": "000123456789"}}',
        ["000123456789"],
        ['"object": "bank_account"', "1772366400"],
    ),
    "a longitude called long": (
        "a.csv",
        "street,lat,long,shop_long\n3 Weir Close,37.0105307,-122.1178261,12.6250001\n",
        ["37.0105307", "122.1178261"],
        [",-", "12.6250001"],
    ),
    "when a cookie ends": (
        "a.json",
        '{"cookies": [{"value": "u7c2e9w4r1t8", "until": "2026-03-01T07:33:17Z"}]}',
        ["u7c2e9w4r1t8"],
        ["2026-03-01T07:33:17Z"],
    ),
    "a mention of a login": (
        "a.json",
        '[{"screen_name": "Quiet_Fern", "text": "hi"}, {"text": "@Quiet_Fern #tags for a quiet fern"}]',
        ["Quiet_Fern"],
        ["a quiet fern"],
    ),
    "a lookup table": (
        "a.sql",
        "CREATE TABLE t_dict (id int, name varchar(20), value varchar(20));\n"
        "INSERT INTO t_dict VALUES (1,'手机号码','4'),(2,'微信号','wechat'),(3,'密码','1');\n",
        [],
        ["'手机号码','4'", "'wechat'", "'密码','1'"],
    ),
    "names of program parts": (
        "a.csv",
        "id,processor_name,handler_name\n1,csvImportProcessor,refundRetryHandler\n2,pdfProcessor,mailQueueJob\n",
        [],
        ["csvImportProcessor", "refundRetryHandler", "mailQueueJob"],
    ),
    "a secret key's abbreviation": (
        "a.json",
        '[{"AK": "Rr52UyHn8cXe13LoPp", "SK": "w8Ny4TgBv2MkQz7XcLd5RfHs9JpAe3Uo", "zone": "north"}]',
        ["w8Ny4TgBv2Mk"],
        ["north"],
    ),
    "the key of a session": (
        "a.csv",
        "id,user_id,session_data\nu7c2e9w4r1t8y5i3o6p0a2s4d6f8g1h3,4,e30=\n",
        ["u7c2e9w4r1t8"],
        [",4,"],
    ),
    "an account at a provider": (
        "a.csv",
        "user_id,platform,external_id\n2,discord,80351110224678912\n3,github,9120455\n",
        ["80351110224678912", "9120455"],
        ["2,discord,", "3,github,"],
    ),
    "a short name for a social security number": (
        "a.csv",
        "first_name,soc_sec,dept\nInes,603918274,ops\nHugh,118204395,ops\n",
        ["603918274", "118204395"],
        [",ops"],
    ),
    "coordinates beside an identity number": (
        "a.csv",
        "身份证号,经度,纬度\n11010519491231002X,116.40741,39.90421\n",
        ["116.40741", "39.90421"],
        [],
    ),
    "an address as a whole": (
        "a.json",
        '{"order": {"dest": {"addressLine1": "3 Weir Close", "postCode": "OX4 1JE", "city": "Oxford",'
        ' "where": {"point": {"coordinates": [-1.23941, 51.74812]}}}}}',
        ["Weir", "OX4 1JE", "1.23941", "51.74812"],
        ["Oxford"],
    ),
    "measurements": (
        "a.csv",
        "email,dose\nhugh@fernway.org,0.13907310042\nines@fernway.org,12.5\nmo@fernway.org,7.25\n",
        ["hugh@"],
        ["0.13907310042"],
    ),
    "a key that passes a check digit": (
        "a.sql",
        "CREATE TABLE event (event_id integer, kind text);\n"
        "INSERT INTO event VALUES (4024007155128891,'a');\n",
        [],
        ["4024007155128891"],
    ),
    "a copy within the table": (
        "a.csv",
        "username,label\nhtrem61,htrem61\nibarr4,ibarr4\nmokon,mokon\n",
        ["htrem61", "ibarr4", "mokon"],
        [],
    ),
    "an audit row in YAML": (
        "a.csv",
        'id,changes\n1,"--- !ruby/hash:Changes\nlast_name:\n'
        '- Tremlett\n- Barrocas\nstate:\n- open\n- shut\n"\n',
        ["Tremlett", "Barrocas"],
        ["!ruby/hash:Changes\nlast_name:\n- ", "state:\n- open\n- shut\n"],
    ),
    "an audit row with a column for the field": (
        "a.csv",
        "field,before,after\ndob,1972-06-18,1972-08-16\ndue,2024-06-18,2024-08-16\n",
        ["1972-06-18", "1972-08-16"],
        ["due,2024-06-18,2024-08-16"],
    ),
    "extensions of several kinds in FHIR": (
        "a.json",
        '{"gender": "male", "extension": [{"url": "http://x.test/birthsex", "valueCode": "M"},'
        ' {"url": "http://x.test/patient-mothersMaidenName", "valueString": "tremlett"},'
        ' {"url": "http://x.test/note", "valueString": "routine"}]}',
        ["tremlett"],
        ['"M"', "routine"],
    ),
}


@pytest.fixture(scope="module")
def veil():
    return Veil(key=KEY)


def masked(veil, folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    (folder / "out").mkdir()
    veil.mask_file(folder / name, folder / "out" / name, encoding="utf-8")
    return (folder / "out" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("case", CASES)
def test_what_is_personal_goes_and_the_rest_stays(veil, tmp_path, case):
    name, text, gone, stay = CASES[case]
    output = masked(veil, tmp_path, name, text)
    assert [value for value in gone if value in output] == []
    assert [value for value in stay if value not in output] == [], output


def test_marks_that_keep_a_number_as_text_do_not_change_its_pseudonym(veil, tmp_path):
    text = 'phone\n15807310077\n\'15807310077\n`15807310077\n"=""15807310077"""\n'
    bare, *marked = [row[0] for row in csv.reader(masked(veil, tmp_path, "a.csv", text).splitlines()[1:])]
    assert bare != "15807310077"
    assert marked == [f"'{bare}", f"`{bare}", f'="{bare}"']


def test_under_hipaa_no_column_shows_a_day_or_an_age_over_89(tmp_path):
    text = "mrn,yob,discharge_dt,seen,dose\nA1204,1921,04.21.24,21-04-24,12\nA1377,1980,05.02.24,02-05-24,8\n"
    old, young = csv.DictReader(masked(Veil("hipaa", KEY), tmp_path, "a.csv", text).splitlines())
    assert (int(old["yob"]) > 1921, young["yob"], young["dose"]) == (True, "1980", "8")
    assert not any(part in json.dumps([old, young]) for part in ("04.21", "21-04", "05.02", "02-05"))
