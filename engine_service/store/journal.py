"""The journal of events and the ledger of transfers. Rows are only ever added."""

from collections import Counter

from sqlalchemy import func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.rules.championship.step import Outcome
from engine_service.rules.events import Event, HandSettled
from engine_service.store.codec import Codec
from engine_service.store.schema import events, transfers
from shared.model.notices import Lie
from shared.model.units import Chips, GameId, Time

_SETTLED = events.c.kind == "hand_settled"


async def append(
    tx: AsyncConnection, codec: Codec, game: GameId, version: int, outcome: Outcome, now: Time
) -> None:
    key: dict[str, object] = {"game_id": game, "version": version}
    if outcome.events:
        rows = [
            {**key, "number": number, "at": now, "kind": event.kind, "event": codec.seal(Event, event)}
            for number, event in enumerate(outcome.events)
        ]
        await tx.execute(insert(events), rows)
    if outcome.transfers:
        rows = [
            {
                **key,
                "number": number,
                "source": str(transfer.source),
                "target": str(transfer.target),
                "chips": transfer.chips,
                "reason": transfer.reason,
            }
            for number, transfer in enumerate(outcome.transfers)
        ]
        await tx.execute(insert(transfers), rows)


async def balances(tx: AsyncConnection, game: GameId) -> dict[str, Chips]:
    """Each account's chips, recounted from the transfers alone."""
    totals: Counter[str] = Counter()
    for account, sign in ((transfers.c.target, 1), (transfers.c.source, -1)):
        query = (
            select(account, func.sum(transfers.c.chips)).where(transfers.c.game_id == game).group_by(account)
        )
        totals.update({name: sign * int(chips) for name, chips in await tx.execute(query)})
    return dict(totals)


async def hands_finished(tx: AsyncConnection, game: GameId) -> int:
    query = select(func.count()).select_from(events).where(events.c.game_id == game, _SETTLED)
    return (await tx.execute(query)).scalar_one()


async def lies(tx: AsyncConnection, codec: Codec, game: GameId) -> tuple[Lie, ...]:
    query = select(events.c.event).where(events.c.game_id == game, _SETTLED).order_by(events.c.version)
    return tuple(lie for blob in await tx.scalars(query) for lie in codec.open(HandSettled, blob).lies)
