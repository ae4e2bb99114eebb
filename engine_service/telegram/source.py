"""A command from a group, from a topic, or from a person's own chat with the bot."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.service.games import LockedGame, Transaction
from engine_service.service.sources import CommandSource, lock_if_there
from engine_service.store import clubs, cursors
from engine_service.store.telegram import languages
from engine_service.store.telegram.venues import Venues
from engine_service.telegram.outbox import Outboxes
from shared.model import commands
from shared.model.refusals import Code, Refusal
from shared.model.units import ClubId, GameId, PlayerId
from shared.model.wire import TELEGRAM, Reply, Request

_IN_A_GROUP = commands.OpenGame | commands.Rematch | commands.Join | commands.TakeOver | commands.LeftGroup
_ABOUT_A_HAND = commands.HandCommand | commands.DuelCommand | commands.VoidHand | commands.GuessLiar
_DATED = (
    commands.Act,
    commands.PickNumbers,
    commands.Exchange,
    commands.TurnUp,
    commands.Show,
    commands.Accuse,
)
_WHOLE_SECONDS = 1
"""Telegram's dates have no fraction."""
_DATES_OFF_BY = 2
"""Seconds at most, once the bot has put a message's date on the engine's clock."""


class TelegramSource(CommandSource):
    reading_is_a_press = True

    def __init__(self, request: Request, venues: Venues, outboxes: Outboxes) -> None:
        if isinstance(command := request.command, _DATED) and command.sent_at is not None:
            request = replace(request, command=replace(command, sent_within=_WHOLE_SECONDS))
        super().__init__(request)
        self._venues = venues
        self._outboxes = outboxes

    @property
    def implies_a_game(self) -> bool:
        return self.request.venue is not None

    async def find(self, tx: Transaction, caller: PlayerId) -> LockedGame | Code:
        """A button's data can be forged, so a game is open only to its own group, players and GMs."""
        request, venue = self.request, self.request.venue
        if venue is None and isinstance(request.command, commands.Join) and request.game:
            found = await lock_if_there(tx, request.game, caller)
            is_invited = isinstance(found, LockedGame) and caller in (await found.around()).game.invited
            return found if is_invited else Code.GROUP_ONLY
        if venue is None:
            return (
                Code.GROUP_ONLY
                if isinstance(request.command, _IN_A_GROUP)
                else await super().find(tx, caller)
            )
        if isinstance(request.command, commands.PlaySolo):
            return Code.NOT_IN_THIS_FORMAT
        if isinstance(request.command, commands.Opening):
            await self._venues.lock_chat(tx.sql, venue.chat)
            return await lock_if_there(tx, await self._venues.open_at(tx.sql, venue))
        if request.game is None:
            return await lock_if_there(tx, await self._venues.last_at(tx.sql, venue))
        its = await self._venues.of(tx.sql, request.game)
        return await lock_if_there(tx, request.game if its and its[0].chat == venue.chat else None)

    async def create_game(self, tx: Transaction, club: ClubId | None = None) -> GameId:
        """A solo game has no venue, since a private chat's id would say who plays it."""
        venue = self.request.venue
        game = await super().create_game(
            tx, await self._venues.club_of(tx.sql, venue.chat) if venue else None
        )
        if venue:
            chosen = await languages.chosen(tx.sql, tx.games.codec, venue.chat)
            if isinstance(self.request.command, commands.Rematch):
                chosen = chosen or await self._venues.last_language(tx.sql, venue.chat)
            await self._venues.add(tx.sql, game, venue, chosen or self.request.caller.language)
        await cursors.add(tx.sql, game, TELEGRAM)
        return game

    async def clubs_meant(self, sql: AsyncConnection, caller: PlayerId, *, playground: bool) -> list[ClubId]:
        if (venue := self.request.venue) is None:
            return await super().clubs_meant(sql, caller, playground=playground)
        return list(filter(None, [await self._venues.club_at(sql, venue.chat)]))

    async def earlier_games(self, tx: Transaction) -> tuple[GameId, GameId] | None:
        """A weekly lobby passes over cancelled games. A topic with none looks to the group's others."""
        venue, wanted, venues = self.request.venue, self.request.game, self._venues
        if venue is None:
            return None
        played = await venues.last_finished_in(tx.sql, venue.chat)
        last = await venues.last_at(tx.sql, venue) or played
        if self.request.command == commands.Rematch(weekly=True):
            last = await venues.last_finished_at(tx.sql, venue) or last
        its = await venues.of(tx.sql, wanted) if wanted else None
        return (wanted if wanted and its and its[0].chat == venue.chat else last, last) if last else None

    async def note_presence(self, tx: Transaction, caller: PlayerId, *, came: bool) -> None:
        venue, left = self.request.venue, isinstance(self.request.command, commands.LeftGroup)
        if venue and (came or left) and (club := await self._venues.club_at(tx.sql, venue.chat)):
            await (clubs.dismiss if left else clubs.admit)(tx.sql, club, caller)

    def refusal(self, tx: Transaction, game: LockedGame) -> Refusal | None:
        """After a restore, hands get the numbers of hands that were lost, whose buttons are still about.

        A message that has just been replaced has no date, so it counts as old although its hand may go on.
        """
        posted_at, restored_at, clock = self.request.posted_at, game.row.restored_at, tx.games.clock
        if posted_at is None or restored_at is None or clock.stands_at is not None:
            return None
        is_old = posted_at + _DATES_OFF_BY < restored_at <= clock.now()
        is_risky = is_old and isinstance(self.request.command, _ABOUT_A_HAND)
        return Refusal(Code.OLD_BUTTON) if is_risky else None

    async def completed(self, reply: Reply, game: LockedGame) -> Reply:
        return (
            replace(reply, outbox=await self._outboxes.just_logged(game))
            if self.request.with_outbox
            else reply
        )

    async def _lock_if_allowed(
        self, tx: Transaction, game: GameId | None, caller: PlayerId
    ) -> LockedGame | Code:
        found = await lock_if_there(tx, game, caller)
        return found if isinstance(found, Code) or self._can_show(found.row.front_end.name) else Code.NO_GAME

    def _can_show(self, host: str) -> bool:
        return host == TELEGRAM
