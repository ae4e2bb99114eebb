"""Adding the bot, joining a game, and the first turn."""

from tests.chat.people import Chat, accuse, begin, gather, next_to_act, play_to_showdown


def join(person):
    message, button = person.group.button("Join")
    press = {"chat": person.group.id, "message_id": message["message_id"], "data": button["callback_data"]}
    return person.server.api("/press", {"user": person.id, **press})


def test_the_playgrounds_first_group_is_greeted_in_three_lines_and_offered_a_game(server):
    (greeting,) = Chat(server, -1001000000001).messages
    assert len(greeting["text"].splitlines()) == 3
    assert "New blitz" in greeting["buttons"][0][0]["text"]


def test_a_stranger_joins_in_two_taps_and_a_friend_in_one(server):
    _, ann, ben = gather(server, "Ann", "Ben", strangers=["Ben"])
    ann.type("/newgame blitz")
    assert join(ann)["url"] is None
    assert ann.private.messages[-1]["text"].startswith("✅ You're in the game in Poker.")

    address, _, payload = join(ben)["url"].partition("?start=")
    assert address == "https://t.me/liarpoker_bot"
    assert ben.ask(f"/start {payload}", ben.private) == ann.private.messages[-1]["text"]
    ann.confirm("/cancelgame")

    _, outsider = gather(server, "Cat")
    assert "Welcome" in outsider.ask(f"/start {payload}", outsider.private)


def test_the_bot_says_which_rights_it_lacks_and_when_it_has_them(server):
    (group,) = gather(server)
    alice = Chat(server, 1001)
    server.api("/send", {"user": alice.id, "chat": alice.id, "text": "/start"})

    def becomes(status, chat, words):
        server.api(f"/chats/{group.id}/bot", {"status": status})
        assert words in chat.text

    server.api(f"/chats/{group.id}/permissions", {"media": False})
    becomes("restricted", alice, "I may not send messages in Poker")
    becomes("member", group, "I may not send photos or files here")
    becomes("administrator", group, "I now have every right")


def test_a_slow_player_is_warned_with_a_sound_and_no_trace_stays(server):
    group, *people = gather(server, "Ann", "Ben")
    begin(people)
    slow = next_to_act(people)
    before = slow.private.messages
    server.skip(30)
    *earlier, warning = slow.private.messages
    assert earlier == before[:-1]
    assert (warning["text"].endswith("⏳ Your time bank is running!"), warning["silent"]) == (
        True,
        False,
    )
    slow.check_or_call()
    assert "bank is running" not in slow.private.text + group.text
    people[0].confirm("/cancelgame")


def test_a_verdict_is_pictured_for_the_group_and_its_players(server):
    group, ann, ben = gather(server, "Ann", "Ben")
    begin([ann, ben], jackpots_per_day=0, false_accuser_keeps="9/10")
    play_to_showdown([ann, ben], [ann, ben])
    for person in (ann, ben):
        person.press("Show my real cards")
    server.skip(10)
    accuse(ann, ben)
    ben.press("Pass")
    for chat in (group, ann.private, ben.private):
        *_, verdict, picture = chat.messages
        assert "Ann accuses Ben" in verdict["text"]
        assert (picture["media"]["name"], picture["silent"]) == ("hand-1.png", True)
    ann.confirm("/cancelgame")
