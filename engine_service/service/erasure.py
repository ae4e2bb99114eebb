"""Erasing a person's name and Telegram id. Every ledger keeps its opaque id, and so stays whole."""

import structlog

from engine_service.rules import game as rules
from engine_service.service.games import Games, Transaction
from engine_service.store import languages, outbox, people
from shared.model.commands import Quit
from shared.model.units import GameId, PlayerId

log = structlog.get_logger(__name__)


async def erase(games: Games, telegram_id: int) -> bool:
    """False if there was nobody to erase."""
    async with games.transaction() as tx:
        await languages.forget(tx.sql, games.codec, telegram_id)
        if (player := await people.erase(tx.sql, telegram_id)) is None:
            return False
        for game in sorted({tie.game for tie in await games.finder.ties(tx.sql, player)}):
            await _withdraw(tx, game, player, telegram_id)
    log.info("a person was erased")
    return True


async def _withdraw(tx: Transaction, game_id: GameId, player: PlayerId, telegram_id: int) -> None:
    game = await tx.lock(game_id)
    await outbox.forget_panels(tx.sql, game_id, player)
    if game.head.is_over:
        return
    await game.catch_up()
    quit_game = Quit(confirmed=True)
    await game.step(await game.whole(), lambda state, now: rules.play(state, player, quit_game, now))
    state = (await game.step(await game.whole(), rules.redraw)).state
    if (
        state.game.joining and player in state.players
    ):  # They would come back as a newcomer, with fresh chips (P9).
        await people.bar(tx.sql, tx.games.codec, game_id, telegram_id)
