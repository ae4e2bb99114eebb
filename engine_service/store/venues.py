"""Where a group's games are."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.schema import games
from shared.model.wire import ChatMoved, Venue


async def in_use(tx: AsyncConnection, chat: int, *, playground: bool) -> list[Venue]:
    """Those with a game that is not over, the oldest game's first."""
    query = select(games.c.thread_id).filter_by(chat_id=chat, playground=playground).order_by(games.c.id)
    return [Venue(chat, thread) for thread in await tx.scalars(query.where(games.c.holds_venue.is_not(None)))]


async def move_finished(tx: AsyncConnection, move: ChatMoved, *, playground: bool) -> None:
    finished = update(games).filter_by(chat_id=move.old, playground=playground, holds_venue=None)
    await tx.execute(finished.values(chat_id=move.new))
