import re

from veilkit.core.finding import Finding
from veilkit.detect.ner.log_fields import without_fixed_fields


def kept(lines, word, tagged_places):
    """How many findings stay, when the tagger took `word` for a person at these of its places."""
    text = "\n".join(lines)
    findings = [Finding(*found.span(), "PERSON", 0.9, "any") for found in re.finditer(word, text)]
    return len(without_fixed_fields(text, findings[tagged_places]))


def test_a_component_that_is_seldom_tagged_is_no_person():
    lines = [f"10:00:{n:02} INFO Mercer: step {n}" for n in range(40)]
    assert kept(lines, "Mercer", slice(2)) == 0


def test_the_same_word_in_another_field_is_still_a_person():
    lines = [*(f"10:00:{n:02} INFO Mercer: step {n}" for n in range(40)), "10:01:00 INFO Mail: to Mercer"]
    assert kept(lines, "Mercer", slice(-1, None)) == 1


def test_the_host_of_a_syslog_is_no_person_however_often_it_is_tagged():
    lines = [f"Mar  3 10:00:{n:02} marvin cron[{n}]: started" for n in range(40)]
    assert kept(lines, "marvin", slice(None)) == 0


def test_the_speaker_of_a_chat_stays_a_person():
    lines = [f"[10:{n:02}] Xolile: message {n}" for n in range(40)]
    assert kept(lines, "Xolile", slice(None, None, 2)) == 20


def test_a_long_log_is_judged_by_a_sample_of_its_lines():
    lines = [f"10:00:{n % 60:02} {'Mercer' if n % 7 < 2 else 'pool'} step {n}" for n in range(5000)]
    assert kept(lines, "Mercer", slice(30)) == 0
    assert kept(lines, "Mercer", slice(1000)) == 1000


def test_a_text_without_times_is_no_log():
    assert kept(["Mercer paid the bill"] * 40, "Mercer", slice(1)) == 1


def test_a_search_for_a_busy_part_of_the_site_is_no_person():
    lines = [f"10:00:{n:02} GET /ships/marlowe/{n}.gif" for n in range(20)]
    text = "\n".join([*lines, "10:01:00 GET /find?Marlowe+and+crew", "10:01:01 GET /find?Okoro+and+crew"])
    findings = [
        Finding(text.index(name), text.index(name) + len(name), "PERSON", 0.9, "ner")
        for name in ("Marlowe", "Okoro")
    ]
    assert without_fixed_fields(text, findings) == findings[1:]
