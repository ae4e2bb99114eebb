"""At the table: bad input, old buttons, secrets, and Telegram's mishaps."""

import re

import pytest

from tests.chat.people import Chat, User, begin, gather, next_to_act, play_to_showdown


def heads_up(server, **options):
    """Returns the group, the small blind, who is to act, and the big blind."""
    group, *people = gather(server, "Ann", "Ben", **options)
    begin(people)
    first = next_to_act(people)
    server.skip(1)
    return group, first, next(person for person in people if person is not first)


def test_a_bad_action_changes_nothing_and_is_told_what_is_allowed(server):
    _, small, big = heads_up(server)
    small.type("/raise 300")
    server.skip(1)
    before = big.panel
    assert big.ask("/raise 500").startswith(
        "Raise to at least 600. You can fold, call 200, or raise to between 600"
    )
    assert big.ask("/raise 99999").startswith("The most you can put in is 9,950.")
    assert big.ask("/check", big.private).startswith("You cannot check against a bet.")
    assert "like /raise 600" in big.ask("/raise lots")
    assert small.ask("/fold") == f"It is not your turn: {big.name} is to act."
    assert big.panel == before


def test_call_50_never_calls_900_and_a_double_tap_is_harmless(server):
    _, small, big = heads_up(server)
    call_50 = small.private.button("Call 50")
    assert small.press_again(call_50) == "You called 50."
    assert small.press_again(call_50).startswith("It is not your turn")
    big.type("/raise 900")
    assert small.press_again(call_50).startswith(
        "The bet has changed, so nothing was done. You can fold, call 800"
    )
    assert "Pot  1,300" in small.panel


def test_a_call_typed_in_the_second_of_the_bet_asks_first_and_only_its_player_can_answer(server):
    group, small, big = heads_up(server)
    small.type("/raise 900")
    big.type("/call")
    assert "Call 800?" in group.button("Yes")[0]["text"]
    assert small.press_again(group.button("Yes"), group).startswith("That question is for")
    assert big.press("Yes", group) == "You called 800."


def test_all_in_asks_first_and_no_does_nothing(server):
    _, small, big = heads_up(server)
    small.press("All-in")
    small.press("No")
    assert small.to_act
    small.press("All-in")
    assert small.press("Yes") == "You raised to 9,950."
    assert big.sees("Call 9,850 (all-in)")


def test_an_edited_message_runs_no_command(server):
    group, small, _ = heads_up(server)
    message = small.type("/standings")
    server.api(f"/chats/{group.id}/messages/{message}/edit", {"text": "/fold@liarpoker_bot"})
    server.drain()
    assert small.to_act


def test_a_secret_typed_in_the_group_is_not_acted_on_and_a_bad_lie_can_be_mended(server):
    _, small, big = heads_up(server)
    play_to_showdown([small, big], [small, big])
    assert "private chat" in small.ask("/show As Ah")
    assert "You will" not in small.panel
    assert small.ask("/show As", small.private).startswith("Name exactly 2 cards")
    assert small.ask("/show As Xx", small.private).startswith("I can't read those cards")
    small.press("Lie:")
    assert small.press("Yes").startswith("🎭 You will lie")
    big.press("Show my real cards")
    server.skip(10)

    assert f"Accuse {small.name}?" in big.ask("/accuse", big.private)
    big.press("Yes")
    small.type("/pass", small.private)
    assert f"A lie! {small.name} really had" in small.group.text


def test_one_who_never_started_the_bot_and_one_who_blocks_it_play_on_in_the_group(server):
    group, ann, ben = gather(server, "Ann", "Ben", strangers=["Ben"])
    begin([ann, ben])
    server.skip(5)
    server.api(f"/users/{ann.id}/block", {})
    cards = [re.match(r"\S+ \S+", person.press("My cards", group))[0] for person in (ann, ben)]
    while not group.button("Show my real cards"):
        assert not any(hidden in group.text for hidden in cards)
        actor = ann if "Ann to act" in group.text else ben
        actor.press("Check" if group.button("Check") else "Call", group)
    assert ben.private.messages == []
    sent = [call["params"] for call in server.api("/traffic?after=0")["calls"] if call["chat"] == group.id]
    assert sum(f"tg://user?id={ben.id}" in each.get("text", "") for each in sent) == 1

    ben.type("/start play", ben.private)
    assert ben.sees("Show my real cards")
    assert cards[1] in ben.panel
    server.skip(45)
    assert ann.press("Pass", group).startswith("You passed")
    server.skip(30)
    assert f"Ann shows {cards[0]}" in group.text


def test_the_table_is_posted_again_when_deleted_buried_or_upgraded(server):
    group, small, big = heads_up(server, basic=True)

    def live():
        (message,) = [each for each in group.messages if "blinds" in each["text"]]
        return message["message_id"]

    server.api(f"/chats/{group.id}/messages/{(deleted := live())}", method="DELETE")
    small.check_or_call()
    assert (second := live()) > deleted
    for _ in range(2):
        small.ask("/standings")
    big.check_or_call()
    assert live() > second

    group.id = server.api(f"/chats/{group.id}/upgrade", {})["id"]
    assert small.press("Check", group) == "You checked."
    assert f"{big.name} to act" in group.text


def test_a_game_in_a_topic_stays_there(server):
    forum, *people = gather(server, "Ann", "Ben", forum=True)
    topic = Chat(server, forum.id, server.api(f"/chats/{forum.id}/topics", {"name": "Poker"})["thread"])
    for person in people:
        person.group = topic
    begin(people, time_bank=0)
    next_to_act(people)
    server.skip(30)
    assert {message["thread"] for message in forum.messages[1:]} == {topic.thread}
    assert "Last hand" in forum.text


def test_a_prompt_that_telegram_holds_back_is_not_charged(server):
    _, small, big = heads_up(server)
    server.api("/faults", {"status": 429, "retry_after": 1, "count": 1000, "chat": big.id})
    server.api("/send", {"user": small.id, "chat": small.id, "text": "/call"})
    assert f"{big.name} to act" in small.panel
    server.api("/clock", {"seconds": 100})
    server.api("/faults", method="DELETE")
    server.drain()
    server.skip(29)
    assert big.press("Check") == "You checked."


def test_odd_names_are_shown_as_written_and_told_apart(server):
    group, gm = gather(server, "<b>x")
    others = [
        User(server, name, group) for name in ("Alex", "Alex", "\u3164", "مريم", "a_b", "A&B", "😀" * 32)
    ]
    begin([gm, *others])
    next_to_act([gm, *others])
    table = group.messages[-1]["text"]
    assert len(set(re.findall(r"Alex #\d+", table))) == 2
    assert all(name in table for name in ("<b>x", "Player ", "مريم", "a_b", "A&B", "😀😀…"))
    assert [
        call
        for call in server.api("/traffic?after=0")["calls"]
        if call["chat"] == group.id and call["status"] != 200
    ] == []


def test_a_queued_move_is_played_into_the_turn_unless_a_bet_cancels_it(server):
    _, small, big = heads_up(server)
    assert big.press("Queue check or fold").startswith("⏭ Queued")
    assert big.press("Queued") == "Nothing is queued."
    big.press("Queue check or fold")
    small.check_or_call()
    assert f"{big.name} to act" in small.panel
    server.skip(3)
    assert small.to_act

    big.press_again(
        next(
            (m, b)
            for m in big.private.messages
            for r in m["buttons"]
            for b in r
            if b["text"] == "Queue check"
        )
    )
    small.press("Bet")
    server.skip(3)
    assert big.sees("Call")
    assert "Queued" not in big.panel


def test_after_a_pause_the_turn_is_asked_for_again(server):
    group, gm, *people = gather(server, "Gil", "Ann", "Ben")
    gm.type("/newgame blitz")
    for person in people:
        person.press("Join", group)
    gm.type("/begin")
    small = next_to_act(people)
    asked = small.private.button("Call")[0]
    gm.type("/pause")
    server.wait(125)
    gm.type("/resume")
    again = small.private.button("Call")[0]
    assert again["message_id"] > asked["message_id"]
    assert not again["silent"]


def test_quick_taps_on_skip_ahead_wait_for_a_prompt_that_telegram_holds_back(server):
    _, small, big = heads_up(server)
    server.api("/faults", {"status": 429, "retry_after": 30, "chat": big.id})
    server.api("/send", {"user": small.id, "chat": small.id, "text": "/call"})
    before = server.engine("/time")
    assert [server.api("/clock", {})["now"] for _ in range(5)] == [before] * 5
    server.drain()
    assert server.api("/clock", {})["now"] == pytest.approx(before + 30, abs=1)
