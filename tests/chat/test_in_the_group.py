"""A whole hand, with a lie and an accusation, by people who never opened the private chat."""

import json
import re

import pytest

from tests.chat.people import begin, gather
from tests.chat.server import ChatServer

NAMES = ("Ann", "Ben", "Cat")


def strangers_at_a_showdown(server):
    """Returns the group, its people, and the hidden cards of each."""
    group, *people = gather(server, *NAMES, strangers=NAMES)
    begin(people, jackpots_per_day=0)
    server.skip(5)
    cards = [re.match(r"\S+ \S+", person.press("My cards", group))[0] for person in people]
    while not group.button("Choose in secret"):
        actor = next(person for person in people if f"{person.name} to act" in group.text)
        actor.press("Check" if group.button("Check") else "Call", group)
    return group, people, cards


def public_calls(server, group):
    """All that was ever sent to the group, but for the edits of ephemeral messages."""
    calls = server.api("/traffic?after=0")["calls"]
    public = (call for call in calls if call["chat"] == group.id and "Ephemeral" not in call["method"])
    return json.dumps([call["params"] for call in public], ensure_ascii=False)


@pytest.mark.parametrize("paced", [False, True], ids=["at once", "within Telegram's limits"])
def test_three_strangers_play_a_hand_with_a_lie_and_an_accusation(tmp_path, paced):
    with ChatServer(tmp_path, paced=paced) as server:
        group, (ann, ben, cat), cards = strangers_at_a_showdown(server)
        assert ben.press("Choose in secret", group) == "Only you can see the message below."
        assert cards[1] in server.until(lambda: ben.in_secret.button("Lie:"))[0]["text"]
        ben.press("Lie:", ben.in_secret)
        lie = re.match(r"🎭 You will lie: (\S+ \S+)", ben.press("Yes", ben.in_secret))[1]
        for person in (ann, cat):
            person.press("Show my real cards", group)
        assert (ann.in_secret.messages, cat.in_secret.messages) == ([], [])
        assert [each for each in (*cards, lie, "Lie:") if each in public_calls(server, group)] == []

        server.skip(10)
        ann.press("Accuse in secret", group)
        ann.press("Accuse Ben", ann.in_secret)
        assert ann.press("Yes", ann.in_secret).startswith("🚨 You accused Ben")
        assert "Accuse Ben" not in public_calls(server, group)
        for person in (ben, cat):
            person.press("Pass", group)

        assert f"A lie! Ben really had {cards[1]}" in group.text
        server.until(lambda: not (ann.in_secret.messages or ben.in_secret.messages), "the panels to go")
        assert [person.private.messages for person in (ann, ben, cat)] == [[], [], []]
        assert 429 not in [call["status"] for call in server.api("/traffic?after=0")["calls"]]
    assert server.errors == []


def test_any_cards_can_be_picked_there_and_a_panel_that_vanished_opens_again(server):
    group, (ann, *_), _ = strangers_at_a_showdown(server)
    ann.press("Choose in secret", group)
    server.api(f"/users/{ann.id}/restart", {})
    assert ann.in_secret.messages == []
    ann.press("Choose in secret", group)
    for label in ("Other", "♥", "K", "♦", "K"):
        ann.press(label, ann.in_secret, exactly=True)
    ann.press("Lie:", ann.in_secret)
    ann.press("No", ann.in_secret)
    assert ann.in_secret.button("Show my real cards")
    assert "K♥ K♦" not in public_calls(server, group)


def test_a_player_has_one_such_panel_which_goes_when_they_answer_in_public(server):
    group, (ann, *_), _ = strangers_at_a_showdown(server)
    for _ in range(2):
        ann.press("Choose in secret", group)
    assert len(ann.in_secret.messages) == 1
    ann.press("Show my real cards", group)
    assert ann.in_secret.messages == []


def test_an_older_server_is_sent_no_secret_and_the_private_chat_takes_over(server):
    server.api("/old-server", {"on": True})
    group, (ann, ben, _), cards = strangers_at_a_showdown(server)
    before = group.messages
    for person in (ben, ann):
        assert "in our private chat" in person.press("Choose in secret", group)
        assert person.answer["url"] == "https://t.me/liarpoker_bot?start=play"
    server.until(lambda: group.messages == before, "the harmless message to go")

    ben.type("/start play", ben.private)
    ben.press("Lie:")
    lie = re.match(r"🎭 You will lie: (\S+ \S+)", ben.press("Yes"))[1]
    to_the_group = [call for call in server.api("/traffic?after=0")["calls"] if call["chat"] == group.id]
    (tried,) = (call["params"] for call in to_the_group if "ephemeral_message_parameters" in call["params"])
    assert (tried["text"], "reply_markup" in tried) == ("🤫 One moment…", False)
    sent = json.dumps(to_the_group, ensure_ascii=False)
    assert [each for each in (*cards, lie, "Lie:", "Ephemeral") if each in sent] == []


def test_a_secret_button_that_is_pressed_on_a_public_message_is_refused(server):
    group, (ann, *_), _ = strangers_at_a_showdown(server)
    ann.press("Choose in secret", group)
    public, _ = group.button("Choose in secret")
    (_, lie), (_, other) = map(ann.in_secret.button, ("Lie:", "Other"))
    for button, answer in ((lie, "That is a secret"), (other, "no longer works")):
        assert answer in ann.press_again((public, button), group)
    assert "first lie" not in group.text


@pytest.mark.parametrize("latency", [0, 0.05, 0.3, 1])
def test_a_stranger_who_is_first_to_act_is_always_mentioned(server, latency):
    group, *people = gather(server, *NAMES, strangers=NAMES)
    server.api("/latency", {"seconds": latency})
    begin(people)
    server.skip(5)
    first = next(person for person in people if f"{person.name} to act" in group.text)
    calls = [
        call["params"] for call in server.api("/traffic?after=0")["calls"] if call["method"] == "sendMessage"
    ]
    (mention,) = (each for each in calls if f"tg://user?id={first.id}" in each["text"])
    assert mention["disable_notification"] is False


def test_the_group_and_the_gm_hear_of_someone_who_is_away_and_has_blocked_the_bot(server):
    group, gm, ann, ben = gather(server, "Gil", "Ann", "Ben")
    begin([gm, ann, ben], time_bank=0)
    server.api(f"/users/{ben.id}/block", {})

    def others_play_on():
        for person in (gm, ann):
            for label in ("Check", "Call", "Show my real cards", "Pass"):
                if person.sees(label) and "You will show" not in person.panel:
                    person.press(label)
                    return others_play_on()
        return group.button("I'm back")

    server.skip_until(others_play_on, "Ben to be away")
    assert all("Ben missed two turns, and is away" in chat.text for chat in (group, gm.private))
    assert "missed two turns" not in ann.private.text
    assert gm.sees("Remove")
    ben.press("I'm back", group)
    assert "💤" not in group.button("My cards")[0]["text"]
