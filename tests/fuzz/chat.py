"""Forged buttons, forged links and wild typing from one player, at a table where it is another's turn."""

import re
from random import Random

from bot.presses import MenuPage, Press, pack, unpack
from bot.routing.catalogue import COMMANDS, PAGES
from tests.chat.people import User, begin, gather, next_to_act
from tests.fuzz import wild
from tests.fuzz.targets import forged_data


def forge(server, seed, cases):
    """The forgers are a rival at the table and a stranger. Neither is the GM, and the rival never leaves."""
    chance = Random(seed)
    group, gm, *others = gather(server, "Gil", "Ann", "Ben")
    begin([gm, *others], turn_time="24h")
    victim = next_to_act([gm, *others])
    rival, stranger = next(each for each in others if each is not victim), User(server, "Mal", group)
    panel = next(each for each in reversed(victim.private.messages) if "Your cards" in each["text"])
    theirs = [button["callback_data"] for row in panel["buttons"] for button in row]
    game, cards = unpack(theirs[0]).game, re.search(r"Your cards +(\S+ \S+)", panel["text"])[1]
    assert cards not in rival.panel

    def table():
        view = server.engine(f"/games/{game}/tables/1")
        return view["turn"], view["pot"], [(seat["chips"], seat["folded"]) for seat in view["seats"]]

    before, start = table(), server.api("/status")["calls"]
    erase = pack(Press(MenuPage("erase", ("yes",)), game, victim.id))
    links = [f"/start {name}-{game}" for name in ("history", "settings", "joined", "privacy", "cards")]
    for forger in (rival, stranger):
        for chat in (group, forger.private):
            for data in (*theirs, erase):
                _press(forger, chat, data)
        for link in links:
            forger.type(link, forger.private)
    for _ in range(cases):
        forger = chance.choice((rival, stranger))
        chat = chance.choice((group, forger.private))
        if chance.random() < 0.5:
            data = forged_data(
                chance, game, chance.choice((None, forger.id, forger.id, victim.id)), list(PAGES)
            )
            if not re.search("quit|erase", data):
                _press(forger, chat, data)
        elif (name := chance.choice(list(COMMANDS))) not in ("lang", "newgame"):
            forger.type(f"/{name} {wild.words(chance)}"[:4000].replace("\0", "").strip(), chat)

    assert table() == before
    assert victim.name in group.text
    calls = server.api(f"/traffic?after={start}")["calls"]
    assert any(call["chat"] == stranger.id for call in calls)
    assert [
        call for call in calls if call["chat"] != victim.id and f"<b>{cards}</b>" in str(call["params"])
    ] == []
    assert any(f"<b>{cards}</b>" in str(call["params"]) for call in server.api("/traffic")["calls"])
    assert [
        call
        for call in calls
        if call["chat"] != victim.id and call["params"].get("text", "").startswith(cards)
    ] == []
    assert [
        call["error"]
        for call in calls
        if call["status"] != 200 and "not modified" not in call["error"] and "not found" not in call["error"]
    ] == []
    gm.type("/lang en")
    gm.confirm("/cancelgame")


def _press(forger, chat, data):
    """On the last message that they can see."""
    assert forger.press_again((chat.messages[-1], {"callback_data": data}), chat), data
