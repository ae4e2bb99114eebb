"""Private tables, a jackpot that the whole field may accuse, and the card picker."""

import re

from tests.chat.people import accuse, begin, bet_round, gather, lie, next_to_act


def championship(server, *names, **settings):
    """Its GM table is hours away, whatever the shared clock says."""
    group, *people = gather(server, *names)
    hour = int(server.engine("/status")["now"] // 3600)
    begin(
        people,
        "championship",
        day_start=f"{hour % 24}:00",
        gm_table_times=f"{(hour + 20) % 24}:00",
        **settings,
    )
    return group, *people


def sit_together(host, guest, variant):
    host.type(f"/table {variant}", host.private)
    host.pick(guest.name)
    host.press("Close")
    assert "invites you to play" in guest.private.messages[-1]["text"]
    guest.press("Sit down")


def test_two_private_tables_run_at_once_change_their_game_and_stop_for_the_gm_table(server):
    group, ann, ben, cat, dan = championship(server, "Ann", "Ben", "Cat", "Dan")
    assert "High/low is for the GM's tables only" in ann.ask("/table stud-hilo")
    sit_together(ann, ben, "holdem")
    sit_together(cat, dan, "draw")
    server.skip(6)
    assert re.search(r"#table1 · hold'em · .*\n#table2 · five-card draw", ann.ask("/tables"))

    actor = next_to_act([ann, ben])
    assert actor.sees("Raise to 400")
    assert actor.ask("/allin", actor.private).startswith("There is no all-in at a limit table.")
    assert actor.ask("/raise 401", actor.private).startswith("The most you can put in is 400.")
    ann.type("/table stud", ann.private)
    ben.press("Agree to seven-card stud", group)
    actor.press("Fold")
    assert "everyone else folded" not in group.text
    server.skip(5)
    assert "#table1 · Hand 3 · seven-card stud" in ann.panel

    ann.type("/gmtable now")
    assert cat.ask("/sit", cat.private).startswith("You will move to the GM's table")
    folder = next_to_act([cat, dan])
    folder.type("/fold", folder.private)
    assert "Bonus 300" in cat.private.text
    server.skip(5)
    assert "No hand starts here until the GM's table is over." in dan.panel
    server.skip(600)
    assert "#table2 has closed after 1 hand." in group.text


def test_a_lie_picked_card_by_card_shows_a_jackpot_and_an_outsider_catches_it(server):
    group, ann, ben, cat = championship(server, "Ann", "Ben", "Cat")
    sit_together(ann, ben, "draw")
    server.skip(5)
    bet_round([ann, ben])
    for person in (ann, ben):
        person.press("Keep all my cards")
    bet_round([ann, ben])

    ann.press("Other")
    for label in ("A", "K", "♦", "2", "Undo", "♠", "Q", "J", "10"):
        ann.pick(label, exactly=True)
    ann.pick("Lie: royal flush")
    assert "give it away" in ann.private.messages[-1]["text"]
    ann.press("Yes")
    ben.press("Show my real cards")
    server.skip(10)

    assert "A jackpot hand is shown · #table1" in group.text
    assert "1 in 790,000" in cat.panel
    accuse(cat, ann)
    for person in (ann, ben):
        person.press("Pass")
    server.skip(59)
    assert "A lie!" not in group.text
    server.skip(1)
    assert "Cat accuses Ann…\n🤥 A lie!" in group.text
    assert re.search(r"Cat gets [\d,]+ of it", cat.private.messages[-2]["text"])
    assert server.audit()["ok"]


def test_a_guest_without_the_private_chat_is_invited_in_the_group_and_an_unpaid_jackpot_is_told(server):
    group, ann, ben = championship(server, "Ann", "Ben")
    server.api(f"/users/{ben.id}/block", {})
    ann.type("/table draw", ann.private)
    assert ann.ask("/invite zed", ann.private).startswith("Nobody in this game has that name")
    ann.type("/invite ben", ann.private)
    assert "Ben: Ann invites you to five-card draw at #table1." in group.text
    ben.ask("/start", ben.private)
    ben.press("Sit down", group)

    server.skip(5)
    lie(ann, "As Ks Qs Js Ts")
    server.skip_until(lambda: "No jackpot is paid to Ann." in group.text or bet_round([ann, ben]))
