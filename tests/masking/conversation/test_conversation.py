import asyncio
import gc
import json
import pickle
import weakref
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

from veilkit import InputError, Veil

KEY = sha256(b"conversations").digest()
VEIL = Veil(key=KEY, ner=False)
NAME, EMAIL, PHONE = "Ingrid Okoye", "ingrid.okoye@fernway.org", "13907310042"
PASSWORD = 'Ot"ter\\7x'
OPENING = f"full_name: {NAME}\nmail {EMAIL}, 电话{PHONE}\npassword={PASSWORD}"


@pytest.fixture
def chat():
    return started()


def started():
    chat = VEIL.conversation()
    assert chat.mask(OPENING) == "full_name: <PERSON_1>\nmail <EMAIL_1>, 电话<PHONE_1>\npassword=<SECRET_1>"
    return chat


def pieces_of(text, cuts):
    return [text[start:end] for start, end in pairwise([0, *sorted(cuts), None])]


FRAGMENTS = st.lists(
    st.sampled_from(
        [
            *(
                NAME,
                NAME.lower(),
                EMAIL,
                PHONE,
                "158 0731 0077",
                PASSWORD,
                "full_name: ",
                "password=",
                "刘晓燕",
            ),
            *(
                "<PERSON_1>",
                "PERSON_1",
                "person\\_1",
                "PHONE_2",
                "<EMAIL_2>",
                "TAG_1",
                "<TAG_1>",
                "Email 1",
                ".",
                ":",
            ),
            *(
                "<",
                ">",
                "[",
                "]",
                "(",
                "{",
                "}",
                "＜",
                "＞",
                "&lt;",
                "&gt;",
                "&amp;",
                "%3C",
                "%3E",
                "\\u003e",
            ),
            *('{"a": "', '[\\"', '"', "\\", "\\n", "\n", " ", "_", "1", "x", "SECRET_1", "PERSON", "\ud800"),
        ]
    )
    | st.text(max_size=3),
    max_size=14,
).map("".join)
CUTS = st.lists(st.integers(0, 120), max_size=40)


@settings(max_examples=200)
@given(st.lists(FRAGMENTS, max_size=3), CUTS, st.sampled_from(["<>", "[]", None]))
def test_any_turn_comes_back_exactly_however_it_is_cut(turns, cuts, brackets):
    chat = VEIL.conversation(brackets=brackets) if brackets else started()
    for text, masked in [(text, chat.mask(text)) for text in turns]:
        assert chat.unmask(masked) == text
        assert "".join(chat.unmask_stream(pieces_of(masked, cuts))) == text


@settings(max_examples=200)
@given(FRAGMENTS, CUTS)
def test_a_stream_gives_what_the_whole_reply_gives(reply, cuts):
    chat = started()
    for pieces in (pieces_of(reply, cuts), reply):
        assert "".join(chat.unmask_stream(pieces)) == chat.unmask(reply)


def test_tags_last_through_a_conversation_and_no_further(chat):
    assert (
        chat.mask(f"full_name: Tunde Varga\nfull_name: {NAME}")
        == "full_name: <PERSON_2>\nfull_name: <PERSON_1>"
    )
    other = VEIL.conversation()
    assert other.unmask("<PERSON_1>") == "<PERSON_1>"
    assert other.mask(f"ask {NAME}\nfull_name: Tunde Varga") == f"ask {NAME}\nfull_name: <PERSON_1>"


@pytest.mark.parametrize(
    ("first", "later", "expected"),
    [
        (OPENING, f"is {NAME} in? try INGRID_OKOYE", "is <PERSON_1> in? try <PERSON_2>"),
        ("first_name: Hope", "I hope Hope is well, not Hopewell", "I hope <PERSON_1> is well, not Hopewell"),
        ("password=orchard", "was it orchard?", "was it <SECRET_1>?"),
        ("姓名：高峰", "高峰来了", "<PERSON_1>来了"),
        ("CVV 731", "731, not 7310", "<SECRET_1>, not 7310"),
    ],
)
def test_a_value_is_masked_again_where_no_detector_sees_it(first, later, expected):
    chat = VEIL.conversation()
    chat.mask(first)
    assert VEIL.mask(later) == later
    assert VEIL.conversation(chat.save()).mask(later) == chat.mask(later) == expected


def test_a_tag_in_the_input_is_never_one_of_ours(chat):
    assert (
        chat.mask("<PERSON_1> <PERSON_2>\nfull_name: Tunde Varga")
        == "<TAG_1> <PERSON_2>\nfull_name: <PERSON_3>"
    )
    assert chat.unmask("<TAG_1> <PERSON_2> <PERSON_1>") == f"<PERSON_1> <PERSON_2> {NAME}"


def test_square_brackets():
    chat = VEIL.conversation(brackets="[]")
    assert chat.mask(f"{PHONE} or {EMAIL}(work)") == "[PHONE_1] or <EMAIL_1>(work)"


def test_the_policy_says_what_stays():
    chat = Veil({"maskers": {"PHONE": "keep", "EMAIL": "hash"}}, KEY, ner=False).conversation()
    assert chat.mask(f"{PHONE} {EMAIL}") == f"{PHONE} <EMAIL_1>"


@pytest.mark.parametrize(
    "spelling",
    [
        *(
            "<person_1>",
            "PERSON_1",
            "Person 1",
            "Person_1",
            "<PERSON_1",
            "PERSON_1>",
            "< PERSON_1 >",
            "<Person 1>",
        ),
        *(
            "[PERSON_1]",
            "{PERSON_1}",
            "<PERSON1>",
            "<PERSON-1>",
            r"\<PERSON\_1\>",
            r"PERSON\_1",
            r"\[PERSON_1\]",
        ),
        *("&lt;PERSON_1&gt;", "&#60;PERSON_1&#62;", "%3CPERSON_1%3E", r"\u003cPERSON_1\u003e"),
        *("＜PERSON_1＞", "《PERSON_1》", "【PERSON＿１】", "〈PERSON_1〉"),
    ],
)
def test_a_damaged_tag_comes_back(chat, spelling):
    for before, after in (("Dear ", ", hello"), ("请", "来"), ("**", "**"), ("_", "_"), ("(", ")"), ("", "")):
        reply = before + spelling + after
        assert chat.unmask(reply) == "".join(chat.unmask_stream(reply)) == before + NAME + after


def test_what_is_no_tag_of_ours_stays_and_can_be_asked_for(chat):
    reply = "<PERSON_12>, <NAME_1>, phone_7, person 1, Phone 1: Email 1.5, "
    reply += "salesperson_1, person_1_id, [EMAIL_1](mailto:x)"
    assert chat.unmask(reply) == reply.replace("EMAIL_1", EMAIL)
    assert chat.unknown_tags(reply) == ["<PERSON_12>", "<NAME_1>", "<PHONE_7>"]


def test_a_stream_holds_back_only_a_possible_tag(chat):
    restorer = chat.restorer()
    pieces = ["Hi a", " <PER", "SON_1>", " a < b", " <IP_", " pho", "to, PHONE_1"]
    assert list(map(restorer.feed, pieces)) == ["Hi a", " ", NAME, " a < b", " <IP_", " ", "photo, "]
    assert restorer.finish() == PHONE


def test_the_async_twin(chat):
    async def pieces():
        for piece in ("<EMA", None, "IL_1> or PHONE_1"):
            yield piece

    async def restored():
        return [piece async for piece in chat.aunmask_stream(pieces())]

    assert asyncio.run(restored()) == [f"{EMAIL} or ", PHONE]


def test_json_stays_valid(chat):
    arguments = '{"note": "say \\"<SECRET_1>\\"\\nSECRET_1", "all": ["<SECRET_1>"]}'
    expected = {"note": f'say "{PASSWORD}"\n{PASSWORD}', "all": [PASSWORD]}
    assert json.loads(chat.unmask(arguments)) == expected
    assert json.loads("".join(chat.unmask_stream(arguments))) == expected
    assert chat.unmask(json.loads(arguments)) == expected
    call = chat.unmask(json.dumps({"arguments": arguments}))
    assert json.loads(json.loads(call)["arguments"]) == expected
    assert chat.unmask('Type "<SECRET_1>"') == f'Type "{PASSWORD}"'


def test_a_value_from_json_comes_back_unescaped_in_prose():
    chat = VEIL.conversation()
    assert chat.mask(json.dumps({"姓名": "刘晓燕"})).endswith('"<PERSON_1>"}')
    assert chat.unmask("<PERSON_1>，你好") == "刘晓燕，你好"


def openai_messages(name, phone, speaker):
    call = {"name": "find_customer", "arguments": json.dumps({"full_name": name, "phone": phone})}
    return [
        {"role": "system", "content": f"You help {name}."},
        {"role": "user", "name": speaker, "content": [{"type": "text", "text": f"电话{phone}"}]},
        {"role": "assistant", "content": None, "tool_calls": [{"id": f"call_{PHONE}", "function": call}]},
        {"role": "tool", "tool_call_id": f"call_{PHONE}", "name": "find_customer", "content": name},
    ]


def anthropic_request(name, phone, _):
    use = {
        "type": "tool_use",
        "id": f"toolu_{PHONE}",
        "name": "find",
        "input": {"full_name": name, "id": phone},
    }
    result = {
        "type": "tool_result",
        "tool_use_id": f"toolu_{PHONE}",
        "content": f"{name}!",
        "is_error": False,
    }
    turns = [{"role": "assistant", "content": [use]}, {"role": "user", "content": [result]}]
    return {"model": "any", "max_tokens": 1000, "system": f"Call {phone}", "messages": turns}


def gemini_contents(name, phone, _):
    response = {"name": "find", "response": {"rows": [{"full_name": name, "n": 3}], phone: True}}
    return [{"role": "user", "parts": [{"text": f"ask {name}"}, {"functionResponse": response}]}]


@pytest.mark.parametrize("make", [openai_messages, anthropic_request, gemini_contents])
def test_messages_keep_their_roles_ids_and_tool_names(make):
    chat, messages = VEIL.conversation(), make(NAME, PHONE, NAME)
    masked = chat.mask(messages)
    assert masked == make("<PERSON_1>", "<PHONE_1>", "PERSON_1")
    assert chat.unmask(masked) == messages == make(NAME, PHONE, NAME)
    assert chat.mask(messages) == masked


def test_a_number_in_a_calls_arguments_leaves_them_valid(chat):
    (masked,) = chat.mask([{"type": "function_call", "call_id": "c1", "arguments": f'{{"to": {PHONE}}}'}])
    assert json.loads(masked["arguments"]) == {"to": "<PHONE_1>"}


def test_the_models_own_message_may_be_sent_back_with_its_tags(chat):
    class Message(BaseModel):
        role: str
        content: str

    history = [Message(role="assistant", content=f"full_name: <PERSON_1>, password=SECRET_1, {EMAIL}")]
    assert chat.mask(history) == [
        Message(role="assistant", content="full_name: <PERSON_1>, password=SECRET_1, <EMAIL_1>")
    ]


def test_records_are_data_even_with_keys_that_messages_have(chat):
    record = {"type": "customer", "id": EMAIL, "full_name": NAME, "phone": int(PHONE)}
    assert chat.mask(record) == {
        "type": "customer",
        "id": "<EMAIL_1>",
        "full_name": "<PERSON_1>",
        "phone": "<PHONE_1>",
    }


@pytest.mark.parametrize(
    "wrap",
    [
        lambda record: {"parts": [record]},
        lambda record: [{"role": "tool", "content": record}],
        lambda record: [{"role": "tool", "content": [record | {"type": "customer"}]}],
        lambda record: [{"role": "user", "content": "Hi"} | record],
    ],
)
def test_a_record_inside_a_message_keeps_no_field(wrap):
    masked = VEIL.conversation().mask(wrap({"id": EMAIL, "password": "orchard"}))
    assert masked == wrap({"id": "<EMAIL_1>", "password": "<SECRET_1>"})


@pytest.mark.parametrize(
    "part",
    [{"image_url": {"url": "data:image/png;base64,iVBORw0KGgo="}}, {"source": {"data": "iVBORw0KGgo="}}],
)
def test_an_attachment_is_refused_unless_the_policy_keeps_it(chat, part):
    messages = [{"role": "user", "content": [part]}]
    with pytest.raises(InputError, match="binary: keep"):
        chat.mask(messages)
    assert Veil({"binary": "keep"}, ner=False).conversation().mask(messages) == messages


def test_only_the_key_opens_a_saved_conversation_and_nothing_shows_a_value(chat):
    saved = chat.save()
    assert not any(
        value in saved + repr(chat) + repr(vars(chat._tags).get("values")) for value in (NAME, PHONE)
    )
    with pytest.raises(TypeError):
        pickle.dumps(chat)
    with pytest.raises(InputError, match="another key"):
        Veil(key=sha256(b"other").digest(), ner=False).conversation(saved)
    for damaged, cause in ((saved[:-8], "cut short"), (NAME, "not a saved"), ("veilchat2-AA", "later")):
        with pytest.raises(InputError, match=cause):
            VEIL.conversation(damaged)


def test_a_conversation_of_version_1_still_opens():
    """Never write this file again."""
    chat = VEIL.conversation(Path(__file__).with_name("version_1.txt").read_text())
    assert chat.unmask('<PERSON_1> <EMAIL_1> <TAG_1> ["<SECRET_1>"]') == (
        f"{NAME} {EMAIL} <PHONE_1> {json.dumps([PASSWORD])}"
    )
    assert chat.mask(f"full_name: Tunde Varga\n{NAME}") == "full_name: <PERSON_3>\n<PERSON_1>"


def test_a_dropped_conversation_is_freed_at_once():
    gc.disable()
    try:
        reference = weakref.ref(started())
        assert reference() is None
    finally:
        gc.enable()
