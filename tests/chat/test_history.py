"""Past hands and a player's figures: everything of one's own in private, and no secret in the group."""

import re

from tests.chat.people import begin, gather, lie, next_to_act, play_to_showdown


def test_a_lie_that_stood_is_in_the_liars_private_history_and_figures_alone(server):
    _, ann, ben, cat = gather(server, "Ann", "Ben", "Cat")
    begin([ann, ben, cat])
    assert ann.ask("/history") == "No hand has been finished yet."
    play_to_showdown([ann, ben, cat], [ann, ben])
    real = re.search(r"Your cards\W+(\S+ \S+)", ann.panel)[1]
    lie(ann, "As As")
    ben.press("Show my real cards")
    server.skip_until(lambda: ben.sees("Pass"))
    for person in (ann, ben):
        person.press("Pass")

    assert f"Hand 1 · {real} · " in ann.ask("/history", ann.private)
    own = ann.pick("Hand 1")["text"]
    assert f"Your cards  {real}" in own
    assert f"You lied. You really had {real}" in own
    public = ann.ask("/history 1")
    assert "Cat folded" in public
    for told in (public, ben.ask("/history #1", ben.private), cat.ask("/history 1", cat.private)):
        assert "Ann shows A♠ A♠" in told
        assert (real in told, "lied" in told) == (False, False)
    assert "Your cards" not in public
    assert ann.ask("/history 2").startswith("No finished hand has that number")

    assert "Lies told: 1" in ann.ask("/stats", ann.private)
    for told in (ann.ask("/stats"), ben.ask("/stats ann", ben.private)):
        assert re.match(r"📈 Ann .*Showdowns: 1", told, re.DOTALL)
        assert "Lies told" not in told
    ann.confirm("/cancelgame")


def test_history_turns_its_pages_and_the_groups_link_opens_ones_own(server):
    group, *people = gather(server, "Ann", "Ben")
    ann = people[0]
    begin(people)
    for _ in range(7):
        actor = next_to_act(people)
        actor.type("/fold", actor.private)
    assert re.findall(r"Hand (\d)", ann.ask("/history")) == list("765432")
    link = group.button("💬 My own")[1]["url"]
    assert re.findall(r"Hand (\d)", ann.pick("Earlier", group)["text"]) == ["1"]
    assert "Your past hands" in ann.ask(f"/start {link.partition('=')[2]}", ann.private)
    ann.confirm("/cancelgame")
