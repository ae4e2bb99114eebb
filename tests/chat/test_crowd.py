"""A hundred players with the longest names. The playground refuses whatever is over Telegram's limits."""

import re

from tests.chat.people import User, gather


def test_a_hundred_players_run_a_day_and_every_message_is_accepted(server):
    group, gm = gather(server, "Gil")
    calls = server.api("/status")["calls"]
    gm.type("/newgame")
    for setting in ("cull_every 1", "gm_table_length 5", "min_bets 100, 100000"):
        gm.type(f"/set {setting}")
    people = [User(server, f"{n:02}" + "🦊" * 62, group, starts_bot=False) for n in range(100)]

    def everyone_types(text, where):
        server.send_together({"user": each.id, "chat": where(each).id, "text": text} for each in people)

    everyone_types("/start", lambda person: person.private)
    everyone_types("/join@liarpoker_bot", lambda _: group)
    assert "100 players: " in group.text
    gm.type("/begin")
    gm.type("/gmtable now")
    everyone_types("/sit", lambda person: person.private)
    server.skip(5)
    gm.type("/tables")
    assert group.button("Open a private table")[0] == group.messages[-1]
    assert group.text.count("the GM's table · hold'em") == 12
    gm.confirm("/nextday")
    for _ in range(9):  # everyone's time runs out, up to the big blind
        server.skip(60)
    server.skip_until(lambda: "Day 1 is over" in group.text)
    assert len(group.button("Spare them all")[0]["buttons"]) == 96  # Such long names get a row each.

    asked = gm.type("/standings")
    assert "100. " in group.messages[-1]["text"]
    pages = [message for message in group.messages if message["message_id"] > asked]
    lines = [line for page in pages for line in page["text"].splitlines() if re.match(r"\d+\. ", line)]
    assert [line.partition(".")[0] for line in lines] == [str(place) for place in range(1, 101)]
    assert len({line.split()[1] for line in lines}) == 100
    assert max(map(len, lines)) <= 45
    folded = sum(
        e["length"] for page in pages for e in page["entities"] if e["type"] == "expandable_blockquote"
    )
    assert len(pages) <= 2
    assert folded > 0.8 * sum(len(page["text"].encode("utf-16-le")) // 2 for page in pages)

    gm.confirm("/nextday")
    assert re.search(r"Below the minimum bet.* 88 more", group.text)
    gm.confirm("/nextday")
    assert ("is the champion" in group.text, "\n100. " in group.text.partition("champion!")[2]) == (
        True,
        True,
    )
    assert group.file("bankrolls.png")
    ours = {group.id, *(person.id for person in people)}
    sent = server.api(f"/traffic?after={calls}")["calls"]
    assert [call["error"] for call in sent if call["chat"] in ours and call["status"] != 200] == []
