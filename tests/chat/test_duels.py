"""Duels in the chat, over several looks, and the list of what waits."""

import pytest

from tests.chat.people import begin, gather, written
from tests.chat.playthrough import assert_as_before
from tests.chat.server import ChatServer
from tests.chat.test_quiet import LONG_AGO, Ears


def lists(person):
    return [each for each in person.private.messages if each["text"].startswith("👉 Your move")]


def challenge(server, variant=""):
    group, ann, ben, _ = gather(server, "Ann", "Ben", "Cat")
    begin([ann, ben, _], "championship")
    ann.type(f"/duel Ben {variant}", ann.private)
    ben.press("Accept", exactly=True)
    ben.press("As the game")
    return group, ann, ben


def screen(person):
    return next(each for each in reversed(person.private.messages) if each["text"].startswith("⚔️ Duel with"))


def open_the_duel(person):
    (listed,) = lists(person)
    person.diary.append(written(listed))
    person.press_again((listed, listed["buttons"][0][0]))


def tap(person, row, column):
    message = screen(person)
    button = message["buttons"][row][column]
    person.diary.append(f"{written(message)}\n> [{button['text']}] {person.press_again((message, button))}")


def call_in_every_hand(person):
    for row in range(5):
        tap(person, row, 1)
    del person.diary[-4:-1]


def test_a_whole_duel_in_three_looks_of_at_most_seven_taps(tmp_path):
    with ChatServer(tmp_path) as server:
        group, ann, ben = challenge(server)
        del ann.diary[1:]
        call_in_every_hand(ben)
        assert ("Done for now" in screen(ben)["text"], lists(ben)) == (True, [])

        open_the_duel(ann)
        ann.press("Tokyo")
        call_in_every_hand(ann)
        tap(ann, 1, 0)
        ann.press("Show them, with")

        open_the_duel(ben)
        ben.press("Show my real cards in all")
        tap(ben, 1, 0)
        assert "your own lie" not in screen(ben)["text"]
        ben.press("Yes, accuse")
        if lists(ann):
            open_the_duel(ann)
            tap(ann, 1, 0)
            assert "your own lie" in screen(ann)["text"]
            ann.press("No")
            ann.press("Pass")

        assert "A lie! Ann really had" in group.text
        assert (lists(ann), lists(ben)) == ([], [])
        news = [each["text"] for each in group.messages if "duel" in each["text"] and "⚔️" in each["text"]]
        chats = {f"{each.name}'s looks": "\n--\n".join(each.diary[1:]) for each in (ben, ann)}
        assert_as_before(
            "duel", {**chats, "Ben's result": ben.private.messages[-1]["text"], "The group": "\n".join(news)}
        )
        assert "Hand 5" in ben.ask("/history", ben.private)
    assert server.complaints == []


@pytest.mark.parametrize("variant", ["draw", "stud"])
def test_one_hand_can_be_played_by_itself_with_any_lie(server, variant):
    _, ann, ben = challenge(server, variant)
    tap(ben, -1, 0)
    tap(ben, 0, 0)
    ben.press("Prepare a lie")
    ben.press("Other")
    for _ in range(5 if variant == "draw" else 3):
        ben.press("A", exactly=True)
    call_in_every_hand(ben)
    open_the_duel(ann)
    ann.press("As the game")
    call_in_every_hand(ann)
    ann.press("Show my real cards in all")
    open_the_duel(ben)
    assert "🎭 A♠ A♠ A♠" in screen(ben)["text"]
    ben.press("Show them, with 1 lie")


def test_one_list_has_every_game_and_rings_once(server):
    _, ann, ben = gather(server, "Ann", "Ben", title="Work")
    begin([ann, ben], "championship")
    work, family = ann.group, gather(server, title="Family")[0]
    ann.group = ben.group = family
    begin([ann, ben], "championship")
    server.wait(LONG_AGO)
    ears = Ears(server)
    for ann.group in work, family:
        ann.type("/duel Ben")
    (listed,) = server.until(lambda: [each for each in lists(ben) if "Family" in each["text"]])
    assert ("Work" in listed["text"], len(lists(ben)), len(ears.sounds(ben))) == (True, 1, 1)
    offers = [each for each in ben.private.messages if "to a duel" in each["text"]]
    for left, offer in zip((1, 0), offers, strict=True):
        ben.press_again((offer, offer["buttons"][0][1]))
        server.until(lambda left=left: sum(len(each["buttons"]) for each in lists(ben)) == left)


def test_it_never_rings_in_its_readers_night(server):
    _, ann, *others = gather(server, "Ann", "Ben", "Cat")
    begin([ann, *others], "championship")
    hour = int(server.engine("/time") // 3600 % 24)
    for person, local in zip(others, (3, 15), strict=True):
        person.type(f"/timezone UTC{(local - hour + 11) % 24 - 11:+}", person.private)
    server.wait(LONG_AGO)
    ears = Ears(server)
    for person in others:
        ann.type(f"/duel {person.name}")
    assert [(len(lists(each)), len(ears.sounds(each))) for each in others] == [(1, 0), (1, 1)]


def test_a_duel_with_a_computer_that_is_begun_in_the_group_shows_no_card_there(server):
    group, ann, ben = gather(server, "Ann", "Ben")
    begin([ann, ben], "championship", robots=1)
    assert "is in our private chat" in ann.ask("/duel Bolt")
    assert not set(group.text) & set("♠♥♦♣")
    assert len(lists(ann)) == 1


def test_the_lobby_offers_busy_people_and_says_the_tables_hour_for_each(server):
    group, ann, ben = gather(server, "Ann", "Ben")
    ann.press("New championship", group)
    ann.press("Busy people", group)
    for person in ann, ben:
        person.press("Join", group)
    ben.type("/timezone Tokyo")
    assert all(each in group.text for each in ("for busy people", "In Tokyo, the table is at 06:00."))
    ann.press("Start the game", group)
    assert ("Today's duels" in group.text, len(lists(ann)), len(lists(ben))) == (True, 1, 1)


def test_the_lobbys_button_asks_for_a_timezone_in_private(server):
    group, ann = gather(server, "Ann")
    for command in "/newgame championship", "/join":
        ann.type(command)
    buttons = (button for message in group.messages for row in message["buttons"] for button in row)
    link = next(each["url"] for each in buttons if "My timezone" in each["text"])
    ann.type(f"/start {link.partition('start=')[2]}", ann.private)
    ann.press("Tokyo")
    assert "08:00 in Tokyo" in ann.private.text
    assert "Where do you live" not in group.text
