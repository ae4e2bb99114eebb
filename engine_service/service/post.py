"""The bot's side of the outbox: what is waiting, what has been delivered, and which prompts were shown."""

from dataclasses import replace

from engine_service.rules import game as rules
from engine_service.rules.room.state import State
from engine_service.service import archive
from engine_service.service.games import Games, Transaction
from engine_service.store import durable, languages, outbox, parking, people, venues
from shared.model.notices import DecksSealed, GameChanged, GameOver, TableChanged
from shared.model.units import GameId, is_robot
from shared.model.views import SeatView, TableView
from shared.model.wire import (
    ERASED,
    Acknowledgement,
    ChatMoved,
    FinishedUpdates,
    Outbox,
    ParkedUpdate,
    PromptShown,
    Undelivered,
    Venue,
)


class Post:
    def __init__(self, games: Games) -> None:
        self._games = games

    async def undelivered(self) -> Undelivered:
        async with self._games.transaction() as tx:
            return await outbox.undelivered(tx.sql, playground=self._games.playground)

    async def outbox(self, game_id: GameId, after: int | None, *, with_finale: bool = True) -> Outbox:
        """Without `after`, the bot is starting on this game: it gets every view, and what it has posted."""
        codec, starting, now = self._games.codec, after is None, self._games.clock.now()
        async with self._games.locked(game_id) as game:
            notices = await outbox.waiting(game.sql, codec, game_id, after or 0)
            news = {type(numbered.notice.news) for numbered in notices}
            changed = {n.notice.news.table for n in notices if isinstance(n.notice.news, TableChanged)}
            one_table = not starting and news == {TableChanged} and len(changed) == 1
            state = await game.around(table=min(changed)) if one_table else await game.whole()
            if rules.field_is_watching(state.game) and not state.whole:
                state = await game.whole()

            tables = [
                rules.table_view(state, table) for table in state.tables if starting or table in changed
            ]
            named = [
                *state.game.gms,
                *(state.players if one_table else await people.ever_in(game.sql, game_id)),
            ]
            known = await people.look_up(game.sql, codec, named)
            waiting = Outbox(
                venue=game.head.venue,
                language=game.head.language,
                people={each: known.get(each, ERASED) for each in named if not is_robot(each)},
                notices=notices,
                posted=await outbox.posted(game.sql, game_id) if starting else (),
                game=rules.game_view(state, now) if starting or GameChanged in news else None,
                tables=tuple(tables),
                seats=tuple(seat for table in tables for seat in _seat_views(state, table)),
                archives={
                    sealed.first: archive.sealed_archive(state, sealed)
                    for numbered in notices
                    if isinstance(sealed := numbered.notice.news, DecksSealed)
                },
                title=await durable.title(game.sql, codec, game_id) if starting else "",
                night=rules.is_night(state, now),
            )
        finale = await archive.finale(self._games, game_id) if with_finale and GameOver in news else None
        return replace(waiting, finale=finale)

    async def acknowledge(self, game_id: GameId, acknowledgement: Acknowledgement) -> None:
        async with self._games.locked(game_id) as game:
            await outbox.acknowledge(game.sql, game_id, acknowledgement)

    async def prompt_shown(self, game_id: GameId, shown: PromptShown) -> None:
        async with self._games.locked(game_id) as game:
            state = await game.around(table=shown.table)
            await game.step(
                state,
                lambda state, now: rules.prompt_shown(state, shown.table, shown.prompt, now, shown.restarts),
            )

    async def park(self, update: ParkedUpdate) -> None:
        async with self._games.transaction() as tx:
            await parking.park(tx.sql, self._games.codec, update, playground=self._games.playground)

    async def parked(self) -> list[ParkedUpdate]:
        async with self._games.transaction() as tx:
            return await parking.parked(tx.sql, self._games.codec, playground=self._games.playground)

    async def unpark(self, finished: FinishedUpdates) -> None:
        async with self._games.transaction() as tx:
            await parking.forget(tx.sql, finished.ids, playground=self._games.playground)

    async def venues(self, chat: int) -> list[Venue]:
        async with self._games.transaction() as tx:
            return await venues.in_use(tx.sql, chat, playground=self._games.playground)

    async def chat_moved(self, move: ChatMoved) -> None:
        """With its language and its past games. A plain group has no topics."""
        codec = self._games.codec
        async with self._games.transaction() as tx:
            chosen = await languages.chosen(tx.sql, codec, move.old)
            if chosen and not await languages.chosen(tx.sql, codec, move.new):
                await languages.choose(tx.sql, codec, move.new, chosen)
            await self._move(tx, Venue(move.old), Venue(move.new))
            await venues.move_finished(tx.sql, move, playground=self._games.playground)

    async def topic_deleted(self, topic: Venue) -> None:
        """Its game moves to General, which cannot be deleted."""
        async with self._games.transaction() as tx:
            await self._move(tx, topic, Venue(topic.chat))

    async def _move(self, tx: Transaction, old: Venue, new: Venue) -> None:
        """Message ids mean nothing in another chat, so there the live messages are posted again."""
        if (game_id := await self._games.finder.move(tx.sql, old, new)) is not None:
            game = await tx.lock(game_id)
            if new.chat != old.chat:
                await outbox.forget_panels(tx.sql, game_id, None)
            await game.step(await game.whole(), rules.redraw)


def _seat_views(state: State, table: TableView) -> list[SeatView]:
    return [rules.seat_view(state, table, each) for each in rules.readers(state, table) if not is_robot(each)]
