"""A group that plays again: solo games, rematches, the club, guessing and watching."""

import re

from shared.model.units import DAY
from tests.chat.people import Chat, User, begin, gather, lie, next_to_act, play_to_showdown
from tests.chat.playthrough import assert_as_before

ANSWERS = ("Check", "Call", "Show my real cards", "Keep all my cards", "Pass", "Real: high")


def play_until(server, people, is_done, thought=0):
    """Everyone stays in, tells the truth and believes the others. Each answer is followed by some seconds."""
    pressed = set()
    for _ in range(1500):
        if is_done():
            return
        found = ((person, person.private.button(label)) for person in people for label in ANSWERS)
        waiting = ((p, each) for p, each in found if each and (p.id, str(each)) not in pressed)
        if move := next(waiting, None):
            person, button = move
            pressed.add((person.id, str(button)))
            person.press_again(button)
            if thought:
                server.skip(thought)
        else:
            server.skip()
    raise AssertionError(people[0].private.transcript()[-1500:])


def finish_by_quitting(*people):
    """The first places lowest."""
    for person in people:
        person.confirm("/quit")


def quick_game(gm, *others):
    begin([gm, *others])
    finish_after_a_hand(gm, *others)


def finish_after_a_hand(*best_first):
    for _ in best_first[1:]:
        actor = next_to_act(best_first)
        actor.type("/fold", actor.private)
    finish_by_quitting(*reversed(best_first[1:]))


def test_a_stranger_has_cards_in_two_taps_and_plays_a_solo_game_to_its_review(server):
    calls = len(server.api("/traffic?after=0")["calls"])
    ann = User(server, "Ann", group=None)
    ann.press("Play now")
    ann.press("🙂 Easy")
    server.skip_until(lambda: ann.to_act)
    assert re.search(r"Your cards.+Your turn$", ann.private.messages[-1]["text"], re.DOTALL)
    before = ann.private.messages
    server.skip(30 * DAY)
    assert ann.private.messages == before

    play_until(server, [ann], lambda: "What cost you most" in ann.private.text)
    assert "is the champion" in ann.private.text
    assert ann.sees("Add me to a group")
    assert {call["chat"] for call in server.api("/traffic?after=0")["calls"][calls:]} <= {None, ann.id}
    assert server.audit()["ok"]
    assert "begins with its first game" in ann.ask("/club", ann.private)
    assert_as_before("solo", {"Ann in private": ann.private.transcript()})


def test_a_solo_game_that_waits_is_found_again_and_does_not_get_in_the_way_of_a_groups(server):
    _, ann, ben = gather(server, "Ann", "Ben")
    ann.press("Play now")
    ann.press("😈 Hard")
    server.skip_until(lambda: ann.to_act)
    server.skip(60)
    ann.type("/solo", ann.private)
    assert "still going" in ann.press("🙂 Easy")
    server.skip(60)
    begin([ann, ben])
    assert "Ben" in ann.ask("/standings", ann.private)
    assert len(server.audit()["games"]) == 2


def test_a_group_plays_a_blitz_and_its_rematch_and_the_club_shows_both(server):
    group, ann, ben, cat = gather(server, "Ann", "Ben", "Cat")
    people = [ann, ben, cat]
    ann.type("/newgame blitz")
    assert "Only the GM" in ben.press("10 min", group)
    ann.press("10 min", group)
    for person in people:
        person.press("Join", group)
    ann.press("Add a computer", group)
    ann.press("Start the game", group)
    assert "It ends at about" in group.text
    for games in (1, 2):
        play_until(
            server, people, lambda games=games: group.text.count("is the champion") == games, thought=7
        )
        if games == 1:
            ben.press("🔁 Rematch", group)
            assert ["Rematch!" in each.private.text for each in people] == [True, False, True]
            ann.press("Join")
            cat.press("🔁 Rematch", group)
            assert re.search(r"blitz · 10 min.+4 players: Ben, Bolt\s🤖, Ann, Cat", group.text, re.DOTALL)
            ben.press("Start the game", group)

    club = cat.ask("/club")
    assert "season 1 · 2 games" in club
    assert sorted(re.findall(r"\d\. (\w+) [\d,]+ · won \d of 2", club)) == ["Ann", "Ben", "Cat"]
    assert "Bolt" not in club
    assert cat.ask("/club", cat.private).startswith(club)
    assert ann.private.text.count("Rematch!") == 1


def test_the_last_person_to_retire_is_not_asked_to_watch_a_game_that_ends_with_them(server):
    group, ann = gather(server, "Ann")
    begin([ann], robots=3)
    next_to_act([ann])
    ann.confirm("/quit")
    server.skip_until(lambda: "is the champion" in group.text)
    assert "Your place: 4 of 4" in ann.private.text
    assert not ann.private.button("Watch")


def test_a_retired_player_and_an_outsider_guess_and_are_scored_when_the_day_closes(server):
    group, ann, ben, cat, dan, eve = gather(server, "Ann", "Ben", "Cat", "Dan", "Eve", strangers=["Eve"])
    begin([ann, ben, cat, dan])
    dan.confirm("/quit")
    assert "Your place: 4 of 4" in dan.private.text
    dan.press("Watch")
    play_to_showdown([ann, ben, cat], [ann, ben])
    lie(ann, "As Ah")
    ben.press("Show my real cards")
    server.skip_until(lambda: ben.sees("Pass"))
    assert "Ann shows A♠ A♥" in dan.private.messages[-1]["text"]

    calls = len(server.api("/traffic?after=0")["calls"])
    assert "Your guess: Ann is lying" in dan.press("🤥 Ann")
    assert "Your guess: Ben is lying" in eve.press("🤥 Ben", group)
    assert "every hand is true" in cat.press("😇 All true")
    assert "for those who cannot accuse" in ben.press("🤥 Ann", group)
    assert {call["method"] for call in server.api("/traffic?after=0")["calls"][calls:]} == {
        "answerCallbackQuery"
    }
    for person in (ann, ben):
        person.press("Pass")
    assert re.search("Guesses: .*Ann lied ×1", group.text)
    assert "detectives" not in group.text

    ann.confirm("/endtable")
    server.skip_until(lambda: "Day 2" in group.text)
    told = "Dan · 3 points · 1 of 1 right\nCat · -1 point · 0 of 1 right\nEve · -1 point · 0 of 1 right"
    assert told in group.text
    assert told in dan.private.text
    finish_by_quitting(cat, ben)
    server.skip_until(lambda: "Armchair detective: Dan guessed for 3 points" in group.text)
    assert "Best detective: Dan, with 3 points" in eve.ask("/club")
    assert b"Eve" not in group.file("record")


def test_an_outsider_watches_in_private_keeps_only_the_news_and_stops(server):
    group, ann, ben, cat = gather(server, "Ann", "Ben", "Cat")
    begin([ann, ben])
    next_to_act([ann, ben])
    assert "You are watching" in cat.ask("/watch")
    watched = cat.private.messages[-1]["text"]
    assert "Hand 1" in watched
    assert "Your cards" not in watched
    actor = next_to_act([ann, ben])
    actor.type("/fold", actor.private)
    assert "🏆" in cat.private.text

    actor = next_to_act([ann, ben])
    cat.press("📰 Only the news")
    actor.check_or_call()
    assert "Hand 2" not in cat.private.text
    ann.confirm("/endtable")
    server.skip_until(lambda: "Day 1 is over" in cat.private.text)
    assert "You are watching" in cat.ask("/watch", cat.private)
    assert "no longer follow" in cat.ask("/watch off", cat.private)
    assert "no longer follow" in cat.press("Stop")
    ann.confirm("/endtable")
    server.skip_until(lambda: "Day 2 is over" in group.text)
    assert "Day 2 is over" not in cat.private.text


def test_whoever_leaves_the_group_stops_watching_loses_the_club_and_is_not_invited(server):
    group, ann, ben, cat = gather(server, "Ann", "Ben", "Cat")
    quick_game(ann, ben, cat)
    assert "1 game" in cat.ask("/club", cat.private)
    server.api(f"/chats/{group.id}/members/{cat.id}", {"status": "left"})
    server.drain()
    assert "begins with its first game" in cat.ask("/club", cat.private)
    ann.type("/rematch")
    assert (ben.sees("Join"), cat.sees("Join")) == (True, False)

    ben.press("Join")
    dan = User(server, "Dan", group)
    dan.type("/watch")
    server.api(f"/chats/{group.id}/members/{dan.id}", {"status": "left"})
    server.drain()
    assert "no game here for you" in dan.ask("/start watch-2", dan.private)
    ann.type("/begin")
    next_to_act([ann, ben])
    assert "Hand 1" not in dan.private.text


def test_a_lobby_that_was_never_played_invites_nobody_again(server):
    _, ann, ben = gather(server, "Ann", "Ben")
    assert "No game has been played here yet" in ann.ask("/rematch")
    quick_game(ann, ben)
    for _ in range(2):
        ann.type("/rematch")
        ann.confirm("/cancelgame")
    assert ben.private.text.count("Rematch!") == 1


def test_a_weekly_lobby_opens_by_itself_until_nobody_comes(server):
    group, ann, ben = gather(server, "Ann", "Ben")
    quick_game(ann, ben)
    assert "Only the GM" in ben.ask("/weekly sat 19:00")
    ann.type("/weekly")
    ann.pick("Sat", group)
    ann.press("19:00", group)
    assert "every week: Sat 19:00 UTC" in group.text
    assert "The next lobby opens by itself: Sat 19:00" in ben.ask("/club")

    ben.type("/rematch")
    assert ben.ask("/weekly off") == ben.ask("/weekly sun 10:00") != ""
    assert "Someone else has set the weekly lobby" in group.text
    ben.confirm("/cancelgame")

    server.skip(DAY + 7 * 3600)
    assert "This week's lobby is open" in ben.private.text
    for person in (ann, ben):
        person.press("Join")
    ann.type("/begin")
    finish_after_a_hand(ann, ben)
    for lobbies in (2, 2, 2):
        for _ in range(7):
            server.skip(DAY)
        assert group.text.count("This week's lobby is open") == lobbies
    assert "next lobby" not in ben.ask("/club")


def test_the_club_follows_its_group_starts_a_season_for_an_admin_and_forgets_whoever_is_erased(server):
    group, ann, ben, cat = gather(server, "Ann", "Ben", "Cat", basic=True)
    quick_game(ann, ben, cat)
    assert "Champions, latest first: Ann" in ben.ask("/club")
    other, dan = gather(server, "Dan")
    assert "begins with its first game" in dan.ask("/club", other)

    ann.group = ben.group = group = Chat(server, server.api(f"/chats/{group.id}/upgrade", {})["id"])
    server.drain()
    assert "/club" in cat.ask("/privacy", cat.private)
    cat.press("Erase my name")
    cat.press("Yes")
    club = ben.ask("/club")
    assert re.findall(r"\d\. (\w+)", club) == ["Ann", "Ben"]
    assert club.endswith("Ann 0–1")

    assert "Only an admin" in ben.press("New season", group)
    server.api(f"/chats/{group.id}/members/{ann.id}", {"status": "administrator"})
    ann.press("New season", group)
    ann.pick("Yes, start afresh", group)
    assert re.search("season 2 · 0 games.+Season 1: Ann led after 1 game", ben.ask("/club"), re.DOTALL)


def test_a_weekly_lobby_outlives_the_lobby_that_set_it_and_its_owner_or_an_admin_stops_it(server):
    group, ann, ben = gather(server, "Ann", "Ben")
    ann.type("/newgame blitz")
    ann.type("/weekly sat 19:00")
    ann.confirm("/cancelgame")
    server.skip(DAY + 7 * 3600)
    assert "This week's lobby is open" in group.text
    assert "No lobby opens by itself" in ann.ask("/weekly off", ann.private)
    ann.type("/weekly sat 19:00")
    server.api(f"/chats/{group.id}/members/{ben.id}", {"status": "administrator"})
    assert "No lobby opens by itself" in ben.ask("/weekly off")
    assert "next lobby" not in ben.ask("/club")


def test_a_rematch_keeps_the_games_language(server):
    group, ben = gather(server, "Ben")
    User(server, "Anya", group, language="ru").type("/newgame blitz")
    server.api(f"/chats/{group.id}/members/{ben.id}", {"status": "administrator"})
    ben.type("/gm")
    ben.type("/cancelgame")
    ben.press("Да", group)
    ben.type("/rematch")
    assert "Реванш!" in group.text
