"""Setting a game up by buttons alone."""

import re

from engine_service.rules.championship.settings import CHAMPIONSHIP
from tests.chat.people import gather


def labels(menu):
    every = (button["text"] for row in menu["buttons"] for button in row)
    return [label for label in every if label not in ("‹ Back", "Close")]


def test_every_setting_is_explained_and_can_be_changed_by_buttons(server):
    group, ann = gather(server, "Ann")
    ann.type("/newgame")
    ann.ask("/settings", ann.private)
    changed = {}
    for topic in labels(ann.private.messages[-1])[:7]:
        for label in labels(ann.pick(topic.partition(" ")[2])):
            page = ann.pick(label, exactly=True)
            assert re.match(rf"{label}\n.{{20,}}\n\nNow: .+\nDefault: .+\nAccepts: .+", page["text"])
            name = re.search(r"/set (\w+)", page["text"])[1]
            other = next(each for each in labels(page) if not each.startswith("✔"))
            after = ann.pick(other, exactly=True)
            changed[name] = re.search(rf"Ann set {label} \({name}\) to (.+)\.", group.text)[1]
            assert changed[name].replace("_", " ").endswith(other)
            if name == "start_chips":
                ann.pick("Yes, scale")
                assert "Minimum bets: 10, 11, 12, 14, 16, 18, 20, 25, 30" in group.text
                ann.ask("/settings", ann.private)
                ann.pick("Chips and bets")
            else:
                assert f"{label}: {changed[name]}\n" in after["text"]
        ann.pick("Back")
    assert list(changed) == list(CHAMPIONSHIP.settings)
    ann.confirm("/cancelgame")


def test_a_button_leads_back_to_a_default_that_is_too_long_to_carry(server):
    _, ann = gather(server, "Ann")
    ann.type("/newgame")
    ann.type("/set min_bets 50")
    ann.ask("/settings", ann.private)
    for label in ("Chips and bets", "Minimum bets"):
        ann.pick(label)
    assert "Minimum bets: 100, 110, 120, 140" in ann.pick("Back to the default")["text"]
    ann.confirm("/cancelgame")


def test_the_lobby_leads_to_the_timezone_a_preset_the_calendar_and_a_start(server):
    group, ann, ben = gather(server, "Ann", "Ben")
    assert "Times are in UTC. GM, please check" in ann.ask("/newgame")
    before = group.messages
    assert ben.press("Settings", group).startswith("Only the GM, Ann")
    assert group.messages == before

    ann.press("Timezone", group)
    assert ben.press("Tokyo", group) == "That question is for someone else."
    ann.pick("Tokyo", group)
    assert "Times are in Asia/Tokyo" in group.text
    ann.pick("Back", group)
    ann.pick("Presets", group)
    assert "Day of the final: 7" in ann.pick("Week", group, exactly=True)["text"]
    ann.pick("Yes, use it", group)
    calendar = ann.pick("Calendar", group)["text"]
    assert re.search(
        r"\n3\. .+ · 21:00 seven-card stud · bet 200 ✂️\n.*\n7\. .+ bet 800 🏁", calendar, re.DOTALL
    )
    for label in ("Back", "Set a time", "Tomorrow", "18:00"):
        ann.pick(label, group)
    assert re.search(r"The game begins at \w+ 18:00 JST", group.text)
    ann.confirm("/cancelgame")


def test_a_value_that_is_refused_says_what_would_do_and_the_old_one_stays(server):
    _, ann = gather(server, "Ann")
    ann.type("/newgame")
    before = ann.ask("/settings")
    assert "Did you mean Europe/Berlin" in ann.ask("/set timezone Berln")
    assert "It accepts: 1 … 60" in ann.ask("/set last_day 61")
    assert "It can open within 03:00-02:25" in ann.ask("/set gm_table_times 2:30")
    assert "weekend, week, fortnight" in ann.ask("/set preset month")
    assert "/begin sat 18:00" in ann.ask("/begin yesterday")
    assert ann.ask("/settings") == before
    ann.type("/set liar_keeps 25%")
    assert "keeps only 1/4 of their chips" in ann.ask("/rules")
    ann.confirm("/cancelgame")
