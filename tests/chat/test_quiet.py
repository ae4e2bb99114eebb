"""A phone rings when its owner is needed and is not already playing, and the chat keeps only what matters."""

from shared.model.units import HOUR
from tests.chat.people import begin, gather, next_to_act, play_to_showdown

LONG_AGO = 125
"""Seconds since a press, after which nobody is taken to be playing."""


class Ears:
    def __init__(self, server):
        self._server, self._heard = server, server.api("/status")["calls"]

    def sounds(self, person):
        calls = self._server.api(f"/traffic?after={self._heard}")["calls"]
        sent = (call["params"] for call in calls if call["chat"] == person.id and call["status"] == 200)
        return [each["text"] for each in sent if each.get("disable_notification") is False]


def table_of(server, *names, **settings):
    _, *people = gather(server, *names)
    begin(people, jackpots_per_day=0, **settings)
    return people


def finish_hand(server, people):
    for person in people:
        person.press("Show my real cards")
    server.skip(10)
    for person in people:
        person.press("Pass")


def choose(person, label):
    person.ask("/notify", person.private)
    assert any(f"✔ {label}" in button["text"] for row in person.pick(label)["buttons"] for button in row)
    person.press("Close")


def test_people_who_answer_promptly_hear_nothing(server):
    people, ears = table_of(server, "Ann", "Ben", "Cat"), Ears(server)
    play_to_showdown(people, people)
    finish_hand(server, people)
    server.wait(30)
    assert [ears.sounds(person) for person in people] == [[], [], []]


def test_someone_who_has_put_the_phone_down_is_rung_at_once(server):
    people = table_of(server, "Ann", "Ben")
    server.wait(LONG_AGO)
    ears, first = Ears(server), next_to_act(people)
    (sound,) = ears.sounds(first)
    assert "Your turn" in sound


def test_a_silent_prompt_rings_after_12_s_and_no_hand_rings_more_than_twice(server):
    people, ears = table_of(server, "Ann", "Ben"), Ears(server)
    slow, heard = next_to_act(people), []
    for _ in range(4):
        while (actor := next_to_act(people)) is not slow:
            actor.check_or_call()
        server.wait(10)
        heard.append(len(ears.sounds(slow)))
        server.wait(3)
        heard.append(len(ears.sounds(slow)))
        slow.check_or_call()
    assert heard == [0, 1, 1, 2, 2, 2, 2, 2]
    assert sum("Your turn" in message["text"] for message in slow.private.messages) == 0


def test_talk_in_the_group_is_no_sign_that_a_prompt_was_seen(server):
    people, ears = table_of(server, "Ann", "Ben"), Ears(server)
    slow = next_to_act(people)
    server.wait(3)
    slow.type("/standings")
    server.wait(10)
    assert len(ears.sounds(slow)) == 1


def test_with_a_clock_of_hours_every_turn_rings(server):
    people, ears = table_of(server, "Ann", "Ben", turn_time=HOUR), Ears(server)
    server.wait(LONG_AGO)
    first = next_to_act(people)
    for _ in range(7):
        actor = next_to_act(people)
        server.wait(LONG_AGO)
        actor.check_or_call()
    assert len(ears.sounds(first)) == 4


def test_notify_offers_every_turn_or_nothing_and_is_kept(server):
    loud, deaf = people = table_of(server, "Ann", "Ben")
    choose(loud, "Every turn")
    choose(deaf, "Never")
    server.wait(LONG_AGO)
    ears = Ears(server)
    next_to_act(people)
    server.wait(15)
    play_to_showdown(people, people)
    server.skip(40)
    assert (len(ears.sounds(loud)), ears.sounds(deaf)) == (6, [])  # four turns, the showdown and its warning
    assert "Now everything comes silently" in deaf.ask("/notify", deaf.private)


def test_notify_keeps_nothing_about_a_passer_by_and_sends_a_group_to_the_private_chat(server):
    _, ann = gather(server, "Ann")
    assert ann.ask("/notify", ann.private).startswith("Join a game first")
    assert "private chat" in ann.ask("/notify")


def results_in(person):
    return [
        each["text"].split(" · ")[0]
        for each in person.private.messages
        if "You have " in each["text"] and "wins" in each["text"]
    ]


def test_a_chat_keeps_the_hands_that_its_owner_played_out_and_with_a_digest_only_the_last(server):
    ann, ben, folder = people = table_of(server, "Ann", "Ben", "Cat")
    choose(ben, "Daily digest")
    for _ in range(3):
        play_to_showdown(people, [ann, ben])
        finish_hand(server, [ann, ben])
    server.wait(1)
    assert results_in(ann) == ["Hand 1", "Hand 2", "Hand 3"]
    assert results_in(ben) == results_in(folder) == ["Hand 3"]


def test_a_digest_has_the_close_and_the_next_day_in_one_message(server):
    _, ann, ben, cat = gather(server, "Ann", "Ben", "Cat")
    begin([ann, ben, cat], "championship")
    choose(ben, "Daily digest")
    before = {person: len(person.private.messages) for person in (ben, cat)}
    ann.type("/gmtable now")
    for person in (ben, cat):
        person.type("/sit", person.private)
    play_to_showdown([ben, cat], [ben, cat])
    ann.confirm("/nextday")
    finish_hand(server, [ben, cat])
    server.skip_until(lambda: "Day 1 is over" in ben.private.text)
    news = {
        person: "\n".join(m["text"] for m in person.private.messages[count:])
        for person, count in before.items()
    }
    assert all(each in news[cat] and each not in news[ben] for each in ("Bonus", "No lie comes out"))
    assert "Next\n2. " in next(m["text"] for m in ben.private.messages if "Day 1 is over" in m["text"])


def test_someone_who_is_away_has_one_message_which_rings_once(server):
    absent, *others = table_of(server, "Ann", "Ben", "Cat", time_bank=0, gm_table_length=4, cull_every=9)

    def play_until(condition):
        while not condition():
            answers = [(p, label) for p in others for label in ("Check", "Call", "Pass") if p.sees(label)]
            answers[0][0].press(answers[0][1]) if answers else server.skip()

    ears = Ears(server)
    play_until(lambda: absent.sees("I'm back"))
    earlier = [each for each in absent.private.messages if "away" not in each["text"]]
    play_until(lambda: "Day 3" in absent.group.text)
    *kept, last = absent.private.messages
    assert (kept, last["text"].startswith("💤 You missed two turns")) == (earlier, True)
    assert sum("You missed two turns" in sound for sound in ears.sounds(absent)) == 1
    absent.press("I'm back")
    assert not absent.sees("I'm back")
