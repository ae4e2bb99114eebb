"""With Telegram's limits on, the bot stays inside them, and play does not wait for the group."""

from concurrent.futures import ThreadPoolExecutor

from shared.model.limits import COMMANDS_AT_ONCE
from tests.chat.people import begin, gather
from tests.live.server import WarmServer, until


class PacedServer(WarmServer):
    def _is_quiet(self):
        """The group may be a minute behind, and nobody waits for it."""
        if jobs_due := self.engine("/status")["jobs_due"]:
            self.thaw_beat()
        return not (jobs_due or self.api("/status")["pending_updates"])


def test_a_hand_is_played_in_private_without_a_429_while_the_group_is_flooded(tmp_path):
    with PacedServer(tmp_path, rate_limits="on") as server:
        group, *people = gather(server, "Ann", "Ben", "Cat")
        begin(people)
        until(lambda: "Everyone gets a bonus" in group.text)
        for _ in range(25):
            people[0].type("/standings")
        server.skip(5)

        table = "/games/1/tables/1"
        while turn := server.engine(table)["turn"]:
            prompted = until(
                lambda: server.engine(table)["prompt"]["clock_running"] and people[turn["player"] - 1]
            )
            assert "Your turn" in prompted.private.messages[-1]["text"]
            server.skip(1)
            prompted.type("/call", prompted.private)
        until(lambda: server.engine(table)["prompt"]["clock_running"])

        assert sum(bool(person.to_show) for person in people) == 3
        assert [call for call in server.api("/traffic?after=0")["calls"] if call["status"] != 200] == []

        flood = {
            "user": people[0].id,
            "chat": group.id,
            "message_id": group.messages[-1]["message_id"],
            "data": "?",
        }
        with ThreadPoolExecutor(COMMANDS_AT_ONCE) as thumbs:
            until(
                lambda: any(
                    "Too fast" in each["text"]
                    for each in thumbs.map(lambda _: server.api("/press", flood), range(COMMANDS_AT_ONCE))
                )
            )
        assert "Too fast" not in people[1].press("Show my real cards")
