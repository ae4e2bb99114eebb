"""With many tables the group has one overview, and only the news that matters."""

import re

from tests.chat.people import User, accuse, begin, gather


def live_messages(group):
    return [
        each
        for each in group.messages
        if any("My cards" in b["text"] for row in each["buttons"] for b in row)
    ]


def three_private_tables(server):
    group, gm = gather(server, "Gil")
    people = [gm, *(User(server, name, group) for name in ("Ann", "Ben", "Cat", "Dan", "Eve"))]
    begin(people, "championship", private_jackpots="off")
    counts = []
    for tag, (host, guest) in enumerate(zip(people[::2], people[1::2], strict=True), start=1):
        host.type("/table holdem", host.private)
        guest.type(f"/sit table{tag}", guest.private)
        server.skip(5)
        counts.append(len(live_messages(group)))
    assert counts == [1, 2, 1]
    return group, people


def test_the_third_table_brings_an_overview_which_follows_every_table_until_one_is_left(server):
    group, people = three_private_tables(server)
    for pair in (people[:2], people[4:]):
        actor, other = sorted(pair, key=lambda person: not person.to_act)
        actor.press("Call")
        assert f"👉 {other.name}" in live_messages(group)[0]["text"]
    for person in people[:4]:
        person.type("/leave", person.private)
    server.skip_until(lambda: "tables" not in live_messages(group)[0]["text"])
    (last,) = live_messages(group)
    assert last["text"].startswith("#table3")


def test_a_verdict_reaches_the_group_without_a_picture_and_a_turn_can_be_played_behind_my_table(server):
    group, (ann, ben, *_) = three_private_tables(server)
    while actor := next((person for person in (ann, ben) if person.to_act), None):
        actor.press("My table", group)
        actor.press("Check" if actor.in_secret.button("Check") else "Call", actor.in_secret)
    for person in (ann, ben):
        person.press("Show my real cards")
    server.skip(10)
    accuse(ann, ben)
    ben.press("Pass")
    assert f"{ann.name} accuses {ben.name}" in group.text
    assert [each for each in group.messages if each["media"]] == []


def test_the_overview_says_who_is_asked_what_and_who_won(server):
    group, (ann, ben, *_) = three_private_tables(server)
    while actor := next((person for person in (ann, ben) if person.to_act), None):
        actor.check_or_call()
    assert re.search(r"#table1 .*🎭 \w+, \w+ to show", live_messages(group)[0]["text"])
    for person in (ann, ben):
        person.press("Show my real cards")
    server.skip(10)
    assert re.search(r"#table1 .*🔎 \w+, \w+ may accuse", live_messages(group)[0]["text"])
    for person in (ann, ben):
        person.press("Pass")
    assert re.search(r"#table1 .*🏆 \w+ \d+", live_messages(group)[0]["text"])
