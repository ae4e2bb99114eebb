"""With no settings, and by the manual alone, a game outlives its database."""

import re

from tests.chat.people import begin, gather, next_to_act
from tests.live.server import WarmServer, run, until


def deals(server, people, count):
    """Everyone's cards in each of the next hands, which are folded."""
    seen = []
    for _ in range(count):
        next_to_act(people)
        hand = server.engine("/games/1/tables/1")["hand"]
        seen.append([person.press("My cards", person.group) for person in people[:2]])
        while server.engine("/games/1/tables/1")["hand"] == hand:
            (person := next_to_act(people)).type("/fold", person.private)
    return [re.findall(r"\w+[♠♥♦♣]", " ".join(each)) for each in seen]


def test_the_database_is_deleted_and_play_goes_on_with_new_cards_and_without_the_erased(tmp_path):
    data = tmp_path / "data"
    data.mkdir(mode=0o755)
    with WarmServer(tmp_path, seed=None) as server:
        assert (
            f"Keep a copy of that folder off this machine, and apart from it a copy of {data}" in server.log
        )
        group, ann, cat, ben = gather(server, "Ann", "Cat", "Benedict")
        begin([ann, cat, ben])
        next_to_act([ann, cat, ben])
        until(lambda: list(data.glob("backups/*.backup")), "an automatic backup")
    early = max(data.glob("backups/*.backup"))
    copied = tmp_path / "copied.backup"
    copied.write_bytes(early.read_bytes())

    with server:
        assert server.log.count("Keep a copy") == 1
        seen = deals(server, [ann, cat, ben], 3)
        assert run(tmp_path, "erase", ben.id).returncode == 0
        assert [each for each in data.rglob("*") if each.is_file() and each.stat().st_mode & 0o077] == []
    for file in data.glob("liarpoker.sqlite3*"):
        file.unlink()

    refused = run(tmp_path, "up", "--port", 0)
    assert (refused.returncode, "liarpoker restore" in refused.stderr) == (78, True)
    assert "Erased again: 1 user" in run(tmp_path, "restore", copied).stdout

    with server:
        server.drain()
        assert "gone back to a backup" in group.text
        assert "gone back to a backup" in ann.private.text
        again = deals(server, [ann, cat], 3)
        assert all(len(cards) >= 4 and cards not in seen for cards in again)
        ann.ask("/standings")
        ann.confirm("/cancelgame")
        (tmp_path / "record.json").write_bytes(group.file("record-"))
        calls = server.api("/traffic?after=0")["calls"]
        assert [call for call in calls if call["chat"] == ben.id or "Benedict" in str(call["params"])] == []
        announced = re.findall(r"/word again. Its SHA-256:\n(\w+)", group.text)
    verified = run(tmp_path, "verify", "record.json")
    assert verified.returncode == 0
    assert announced[0] in verified.stdout
