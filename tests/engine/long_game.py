"""A game of any length: one hand is played, with a bet on every street, and its rows are copied."""

from dataclasses import replace

from sqlalchemy import insert, select, update

from engine_service.rules.events import Announced, Event, HandSettled
from engine_service.rules.forum.sealing import DECKS_A_LIST
from engine_service.store import parts, schema
from shared.model import commands
from shared.model.answers import Question
from shared.model.betting import Move
from shared.model.game import Format, Job
from shared.model.notices import DecksSealed
from shared.model.tournament import TournamentStage
from shared.model.views import Phase
from shared.model.wire import Acknowledgement, PromptShown
from tests.engine.house import GROUP

LIES = (("As", "Ah"), ("Ks", "Kh"))


async def long_game(house, game_format, people, hands, venue=GROUP):
    """The first person is its GM. In a blitz, two players lie in every hand. Returns the game."""
    game = (await house.reply(people[0], commands.OpenGame(game_format), venue=venue)).game
    await house.ask(people[0], commands.ChangeSetting("start_chips", "1000000"), venue=venue)
    seated = {(await house.reply(each, commands.Join(), venue=venue)).caller: each for each in people}
    await house.ask(people[0], commands.Begin(), venue=venue)
    while not (await house.ask(people[0], commands.ViewHistory(), venue=venue)).stories:
        await _play_on(house, game, seated, venue)
    await house.client.acknowledge(game, Acknowledgement(2**62))
    async with house.engine.games.locked(game) as locked:
        await _copy(locked, house.engine.games.codec, hands)
    return game


async def _play_on(house, game, seated, venue):
    view, table = await house.client.game(game), await house.table(game)
    if table and (turn := table.turn):
        opening = turn.options.raise_to and not turn.options.to_call
        move = commands.Act(Move.RAISE, turn.options.raise_to[0]) if opening else commands.Act(Move.CALL)
        await house.ask(seated[turn.player], move, venue=venue)
    elif view.tournament and view.tournament.progress.stage is TournamentStage.DRAWN:
        await house.ask(next(iter(seated.values())), commands.Begin(), venue=venue)
    else:
        if table and table.phase is Phase.SHOWING:
            for liar, cards in zip(seated.values(), LIES, strict=False):
                if isinstance(asked := await house.ask(liar, commands.Show(cards), venue=venue), Question):
                    await house.ask(liar, asked.yes, venue=venue)
        for job in () if view.tournament else Job:
            await house.client.run_job(job, game)
        if table and table.prompt:
            await house.client.prompt_shown(game, PromptShown(1, table.prompt.id, table.prompt.restarts))
        await house.skip()


async def _copy(game, codec, hands):
    async def first_hand(table):
        return (await game.sql.execute(select(table).filter_by(game_id=game.row.id, hand=1))).mappings().all()

    events, transfers, dealt = [
        await first_hand(t) for t in (schema.events, schema.transfers, schema.dealt_in)
    ]
    facts, span = [codec.decrypt(Event, row.event) for row in events], game.row.version
    for hand in range(2, hands + 1):

        def moved(row, hand=hand):
            return {**row, "hand": hand, "version": row.version + span * (hand - 1)}

        copies = [
            moved(row) | {"event": codec.encrypt(Event, _renumbered(fact, hand))}
            for row, fact in zip(events, facts, strict=True)
        ]
        await game.sql.execute(insert(schema.events), copies)
        await game.sql.execute(insert(schema.transfers), list(map(moved, transfers)))
        await game.sql.execute(insert(schema.dealt_in), [{**row, "hand": hand} for row in dealt])
    header = (await game.whole()).game
    if header.format is Format.FORUM:
        header = await _with_lists(game, codec, header, hands, span * hands + 1)
    row = {"version": span * hands + 1, "stamp": "copied", "state": parts.encrypt(codec, header)}
    await game.sql.execute(update(schema.games).filter_by(id=game.row.id).values(row))


def _renumbered(event, hand):
    if isinstance(event, Announced):
        return replace(event, news=replace(event.news, hand=hand))
    if isinstance(event, HandSettled):
        return replace(event, hand=hand, lies=tuple(replace(lie, hand=hand) for lie in event.lies))
    return replace(event, hand=hand)


async def _with_lists(game, codec, header, hands, version):
    firsts = range(1, hands + 1, DECKS_A_LIST)
    lists = tuple(replace(header.lists[0], first=first, last=first + DECKS_A_LIST - 1) for first in firsts)
    for number, each in enumerate(lists[1:]):
        news = codec.encrypt(Event, Announced(DecksSealed(each.first, each.last, "0" * 64)))
        row = {"game_id": game.row.id, "version": version, "number": number, "at": 0, "kind": "decks_sealed"}
        await game.sql.execute(insert(schema.events), row | {"event": news})
    return replace(header, lists=lists)
