"""Where commands come in: whose they are, and whether they came before."""

import asyncio
from dataclasses import replace
from time import monotonic

from engine_service.rules import game as rules
from engine_service.service import archive, books, clubs
from engine_service.service.games import Games, LockedGame, Transaction
from engine_service.service.load import Load
from engine_service.service.opening import Opener
from engine_service.service.sources import CommandSource
from engine_service.store import durable, people, receipts
from shared.model.answers import (
    Answer,
    Confirm,
    ConfirmDuelAccusation,
    Done,
    DuelMenu,
    DuelShown,
    GameShown,
    MoveQueued,
    Played,
    SettingsShown,
    StatsShown,
    TimezoneSet,
    WeeklySet,
)
from shared.model.books import Bookmark, Books, BookSection, ReadBooks
from shared.model.commands import (
    ArchiveQuery,
    ClubCommand,
    DuelCommand,
    GameCommand,
    Join,
    OnlookersCommand,
    Opening,
    Query,
    Rematch,
    SetWeekly,
    TakeOver,
    ViewDuel,
    ViewSeat,
    Watch,
)
from shared.model.limits import MOST_GAMES
from shared.model.refusals import Code, Refusal
from shared.model.units import GameId, PlayerId
from shared.model.wire import TELEGRAM, People, Reply, Request

_TITLED = Confirm | Books | SettingsShown | GameShown | DuelShown | DuelMenu | ConfirmDuelAccusation
_ENTERING = Opening | Join | TakeOver | OnlookersCommand
_ONLY_READ = Query | ViewSeat | ViewDuel
"""These need no receipt, so they are answered even when the disk is full."""
_NOBODY: PlayerId = 0
_NOTICEABLE = 2
"""Seconds. Less is left to the sweep, or each command of a backlog would prompt everyone again."""


class Commands:
    def __init__(self, games: Games, opener: Opener) -> None:
        self._games = games
        self._codec = games.codec
        self._opener = opener
        self.load = Load()

    async def handle(self, source: CommandSource) -> Reply:
        """Repeats are rare, so one is looked for only once its receipt has proved to be there."""
        began = monotonic()
        try:
            reply = await self._handle(source, is_repeat=False)
        except receipts.Repeated:
            reply = await self._handle(source, is_repeat=True)
        self.load.note(monotonic() - began)
        match source.request.command, reply:
            case ReadBooks(Bookmark(BookSection.RECORD) as at), Reply(Books() as blank, int(game)):
                return replace(reply, answer=await books.with_record(self._games, game, blank, at))
            case _, Reply(Books(sealed=[_])):
                await asyncio.sleep(archive.AFTER_SEALING)
        return reply

    async def _handle(self, source: CommandSource, *, is_repeat: bool) -> Reply:
        request, command = source.request, source.request.command
        if isinstance(command, ClubCommand):
            return await clubs.answer(self._games, source, command)
        async with self._games.transaction() as tx:
            enters = isinstance(command, _ENTERING) and command != Watch(None)
            known = await people.recognise(tx.sql, self._codec, request.caller, hold=enters)
            # A passer-by's name is not ours to keep, and neither is that of someone who is turned away.
            is_new = known is None and enters and not is_repeat
            caller = await people.enrol(tx.sql, self._codec, request.caller) if is_new else known or _NOBODY
            found, receipt_id = await source.find(tx, caller), self._receipt_id(request)
            if isinstance(command, ArchiveQuery):
                answer = await self._look_up(found, caller, command)
            elif isinstance(command, _ONLY_READ):
                found, answer = await self._carry_out(tx, source, found, caller, command, None)
            elif is_repeat and (receipt := await receipts.find(tx.sql, self._codec, receipt_id)):
                game, answer = receipt
                found = found if isinstance(found, Code) else Code.NO_GAME
                found = found if game is None else await tx.lock(game)
            else:
                found, answer = await self._carry_out(tx, source, found, caller, command, receipt_id)
            await source.note_presence(tx, caller, came=enters and not isinstance(answer, Refusal))
            if (
                is_new
                and isinstance(answer, Refusal)
                and not await tx.games.finder.memberships(tx.sql, caller)
            ):
                await people.erase(tx.sql, request.caller.telegram_id)
            if isinstance(found, Code):
                meant = await source.could_mean(tx, caller) if found is Code.WHICH_GAME else []
                return Reply(
                    answer, None, caller, games={each: await self._title(tx, each) for each in meant}
                )
            titled = isinstance(answer, _TITLED) and not source.implies_a_game
            title = await self._title(tx, found.row.id) if titled else ""
            reply = Reply(answer, found.row.id, caller, await self._named(found, answer), title=title)
            return await source.completed(reply, found)

    async def _look_up(self, found: LockedGame | Code, caller: PlayerId, query: ArchiveQuery) -> Answer:
        if isinstance(found, Code):
            return Refusal(found)
        if isinstance(query, ReadBooks):
            return await books.page(found, self._codec, caller, query.page or Bookmark())
        return await archive.recall(found, self._codec, caller if query.own else None, query.hand)

    async def _carry_out(
        self,
        tx: Transaction,
        source: CommandSource,
        found: LockedGame | Code,
        caller: PlayerId,
        command: GameCommand,
        receipt_id: str | None,
    ) -> tuple[LockedGame | Code, Answer]:
        game = found.row.id if isinstance(found, LockedGame) else None
        opens = command if found is Code.NO_GAME and isinstance(command, Opening) else None
        enters = opens or (game and isinstance(command, Join | Rematch | TakeOver))
        refusal = await self._keeps_out(tx, source.request, caller, game) if enters else None
        if isinstance(found, LockedGame):
            refusal = refusal or source.refusal(tx, found)
            if isinstance(command, SetWeekly):
                refusal = await clubs.weekly_is_anothers(self._games, found, caller)
        answer: Answer
        if refusal:
            answer = refusal
        elif isinstance(found, LockedGame):
            return found, await self._play(found, source, caller, command, receipt_id)
        elif (
            opens and self.load.is_full and opens != Rematch(weekly=True)
        ):  # Nobody would ask for that again.
            answer = Refusal(Code.SERVER_FULL)
        elif opens:
            found = await self._opener.open(tx, source, opens, caller)
            game, answer = (None, Refusal(found)) if isinstance(found, Code) else (found.row.id, Done())
        else:
            answer = Refusal(found)
        if receipt_id:
            await receipts.keep(tx.sql, receipts.row_for(self._codec, receipt_id, game, answer))
        return found, answer

    async def _play(
        self,
        game: LockedGame,
        source: CommandSource,
        caller: PlayerId,
        command: GameCommand,
        receipt_id: str | None,
    ) -> Answer:
        # What was sent during an outage may come before the bot's word that the outage is over.
        if not isinstance(command, _ONLY_READ) and self._games.clock.stands_at is None:
            await game.catch_up(_NOTICEABLE)
        state = await game.around(player=caller)
        is_a_press = source.reading_is_a_press or not isinstance(command, _ONLY_READ)
        person, timezone = source.request.caller, None
        if isinstance(command, Join | DuelCommand):
            stored = await people.find(game.sql, self._codec, person.telegram_id)
            timezone = stored.timezone if stored else None
        outcome = await game.step(
            state,
            lambda state, now: rules.play(
                state, caller, command, now, is_a_press=is_a_press, timezone=timezone
            ),
            receipt_id,
        )
        if isinstance(outcome.answer, TimezoneSet):
            await people.recognise(game.sql, self._codec, person, timezone=outcome.answer.timezone)
        if isinstance(outcome.answer, WeeklySet):
            await clubs.plan_weekly(self._games, game, caller, outcome.answer.at)
        return outcome.answer

    async def _keeps_out(
        self, tx: Transaction, request: Request, caller: PlayerId, game: GameId | None
    ) -> Refusal | None:
        memberships = await self._games.finder.memberships(tx.sql, caller)
        theirs = {each.game for each in memberships if each.playing or each.gm}
        if game not in theirs and len(theirs) >= MOST_GAMES:
            return Refusal(Code.TOO_MANY_GAMES, number=MOST_GAMES)
        if (
            game
            and isinstance(request.command, Join | Rematch)
            and await people.is_barred(tx.sql, self._codec, game, request.caller.telegram_id)
        ):
            return Refusal(Code.RETIRED)
        return None

    async def _named(self, game: LockedGame, answer: Answer) -> People:
        if isinstance(answer, Done | Played | MoveQueued):
            return {}
        if isinstance(answer, StatsShown):
            return await people.look_up(game.sql, self._codec, [answer.stats.standing.player])
        everyone = await people.ever_in(game.sql, self._codec, game.row.id)
        return {player: person for player, person in everyone.items() if person}

    async def _title(self, tx: Transaction, game: GameId) -> str:
        return await durable.title(tx.sql, self._codec, game)

    def _receipt_id(self, request: Request) -> str:
        """Front ends name their commands without asking each other."""
        scope = "" if request.front_end == TELEGRAM else f"/{request.front_end}"
        return f"{self._games.playground}{scope}:{request.caller.telegram_id}:{request.id}"
