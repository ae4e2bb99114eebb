"""Whole tournaments through every real part, and the files that they leave."""

import hashlib
import json
import re
import shutil
import subprocess

import pytest
from pokerkit import HandHistory

from liarpoker import verify
from tests.chat import forum_game, home_game
from tests.chat.playthrough import assert_as_before
from tests.chat.server import ChatServer
from tests.live import second_checker
from tests.live.server import run

CARD = r"(?:10|[2-9JQKA])[♠♥♦♣]"
RESULT = r"(?s)^Hand (\d+).*You have ([\d,]+)"
GAMES = ("home", "twelve", "eighteen")


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """Seeds and players' ids count up on a server, so each game's fixture asks for the one before it."""
    with ChatServer(tmp_path_factory.mktemp("tournaments")) as server:
        yield server
        assert server.complaints == []


@pytest.fixture(scope="module")
def home(own_server):
    return home_game.play(own_server)


@pytest.fixture(scope="module")
def twelve(own_server, home):
    return forum_game.play_twelve(own_server)


@pytest.fixture(scope="module")
def eighteen(own_server, twelve):
    return forum_game.play_eighteen(own_server)


@pytest.fixture
def game(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def files(twelve, tmp_path):
    """The forum game's record and archive, as the group got them."""
    return saved(tmp_path, twelve.group, "record-"), saved(tmp_path, twelve.group, "decks-")


def saved(folder, chat, name):
    (folder / name).write_bytes(chat.file(name))
    return folder / name


def published(game, label):
    return re.search(rf"{label}:\s(\w+)", game.group.text)[1]


def password(game):
    return published(game, "The password of the sealed decks")


def plainly(cards):
    return [card.replace("10", "T").translate(str.maketrans("♠♥♦♣", "shdc")) for card in cards.split()]


@pytest.mark.parametrize(
    ("game", "name"), [("home", "home"), ("twelve", "forum-12"), ("eighteen", "forum-18")], indirect=["game"]
)
def test_a_tournament_is_played_to_its_champion(game, name):
    assert_as_before(name, game.playthrough())


def test_the_books_balance_and_telegram_took_every_message(own_server, eighteen):
    audit = own_server.audit()
    assert audit["ok"]
    assert [(each["format"], each["status"]) for each in audit["games"]] == [
        ("home", "finished"),
        ("forum", "finished"),
        ("forum", "finished"),
    ]
    assert {call["status"] for call in own_server.api("/traffic?after=0")["calls"]} == {200}


@pytest.mark.parametrize(
    ("game", "own"),
    [
        ("home", ("At home.", "Length of a half: 2 min", "The break", "[End the half]")),
        ("twelve", ("At the forum.", "Hands in a level: 2", "every 2 hands", "[Next level]")),
    ],
    indirect=["game"],
)
def test_the_pages_are_those_of_the_format(game, own):
    for command, words in zip(("/rules", "/settings", "/schedule", "/gm"), own, strict=True):
        assert words in game.pages[command]
    assert "Hand 1 · " in game.pages["/history"]
    assert "Your cards" in game.pages["/history 1"]
    assert "Hands played" in game.pages["/stats"]
    assert not re.search(r"accus|jackpot|bonus|\bday\b", " ".join(game.pages.values()), re.IGNORECASE)


def test_p10_cards_that_were_folded_or_mucked_reached_nobody_else(own_server, home):
    """In all that was ever sent, messages that were since edited or deleted included."""
    record = json.loads(home.group.file("record-"))
    calls = own_server.api("/traffic?after=0")["calls"]
    chats = {home.group.id, *(person.id for person in home.people.values())}
    texts = {(call["chat"], call["params"].get("text", "")) for call in calls if call["chat"] in chats}
    pairs = {
        (chat, frozenset(plainly(cards)))
        for chat, text in texts
        if re.search(r"Hand 1\b", text)
        for cards in re.findall(rf"(?<![♠♥♦♣] ){CARD} {CARD}(?! {CARD})", text)
    }
    first = next(entry for entry in record["log"] if "deck" in entry)
    result = next(each["text"] for each in home.group.messages if each["text"].startswith("Hand 1\nBoard"))
    assert " mucks" in result
    for player, cards in first["cards"].items():
        holder = home.people[record["names"][player]]
        readers = {chat for chat, pair in pairs if pair == frozenset(cards.split())}
        assert home.group.id in readers if f"{holder.name} shows" in result else readers == {holder.id}


@pytest.mark.parametrize("game", GAMES, indirect=True)
def test_verify_accepts_the_record_and_names_a_changed_card(game, tmp_path, capsys):
    path = saved(tmp_path, game.group, "record-")
    assert verify.run(path, published(game, "Its SHA-256")) == 0
    record = json.loads(path.read_bytes())
    assert second_checker.accepts(record)

    last = record["log"][-1]
    last["board"] = last["board"][:-2] + ("2c" if last["board"].endswith("As") else "As")
    path.write_text(json.dumps(record))
    assert verify.run(path, None) == 1
    assert f"MISMATCH at hand {last['deck']}, board, card 5:" in capsys.readouterr().out
    assert not second_checker.accepts(record)


def test_f2_verify_holds_the_groups_archive_to_the_record(twelve, files, tmp_path):
    record, archive = files
    result = run(tmp_path, "verify", record, "--password", password(twelve), "--archive", archive)
    assert result.returncode == 0
    assert published(twelve, "The SHA-256 of the list inside") in result.stdout
    assert f"{archive} holds decks 1 to 200" in result.stdout


def test_f2_verify_checks_an_archive_alone(twelve, files):
    _, archive = files
    assert verify.run(archive, published(twelve, "The SHA-256 of the list inside"), password(twelve)) == 0
    assert verify.run(archive, "0" * 64, password(twelve)) == 1
    assert verify.run(archive, None) == 2


def test_f2_verify_rejects_a_wrong_password(files, capsys):
    for file in files:
        assert verify.run(file, None, "0" * 32) == 1
        assert capsys.readouterr().out.startswith("MISMATCH at the sealed decks")


def test_f2_verify_names_an_archive_that_is_missing_or_of_another_game(files, eighteen, tmp_path, capsys):
    record, _ = files
    other = tmp_path / "other.zip"
    assert verify.run(record, None, archives=[other]) == 2
    assert capsys.readouterr().err.startswith(f"{other}: ")
    other.write_bytes(eighteen.group.file("decks-"))
    assert verify.run(record, None, archives=[other]) == 1
    assert capsys.readouterr().out.startswith(f"MISMATCH at {other}: ")


def test_verify_says_that_a_home_game_has_no_sealed_decks(home, tmp_path, capsys):
    assert verify.run(saved(tmp_path, home.group, "record-"), None, "0" * 32) == 2
    assert "no sealed decks" in capsys.readouterr().err


@pytest.mark.external
def test_f2_7_zip_opens_the_groups_archive_and_each_card_is_at_its_number(twelve, files):
    if not (seven_zip := shutil.which("7zz") or shutil.which("7z")):
        pytest.skip("7-Zip is not installed")

    def unpacked(*options):
        command = [seven_zip, "e", "-so", *options, files[1]]
        return subprocess.run(command, input=b"\n", capture_output=True, timeout=30)

    for refused in (unpacked(), unpacked("-pguess")):
        assert (refused.returncode != 0, b"Deck" in refused.stdout) == (True, False)
    listing = unpacked(f"-p{password(twelve)}").stdout
    assert hashlib.sha256(listing).hexdigest() == published(twelve, "The SHA-256 of the list inside")

    decks = dict(re.findall(r"Deck (\d+)\n([^D]+)", listing.decode()))
    results = [each["text"] for each in twelve.group.messages if re.match(r"Hand \d+\nBoard", each["text"])]
    assert len(results) >= 3
    for text in (*results, twelve.pages["/history 1"]):
        deck = decks[re.search(r"Hand (\d+)", text)[1]].split()
        told = re.findall(rf"((?:{CARD} )+).*№ ([\d ]+)", text)
        assert len(told) == 1 + text.count(" shows ") + text.count("Your cards")
        for cards, numbers in told:
            for card, number in zip(plainly(cards), numbers.split(), strict=True):
                assert f"{int(number):02}:{card}" in deck


@pytest.mark.parametrize("game", GAMES, indirect=True)
@pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")
def test_replay_and_pokerkit_reach_the_stacks_that_the_players_were_told(own_server, game, tmp_path):
    """None of these hands meets a known difference of PokerKit's."""
    path = saved(tmp_path, game.gm.private, "hands.phhs")
    histories = list(HandHistory.loads_all(path.read_text()))
    result = run(tmp_path, "replay", path, "--json")
    assert result.returncode == 0
    replayed = [json.loads(line)["stacks"] for line in result.stdout.splitlines()]
    assert [list(history)[-1].stacks for history in histories] == replayed

    calls = own_server.api("/traffic?after=0")["calls"]
    for person in game.people.values():
        texts = (
            re.sub("<.*?>", "", call["params"].get("text", "")) for call in calls if call["chat"] == person.id
        )
        told = [found for text in texts for found in re.findall(RESULT, text)]
        assert told
        assert {int(hand): int(chips.replace(",", "")) for hand, chips in told} == {
            history.hand: stacks[history.players.index(person.name)]
            for history, stacks in zip(histories, replayed, strict=True)
            if person.name in history.players and (person.name, history.hand) != game.sat_out
        }
