"""Databases of games in mid-play, which every later release must open and finish.

`python -m tests.engine.stored` adds those of the present format. A file, once there, is never changed.
"""

import asyncio
import json
import tempfile
from pathlib import Path

from engine_service.store import backup, database
from engine_service.store.codec import FORMAT_VERSION, Codec
from engine_service.store.schema import REVISION
from liarpoker import backups
from shared.model import commands
from shared.model.betting import Move
from shared.model.duels import Order
from shared.model.game import Format, Job
from shared.model.tournament import TournamentStage
from shared.model.views import Phase
from shared.model.wire import Person, PromptShown
from tests.engine.house import ANN, BEN, CAT, prepared, serving
from tests.engine.stores import running_redis

FOLDER = Path(__file__).with_name("stored_games")
PRESENT = f"{REVISION}.{FORMAT_VERSION}"
KEY = "the key of the stored games"
DAN = Person(9100, "Daniel", "en")
"""He looks on."""
PEOPLE = dict(enumerate((ANN, BEN, CAT), start=1))


async def play(house, until, move):
    """Everyone makes that move if they can, and lets every other clock run out."""
    for _ in range(500):
        game = await house.client.game(1)
        tables = [table for line in game.tables if (table := await house.client.table(1, line.id))]
        if until(game, tables):
            return
        if turns := [table.turn for table in tables if table.turn and table.turn.player in PEOPLE]:
            await house.do(
                PEOPLE[turns[0].player], commands.Act(move if turns[0].options.raise_to else Move.CALL)
            )
        elif game.tournament and game.tournament.progress.stage is TournamentStage.DRAWN:
            await house.do(ANN, commands.Begin())
        else:
            for job in () if game.tournament else Job:
                await house.client.run_job(job, 1)
            for table in (table for table in tables if table.prompt):
                await house.client.prompt_shown(
                    1, PromptShown(table.id, table.prompt.id, table.prompt.restarts)
                )
            await house.skip()
    raise AssertionError("it never happens")


async def unpack(file, settings):
    """The database as it stood. A restore would void its running hand."""
    settings.make_data_dir()
    with backup.opened(file, Codec(KEY)) as saved:
        async with database.opened(settings.database) as sql, sql.begin() as tx:
            await saved.load(tx)


async def sight(house):
    """What must come back, in terms that no later release will change."""
    game, table = await house.client.game(1), await house.table()
    seats = {person.name: (await house.ask(person, commands.ViewSeat())).seat for person in PEOPLE.values()}
    stories = (await house.ask(ANN, commands.ViewHistory())).stories
    return {
        "commitment": game.commitment,
        "chips": {str(each.player): each.chips for each in game.standings},
        "table": [table.hand, table.phase, table.pot, list(table.board), table.turn and table.turn.player],
        "cards": {name: list(seat.real.cards) for name, seat in seats.items()},
        "shown": {str(line.player): list(line.shown.cards) for line in table.seats if line.shown},
        "accusing": [name for name, seat in seats.items() if seat.accusing and seat.accusing.accused],
        "history": [story.hand for story in stories],
        "notices": len((await house.client.outbox(1)).notices),
    }


async def _play_a_while(house, game_format):
    """To the second hand: a lie and an accusation are pending or, in an honest game, the flop is out."""
    await house.do(ANN, commands.OpenGame(game_format))
    if not game_format.is_tournament:
        await house.do(ANN, commands.ChangeSetting("last_day", "1"))
    for person in PEOPLE.values():
        await house.do(person, commands.Join())
    for command in (commands.AddRobots(), commands.AddWord("幸運"), commands.Begin()):
        await house.do(ANN, command)
    await house.do(DAN, commands.Watch())
    if game_format.is_tournament:
        await play(house, lambda _, tables: any(t.hand == 2 and t.board for t in tables), Move.CALL)
        return
    await play(
        house, lambda _, tables: any(t.hand == 2 and t.phase is Phase.SHOWING for t in tables), Move.CALL
    )
    await house.do(BEN, commands.Show(("As", "Ad")))
    await play(house, lambda _, tables: tables[0].phase is Phase.ACCUSING, Move.CALL)
    seat = next(line.seat for line in (await house.table()).seats if line.player == 2)
    await house.do(CAT, commands.Accuse((seat,)))
    await house.do(DAN, commands.GuessLiar(1, 2, seat))


async def _duel_a_while(house):
    """Ann has given an order and prepared a lie, and Ben has yet to look."""
    await house.do(ANN, commands.OpenGame(Format.CHAMPIONSHIP))
    await house.do(ANN, commands.ChangeSetting("last_day", "2"))
    for person in PEOPLE.values():
        await house.do(person, commands.Join())
    await house.do(ANN, commands.Begin())
    await house.do(ANN, commands.OfferDuel(2))
    hand = (await house.ask(BEN, commands.AnswerChallenge(1))).duel.hands[0].hand
    await house.do(ANN, commands.GiveOrder(1, hand, Order(777)))
    await house.do(ANN, commands.ShowInDuel(1, hand, ("As", "Ad")))


async def _store_a_duel(redis_url, folder):
    if not (file := FOLDER / f"duels/{PRESENT}.backup").exists():
        file.parent.mkdir(exist_ok=True)
        settings = await prepared(folder / "duel", redis_url, storage_key=KEY)
        async with serving(settings) as house:
            await _duel_a_while(house)
            await backups.back_up(settings, file)


async def _store(game_format, redis_url, folder):
    file = FOLDER / f"{PRESENT}-{game_format}.backup"
    if not file.exists():
        settings = await prepared(folder / game_format, redis_url, storage_key=KEY)
        async with serving(settings) as house:
            await _play_a_while(house, game_format)
            file.with_suffix(".json").write_text(json.dumps(await sight(house)) + "\n")
            await backups.back_up(settings, file)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, running_redis(Path(scratch)) as url:
        for each in Format:
            asyncio.run(_store(each, url, Path(scratch)))
        asyncio.run(_store_a_duel(url, Path(scratch)))
