"""The GM's commands, in the group and in private."""

import pytest

from tests.chat.people import Chat, begin, gather, next_to_act


def test_a_gm_of_two_games_who_plays_in_neither_is_asked_which_one_is_meant(server):
    first, ann = gather(server, "Ann", title="Office")
    second = Chat(server, server.api("/groups", {"title": "Family"})["id"])
    ann.type("/newgame")
    ann.press("New championship", second)

    assert "Which is this for?\n/announce Pizza <b>at</b> 8" in ann.ask(
        "/announce Pizza <b>at</b> 8", ann.private
    )
    question = ann.private.button("Family")
    ann.press_again(question)
    ann.press_again(question)
    assert (second.text.count("From the GM, Ann:\nPizza <b>at</b> 8"), "Pizza" in first.text) == (1, False)

    ann.ask("/settings", ann.private)
    for label in ("Office", "Clocks", "Time for a turn", "15 s"):
        ann.pick(label)
    assert ["(turn_time) to 15 s" in group.text for group in (first, second)] == [True, False]

    ann.ask("/cancelgame", ann.private)
    ann.pick("Office")
    ann.press("Yes")
    assert "Cancel the game for everyone?" in ann.ask("/cancelgame", ann.private)
    ann.press("Yes")
    assert all("The game is cancelled" in group.text for group in (first, second))


def test_in_private_a_gms_order_is_for_the_game_they_run_not_one_they_play_in(server):
    own, ann = gather(server, "Ann")
    other, ben = gather(server, "Ben")
    ann.type("/newgame")
    ben.type("/newgame")
    ann.press("Join", other)
    ann.ask("/addbot 2", ann.private)
    assert ["added 2 computer players" in group.text for group in (own, other)] == [True, False]
    for gm in (ann, ben):
        gm.confirm("/cancelgame")


def test_chips_are_adjusted_by_typing_or_from_the_desk(server):
    group, ann, ben, _ = people = gather(server, "Ann", "Ben", "Bea")
    begin(people[1:], "championship")
    assert ann.ask("/adjust Be +5 quiz") == "Whose chips do you adjust?\n+5 quiz"
    assert ann.pick("Bea", group)["text"] == "Adjust the chips of Bea by +5? Everyone is told why:\nquiz"
    ann.press("No", group)
    assert "at most 10,000 from Ben" in ann.ask("/adjust Ben -10,001 greed")

    ann.ask("/adjust ben +1,500 won <the> quiz: 3 of 4")
    yes = group.button("Yes, adjust")
    assert ben.press_again(yes, group) == "That question is for someone else."
    ann.press_again(yes, group)
    ann.press_again(yes, group)
    told = "Ann adjusted the chips of Ben by +1,500, to 11,500.\nwon <the> quiz: 3 of 4"
    assert (told in group.text, told in ben.private.text) == (True, True)

    ann.ask("/gm", ann.private)
    for label in ("Adjust chips", "Ben", "−500", "A penalty", "Yes"):
        ann.pick(label)
    assert "by −500, to 11,000.\nA penalty" in group.text
    assert "1. Ben · 11,000" in ben.ask("/standings")
    ann.confirm("/cancelgame")


def test_an_admin_who_names_someone_appoints_nobody_and_a_gm_who_never_played_is_dismissed_by_name(server):
    group, ann, ben, cat = gather(server, "Ann", "Ben", "Cat")
    begin([ann, ben], "championship")
    server.api(f"/chats/{group.id}/members/{cat.id}", {"status": "administrator"})
    assert cat.ask("/gm Ben").startswith("Nothing changed: you are not a GM.")
    assert cat.ask("/pause").startswith("Only the GM, Ann")
    cat.ask("/gm")
    ann.confirm("/gm off Cat")
    assert "Ann dismissed Cat as a GM." in group.text
    assert cat.ask("/pause", cat.private).startswith("There is no game here for you")
    ann.confirm("/cancelgame")


def test_a_void_hand_gives_the_chips_back_and_shows_no_card(server):
    group, *people = gather(server, "Ann", "Ben")
    begin(people)
    actor = next_to_act(people)
    actor.type("/raise 900", actor.private)
    people[0].confirm("/void")
    assert "1,300" in next(m["text"] for m in group.messages if "hand 1 void" in m["text"])
    assert people[1].ask("/standings").count("10,100") == 2
    assert "Hand 1 · hold'em · void" in people[1].ask("/history")
    people[1].pick("Hand 1", group)
    assert not set("♠♥♦♣") & set(group.text)
    assert "Hand 2" in next_to_act(people).panel
    people[0].confirm("/cancelgame")


def test_no_gm_command_works_for_anyone_else(server):
    group, ann, ben = gather(server, "Ann", "Ben")
    begin([ann, ben])
    next_to_act([ann, ben])
    before = [ann.ask(query, ann.private) for query in ("/standings", "/settings", "/schedule")]
    orders = (
        "/begin; /addbot; /set bonus 0; /set preset friendly; /gmtable now draw; /endtable; /nextday; "
        "/pause; /resume; /adjust Ben +5 why not; /adjust; /void; /announce hi; /kick Ann; /gm Ben; "
        "/export; /cancelgame"
    )
    for number, order in enumerate(orders.split("; ")):
        assert ben.ask(order, ben.private if number % 2 else group).startswith("Only the GM, Ann"), order
    assert [ann.ask(query, ann.private) for query in ("/standings", "/settings", "/schedule")] == before
    ann.confirm("/cancelgame")


@pytest.mark.parametrize(("hour", "silent"), [(3, True), (15, False)])
def test_news_at_night_comes_without_a_sound(server, hour, silent):
    group, ann, ben = gather(server, "Ann", "Ben")
    offset = (hour - int(server.engine("/status")["now"] // 3600) + 12) % 24 - 12
    begin([ann, ben], "championship", timezone=f"UTC{offset:+}")
    ann.type("/announce Wake up")
    for chat, words in ((group, "Day 1 · minimum bet"), (group, "Wake up"), (ben.private, "Wake up")):
        assert [m["silent"] for m in chat.messages if words in m["text"]] == [silent]
    ann.confirm("/cancelgame")
