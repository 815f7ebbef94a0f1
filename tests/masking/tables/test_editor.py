import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import InputError
from veilkit.formats.table import SAMPLE_ROWS, Column, Kind
from veilkit.masking.tables.locating import SHORT_FIGURE, without_short_figures

PHONE, EMAIL = "13800138000", "ann.lee@qq.com"


def test_a_column_of_one_type_is_masked_whole_but_for_its_blanks(make_veil):
    cells = [PHONE, "ask at desk 12", "NA", "", None, f" {PHONE}\t", f"{PHONE}.0"]
    fake, odd, *rest = make_veil().mask({"phone": cells})["phone"]
    assert fake != PHONE
    assert odd != cells[1]
    assert rest == ["NA", "", None, f" {fake}\t", f"{fake}.0"]


def test_a_value_in_the_last_row_is_found(mask_text):
    rows = [f"{n},ok,{n}" for n in range(3 * SAMPLE_ROWS)]
    masked = mask_text("\n".join(["id,status,code", *rows, f"0,mail {EMAIL},{PHONE}"])).splitlines()
    assert masked[1:-1] == rows
    assert masked[-1].startswith("0,mail <EMAIL>,1")
    assert PHONE not in masked[-1]


def test_a_value_has_one_pseudonym_wherever_it_stands_alone(make_veil):
    veil = make_veil()
    fake = veil.mask({"phone": PHONE})["phone"]
    assert veil.mask([{"x": PHONE, "username": PHONE, "n": int(PHONE)}]) == [
        {"x": fake, "username": fake, "n": int(fake)}
    ]


def test_a_series_of_numbers_is_left_alone_though_some_pass_for_cards(make_veil):
    series = [str(6222020200112233400 + n) for n in range(60)]
    veil = make_veil()
    assert any(veil.scan(number) for number in series)
    assert veil.mask({"x": series}) == {"x": series}


def test_names_known_from_a_row_are_masked_in_its_notes_only(mask_text):
    masked = mask_text(
        "first_name,last_name,city,notes\n"
        "Austin,Will,Austin,AUSTIN will ring; Mr Will agreed; Austinite\n"
        "小明,王,上海,已联系王小明，小明说Austin\n"
    )
    assert [line.split(",", 2)[2] for line in masked.splitlines()[1:]] == [
        "Austin,<PERSON> will ring; Mr <PERSON> agreed; Austinite",
        "上海,已联系<PERSON>，<PERSON>说Austin",
    ]


def test_json_in_a_cell_stays_json_and_knows_its_row(make_veil):
    veil = make_veil()
    inner = json.dumps({"tel": int(PHONE), "log": [json.dumps({"note": "Ann Lee rang"})], "n": 1.50})
    masked = veil.mask([{"customer_name": "Bob Ray", "x": "[1]"}, {"customer_name": "Ann Lee", "x": inner}])
    fake = veil.mask({"tel": int(PHONE)})["tel"]
    assert json.loads(masked[1]["x"]) == {"tel": fake, "log": ['{"note": "<PERSON> rang"}'], "n": 1.5}


def test_keys_that_are_values_are_masked_and_stay_apart(mask_text, make_veil, tmp_path):
    data = {EMAIL: {"phone": PHONE}, EMAIL.upper(): 1, f"to {PHONE}": 2, "to 13900139000": 3}
    masked = mask_text(json.dumps(data), "a.json")
    assert len(json.loads(masked)) == 4
    assert not any(value in masked.lower() for value in (PHONE, EMAIL, "13900139000"))
    assert EMAIL not in repr(make_veil().scan_file(tmp_path / "a.json"))


def test_a_table_of_attributes(mask_text):
    rows = mask_text(
        "user_id,meta_key,meta_value\n1,first_name,Ann\n1,theme,Ann\n1,password,abc\n"
    ).splitlines()
    assert "Ann" not in rows[1]
    assert rows[2:] == ["1,theme,Ann", "1,password,REDACTED"]


def test_an_attribute_that_holds_json(make_veil):
    masked = make_veil().mask([{"key": "phone", "value": value} for value in ('["5550182"]', "5550183")])
    assert "555018" not in str(masked)
    assert json.loads(masked[0]["value"])[0].isdigit()


def test_an_allowed_name_stays_in_its_notes(make_veil):
    row = {"last_name": "Lovelace", "note": "ask Lovelace"}
    assert make_veil({"allow": {"words": ["Lovelace"]}}).mask(row) == row


def test_a_form(mask_text):
    masked = mask_text("姓名,张三\n部门,销售\n出生日期,1990-05-06\n")
    assert "部门,销售" in masked
    assert not any(value in masked for value in ("张三", "1990-05-06"))


def test_binary_cells_are_emptied_and_counted_but_keys_stay(make_editor):
    uuid, secret = bytes(range(16)), b"enciphered phone"
    columns = {
        Column("t", "photo", Kind.BINARY): [b"\xff\xd8", None, b""],
        Column("t", "user_id", Kind.BINARY): [uuid] * 3,
        Column("t", "phone", Kind.BINARY, unique=True): [secret, secret[::-1], None],
    }
    editor = make_editor()
    photos, keys, phones = editor.cells(columns)
    assert (photos, keys) == ([b"", None, b""], [uuid] * 3)
    assert len({*phones[:2], secret, secret[::-1]}) == 4
    assert [(hit.field, hit.type, hit.values) for hit in editor.state.tally.hits()] == [
        ("t.photo", "BINARY", 1),
        ("t.phone", "BINARY", 2),
    ]
    assert make_editor({"binary": "keep"}).cells(columns) == list(columns.values())


def test_a_column_is_judged_again_while_it_has_shown_little(make_editor):
    editor, column = make_editor(), Column("t", "mobile")
    assert editor.cells({column: ["0"]}) == [["0"]]
    assert "5550182" not in editor.cells({column: [PHONE, "5550182"]})[0]


def test_allowed_values_and_disabled_types_stay(make_veil):
    veil = make_veil({"allow": {"words": [PHONE]}, "types": {"disable": "EMAIL"}})
    masked = veil.mask({"phone": [PHONE, "13900139000"], "email": EMAIL})
    assert (masked["phone"][0], masked["email"]) == (PHONE, EMAIL)
    assert masked["phone"][1] != "13900139000"


def test_a_scan_gives_a_count_and_first_line_and_no_value(make_veil, tmp_path):
    (tmp_path / "t.csv").write_text(
        f"name,phone,note,{EMAIL}\n1,,,\n2,{PHONE},,\n3,{PHONE},call {PHONE},{PHONE}\n"
    )
    hits = make_veil().scan_file(tmp_path / "t.csv")
    assert [(hit.field, hit.type, hit.values, hit.line) for hit in hits] == [
        ("t.phone", "PHONE", 2, 3),
        ("t.note", "PHONE", 1, 4),
        ("t.#4", "PHONE", 1, 4),
        ("t.(names)", "EMAIL", 1, 1),
    ]


def test_a_malformed_file_leaves_no_output(mask_text, tmp_path):
    with pytest.raises(InputError, match=r"data\.csv, line 3"):
        mask_text(f'id,phone\n1,{PHONE}\n2,"139')
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.from_regex(SHORT_FIGURE, fullmatch=True), min_size=1, max_size=5))
def test_the_cells_that_are_not_searched_hold_nothing_to_find(make_veil, figures):
    assert not any(make_veil(ner=True).scanner.find(figures))


def test_a_users_rule_finds_even_a_short_number(make_veil):
    veil = make_veil({"dictionaries": [{"type": "BADGE", "words": ["4711"]}]})
    assert veil.mask({"x": ["12", "4711"]})["x"][1] != "4711"


def test_the_name_model_reads_free_text_and_stray_sentences_but_no_catalogue(make_veil):
    sentence = "Returned by Sarah Jenkins on Monday"
    title = "Returned by Helen Marsh on Monday"
    masked = make_veil(ner=True).mask(
        {"comment": sentence, "status": ["open", sentence], "film": {"title": title}}
    )
    tagged = "Returned by <PERSON> on Monday"
    assert masked == {"comment": tagged, "status": ["open", tagged], "film": {"title": title}}


def test_names_as_keys_and_as_a_first_row(make_veil, mask_text):
    names = ["Sarah Jenkins", "Michael Turner", "Emily Watson", "David Miller"]
    assert not set(make_veil(ner=True).mask(dict.fromkeys(names, 1))) & set(names)
    masked = mask_text("".join(f"{name},north\n" for name in names), ner=True)
    assert not any(name in masked for name in names)
    assert masked.count(",north\n") == 4


def test_nested_fields_take_their_meaning_from_their_parents(make_veil):
    user = {
        "dob": {"date": "1992-03-08T15:13:16Z"},
        "contacts": [{"type": "email", "value": "bob at x"}, {"type": "phone", "value": "5550182"}],
        "location": {"coordinates": [116.39125, 39.90712]},
    }
    shop = {"location": {"coordinates": [121.47370, 31.23041]}}
    masked = make_veil().mask({"user": user, "shop": shop})
    assert masked["shop"] == shop
    assert not any(value in str(masked) for value in ("1992-03-08", "bob", "5550182", "116.39125"))
    assert masked["user"]["contacts"][1]["value"].isdigit()


def test_an_image_in_an_archive_is_emptied_and_counted(make_veil, tmp_path):
    image = b"\x89PNG\r\n\x1a\n\0\0"
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("face.png", image)
        archive.writestr("log.txt", PHONE)
    for policy, expected, counts in ((None, b"", {"BINARY": 1}), ({"binary": "keep"}, image, {})):
        assert make_veil(policy).mask_file(tmp_path / "a.zip", tmp_path / "b.zip") == {"PHONE": 1, **counts}
        with zipfile.ZipFile(tmp_path / "b.zip") as archive:
            assert (archive.read("face.png"), archive.read("log.txt")) == (expected, b"<PHONE>")


def test_repeated_documents_are_each_masked_and_counted(make_editor):
    editor = make_editor()
    clean, dirty = editor.cells(
        {Column("t", "a"): ['{"size": 1}'] * 5, Column("t", "b"): [f'["to {EMAIL}"]'] * 5}
    )
    assert (clean, dirty) == (['{"size": 1}'] * 5, ['["to <EMAIL>"]'] * 5)
    assert [(hit.field, hit.values, hit.line) for hit in editor.state.tally.hits()] == [("t.b", 5, 1)]


def test_a_sheet_named_with_a_value_is_not_named_in_reports(make_editor):
    editor = make_editor()
    editor.cells({Column(PHONE, "email"): [EMAIL]})
    editor.edit_text([PHONE], lambda _: 1)
    assert [hit.field for hit in editor.state.tally.hits()] == ["*.email", ""]


@pytest.mark.parametrize("other", ["13800138000", "12\n34", "2024-01-02 ann", "", "\udc80"])
def test_one_other_cell_among_many_figures_is_still_searched(other):
    figures = [str(number) for number in range(300)]
    assert without_short_figures(figures) == []
    assert without_short_figures([*figures, other, "7.5"]) == [other]
