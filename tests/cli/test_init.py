import pytest

from veilkit import InputError, Veil
from veilkit.cli.main import main

KEY = bytes(range(7, 250, 7))
FILES = {
    "people.csv": "id,Name,e-mail,note [1],on,b@qq.com\n1,Ann Lee,a@qq.com,ring 13800138000,x,\n",
    "people.json": '[{"who": {"phone": 13800138000, "tags": ["x"]}, "a@qq.com": {"dob": "1990-05-06"}}]',
    "people.sql": "CREATE TABLE users (id INT, name TEXT, pic BLOB);\nCREATE TABLE empty (email TEXT);\n"
    "INSERT INTO users VALUES (1, 'Ann Lee', X'FFD8');\n",
    "mixed.csv": 'login,name,meta\nann7,Ann Lee,"{""phone"": 5550182}"\n'
    "a@qq.com,13800138000,{}\nbo3,Bo Wu,\n",
    "kinds.jsonl": '{"owner": "Ann Lee", "contact": 7}\n{"owner": 12, "contact": "13800138000"}\n',
    "attributes.csv": "user_id,key,value\n1,first_name,Ann\n1,theme,dark\n",
}


@pytest.mark.parametrize("name", FILES)
def test_the_draft_shows_no_value_and_masks_as_the_defaults_do(tmp_path, name):
    data, policy = tmp_path / name, tmp_path / "policy.yaml"
    data.write_text(FILES[name])
    assert main(["init", str(data), "-o", str(policy), "--no-ner"]) == 0
    draft = policy.read_text()
    assert "auto" in draft.partition("\ncolumns:")[2]
    assert not any(value in draft for value in ("Ann", "qq.com", "13800138000", "1990"))
    for used, target in ((None, "default"), (policy, "drafted")):
        Veil(used, KEY, ner=False).mask_file(data, tmp_path / target)
    assert (tmp_path / "drafted").read_text() == (tmp_path / "default").read_text()


def test_an_edited_policy_is_not_overwritten_unasked(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("id,phone\n")
    (tmp_path / "p.yaml").write_text("mine")
    command = ["init", str(tmp_path / "a.csv"), "-o", str(tmp_path / "p.yaml"), "--no-ner"]
    assert main(command) == 2
    assert "--force" in capsys.readouterr().err
    assert main([*command, "--force"]) == 0
    assert "phone: {type: PHONE" in (tmp_path / "p.yaml").read_text()


def test_plain_text_has_no_columns(tmp_path, capsys):
    (tmp_path / "a.log").write_text("hello\n")
    assert main(["init", str(tmp_path / "a.log"), "--no-ner"]) == 2
    assert "has no columns" in capsys.readouterr().err


def test_the_least_sure_verdicts_come_first(tmp_path, capsys):
    rows = ["id,email,name,c4,owner,alias", "1,a@qq.com,Orbit,Lark,ops,Vela", "2,b@qq.com,Nova,Wren,kim,Lyra"]
    (tmp_path / "a.csv").write_text("\n".join(rows))
    assert main(["init", str(tmp_path / "a.csv"), "--no-ner"]) == 0
    entries = capsys.readouterr().out.partition("\ncolumns:\n")[2].splitlines()
    sureness = [int(entry.split("# ")[1].split("%")[0]) if "% sure" in entry else 100 for entry in entries]
    assert sureness == sorted(sureness) and sureness[0] < 100


def test_a_type_in_the_draft_holds_for_data_that_would_not_show_it():
    veil = Veil({"columns": {"x": {"type": "PHONE", "use": "auto"}}}, KEY, ner=False)
    masked = veil.mask({"x": "5550182"})
    assert masked != {"x": "5550182"}
    assert veil.unmask(masked) == {"x": "5550182"}


@pytest.mark.parametrize(
    ("name", "old", "new", "column"),
    [
        ("a.csv", "id,phone\n1,2\n", "id,phone,visits\n1,2,3\n", "visits"),
        ("a.json", '{"user": {"id": 1, "seen": []}}', '{"user": {"id": 1, "tel2": "5"}}', "user.tel2"),
        (
            "a.sql",
            "CREATE TABLE t (a INT);\nINSERT INTO t VALUES (1);\n",
            "CREATE TABLE t (a INT, b DATE);\nINSERT INTO t VALUES (1, '2020-01-01');\n",
            "t.b",
        ),
    ],
)
def test_an_unlisted_column_stops_the_run_where_the_policy_says_so(tmp_path, name, old, new, column):
    data, policy, target = tmp_path / name, tmp_path / "policy.yaml", tmp_path / f"masked_{name}"
    data.write_text(old)
    assert main(["init", str(data), "-o", str(policy), "--no-ner"]) == 0
    policy.write_text(policy.read_text().replace("unlisted: auto", "unlisted: error"))
    Veil(policy, KEY, ner=False).mask_file(data, target)
    target.unlink()
    data.write_text(new)
    with pytest.raises(InputError, match=f"no entry under `columns` for `.*{column}`"):
        Veil(policy, KEY, ner=False).mask_file(data, target)
    assert not target.exists()
