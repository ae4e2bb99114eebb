"""What players are told of dues, from the morning to the close."""

from shared.model.units import MINUTE
from tests.chat.people import gather, next_to_act
from tests.chat.test_commands import start_championship


def test_nobody_is_charged_without_having_been_told_in_private(server):
    group, *people = gather(server, "Ann", "Ben", "Cat", "Dan")
    ann, ben, cat, dan = people
    start_championship(people, turn_time="24h")
    assert "Play 8 hands before today's last table ends, or pay 200" in group.text
    server.skip_until(lambda: "You have 8 hands to play today, or you pay 1,600." in dan.private.text)
    for person in (ann, ben, cat):
        person.press("Sign up", group)
    server.skip_until(lambda: "The table is open" in group.text)

    cat.type("/leave", cat.private)
    assert "Leaving now costs you 1,900 when the day closes. Sit down again for 8 hands" in cat.private.text
    cat.press("Sit down")
    leaver = next_to_act([ann, ben, cat])
    server.skip(23 * MINUTE)
    assert "you cannot come back.\n• You then pay 1,700" in leaver.ask("/leave", leaver.private)
    leaver.press("Yes, leave")
    next_to_act([ann, ben, cat]).type("/fold")
    assert "costs you 1,700 when the day closes" in leaver.private.text

    ann.confirm("/endtable")
    server.skip_until(lambda: "Day 1 is over" in group.text)
    assert f"{leaver.name} −1,400 · 7 hands, and the bonus back\nDan −1,600 · 8 hands" in group.text
    assert "You missed 8 hands, and paid 1,600." in dan.private.text
    ann.confirm("/cancelgame")
