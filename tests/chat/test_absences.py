"""A GM who pauses overnight, a player who walks out, and a GM who never comes back."""

from shared.model.units import DAY, HOUR
from tests.chat.people import begin, gather, next_to_act


def test_a_pause_of_eight_hours_costs_no_turn_no_blind_and_no_player(server):
    group, *people = gather(server, "Ann", "Ben")
    begin(people, last_day=1, turn_time=30)  # the final, whose blinds double every three minutes
    actor = next_to_act(people)
    server.skip(10)
    people[0].type("/pause")
    assert "paused" in actor.ask("/call")
    server.skip(8 * HOUR)
    people[0].type("/resume")
    server.skip(20)
    assert actor.press("Call") == "You called 50."
    standings = actor.ask("/standings")
    assert ("2 left" in standings, "minimum bet 100" in actor.ask("/schedule")) == (True, True)
    assert "From the next hand the minimum bet" not in group.text
    people[0].confirm("/cancelgame")


def test_play_goes_on_when_someone_leaves_the_group_on_their_turn_and_a_button_removes_them(server):
    """Nobody in the playground has a username."""
    group, gm, *people = gather(server, "Gil", "Ann", "Ben", "Cat")
    gm.type("/newgame blitz")
    for person in people:
        person.press("Join", group)
    gm.type("/begin")
    leaver = next_to_act(people)
    others = [person for person in people if person is not leaver]
    server.api(f"/chats/{group.id}/members/{leaver.id}", {"status": "left"})
    assert f"{leaver.name} has left the group" in group.button("Remove")[0]["text"]
    assert others[0].press("Remove", group).startswith("Only the GM")

    actor = next_to_act(others)
    gm.press("Remove", group)
    gm.press("Yes", group)
    actor.type("/fold", actor.private)
    assert f"{leaver.name} is out, in place 3: removed by the GM" in group.text
    assert "Hand 2" in next_to_act(others).panel
    gm.confirm("/cancelgame")


def test_an_abandoned_lobby_expires_unless_an_admin_takes_over_but_a_quiet_game_goes_on(server):
    (abandoned, ann), (rescued, ben, admin), (quiet, *players) = (
        gather(server, *names) for names in (["Ann"], ["Ben", "Ada"], ["Cat", "Dan", "Eve"])
    )
    ann.type("/newgame")
    ben.type("/newgame")
    begin(players, "championship")
    server.skip(2 * DAY)
    assert "It closes in 24 h," in abandoned.text
    assert "It closes in 24 h," in ann.private.text
    server.api(f"/chats/{rescued.id}/members/{admin.id}", {"status": "administrator"})
    admin.type("/gm")
    server.skip(DAY)

    assert "The lobby has expired" in abandoned.text
    assert "Liar's poker blitz" in ann.ask("/newgame blitz")
    assert admin.press("Add a computer", rescued) == "Done."
    assert "3 left" in players[0].ask("/standings")
    assert "lobby" not in quiet.text
    for gm in (ann, admin, players[0]):
        gm.confirm("/cancelgame")
