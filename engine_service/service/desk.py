"""Where commands come in: whose they are, which game they are for, and whether they came before."""

import secrets

import structlog

from engine_service.rules import game as rules
from engine_service.rules.championship.state import Game
from engine_service.service.games import Games, LockedGame, Transaction
from engine_service.store import durable, parts, people, receipts
from engine_service.store.durable import NoSuchGame
from shared.model.answers import Answer, Done, Played
from shared.model.cards import Cards
from shared.model.commands import (
    ChooseVariant,
    GoAway,
    HandCommand,
    Invite,
    Join,
    Leave,
    Look,
    OpenGame,
    TakeOver,
)
from shared.model.refusals import Code, Refusal
from shared.model.units import GameId, PlayerId
from shared.model.wire import People, Reply, Request, Venue

log = structlog.get_logger(__name__)


class Desk:
    def __init__(self, games: Games, seed: str | None, fixed_hand: tuple[int, Cards] | None) -> None:
        self._games = games
        self._codec = games.codec
        self._seed = seed
        self._fixed_hand = fixed_hand

    async def handle(self, request: Request) -> Reply:
        receipt_id = f"{self._games.playground}:{request.caller.telegram_id}:{request.id}"
        async with self._games.transaction() as tx:
            caller = await people.remember(tx.sql, self._codec, request.caller)
            # The lock comes first, so that a repeat arriving at the same time waits for the receipt.
            found = await self._locate(tx, request, caller)
            if (receipt := await receipts.find(tx.sql, self._codec, receipt_id)) is None:
                receipt = await self._carry_out(tx, found, request, caller)
                await receipts.keep(tx.sql, self._codec, receipt_id, *receipt)
            game, answer = receipt
            return Reply(answer, game, caller, await self._named(tx, game, answer))

    async def _locate(self, tx: Transaction, request: Request, caller: PlayerId) -> LockedGame | Code:
        finder, venue = self._games.finder, request.venue
        at_table = isinstance(request.command, HandCommand | Look | Leave | GoAway | Invite | ChooseVariant)
        if venue is None and isinstance(request.command, OpenGame | Join | TakeOver):
            return Code.GROUP_ONLY
        if venue and isinstance(request.command, OpenGame):
            game = await finder.open_at(tx.sql, venue)
        elif request.game is not None:
            game = request.game
        elif venue:
            game = await finder.last_at(tx.sql, venue)
        elif len(theirs := await finder.of_player(tx.sql, caller, at_table=at_table)) > 1:
            return Code.WHICH_GAME
        else:
            game = next(iter(theirs), None)
        if game is None:
            return Code.NO_GAME
        try:
            locked = await tx.lock(game)
        except NoSuchGame:
            return Code.NO_GAME
        # A button's data can be forged, so a game is open only to its own group and its own players.
        if venue:
            return locked if venue.chat == locked.head.venue.chat else Code.NO_GAME
        return locked if await finder.has_player(tx.sql, game, caller) else Code.NO_GAME

    async def _carry_out(
        self, tx: Transaction, found: LockedGame | Code, request: Request, caller: PlayerId
    ) -> tuple[GameId | None, Answer]:
        command = request.command
        if isinstance(found, LockedGame):
            state = await found.around(player=caller)
            outcome = await found.step(state, lambda state, now: rules.play(state, caller, command, now))
            return found.head.id, outcome.answer
        if isinstance(command, OpenGame) and request.venue:
            return await self._open(tx, request.venue, command, caller, request.caller.language), Done()
        return None, Refusal(found)

    async def _open(
        self, tx: Transaction, venue: Venue, command: OpenGame, opener: PlayerId, language: str
    ) -> GameId:
        game = await tx.lock(await durable.create(tx.sql, venue, language, playground=self._games.playground))
        fixed = (
            {await people.id_of(tx.sql, self._fixed_hand[0]): self._fixed_hand[1]} if self._fixed_hand else {}
        )
        seed = f"{self._seed}-{game.head.id}" if self._seed else secrets.token_hex(32)
        outcome = rules.open_game(game.head.id, command.format, opener, seed, fixed)
        header = {parts.GAME: self._codec.seal(Game, outcome.state.game)}
        await game.save(outcome.state, outcome, header, self._games.clock.now())
        log.info("game opened", game=game.head.id, format=command.format.value)
        return game.head.id

    async def _named(self, tx: Transaction, game: GameId | None, answer: Answer) -> People:
        if game is None or isinstance(answer, Done | Played):
            return {}
        gms = (await (await tx.lock(game)).around()).game.gms
        return await people.look_up(tx.sql, self._codec, [*gms, *await people.ever_in(tx.sql, game)])
