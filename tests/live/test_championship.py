"""A championship's day, through the real scheduler."""

from tests.chat.people import begin, gather, next_to_act
from tests.live.server import WarmServer


def test_a_day_from_sign_up_to_the_next_morning(tmp_path):
    with WarmServer(tmp_path) as server:
        group, ann, ben, cat = gather(server, "Ann", "Ben", "Cat")
        begin([ann, ben], "championship", robots=1, timezone="Europe/Berlin")
        assert "Today's table opens at Fri 21:00 CET (hold'em)" in group.text
        assert "or pay 200 for each that you miss." in group.text
        assert "The next is at Fri 21:00 CET" in ann.ask("/sit")
        cat.press("Join", group)

        server.skip()
        assert ann.press("Sign up", group).startswith("You are signed up")
        server.skip()
        assert "Bonus 300: you have 10,300. To keep it, play 8 hands here" in ann.private.text
        ben.press("Sit down", group)
        assert "you have 10,300." in ben.private.text

        next_to_act([ann, ben]).check_or_call()
        server.skip(3600)
        server.skip_until(lambda: "Day 1 is over" in group.text)
        assert "Ann −1,400 · 7 hands, and the bonus back" in group.text
        assert "You missed 7 hands" in ann.private.text
        assert "You missed" not in cat.private.text  # A newcomer owes nothing on the first day.
        assert cat.ask("/join") == "You have already joined."

        server.skip_until(lambda: "Day 2 · minimum bet 110" in group.text)
        assert server.engine("/status")["now"] % 86400 // 60 == 8 * 60  # 09:00 in Berlin
        assert server.audit()["games"][0]["day"] == 2
        assert server.complaints == []
