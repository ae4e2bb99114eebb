from tests.chat.people import begin, gather, next_to_act


def test_a_player_is_erased_mid_hand_and_the_others_play_on(server):
    group, ann, ben, cat = gather(server, "Ann", "Benedict", "Cat")
    begin([ann, ben, cat])
    next_to_act([ann, ben, cat])
    assert "What I keep" in ben.ask("/privacy")
    assert group.button("Erase")[1]["url"].endswith("?start=privacy")

    ben.ask("/start privacy", ben.private)
    ben.press("Erase")
    assert "cannot be undone" in ben.private.text
    assert ben.pick("Yes, erase")["text"].startswith("Erased.")
    start = server.api("/status")["calls"]

    while "Hand 3" not in ann.private.text:
        person = next_to_act([ann, cat])
        person.type("/fold", person.private)
    assert "Player " in ann.ask("/standings")
    ann.ask("/history 1")
    ann.confirm("/cancelgame")
    calls = server.api(f"/traffic?after={start}")["calls"]
    assert [call for call in calls if call["chat"] == ben.id or "Benedict" in str(call["params"])] == []
    assert server.audit()["ok"]
