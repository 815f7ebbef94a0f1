from veilkit import Veil


def test_a_default_password_is_masked_and_other_defaults_stay(tmp_path):
    script = (
        "CREATE TABLE u (`password` varchar(20) NOT NULL DEFAULT '{}', nick_name text DEFAULT 'new member',"
        " dob date DEFAULT '1970-01-01', password_kind text DEFAULT 'bcrypt');\n"
        "ALTER TABLE u ALTER COLUMN password SET DEFAULT '{}';\n"
    )
    (tmp_path / "in.sql").write_text(script.format("123456", "it''s made up"))
    Veil(ner=False).mask_file(tmp_path / "in.sql", tmp_path / "out.sql")
    assert (tmp_path / "out.sql").read_text() == script.format("<SECRET>", "<SECRET>")


def test_the_default_of_an_enum_stays_one_of_its_labels(tmp_path):
    script = "CREATE TABLE u (secret enum('level1','level2') DEFAULT 'level1');\n"
    (tmp_path / "in.sql").write_text(script)
    Veil(ner=False).mask_file(tmp_path / "in.sql", tmp_path / "out.sql")
    assert (tmp_path / "out.sql").read_text() == script
