"""Erasing a person's name and Telegram id. Every ledger keeps its opaque id, and so stays whole."""

import time
from functools import partial

import structlog

from engine_service.rules import game as rules
from engine_service.rules.redaction import Redaction
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from engine_service.service.games import Games, LockedGame, Transaction
from engine_service.store import clubs, erasures, notes, people
from engine_service.store.telegram import languages, panels
from shared.model.commands import Quit
from shared.model.units import PlayerId, Time
from shared.model.wire import ERASED

log = structlog.get_logger(__name__)


async def erase(games: Games, telegram_id: int) -> bool:
    """False if there was nobody to erase."""
    async with games.transaction() as tx:
        if (redaction := await forget(tx, telegram_id)) is None:
            return False
        for game in await games_of(tx, redaction):
            await game.catch_up()
            await withdraw(tx, game, redaction, telegram_id)
        await leave_clubs(tx, redaction.player)
        await erasures.note(tx.sql, games.codec, erasures.new(telegram_id, time.time()))
    log.info("a person was erased")
    return True


async def forget(tx: Transaction, telegram_id: int) -> Redaction | None:
    """Returns what has still to be taken out of their games."""
    await languages.forget(tx.sql, tx.games.codec, telegram_id)
    person = await people.find(tx.sql, tx.games.codec, telegram_id)
    player = await people.erase(tx.sql, telegram_id)
    return None if player is None else Redaction(player, person or ERASED)


async def games_of(tx: Transaction, redaction: Redaction) -> list[LockedGame]:
    found = await people.games_of(tx.sql, redaction.player, playground=tx.games.playground)
    return [await tx.lock(game) for game in found]


async def withdraw(tx: Transaction, game: LockedGame, redaction: Redaction, telegram_id: int) -> None:
    player, codec = redaction.player, tx.games.codec
    await panels.forget(tx.sql, game.row.id, player)
    await game.step(await game.whole(), redaction.of_waiting_adjustments)
    await notes.redact(tx.sql, codec, game.row.id, redaction)
    if game.row.status.is_over:
        return
    await game.step(await game.whole(), partial(_quit, player))
    state = (await game.step(await game.whole(), lambda state, now: rules.erase(state, player, now))).state
    if state.game.joining and player in state.players:  # They would come back with fresh chips (P9).
        await people.bar(tx.sql, codec, game.row.id, telegram_id)


async def leave_clubs(tx: Transaction, player: PlayerId) -> None:
    """After their games have been locked, and in order, so that two erasures cannot wait for each other."""
    playground = tx.games.playground
    games = await people.games_of(tx.sql, player, playground=playground)
    theirs = {await clubs.of_game(tx.sql, game, playground=playground) for game in games}
    for club in sorted(
        filter(None, theirs.union(await clubs.of_member(tx.sql, player, playground=playground)))
    ):
        await clubs.forget(tx.sql, tx.games.codec, club, player)


def _quit(player: PlayerId, state: State, now: Time) -> Outcome:
    """It is refused, harmlessly, for someone who does not play."""
    return rules.play(state, player, Quit(confirmed=True), now, is_a_press=False)
