"""A hand of each variant at a GM table, from the deal to the verdict. Ann lies, and Ben accuses her."""

from engine_service.rules.poker.variants import VARIANTS
from tests.chat.people import accuse, begin, bet_round, gather, written
from tests.chat.playthrough import assert_as_before
from tests.chat.server import ChatServer


def cards_to_choose(person):
    panel = next(message for message in reversed(person.private.messages) if message["buttons"])
    return [button["text"] for button in panel["buttons"][0]]


def exchange(ann, ben, cat):
    bet_round([ann, ben, cat])
    *_, fourth, fifth = cards_to_choose(ann)
    ann.press(fifth)
    ann.press(fourth)
    ann.press("Exchange 2 cards")
    assert ben.ask("/draw As As As As As", ben.private).startswith("You don't hold that")
    ben.type(f"/draw {cards_to_choose(ben)[-1]}", ben.private)
    assert "exchanged" not in cat.panel
    cat.press("Keep all my cards")
    assert all(f"exchanged {count}" in cat.group.text for count in (0, 1, 2))


def turn_up(ann, ben, cat):
    anns, bens = cards_to_choose(ann)[0], cards_to_choose(ben)[1]
    ann.press(anns)
    assert ben.ask("/open 2c 3c", ben.private) == "Name exactly 1 card."
    ben.type(f"/open {bens}", ben.private)
    assert anns not in cat.group.messages[-1]["text"]
    cat.server.skip(60)
    assert all(card in cat.group.messages[-1]["text"] for card in (anns, bens))


CHOICES = {"holdem": None, "draw": exchange, "stud": turn_up, "holdem-hilo": None, "stud-hilo": turn_up}


def play_a_hand(server, people, variant):
    ann, ben, cat = people
    ann.type("/gmtable now")
    for person in people:
        person.press("Sit down", person.group)
    server.skip(5)
    if choose := CHOICES[variant]:
        choose(*people)
    bet_round(people)

    high_low = variant.endswith("hilo")
    ann.press("Lie: low" if high_low and ann.sees("Lie: low") else "Lie:")
    if variant == "holdem":
        ann.press("Yes")
    for person in (ben, cat):
        person.press("Real: high" if high_low else "Show my real cards")
    server.skip(10)
    ann.press("Pass")
    cat.press("Pass")
    accuse(ben, ann)
    server.skip_until(lambda: any("A lie!" in each["text"] for each in ann.private.messages[-2:]))


def test_gm_tables_take_the_variants_in_turn(tmp_path):
    assert list(CHOICES) == list(VARIANTS)
    with ChatServer(tmp_path) as server:
        group, *people = gather(server, "Ann", "Ben", "Cat")
        ann, ben, _ = people
        begin(people, "championship", liar_keeps="9/10")
        for variant in CHOICES:
            before = group.messages[-1]["message_id"]
            ann.diary.clear()
            ben.diary.clear()
            play_a_hand(server, people, variant)
            chats = {
                "The group": [written(m) for m in group.messages if m["message_id"] > before],
                "What Ann pressed": list(ann.diary),
                "Ben's accusation": ben.diary[-2:],
            }
            assert_as_before(variant, {title: "\n--\n".join(texts) for title, texts in chats.items()})
            ann.ask("/endtable")
            ann.press("Yes", group)
            assert group.messages[-1]["text"] == "The table has closed."
        assert server.audit()["games"][0]["hands"] == len(CHOICES)
        assert server.complaints == []
