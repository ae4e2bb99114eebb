"""Both lessons, by someone who is in no game."""

from tests.chat.people import gather, written
from tests.chat.playthrough import assert_as_before


def take(person, *labels):
    """Returns what they read and pressed, and where that left them."""
    person.diary.clear()
    for label in labels:
        before, _ = found = person.private.button(label)
        person.press_again(found)
        assert before not in person.private.messages
        person.diary.append(f"{written(before)}\n> [{found[1]['text']}]")
    return "\n--\n".join([*person.diary, written(person.private.messages[-1])])


def test_both_lessons_are_played_in_one_message(server):
    _, ann = gather(server, "Ann")
    ann.ask("/practice", ann.private)
    messages = len(ann.private.messages)

    poker = {
        "Ann folds": take(ann, "1. Poker", "Fold"),
        "She stays in": take(
            ann, "Play this", "All-in", "No", "Call", "📖", "Back", "Bet 100", "Call", "Check"
        ),
    }
    assert_as_before("practice-poker", poker)
    lying = {
        "A lie stands": take(ann, "Next", "Lie:", "Yes"),
        "A lie is caught": take(ann, "Again", "Lie: straight", "Yes"),
        "A wrong accusation": take(ann, "Next", "Cog", "Yes"),
        "A right one": take(ann, "Play this", "Bolt", "Yes", "Start a real game"),
    }
    assert_as_before("practice-lying", lying)
    assert len(ann.private.messages) == messages
    assert ann.ask("/standings", ann.private).startswith("There is no game")


def test_a_group_is_sent_to_the_private_chat(server):
    group, ann = gather(server, "Ann")
    ann.ask("/practice")
    assert group.messages[-1]["buttons"][0][0]["url"].endswith("?start=practice")


def test_a_forged_path_is_an_old_button(server):
    group, ann = gather(server, "Ann")
    ann.ask("/practice", ann.private)
    menu, lesson = ann.private.button("1. Poker")
    start = lesson["callback_data"].removesuffix("poker")
    for path in ("chess", "poker,k", "poker,f,f", "poker" + ",c" * 12, "?,lying,f", "real,1"):
        assert "no longer works" in ann.press_again((menu, {"callback_data": start + path}))
    assert "no longer works" in ann.press_again((group.messages[-1], lesson), group)
    assert ann.private.messages[-1] == menu
