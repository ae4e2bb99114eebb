"""The journal of events and the ledger of transfers. Rows are only ever added."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sqlalchemy import Table, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.rules.events import Announced, Event, HandDealt, HandSettled, hand_of
from engine_service.rules.room.step import Outcome
from engine_service.store.codec import Codec
from engine_service.store.schema import Row, dealt_in, events, transfers
from shared.model.history import Entry
from shared.model.units import Chips, GameId, PlayerId, Time, is_robot

_IN_ORDER = select(events.c.event).order_by(events.c.version, events.c.number)


def rows_for(codec: Codec, game: GameId, version: int, outcome: Outcome, now: Time) -> dict[Table, list[Row]]:
    key = {"game_id": game, "version": version, "at": now}
    hands = [hand_of(event) for event in outcome.events]
    return {
        events: [
            {**key, "number": n, "kind": _kind(event), "hand": hands[n], "event": codec.seal(Event, event)}
            for n, event in enumerate(outcome.events)
        ],
        dealt_in: [
            {"game_id": game, "player_id": player, "hand": event.hand}
            for event in outcome.events
            if isinstance(event, HandDealt)
            for player in event.players
            if not is_robot(player)
        ],
        transfers: [
            {
                **key,
                "number": number,
                "day": outcome.state.game.period,
                "hand": next(filter(None, hands), None),
                "source": str(transfer.source),
                "target": str(transfer.target),
                "chips": transfer.chips,
                "reason": transfer.reason,
                "note": codec.seal(str, transfer.note) if transfer.note else None,
            }
            for number, transfer in enumerate(outcome.transfers)
        ],
    }


async def balances(tx: AsyncConnection, game: GameId) -> dict[str, Chips]:
    """Each account's chips, recounted from the transfers alone."""
    totals: Counter[str] = Counter()
    for account, sign in ((transfers.c.target, 1), (transfers.c.source, -1)):
        query = (
            select(account, func.sum(transfers.c.chips)).where(transfers.c.game_id == game).group_by(account)
        )
        totals.update({name: sign * int(chips) for name, chips in await tx.execute(query)})
    return dict(totals)


async def ledger(tx: AsyncConnection, codec: Codec, game: GameId) -> tuple[Entry, ...]:
    query = select(transfers).filter_by(game_id=game).order_by(transfers.c.version, transfers.c.number)
    return tuple(
        Entry(
            row.at,
            row.day,
            row.hand,
            row.source,
            row.target,
            row.chips,
            row.reason,
            note=codec.open(str, row.note) if row.note else "",
        )
        for row in await tx.execute(query)
    )


async def hands_finished(tx: AsyncConnection, game: GameId) -> int:
    query = select(func.count()).select_from(events).filter_by(game_id=game, kind="hand_settled")
    return (await tx.execute(query)).scalar_one()


async def of_kinds(tx: AsyncConnection, codec: Codec, game: GameId, kinds: Iterable[str]) -> list[Event]:
    blobs = await tx.scalars(_IN_ORDER.where(events.c.game_id == game, events.c.kind.in_(kinds)))
    return [codec.open(Event, blob) for blob in blobs]


async def of_hand(tx: AsyncConnection, codec: Codec, game: GameId, hand: int) -> list[Event]:
    blobs = await tx.scalars(_IN_ORDER.filter_by(game_id=game, hand=hand))
    return [codec.open(Event, blob) for blob in blobs]


async def last_hands(
    tx: AsyncConnection, game: GameId, player: PlayerId | None, up_to: int, count: int
) -> Sequence[int]:
    """Those that are over, latest first: all of them, or those dealt to a player."""
    hand = events.c.hand
    query = select(hand).filter_by(game_id=game).where(events.c.kind.in_(("hand_over", "hand_voided")))
    # A hand that was running when the first schema was migrated has only its end indexed.
    deal = events.alias("deal").c
    query = query.where(exists().where(deal.game_id == game, deal.kind == "hand_dealt", deal.hand == hand))
    if player is not None:
        query = query.where(hand.in_(select(dealt_in.c.hand).filter_by(game_id=game, player_id=player)))
    return list(await tx.scalars(query.where(hand <= up_to).order_by(hand.desc()).limit(count)))


def _kind(event: Event) -> str:
    if isinstance(event, HandSettled) and event.void:
        return "void_lies"
    return event.news.kind if isinstance(event, Announced) else event.kind
