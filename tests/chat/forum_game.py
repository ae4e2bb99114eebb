"""Forum tournaments of 12 and of 18, down to one winner (F1 to F4)."""

import re

from tests.chat.tournaments import Game, panel, shove


def play_twelve(server):
    game = Game.open(server, "🔒 Forum game", 12, level_hands=2)
    game.gm.press("Start the game", game.group)
    assert table_sizes(game) == [6, 6]
    game.wait_for(lambda: len(game.tables) == 2, "both tables")
    pick_the_board(game)
    pick_own_cards(game)
    leave_picking_to_the_bot(game)
    bet_half_the_pot(game)
    game.read_pages()
    game.play_hand(all_in=3, heading="Table 2")
    game.hear("moves to table 2")
    play_out(game)
    return game


def play_eighteen(server):
    """One of them is a computer."""
    game = Game.open(server, "🔒 Forum game", 17, level_hands=2, big_blinds=100)
    game.gm.type("/addbot")
    game.gm.press("Start the game", game.group)
    assert table_sizes(game) == [9, 9]
    leave_picking_to_the_bot(game)
    game.play_hand(all_in=5, heading="Table 1")
    while "Hand 2 ·" in "".join(game.tables):
        person.type("/fold", person.private) if (person := game.whose_turn("Hand 2 ·")) else server.skip()
    game.hear("moves to table 1")
    play_out(game)
    return game


def pick_the_board(game):
    game.gm.type("/export", game.gm.private)
    assert game.gm.private.file("decks-1-200.zip").startswith(b"PK")
    one, two = game.tables
    (picker,), (other,) = (game.named(r"(\w+) picks five numbers", table) for table in (one, two))
    game.moments["Picking the board, in private"] = panel(picker)
    assert picker.press("7", exactly=True) == "You picked 7. Pick 4 more."
    for typed, refusal in {
        "7": "7 is taken.",
        "0": "A deck has no place 0.",
        "1 53": "A deck has no place 53.",
        "3 3": "You named 3 twice.",
        "1 2 3 4 5": "Pick just 4 numbers.",
    }.items():
        assert picker.ask(f"/pick {typed}", picker.private) == f"{refusal} Free: 1–6, 8–52"
    assert "at another table" in tap(game, picker, "Table 2", 9)
    picker.type("/pick 52 1 30 31", picker.private)
    assert "The board's numbers: 7 52 1 30 31" in game.tables[0]
    other.press("🎲 Pick for me")


def pick_own_cards(game):
    """By the group's grid, by the private one, and by typing. The numbers are first come, first served."""
    first, second, third, *_ = game.named(r"Still to pick: (.+) ·", game.tables[0])
    tap(game, first, "Table 1", 10)
    assert tap(game, second, "Table 1", 10) == "10 is taken. Free: 2–6, 8–9, 11–29, 32–51"
    assert tap(game, first, "Table 1", 11) == "You picked 10 11."
    for number in ("20", "21"):
        second.press(number, exactly=True)
    third.type("/pick 40 2", third.private)
    game.moments["Picking cards, in the group"] = game.tables[0]
    for person, numbers in ((first, "10 11"), (second, "20 21"), (third, "40 2")):
        assert re.search(rf"{person.name}.* № {numbers}\b", game.tables[0])


def tap(game, person, table, number):
    """On the table's grid in the group."""
    grid = next(each for each in game.group.messages if each["text"].startswith(f"{table} ·"))
    buttons = [button for row in grid["buttons"] for button in row]
    return person.press_again((grid, buttons[number - 1]), game.group)


def leave_picking_to_the_bot(game):
    for person in game.people.values():
        person.type("/pick always", person.private)


def bet_half_the_pot(game):
    """Three see the flop at table 1, where the smallest bet is called and all three hands are shown."""
    game.next_turn("Table 1")
    for move in ("Fold", "Fold", "Fold", "Raise to 40", "Call", "Call"):
        game.whose_turn("Table 1").press(move)
    bettor = game.whose_turn("Table 1")
    game.moments["On the flop, in private"] = panel(bettor)
    assert "60" in bettor.ask("/bet 59", bettor.private)
    bettor.press("Bet 60")
    while person := game.whose_turn("Table 1"):
        person.check_or_call()
    assert game.group.text.count(" shows ") == 3


def play_out(game):
    """Everyone is all-in from here on."""

    def turn_or_end():
        return game.whose_turn() or "is the champion" in game.group.text

    while (person := game.whose_turn() or game.wait_for(turn_or_end)) is not True:
        if (table := game.tables[0]).startswith("Final table"):
            game.moments.setdefault("The final table", table)
        shove(person)
    assert re.search(r"^👉 \d\.\s\w+", game.moments["The final table"], re.MULTILINE)
    assert game.group.text.count(" is out, in place ") == sum(table_sizes(game)) - 1
    game.export()


def table_sizes(game):
    return [seats.count(",") + 1 for seats in re.findall(r"^Table \d: (.+)", game.group.text, re.MULTILINE)]
