"""Opening a game: a new lobby, a rematch, or a solo game."""

import secrets
from dataclasses import dataclass, field
from functools import partial

import structlog

from engine_service.rules import game as rules
from engine_service.service.games import LockedGame, Transaction
from engine_service.service.sources import CommandSource
from engine_service.store import clubs, parts, people
from shared.model.cards import Cards
from shared.model.commands import OpenGame, Opening, PlaySolo, Rematch
from shared.model.game import Format
from shared.model.refusals import Code
from shared.model.units import PlayerId

log = structlog.get_logger(__name__)


@dataclass(frozen=True, slots=True)
class Opener:
    seed: str | None = field(repr=False)
    fixed_hand: tuple[int, Cards] | None
    """Both are the playground's."""

    async def open(
        self, tx: Transaction, source: CommandSource, command: Opening, opener: PlayerId
    ) -> LockedGame | Code:
        match command:
            case OpenGame():
                return await self._lobby(tx, source, command.format, opener)
            case PlaySolo(skill=skill):
                game = await self._lobby(tx, source, Format.BLITZ, opener)
                await game.step(await game.whole(), lambda state, now: rules.open_solo(state, skill, now))
                return game
            case Rematch():
                return await self._rematch(tx, source, command, opener)

    async def _rematch(
        self, tx: Transaction, source: CommandSource, command: Rematch, opener: PlayerId
    ) -> LockedGame | Code:
        if (earlier := await source.earlier_games(tx)) is None:
            return Code.NO_REMATCH
        model, last = [await (await tx.lock(each)).whole() for each in earlier]
        game = await self._lobby(tx, source, model.game.format, opener)
        club = await clubs.of_game(tx.sql, game.row.id, playground=tx.games.playground)
        present = await clubs.members_of(tx.sql, club or 0) | {opener}
        like = partial(
            rules.open_rematch, model=model, last=last, in_the_group=present, weekly=command.weekly
        )
        await game.step(await game.whole(), like)
        return game

    async def _lobby(
        self, tx: Transaction, source: CommandSource, game_format: Format, opener: PlayerId
    ) -> LockedGame:
        game, now = await tx.lock(await source.create_game(tx)), tx.games.clock.now()
        fixed = (
            {await people.id_of(tx.sql, self.fixed_hand[0]): self.fixed_hand[1]} if self.fixed_hand else {}
        )
        seed = f"{self.seed}-{game.row.id}" if self.seed else secrets.token_hex(32)
        outcome = rules.open_game(game.row.id, game_format, opener, seed, fixed, now)
        header = {parts.GAME: parts.encrypt(tx.games.codec, outcome.state.game)}
        await game.save(outcome.state, outcome, header, now)
        log.info("game opened", game=game.row.id, format=game_format.value)
        return game
