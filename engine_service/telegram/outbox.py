"""A game's log as the bot follows it: for the group and all the players at once, from a cursor kept here."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine_service.rules import game as rules
from engine_service.service import archive, timekeeper
from engine_service.service.games import Games, LockedGame, StoredGame
from engine_service.store import cursors, durable, log, people
from engine_service.store.durable import NoSuchGame
from engine_service.store.telegram import panels
from engine_service.store.telegram.venues import Venues
from shared.locales import DEFAULT_LANGUAGE
from shared.model.feed import OwnView
from shared.model.notices import DecksSealed, GameChanged, GameOver, TableChanged
from shared.model.units import GameId, is_robot
from shared.model.wire import ERASED, NO_GROUP, TELEGRAM, Acknowledgement, Numbered, Outbox, Undelivered


class Outboxes:
    def __init__(self, games: Games, venues: Venues) -> None:
        self._games = games
        self._venues = venues

    async def undelivered(self) -> Undelivered:
        async with self._games.reading() as sql:
            behind = await cursors.behind(sql, TELEGRAM, playground=self._games.playground)
        return {game: last for game, (_, last) in behind.items()}

    async def read(self, game_id: GameId, after: int | None, *, brief: bool) -> Outbox:
        """Without `after`, the bot is starting on this game: it gets every view, and what it has posted."""
        async with self._games.read(game_id) as game:
            if (cursor := await cursors.find(game.sql, game_id, TELEGRAM)) is None:
                raise NoSuchGame(game_id)
            past = max(after or 0, cursor.done_through)
            entries = await log.without_moves(game.sql, self._games.codec, game_id, past)
            outbox = await self._brief(game, [each for each in entries if cursor.wants(each.seq)], after)
        if brief:
            return outbox
        is_over = any(isinstance(each.notice.news, GameOver) for each in outbox.notices)
        return replace(
            outbox.with_seats(), finale=await archive.finale(self._games, game_id) if is_over else None
        )

    async def just_logged(self, game: LockedGame) -> Outbox | None:
        """Takes what a command has logged, for its reply. Decks take too long to seal under the lock."""
        entries = game.logged
        if not entries:
            return None
        if any(isinstance(each.notice.news, DecksSealed | GameOver) for each in entries):
            return None
        game.logged = []
        return await self._brief(game, [each for each in entries if not each.is_move], entries[0].seq - 1)

    async def acknowledge(
        self, acknowledged: Mapping[GameId, Acknowledgement], *, is_urgent: bool = False
    ) -> list[GameId]:
        """Returns the games that were found. Only a prompt's clock takes a game's lock."""
        if not acknowledged:
            return []
        async with self._games.transaction(is_urgent=is_urgent) as tx:
            for game_id in sorted(game for game, each in acknowledged.items() if each.shown or each.lost):
                game = await tx.lock(game_id)
                for lost in acknowledged[game_id].lost:
                    await timekeeper.ask_again(game, lost)
                for shown in acknowledged[game_id].shown:
                    await timekeeper.start_clock(game, shown)
            found = await cursors.move(tx.sql, TELEGRAM, acknowledged, playground=self._games.playground)
            for game_id in found:
                await panels.note(tx.sql, game_id, acknowledged[game_id].posted)
        return found

    async def _brief(self, game: StoredGame, entries: Sequence[log.Entry], after: int | None) -> Outbox:
        codec, now, starting = self._games.codec, self._games.clock.now(), after is None
        news = [each.notice.news for each in entries]
        changed = {each.table for each in news if isinstance(each, TableChanged)}
        one_table = (
            not starting and len(changed) == 1 and all(isinstance(each, TableChanged) for each in news)
        )
        state = await game.around(table=min(changed)) if one_table else await game.whole()
        # A table that is missing may be a duel that has ended.
        if rules.field_is_watching(state.game) or not changed <= set(rules.public_tables(state)):
            state = await game.whole()

        place = (
            (NO_GROUP, DEFAULT_LANGUAGE) if state.game.solo else await self._venues.of(game.sql, game.row.id)
        )
        if place is None:
            raise NoSuchGame(game.row.id)
        if state.whole:
            named = await people.ever_in(game.sql, codec, game.row.id)
        else:
            ids = [each for each in (*state.game.gms, *state.players) if not is_robot(each)]
            named = dict.fromkeys(ids) | await people.look_up(game.sql, codec, ids)
        tables = [
            rules.table_view(state, table)
            for table in rules.public_tables(state)
            if starting or table in changed
        ]
        return Outbox(
            *place,
            people={player: person or ERASED for player, person in named.items()},
            notices=tuple(Numbered(each.seq, each.notice) for each in entries),
            posted=await panels.of(game.sql, game.row.id) if starting else (),
            game=rules.game_view(state, now) if starting or GameChanged() in news else None,
            tables=tuple(tables),
            own=tuple(
                OwnView.of(rules.seat_view(state, table, player))
                for table in tables
                for player in rules.readers(state, table)
                if not is_robot(player)
            ),
            archives={
                each.first: archive.sealed_archive(state, each)
                for each in {each for each in news if isinstance(each, DecksSealed)}
            },
            title=await durable.title(game.sql, codec, game.row.id) if starting else "",
            night=rules.is_night(state, now),
            nights=rules.own_nights(state, now),
            awaited=rules.awaited_moves(state) if state.whole else None,
            followers=dict(state.game.followers) if state.whole else None,
            after=after or 0,
            last=game.row.last_notice,
        )
