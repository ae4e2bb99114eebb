"""A whole blitz through every real part."""

import hashlib
import re

from tests.chat.people import accuse, begin, gather, lie, next_to_act, play_to_showdown
from tests.chat.playthrough import assert_as_before
from tests.live.server import WarmServer


def showdown(server, people, shower, watcher, cards=None):
    play_to_showdown(people, [shower, watcher])
    if cards:
        lie(shower, cards)
    else:
        shower.press("Show my real cards")
    watcher.press("Show my real cards")
    server.skip_until(lambda: watcher.sees("Pass"), "the reveal")
    shower.press("Pass")


def play_out_the_day(server, group, people, day):
    """Between hands the table's ten minutes run out. A leader who may pick spares everyone."""
    server.skip(600)
    assert f"Day {day} is over" in group.text
    if leader := next((person for person in people if person.sees("Spare them all")), None):
        leader.press("Spare them all")


def shove_until_the_end(server, group, people):
    def next_move():
        wanted = ("All-in", "Call", "Pass")
        moves = ((person, label) for person in people for label in wanted if person.sees(label))
        return "over" if "is the champion" in group.text else next(moves, None)

    while (move := server.skip_until(next_move)) != "over":
        person, label = move
        person.press(label)
        if label == "All-in":
            person.press("Yes")


def test_a_blitz_is_played_to_its_champion(tmp_path):
    with WarmServer(tmp_path) as server:
        group, *people = gather(server, "Ann", "Ben", "Cat", "Dan", "Eve", "Fay")
        ann, ben, cat, dan, eve, fay = people
        begin(people, game_time="none", gm_table_length=10, min_bets=100, cull_every=2)
        assert "Bonus 100: you have 10,100." in fay.private.text

        showdown(server, people, ann, ben, "As Ah")
        ben.press("Pass")
        assert re.search(r"Ann shows A♠ A♥ .*Ann wins 1,250", group.text, re.DOTALL)
        assert "Ann really had" not in group.text

        showdown(server, people, cat, dan, "Ks Kh")
        accuse(dan, cat)
        assert "A lie! Cat really had" in group.text
        assert "Cat is fined" in group.text

        showdown(server, people, eve, fay)
        accuse(fay, eve)
        assert "The truth! Eve really had those cards." in group.text
        assert re.search(r"Fay is fined [\d,]+ for a false accusation", group.text)

        play_out_the_day(server, group, people, 1)
        assert "Day 2 · minimum bet 200" in group.text
        assert "five-card draw" in next_to_act(people).panel
        assert "five-card draw\nNo limit, minimum bet 200" in group.text
        while actor := next((person for person in people if person.to_act), None):
            actor.type("/fold", actor.private)
        play_out_the_day(server, group, people, 2)
        assert "Cat is out, in place 6: forced retirement" in group.text

        for day in (3, 4, 5):
            play_out_the_day(server, group, people, day)
        assert "The final is hold'em." in group.text
        shove_until_the_end(server, group, people)

        ending = "\n".join(message["text"] for message in group.messages[-4:])
        champion = next(person for person in people if f"{person.name} is the champion" in ending)
        assert "The book of lies: 2 lies, 1 caught" in ending
        seed, commitment = re.search(r"every card:\n(.+)\n.+\n(\w{64})", ending).groups()
        assert hashlib.sha256(seed.encode()).hexdigest() == commitment
        assert commitment in next(m["text"] for m in group.messages if "sealed seed" in m["text"])

        audit = server.audit()
        (game,) = audit["games"]
        assert (audit["ok"], game["format"], game["status"], game["day"]) == (True, "blitz", "finished", 6)
        assert [user for user, chips in game["chips"].items() if chips] == [str(champion.id)]
        for job, times in {"start_day": 5, "schedule_tables": 6, "open_tables": 6, "close_day": 5}.items():
            assert server.log.count(f'"daily job done" game=1 job={job}') == times
        assert server.complaints == []
        assert {call["status"] for call in server.api("/traffic?after=0")["calls"]} == {200}

        assert_as_before(
            "blitz", {"The group": group.transcript(), "Ann in private": ann.private.transcript()}
        )
