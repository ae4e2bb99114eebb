"""A question takes the place of a panel's buttons, and goes with its turn."""

import re

from tests.chat.people import begin, gather, next_to_act, play_to_showdown
from tests.chat.test_table import heads_up


def labels(chat):
    return [[button["text"] for row in each["buttons"] for button in row] for each in chat.messages]


def test_it_is_no_message_of_its_own_and_goes_when_the_time_runs_out(server):
    _, small, _ = heads_up(server)
    count = len(small.private.messages)
    small.press("All-in")
    assert (len(small.private.messages), labels(small.private)[-1]) == (count, ["Yes, all-in", "No"])
    assert all(each in small.panel for each in ("Your cards", "all-in 9,950?", "⏱"))
    server.skip_until(lambda: "Your time ran out" in small.private.text)
    assert not small.sees("Yes")
    assert "folded" not in small.private.text.replace("your hand was folded", "").replace("else folded", "")


def test_a_typed_one_brings_the_panel_to_the_foot_of_the_chat(server):
    _, small, _ = heads_up(server)
    assert "Your cards" in small.ask("/allin", small.private)
    assert sum("Your cards  " in each["text"] for each in small.private.messages) == 1


def test_in_the_group_it_takes_the_live_messages_buttons_and_only_its_player_can_answer(server):
    group, small, big = heads_up(server)
    count = len(group.messages)
    small.press("All-in", group)
    assert (len(group.messages), group.button("Fold")) == (count, None)
    big.press_again(group.button("No"), group)
    small.press("No", group)
    assert (len(group.messages), group.button("Yes")) == (count, None)
    small.press("All-in", group)
    yes = group.button("Yes")
    small.press("Call")
    assert group.button("Yes") is None
    big.press_again(yes, group)
    assert big.to_act


def test_the_ranks_take_the_panels_place_with_its_clock_and_go_with_the_turn(server):
    _, small, _ = heads_up(server)
    count = len(small.private.messages)
    while "royal flush" not in small.private.text:
        small.press("Hand ranks" if small.sees("Hand ranks") else "?")
    assert len(small.private.messages) == count
    assert re.search(r"Your cards .*\n⏱ .*$", small.private.messages[-1]["text"])
    small.type("call", small.private)
    assert "royal flush" not in small.private.text


def test_the_card_chooser_outlasts_the_others_moves_and_makes_way_for_a_turn(server):
    _, *people = gather(server, "Ann", "Ben", "Cat")
    begin(people)
    first = next_to_act(people)
    last = next(person for person in people if "You · 9,850 · blind 100" in person.panel)
    last.press("Prepare a lie")
    last.press("Other")
    last.press("A", exactly=True)
    first.check_or_call()
    assert "You would show  A♠ __" in last.panel
    next_to_act(people).check_or_call()
    assert ("You would show" in last.panel, bool(last.to_act)) == (False, True)


def test_what_a_crowded_panel_leaves_out_is_a_tap_away(server):
    _, *people = gather(server, "Ann", "Ben", "Cat", "Dan", "Eve", "Fay")
    begin(people)
    play_to_showdown(people, people)
    ann = people[0]
    assert "Fay" not in ann.panel
    ann.press("?")
    assert all(each in ann.panel for each in ("Fay", "blinds 50/100", "A lie wins unless", "⏱"))
    ann.press("Back")
    assert ann.to_show


def test_a_player_in_two_games_sees_which_each_panel_belongs_to(server):
    _, ann, ben = gather(server, "Ann", "Ben", title="Work")
    begin([ann, ben])
    ann.group = ben.group = gather(server, title="Family")[0]
    begin([ann, ben])
    server.skip(5)
    panels = [each["text"].partition("\n")[0] for each in ann.private.messages if "Pot  " in each["text"]]
    assert sorted(title.rpartition("📍 ")[2] for title in panels) == ["Family", "Work"]
