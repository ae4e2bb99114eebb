"""The end of a game, and checking the record that it publishes (C29, P12)."""

import codecs
import copy
import io
import json
import re

import pytest
from PIL import Image

from liarpoker import verify
from tests.chat.people import accuse, begin, gather, lie, play_to_showdown
from tests.chat.server import ChatServer
from tests.live import second_checker
from tests.live.server import run


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ChatServer(tmp_path_factory.mktemp("finale")) as server:
        yield server
    assert server.errors == []


@pytest.fixture(scope="module")
def ended(server):
    """Ann's lie stands and Ben's is caught. Then a hand of each other variant is dealt, and Ann is left."""
    _, *people = gather(server, "Ann", "Ben", "Кэт")
    ann, ben, cat = people
    begin(people, cull_every=60, jackpots_per_day=0, liar_keeps="1/2", bounty=0)
    ann.type("/word 幸運  luck")
    play_to_showdown(people, people)
    lie(ann, "As Ah")
    lie(ben, "Ks Kh")
    server.skip_until(lambda: cat.sees("Pass"))
    accuse(cat, ben)
    for person in (ann, ben):
        person.press("Pass")
    ben.type("/word between hands")
    for hand in range(2, 6):
        ann.confirm("/nextday")
        server.skip_until(lambda hand=hand: f"Hand {hand}" in ann.private.text)
        ann.confirm("/void")
    cat.type("/word after the last hand")
    for name in ("Ben", "Кэт"):
        ann.confirm(f"/kick {name}")
    return ann


@pytest.fixture(scope="module")
def record(ended):
    return json.loads(ended.group.file("record-"))


def forgeries(record):
    """The record with one card, word or character of the seed changed, in every way. Each names its place."""
    for at, character in enumerate(seed := record["seed"]):
        yield "the seed:", record | {"seed": seed[:at] + chr(ord(character) ^ 1) + seed[at + 1 :]}
    lines = 0
    for index, entry in enumerate(record["log"]):

        def changed(index=index, **fields):
            forged = copy.deepcopy(record)
            forged["log"][index] |= fields
            return forged

        if "line" in entry:
            lines += 1
            yield f"public line {lines},", changed(line=entry["line"] + "1")
            continue
        for number, board in with_another_card(entry["board"]):
            yield f"hand {entry['hand']}, board, card {number}:", changed(board=board)
        for player, dealt in entry["cards"].items():
            for number, own in with_another_card(dealt):
                place = f"hand {entry['hand']}, player {player} ({record['names'][player]!r}), card {number}:"
                yield place, changed(cards=entry["cards"] | {player: own})


def with_another_card(text):
    for at, card in enumerate(cards := text.split()):
        yield at + 1, " ".join([*cards[:at], "2c" if card == "As" else "As", *cards[at + 1 :]])


def saved(folder, record):
    (folder / "record.json").write_text(json.dumps(record))
    return folder / "record.json"


def test_c29_the_finale_has_the_podium_the_chart_the_awards_and_the_book_of_lies(ended):
    podium, chart, book, record = (message["text"] for message in ended.group.messages[-4:])
    assert podium == "🏆 Ann is the champion!\n\n🥇 Ann\n🥈 Кэт\n🥉 Ben"
    assert "🟥 1. Ann\n🟦 2. Кэт\n🟩 3. Ben" in chart
    colours = {colour for _, colour in Image.open(io.BytesIO(ended.group.file("bankrolls"))).getcolors(2**20)}
    assert {(0xE5, 0x38, 0x3B), (0x1E, 0x78, 0xDC), (0x2D, 0xA4, 0x4E)} <= colours
    assert "Boldest lie that stood: Ann" in book
    assert "Best detective: Кэт caught a liar" in book
    assert "🚨 Ben · day 1, hand 1 · caught\nshowed K♠ K♥" in book
    assert "the game's 5 hands" in record
    assert "Ann is the champion" in ended.private.text


def test_p12_verify_accepts_the_record_against_the_lobbys_commitment(ended, record, tmp_path):
    (tmp_path / "record.json").write_bytes(ended.group.file("record-"))
    commitment = re.search(r"Its SHA-256:\n(\w{64})", ended.group.text)[1]
    result = run(tmp_path, "verify", "record.json", "--commitment", commitment)
    cards = "OK: every card of 5 hands follows from the seed and 6 public lines."
    assert (result.returncode, result.stdout) == (0, f"{cards} So do its {len(record['lots'])} lots.\n")
    assert len({entry["variant"] for entry in record["log"] if "hand" in entry}) == 5
    assert second_checker.accepts(record)


def test_p12_verify_names_the_place_of_any_one_change(record, tmp_path, capsys):
    every = list(forgeries(record))
    assert len(every) == len(record["seed"]) + 6 + 3 * (2 + 10 + 7 + 2 + 7) + 2 * 5
    for place, forged in every:
        assert verify.run(saved(tmp_path, forged), None) == 1
        assert capsys.readouterr().out.startswith(f"MISMATCH at {place}")
        assert not second_checker.accepts(forged)


@pytest.mark.parametrize("kind", ["the seed", "public line 4", "hand 3"])
def test_p12_the_command_exits_with_1_at_a_change(record, tmp_path, kind):
    place, forged = next(each for each in forgeries(record) if each[0].startswith(kind))
    result = run(tmp_path, "verify", saved(tmp_path, forged))
    assert (result.returncode, result.stdout.startswith(f"MISMATCH at {place}")) == (1, True)


def test_p12_a_missing_hand_and_another_games_commitment_are_mismatches(record, tmp_path, capsys):
    for hand, place in ((2, "hand 2: it is missing"), (5, "the end")):
        log = [entry for entry in record["log"] if entry.get("hand") != hand]
        assert verify.run(saved(tmp_path, record | {"log": log}), None) == 1
        assert place in capsys.readouterr().out
    assert verify.run(saved(tmp_path, record), "0" * 64) == 1


def test_a_record_is_read_as_an_editor_saved_it(record, tmp_path):
    text = json.dumps(record, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    for content in (codecs.BOM_UTF8 + text.encode(), text.encode("utf-16")):
        (tmp_path / "saved.json").write_bytes(content)
        assert verify.run(tmp_path / "saved.json", None) == 0


@pytest.mark.parametrize(
    ("content", "problem"),
    [("", "which is JSON"), ("{}", "at record"), ('{"seed": 1, "seed": 2}', "the same key twice")],
)
def test_what_is_no_record_exits_with_2(tmp_path, capsys, content, problem):
    (tmp_path / "other.json").write_text(content)
    assert verify.run(tmp_path / "other.json", None) == 2
    assert problem in capsys.readouterr().err


def test_the_gm_can_export_the_record_again(ended):
    ended.type("/export", ended.private)
    assert ended.private.file("record-") == ended.group.file("record-")
