"""Rewriting what GMs have written, wherever a game keeps it. Nothing else changes a row of the journal."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Column, ColumnElement, RowMapping, select, update
from sqlalchemy.ext.asyncio import AsyncConnection
from typing_extensions import TypeForm

from engine_service.rules.events import Event
from engine_service.rules.ledger import bankroll_of
from engine_service.rules.redaction import Redaction
from engine_service.store.codec import Codec
from engine_service.store.schema import events, notices, receipts, transfers
from shared.model.answers import Answer
from shared.model.notices import Notice
from shared.model.units import GameId

_T = TypeVar("_T")


async def redact(tx: AsyncConnection, codec: Codec, game: GameId, redaction: Redaction) -> None:
    async def rewrite(
        encrypted: Column[bytes],
        shape: TypeForm[_T],
        edit: Callable[[_T, RowMapping], _T],
        *which: ColumnElement[bool],
    ) -> None:
        table = encrypted.table
        for row in (await tx.execute(select(table).where(encrypted.is_not(None), *which))).mappings().all():
            if (new := edit(old := codec.decrypt(shape, row[encrypted.name]), row)) != old:
                key = {each.name: row[each.name] for each in table.primary_key}
                await tx.execute(
                    update(table).filter_by(**key).values({encrypted: codec.encrypt(shape, new)})
                )

    def in_the_ledger(note: str, row: RowMapping) -> str:
        is_theirs = str(bankroll_of(redaction.player)) in (row["source"], row["target"])
        return redaction.note(redaction.player if is_theirs else None, note)

    written = events.c.game_id == game, events.c.kind.in_(("adjusted", "gm_said"))
    await rewrite(transfers.c.note, str, in_the_ledger, transfers.c.game_id == game)
    await rewrite(events.c.event, Event, lambda event, _: redaction.of(event), *written)
    await rewrite(notices.c.notice, Notice, lambda notice, _: redaction.of(notice), notices.c.game_id == game)
    await rewrite(
        receipts.c.answer,
        tuple[GameId | None, Answer],
        lambda receipt, _: (game, redaction.of(receipt[1])),
        receipts.c.note_in == game,
    )
