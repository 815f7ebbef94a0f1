import base64
import binascii
import email
import email.policy
import mailbox
import re
from email.message import EmailMessage
from urllib.parse import unquote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from veilkit import InputError, Veil
from veilkit.formats.mail import transfer
from veilkit.formats.mail.wrapping import Unwrapped

BODY = (
    "请把退款打给收件人：林小瑶，" + "谢谢" * 9 + "电话13907310042。\nRenée's address is renee@fernway.org\n"
)


@pytest.fixture(scope="module")
def veil():
    return Veil(key=bytes(range(7, 250, 7)))


def compose(body=BODY, cte="base64", charset="utf-8", policy=email.policy.SMTP):
    message = EmailMessage(policy)
    message["From"] = "林小瑶 <lin@fernway.org>"
    message["Subject"] = "退款 13907310042 的进度"
    message.set_content(body, charset=charset, cte=cte)
    return message


def masked(veil, folder, data, name="in.eml"):
    (folder / name).write_bytes(data)
    veil.mask_file(folder / name, folder / f"out-{name}")
    return (folder / f"out-{name}").read_bytes()


def parse(data):
    return email.message_from_bytes(data, policy=email.policy.default)


@pytest.mark.parametrize("name", ["in.eml", "in.txt"])
@pytest.mark.parametrize("charset", ["utf-8", "gbk"])
@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
def test_headers_and_bodies_are_read_through_their_encodings(veil, tmp_path, cte, charset, name):
    result = parse(masked(veil, tmp_path, compose(cte=cte, charset=charset).as_bytes(), name))
    assert result["Subject"] == "退款 <PHONE> 的进度"
    assert dict(result.raw_items())["From"] == "<PERSON> <<EMAIL>>"
    assert result.get_content().replace("\r", "") == veil.mask(BODY) != BODY


def test_attachments_are_masked_in_their_own_format_or_emptied(veil, tmp_path):
    message = compose()
    message.add_attachment(b"id,phone\n1,13907310042\n", "text", "csv", filename="林小瑶 13907310042.csv")
    message.add_attachment(b"%PDF-1.4 13907310042", "application", "pdf", filename="bill.pdf")
    message.add_attachment(compose(cte="quoted-printable"))
    message.set_boundary("_Part_13907310042")
    table, bill, forwarded = parse(masked(veil, tmp_path, message.as_bytes())).iter_attachments()
    assert table.get_filename() == "PERSON PHONE.csv"
    assert table.get_content() == f"id,phone\n1,{veil.mask({'phone': '13907310042'})['phone']}\n"
    assert bill.get_content() == b""
    assert forwarded.get_content().get_content().replace("\r", "") == veil.mask(BODY)


def test_each_message_of_a_mailbox_is_read_and_reported_on_its_line(veil, tmp_path):
    one = (
        b"From MAILER-DAEMON Mon Mar  9 10:15:32 2026\n"
        + compose(policy=email.policy.default).as_bytes()
        + b"\n"
    )
    first, second = masked(veil, tmp_path, one * 2, "in.mbox").split(b"From MAILER")[1:]
    assert first == second
    assert parse(second.partition(b"\n")[2]).get_content() == veil.mask(BODY)
    assert sum(hit.values for hit in veil.scan_file(tmp_path / "in.mbox") if hit.type == "PHONE") == 4


def test_a_part_that_cannot_be_decoded_is_an_error(veil, tmp_path):
    with pytest.raises(InputError, match="not valid Base64"):
        masked(veil, tmp_path, compose().as_bytes() + b"call: 13907310042\r\n")


PLAIN = compose("电话13907310042\n", policy=email.policy.default).as_bytes()
ENCODED = PLAIN.split()[-1]
SEPARATOR = b"From MAILER-DAEMON Mon Jan  1 00:00:00 2024\n"
UNTIDY = {
    "byte-order mark": b"\xef\xbb\xbf" + PLAIN,
    "empty line first": b"\n" + PLAIN,
    "broken header": b"To: x\nbroken line\n" + PLAIN,
    "remark on the encoding": PLAIN.replace(b": base64", b": Base64 (default)"),
    "footer": PLAIN + b"-- \ncall 13907310042\n",
    "padding inside": PLAIN.replace(ENCODED, b"YQo=\n" + ENCODED),
    "bounce": b"Subject: failure\n\nHere is a copy.\n\n" + PLAIN + b"\nBye\n",
    "digest": b"Content-Type: multipart/digest; boundary=X\n\n--X\n\n" + PLAIN + b"--X--\n",
    "no line between messages": SEPARATOR + b"Subject: a\n\nhi\n" + SEPARATOR + PLAIN,
    "two names": b'Content-Type: text/plain; name="13907310042.txt"\n'
    b'Content-Disposition: attachment; filename="a.txt"\n\nhi\n',
}


@pytest.mark.parametrize("data", UNTIDY.values(), ids=UNTIDY)
def test_untidy_mail_is_read_through_its_encodings(veil, tmp_path, data):
    result = masked(veil, tmp_path, data)
    decoded = b"".join(map(base64.b64decode, re.findall(rb"(?m)^[A-Za-z0-9+/]{12,}=*$", result)))
    assert b"13907310042" not in result + decoded
    assert b"<PHONE>" in decoded or ENCODED not in data
    assert masked(veil, tmp_path, result) == result


def test_a_quoted_message_is_read_through_quoted_printable(veil, tmp_path):
    data = (
        b"Subject: failure\n\nCopy:\n\nContent-Transfer-Encoding: quoted-printable\n\ncall 13907=\n310042\n"
    )
    assert masked(veil, tmp_path, data).endswith(b"call <PHONE>\n")


@pytest.mark.parametrize("data", [PLAIN.decode().encode("utf-16"), PLAIN.replace(b"\n", b"\r")])
def test_mail_whose_headers_cannot_be_read_is_refused(veil, tmp_path, data):
    with pytest.raises(InputError, match="parts cannot be read"):
        masked(veil, tmp_path, data)


PIECES = [
    *(b"\n", b"\r\n", b"--b\n", b"--b--\n", b" ", b"=\n", b"=41", b"QQ==", b"From ", b"x: =?utf-8?q?a?=\n"),
    *(b"Content-Type: multipart/mixed; boundary=b\n", b"Content-Type: message/rfc822\n", b"x: =?x?b?Q?=\n"),
    *(b"Content-Transfer-Encoding: base64\n", b"Content-Transfer-Encoding: quoted-printable\n"),
    *(
        b"Content-Type: text/plain; charset=hex\n",
        b"Content-Disposition: inline; filename=a.log\n",
        b"\xc3\xa9",
    ),
]


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=14).map(b"".join))
def test_a_message_with_nothing_to_mask_keeps_its_bytes_or_is_refused(tmp_path, data):
    try:
        result = masked(RULES_ONLY, tmp_path, data)
    except InputError:
        return
    assert result == data


RULES_ONLY = Veil(ner=False)


def test_a_part_that_declares_the_wrong_charset_is_read_in_its_own(command, tmp_path):
    head = "Subject: hello\nContent-Type: text/plain; charset=iso-8859-1\n\n"
    (tmp_path / "in.eml").write_bytes(f"{head}昨天刘晓燕把合同交给了陈志强。\n".encode())
    assert command("mask", "in.eml", "-o", "out.eml").returncode == 0
    assert "昨天<PERSON>把合同交给了<PERSON>。" in (tmp_path / "out.eml").read_text("utf-8")


HEAD = "From: desk@fernway.org\nMIME-Version: 1.0\n"


def with_part(headers, body):
    parts = f"--b\nContent-Type: text/plain\n\nSee the list.\n--b\n{headers}\n\n{body}\n--b--\n"
    return f"{HEAD}Content-Type: multipart/mixed; boundary=b\n\n{parts}".encode()


@pytest.mark.parametrize(
    ("options", "start", "line_break"),
    [
        ("; format=flowed", "", " \n"),
        ("; format=flowed", "> ", " \n> "),
        ("; format=flowed; delsp=yes", "", " \n"),
        ("", "> It is a week since I wrote, and nothing came. ", "\n> "),
    ],
)
def test_a_value_that_is_wrapped_is_masked_whole(veil, tmp_path, options, start, line_break):
    def mail(card):
        return (
            f"Content-Type: text/plain{options}\n\n{start}Refund it to {card}, by{line_break}noon.\n".encode()
        )

    card = f"45391488{line_break}03436467" if "delsp" in options else f"4539 1488{line_break}0343 6467"
    assert masked(veil, tmp_path, mail(card)) == mail("<BANK_CARD>")


@given(st.text("a1 \r\n>-\u2002\u205f"), st.booleans(), st.booleans())
def test_text_is_wrapped_again_as_it_was(text, is_flowed, deletes_space):
    unwrapped = Unwrapped(text, is_flowed, deletes_space)
    assert unwrapped.wrapped(unwrapped.text) == text


def test_a_value_in_a_folded_header_is_masked_whole(veil, tmp_path):
    subject = "Subject: " + "about the order " * 6 + "and my card 4539 1488\n 0343 6467"
    out = masked(veil, tmp_path, f"{HEAD}{subject}\n\nhello\n".encode())
    assert parse(out)["subject"].endswith("order and my card <BANK_CARD>")
    assert max(map(len, out.splitlines())) <= 78


@pytest.mark.parametrize(
    "names",
    [
        "filename=\"a.csv\"; filename*=utf-8''%E7%94%B5%E8%AF%9D13907310042.csv",
        "filename*=utf-8''a.csv; filename=\"call 13907310042.csv\"",
        "filename*0*=gbk''%B5%E7%BB%B013907; filename*1=310042.csv",
        'filename="a.csv"; x-original="call 13907310042.csv"',
    ],
)
def test_every_name_of_an_attachment_is_masked(veil, tmp_path, names):
    out = masked(
        veil, tmp_path, with_part(f"Content-Disposition: attachment; {names}", "item,count\nkettle,2")
    )
    assert "310042" not in unquote(out.decode())
    assert [part.get_filename()[-4:] for part in parse(out).iter_attachments()] == [".csv"]


@pytest.mark.parametrize(
    "headers", ["Content-Type: text/csv\nContent-Transfer-Encoding: x-uuencode", "X-Plain: 1"]
)
def test_a_uuencoded_file_is_masked_in_its_own_format(veil, tmp_path, headers):
    lines = binascii.b2a_uu(b"login,team\nquyll77,stores\n").decode()
    out = masked(veil, tmp_path, with_part(headers, f"begin 644 13907310042.csv\n{lines}`\nend\n"))
    file = transfer.UUENCODED.search(out)
    assert file["name"] == b"PHONE.csv"
    assert re.fullmatch(rb"login,team\n(?!quyll)\S+,stores\n", transfer.decode(file["data"], "uuencode"))


def test_a_part_in_an_encoding_that_cannot_be_read_is_emptied(veil, tmp_path):
    assert b":$f*TEQKPH" not in masked(
        veil, tmp_path, with_part("Content-Type: application/mac-binhex40", ":$f*TEQKPH:")
    )


@given(st.binary(max_size=200), st.sampled_from(["base64", "uuencode", "quoted-printable"]))
def test_a_transfer_encoding_gives_back_its_bytes(data, encoding):
    data = data.replace(b"\r", b"")
    assert transfer.decode(transfer.encode(data, encoding, b"", b"\n", False), encoding) == data


def test_a_mailbox_keeps_its_messages(veil, tmp_path):
    start = "From desk@fernway.org Mon Jan  1 10:00:00 2024\n" + HEAD
    bodies = [
        "Content-Transfer-Encoding: quoted-printable\n\nCall 13907310042.\n\n=46rom here, walk.\n\n",
        "Content-Type: image/gif\n\nGIF89a....\n\n",
        "Content-Length: 18\n\nCall 13907310042.\n\n",
    ]
    out = masked(veil, tmp_path, (start + start.join(bodies)).encode(), "in.mbox")
    messages = mailbox.mbox(tmp_path / "out-in.mbox")
    assert len(messages) == out.count(b"\n\nFrom ") + 1 == 3
    assert b"From here, walk." in messages[0].get_payload(decode=True)
    assert int(messages[2]["content-length"]) == len("Call <PHONE>.\n")
    messages.close()


def test_an_invitation_is_read_as_a_calendar(veil, tmp_path):
    calendar = "BEGIN:VCALENDAR\nDESCRIPTION:Ring 13907\n 310042 if late.\nEND:VCALENDAR"
    assert b"DESCRIPTION:Ring <PHONE> if late.\n" in masked(
        veil, tmp_path, with_part("Content-Type: text/calendar", calendar)
    )


def test_a_reply_still_refers_to_its_message(veil, tmp_path):
    first, second = "<CA+x=41@quyll-laptop>", "<2@mail.fernway.org>"
    box = (
        f"From a Sun Mar 17 09:05:09 2024\nMessage-ID: {first}\n\nhi\n\n"
        f"From b Sun Mar 17 10:05:09 2024\nMessage-Id: {second}\n"
        f"References: <0@fernway.org>\n\t{first}\n\nho\n"
    )
    text = masked(veil, tmp_path, box.encode(), "in.mbox").decode()
    ids = re.findall(r"<([^<>]+@[^<>]+)>", text)
    assert len(ids) == 4 and len(set(ids)) == 3 and ids[0] == ids[3]
    assert "quyll" not in text and "fernway" not in text


@pytest.mark.parametrize(
    "value", ["text/plain call 13907310042", "text/plain; call 13907310042", "text/\udce6林小瑶 13907310042"]
)
def test_a_malformed_content_type_is_searched(veil, tmp_path, value):
    data = f"Subject: 退款的进度\nContent-Type: {value}\n\nhi\n".encode(errors="surrogateescape")
    assert b"13907310042" not in masked(veil, tmp_path, data)
