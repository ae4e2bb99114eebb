"""Ten people play a home tournament (H1 to H10)."""

import re

from tests.chat.people import written
from tests.chat.tournaments import Game, panel


def play(server):
    game = Game.open(server, "🏠 Home game", 10, half_time="2min", level_time="1min")
    game.gm.press("Start the game", game.group)
    first = send_out_the_first_four(game)
    ask_for_time_and_act_out_of_turn(game)
    game.read_pages()
    rotate(game, first)
    step_away_while_another_busts(game)
    play_past_the_end_of_the_half(game)
    play_the_second_half(game)
    reorder_and_race(game)
    game.export()
    return game


def send_out_the_first_four(game):
    """The GM takes the suggestion, except that seat 6 goes for seat 2."""
    gm, group = game.gm, game.group
    seats = dict(re.findall(r"^(\d+)\.\s(\w+)$", group.text, re.MULTILINE))
    gm.press("🀄 Side game", group)
    gm.pick("🀄 2.", group)
    menu = game.moments["The first side game"] = written(gm.pick("6.", group))
    out = game.named(r"To the side game: (.+)", menu)
    assert [person.name for person in out] == [seats[seat] for seat in "1346"]
    assert f"Small blind: 2.\xa0{seats['2']}\nBig blind: 5.\xa0{seats['5']}" in menu
    gm.press("Yes", group)
    gm.press("Start the half", group)
    game.next_turn()
    assert blinds(game) == [seats["2"], seats["5"]]
    assert "You are at the side game" in panel(out[0])
    return out


def ask_for_time_and_act_out_of_turn(game):
    slow = game.whose_turn()
    assert "⏱ ends in 15 s" in panel(slow)
    slow.press("Time")
    game.group.server.skip(59)
    assert game.whose_turn() is slow

    hasty = game.people[blinds(game)[0]]
    hasty.type("/fold")
    assert f"{hasty.name} acted out of turn: fold" in game.group.text
    game.moments["The first hand"] = game.tables[0]
    while (person := game.whose_turn()) and "folded" not in game.tables[0]:
        assert person is not hasty
        person.check_or_call()
    assert re.search(rf"{hasty.name} .*folded", game.tables[0])
    game.check_down()

    game.next_turn()
    assert re.search(rf"{hasty.name} .*penalty", game.tables[0])
    game.gm.press("Waive", game.group)
    while game.whose_turn() is not hasty:
        game.whose_turn().check_or_call()
    game.play_hand()


def rotate(game, first):
    """Three come back by themselves, and the GM does not wait for the fourth."""
    gm, group = game.gm, game.group
    assert "fewer than two" in gm.ask("/rotate 1 2 3 4 5 6 7 8 9", gm.private)
    first[0].press("We have finished")
    gm.press("🀄 Side game", group)
    question, _ = group.button("Yes, rotate")
    menu = game.moments["The second side game"] = written(question)
    assert game.named(r"Coming back: (.+)", menu) == first
    assert len(game.named(r"To the side game: (.+)", menu)) == 4
    gm.press("Yes", group)
    game.moments["Called back, in private"] = panel(first[0])
    for person in first[:3]:
        person.press("I'm back")
    assert f"Waiting for {first[3].name} to come back" in game.tables[0]
    gm.press("Go ahead", group)
    game.next_turn()
    assert blinds(game) == re.findall(r"blind: \d+\.\s(\w+)", menu)


def step_away_while_another_busts(game):
    absent = game.people[blinds(game)[1]]
    absent.type("/away", absent.private)
    game.moments["Away, in private"] = written(absent.private.button("I'm back")[0])
    game.sat_out = absent.name, 3
    game.play_hand(all_in=2)
    (broke,) = game.named(r"🎁 (\w+) has no chips left", game.group.text)
    game.next_turn()
    assert absent.private.messages[-1] == absent.private.button("I'm back")[0]
    absent.press("I'm back")
    assert f"{absent.name} · 9,850" in absent.ask("/standings", absent.private)
    assert "💤" not in game.tables[0]
    assert "Your rebuy: 10,000 new chips" in broke.private.text


def play_past_the_end_of_the_half(game):
    game.whose_turn().press("Time")
    game.group.server.skip(59)
    assert "Half 1 is over" not in game.group.text
    game.play_hand(all_in=6)
    game.hear("Half 1 is over")
    assert re.search(r"Time for a break.\n(.+\n){10}\n🎁 .+ new ones", game.group.text)


def play_the_second_half(game):
    """With no side game."""
    game.gm.press("Start the half", game.group)
    game.next_turn()
    game.moments["The second half"] = game.tables[0]
    assert game.tables[0].startswith("Half 2")
    game.gm.type("/gm")
    game.gm.press("End the half", game.group)
    game.gm.press("Yes", game.group)
    game.play_hand(all_in=4)
    game.hear("Play is over")


def reorder_and_race(game):
    gm, group = game.gm, game.group
    (third,) = game.named(r"Play is over\n.+\n.+\n\d\. (\w+)", group.text)
    gm.press("Reorder the standings", group)
    gm.pick(third.name, group)
    game.moments["The standings, reordered"] = written(gm.pick("1", group, exactly=True))
    gm.press("🎰 Chip race", group)
    game.moments["The race's menu"] = written(gm.pick(f"{third.name} 1", group))
    gm.press("Yes", group)
    game.hear("is the champion")
    assert f"with these race chips:\n{third.name} 2\n" in group.text
    assert f"🏆 {third.name} is the champion" in group.text
    assert re.search(r"Chips: (\w+) 32\n.*🎰 \1 wins the consolation chip race", group.text, re.DOTALL)


def blinds(game):
    """Small, then big."""
    posted = re.findall(r"\d\.\s(\w+).* · blind (\d+)", game.tables[0])
    return [name for name, _ in sorted(posted, key=lambda each: int(each[1]))]
