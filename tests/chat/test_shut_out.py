"""The bot loses the group, or the game its topic."""

import pytest

from tests.chat.people import Chat, announce, in_a_topic


@pytest.mark.parametrize(
    ("shut", "reopen", "advice"),
    [
        (("bot", {"status": "restricted"}), ("bot", {"status": "member"}), "Please allow that"),
        (("bot", {"status": "kicked"}), ("bot", {"status": "member"}), "Please add me again"),
        (("topics/{}/close", {}), ("topics/{}/reopen", {}), "Please reopen it"),
    ],
    ids=["muted", "removed", "topic closed"],
)
def test_play_goes_on_the_gm_is_told_once_and_the_group_catches_up(server, shut, reopen, advice):
    topic, gm, ben = in_a_topic(server)
    actor, other = (gm, ben) if gm.to_act else (ben, gm)

    def happens(path, body):
        server.api(f"/chats/{topic.id}/{path.format(topic.thread)}", body)

    happens(*shut)
    announce(gm, "Pizza at nine")
    server.until(lambda: advice in gm.private.text, "a word to the GM")
    announce(gm, "Make it ten")
    server.api("/send", {"user": actor.id, "chat": actor.id, "text": "/call"})
    server.until(lambda: other.to_act, "the next turn")

    happens(*reopen)
    server.until(lambda: "I can write in Poker again" in gm.private.text, "the all-clear")
    server.drain()
    text = topic.text  # read once: deleting an old panel moves everything after it
    assert text.index("Pizza at nine") < text.index("Make it ten")
    server.until(lambda: f"{other.name} to act" in topic.text, "the table to catch up")
    assert gm.private.text.count(advice) == 1
    gm.confirm("/cancelgame")


def test_a_game_whose_topic_is_deleted_moves_to_general(server):
    topic, gm, ben = in_a_topic(server)
    general = gm.group = ben.group = Chat(server, topic.id)
    server.api(f"/chats/{topic.id}/topics/{topic.thread}", method="DELETE")
    announce(gm, "Pizza at nine")
    server.until(lambda: general.button("Call"), "the table")
    server.drain()
    text = general.text
    assert text.index("it goes on here") < text.index("Pizza at nine")
    assert "2 left" in ben.ask("/standings")
    gm.confirm("/cancelgame")
