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
    assert advice in gm.private.text
    announce(gm, "Make it ten")
    server.api("/send", {"user": actor.id, "chat": actor.id, "text": "/call"})
    assert other.to_act

    happens(*reopen)
    assert "I can write in Poker again" in gm.private.text
    server.drain()
    text = topic.text  # read once: deleting an old panel moves everything after it
    assert text.index("Pizza at nine") < text.index("Make it ten")
    assert f"{other.name} to act" in topic.text
    assert gm.private.text.count(advice) == 1
    gm.confirm("/cancelgame")


def test_a_game_whose_topic_is_deleted_moves_to_general(server):
    topic, gm, ben = in_a_topic(server)
    general = gm.group = ben.group = Chat(server, topic.id)
    server.api(f"/chats/{topic.id}/topics/{topic.thread}", method="DELETE")
    announce(gm, "Pizza at nine")
    assert general.button("Call")
    server.drain()
    text = general.text
    assert text.index("it goes on here") < text.index("Pizza at nine")
    assert "2 left" in ben.ask("/standings")
    gm.confirm("/cancelgame")
