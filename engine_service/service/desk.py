"""Where commands come in: whose they are, and whether they came before."""

import asyncio
import secrets
from dataclasses import replace

import structlog

from engine_service.rules import game as rules
from engine_service.service import archive, books, locating
from engine_service.service.games import Games, LockedGame, Transaction
from engine_service.store import durable, languages, parts, people, receipts
from shared.model.answers import Answer, Confirm, Done, GameShown, Played, SettingsShown
from shared.model.books import Bookmark, Books, BookSection, ReadBooks
from shared.model.cards import Cards
from shared.model.commands import ArchiveQuery, GameCommand, Join, OpenGame, Query, TakeOver, ViewSeat
from shared.model.limits import MOST_GAMES
from shared.model.refusals import Code, Refusal
from shared.model.units import GameId, PlayerId
from shared.model.wire import People, Reply, Request, Venue

log = structlog.get_logger(__name__)

_TITLED = Confirm | Books | SettingsShown | GameShown
_ENTERING = OpenGame | Join | TakeOver
_ONLY_READ = Query | ViewSeat
"""These need no receipt, so they are answered even when the disk is full."""
_NOBODY: PlayerId = 0
_NOTICEABLE = 2
"""Seconds. Less is left to the sweep, or each command of a backlog would prompt everyone again."""


class Desk:
    def __init__(self, games: Games, seed: str | None, fixed_hand: tuple[int, Cards] | None) -> None:
        self._games = games
        self._codec = games.codec
        self._seed = seed
        self._fixed_hand = fixed_hand

    async def handle(self, request: Request) -> Reply:
        """Repeats are rare, so one is looked for only once its receipt has proved to be there."""
        try:
            reply = await self._handle(request, is_repeat=False)
        except receipts.Repeated:
            reply = await self._handle(request, is_repeat=True)
        match request.command, reply:
            case ReadBooks(Bookmark(BookSection.RECORD) as at), Reply(Books() as blank, int(game)):
                return replace(reply, answer=await books.with_record(self._games, game, blank, at))
            case _, Reply(Books(sealed=[_])):
                await asyncio.sleep(archive.AFTER_SEALING)
        return reply

    async def _handle(self, request: Request, *, is_repeat: bool) -> Reply:
        receipt_id = f"{self._games.playground}:{request.caller.telegram_id}:{request.id}"
        async with self._games.transaction() as tx:
            command = request.command
            known = await people.recognise(
                tx.sql, self._codec, request.caller, hold=isinstance(command, _ENTERING)
            )
            # A passer-by's name is not ours to keep, and neither is that of someone who is turned away.
            is_new = known is None and isinstance(command, _ENTERING) and not is_repeat
            caller = await people.enrol(tx.sql, self._codec, request.caller) if is_new else known or _NOBODY
            found = await locating.lock_meant(tx, request, caller)
            if isinstance(command, ArchiveQuery):
                game, answer = await self._look_up(found, caller, command)
            elif isinstance(command, _ONLY_READ):
                game, answer = await self._carry_out(tx, found, request, caller, command, None)
            elif is_repeat and (receipt := await receipts.find(tx.sql, self._codec, receipt_id)):
                game, answer = receipt
            else:
                game, answer = await self._carry_out(tx, found, request, caller, command, receipt_id)
            if is_new and isinstance(answer, Refusal) and not await self._games.finder.ties(tx.sql, caller):
                await people.erase(tx.sql, request.caller.telegram_id)
            meant = await locating.could_mean(tx, caller, command) if found is Code.WHICH_GAME else []
            titles = {each: await durable.title(tx.sql, self._codec, each) for each in meant}
            titled = request.venue is None and isinstance(answer, _TITLED)
            title = await durable.title(tx.sql, self._codec, game) if game and titled else ""
            return Reply(answer, game, caller, await self._named(tx, game, answer), titles, title)

    async def _look_up(
        self, found: LockedGame | Code, caller: PlayerId, query: ArchiveQuery
    ) -> tuple[GameId | None, Answer]:
        if isinstance(found, Code):
            return None, Refusal(found)
        if isinstance(query, ReadBooks):
            return found.head.id, await books.page(found, self._codec, caller, query.page or Bookmark())
        reader = caller if query.own else None
        return found.head.id, await archive.recall(found, self._codec, reader, query.hand)

    async def _carry_out(
        self,
        tx: Transaction,
        found: LockedGame | Code,
        request: Request,
        caller: PlayerId,
        command: GameCommand,
        receipt_id: str | None,
    ) -> tuple[GameId | None, Answer]:
        game = found.head.id if isinstance(found, LockedGame) else None
        opens_at = request.venue if game is None and isinstance(command, OpenGame) else None
        enters = opens_at or (game and isinstance(command, Join | TakeOver))
        answer: Answer
        if enters and (refusal := await self._keeps_out(tx, request, caller, game)):
            answer = refusal
        elif isinstance(found, LockedGame):
            return game, await self._play(found, caller, command, receipt_id)
        elif opens_at and isinstance(command, OpenGame):
            game, answer = await self._open(tx, request, opens_at, command, caller), Done()
        else:
            answer = Refusal(found)
        if receipt_id:
            await receipts.keep(tx.sql, receipts.row_for(self._codec, receipt_id, game, answer))
        return game, answer

    async def _play(
        self, game: LockedGame, caller: PlayerId, command: GameCommand, receipt_id: str | None
    ) -> Answer:
        # What was sent during an outage may come before the bot's word that the outage is over.
        if not isinstance(command, _ONLY_READ) and self._games.clock.stands_at is None:
            await game.catch_up(_NOTICEABLE)
        state = await game.around(player=caller)
        outcome = await game.step(
            state, lambda state, now: rules.play(state, caller, command, now), receipt_id
        )
        return outcome.answer

    async def _keeps_out(
        self, tx: Transaction, request: Request, caller: PlayerId, game: GameId | None
    ) -> Refusal | None:
        theirs = {tie.game for tie in await self._games.finder.ties(tx.sql, caller) if tie.playing or tie.gm}
        if game not in theirs and len(theirs) >= MOST_GAMES:
            return Refusal(Code.TOO_MANY_GAMES, number=MOST_GAMES)
        if (
            game
            and isinstance(request.command, Join)
            and await people.is_barred(tx.sql, self._codec, game, request.caller.telegram_id)
        ):
            return Refusal(Code.RETIRED)
        return None

    async def _open(
        self, tx: Transaction, request: Request, venue: Venue, command: OpenGame, opener: PlayerId
    ) -> GameId:
        language = await languages.chosen(tx.sql, self._codec, venue.chat) or request.caller.language
        title = self._codec.seal(str, request.title)
        now = self._games.clock.now()
        game = await tx.lock(
            await durable.create(tx.sql, venue, language, title, playground=self._games.playground)
        )
        fixed = (
            {await people.id_of(tx.sql, self._fixed_hand[0]): self._fixed_hand[1]} if self._fixed_hand else {}
        )
        seed = f"{self._seed}-{game.head.id}" if self._seed else secrets.token_hex(32)
        outcome = rules.open_game(game.head.id, command.format, opener, seed, fixed, now)
        header = {parts.GAME: parts.seal(self._codec, outcome.state.game)}
        await game.save(outcome.state, outcome, header, now)
        log.info("game opened", game=game.head.id, format=command.format.value)
        return game.head.id

    async def _named(self, tx: Transaction, game: GameId | None, answer: Answer) -> People:
        if game is None or isinstance(answer, Done | Played):
            return {}
        gms = (await (await tx.lock(game)).around()).game.gms
        return await people.look_up(tx.sql, self._codec, [*gms, *await people.ever_in(tx.sql, game)])
