"""The lobby, its GM, and a newcomer."""

from tests.chat.people import begin, gather


def test_pressing_join_again_and_again_gives_one_seat_and_only_pop_ups(server):
    group, ann = gather(server, "Ann")
    ann.press("New blitz", group)
    ann.press("Join", group)
    before = group.messages
    assert {ann.press("Join", group) for _ in range(30)} == {"You have already joined."}
    assert group.messages == before
    assert "1 player: Ann" in group.text
    assert ann.press("Start the game", group).startswith("A game needs two players")


def test_only_a_gm_runs_the_game_and_an_admin_can_take_over(server):
    group, ann, ben, cat = gather(server, "Ann", "Ben", "Cat")
    begin([ann, ben, cat])
    for command in ("/pause", "/kick", "/cancelgame", "/set bonus 0", "/gm"):
        assert ben.ask(command).startswith("Only the GM, Ann, can do that.")
    assert "anonymously" in ben.ask("/pause", anonymous="channel")
    assert ann.ask("/set turn_time 3") == "turn_time is unchanged. It accepts: 10s … 24h"

    server.api(f"/chats/{group.id}/members/{ben.id}", {"status": "administrator"})
    assert ben.ask("/gm") == "Ben, an admin of this group, is now a GM."
    ben.ask("/kick")
    ben.press("Cat", group)
    ben.press("Yes", group)
    assert "Cat is out, in place 3: removed by the GM" in group.text

    ann.ask("/cancelgame")
    ann.press("Yes", group)
    assert "The seed that dealt every card" in group.messages[-1]["text"]
    assert "Liar's poker blitz" in ann.ask("/newgame blitz")


def test_the_link_in_the_rules_opens_the_practice_lessons(server):
    _, ann = gather(server, "Ann")
    ann.ask("/rules", ann.private)
    assert ann.private.messages[-1]["buttons"][0][0]["url"].endswith("?start=practice")
    ann.ask("/start practice", ann.private)
    assert ann.sees("1. Poker")


def test_a_newcomer_is_told_the_rules_and_where_to_begin(server):
    _, ann = gather(server, "Ann")
    assert "keeps only 1/20" in ann.ask("/rules", ann.private)
    assert "/newgame blitz" in ann.ask("/help", ann.private)
    assert "/help" in ann.ask("hello?", ann.private)
    assert "works in a group" in ann.ask("/newgame", ann.private)
    assert "no game here" in ann.ask("/call")
    assert "/newgame blitz, /newgame championship" in ann.ask("/newgame chess")
    forged = ann.private.messages[0], {"callback_data": "1::take_over"}
    assert ann.press_again(forged).startswith("That button no longer works")
