import json

import pytest

from liarpoker import backups, verify
from shared.model import commands
from shared.model.betting import Move
from shared.model.books import ReadBooks
from shared.model.game import Format, Status
from shared.type_adapters import adapter
from tests.engine import stored
from tests.engine.house import ANN, serving, settings_for

FILES = sorted(stored.FOLDER.glob("*.backup"))


def test_the_present_format_has_a_stored_game_of_each_kind():
    assert {f"{stored.PRESENT}-{each}" for each in Format} <= {file.stem for file in FILES}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
async def test_a_stored_game_opens_whole_and_is_played_to_its_end(file, tmp_path, redis_url, database_url):
    settings = settings_for(tmp_path, redis_url, database_url, storage_key=stored.KEY)
    await stored.unpack(file, settings)
    async with serving(settings) as house:
        assert await stored.sight(house) == json.loads(file.with_suffix(".json").read_text())
        if file.stem in ("4.2-championship", "4.2-blitz"):
            settings = (await house.client.game(1)).setting_texts
            kept = [settings[name] for name in ("lies_out", "daily_hands", "ante", "time_bank")]
            assert kept == ["end", "0", "1/10MB", "0s"]
        await play_to_a_verified_end(house, tmp_path)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
async def test_a_stored_backup_is_restored_and_played_to_its_end(file, tmp_path, redis_url):
    settings = settings_for(tmp_path, redis_url, storage_key=stored.KEY)
    assert await backups.restore(settings, file, None) == 0
    async with serving(settings) as house:
        chips = {str(each.player): each.chips for each in (await house.client.game(1)).standings}
        assert chips == json.loads(file.with_suffix(".json").read_text())["chips"]
        await play_to_a_verified_end(house, tmp_path)


@pytest.mark.parametrize("file", sorted(stored.FOLDER.glob("duels/*.backup")), ids=lambda file: file.stem)
async def test_a_stored_duel_keeps_its_order_and_its_lie(file, tmp_path, redis_url, database_url):
    settings = settings_for(tmp_path, redis_url, database_url, storage_key=stored.KEY)
    await stored.unpack(file, settings)
    async with serving(settings) as house:
        hand = (await house.ask(ANN, commands.ViewDuel(1))).duel.hands[0]
        assert (hand.order.up_to, hand.lie.cards) == (777, ("Ad", "As"))
        await play_to_a_verified_end(house, tmp_path)


async def play_to_a_verified_end(house, tmp_path):
    bets = "big_blinds" if (await house.client.game(1)).tournament else "min_bets"
    await house.do(ANN, commands.ChangeSetting(bets, "50000"))  # so that the end comes soon
    await stored.play(house, lambda game, _: game.status is Status.FINISHED, Move.ALL_IN)
    assert await house.problems() == []
    assert (await house.client.outbox(1)).finale
    record = (await house.ask(ANN, ReadBooks())).record
    (tmp_path / "record.json").write_bytes(adapter(type(record)).dump_json(record))
    assert verify.run(tmp_path / "record.json", None) == 0
