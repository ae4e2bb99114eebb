"""The journal of events and the ledger of transfers. Rows are only ever added."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, TypeAlias

from pydantic import Discriminator
from sqlalchemy import Select, Table, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.rules.events import Announced, Event, HandDealt, HandSettled, hand_of
from engine_service.rules.room.step import Outcome
from engine_service.store.codec import Codec
from engine_service.store.schema import Row, dealt_in, events, transfers
from shared.model.history import LedgerEntry
from shared.model.notices import DecksSealed
from shared.model.units import Chips, GameId, PlayerId, Time, is_robot

ROWS_A_PAGE = 1000
CLOSES = ("day_closed", "level_began")
SETTLEMENTS = ("hand_settled", "void_lies")
_LAST_HAND = 2**31 - 1
_Stored: TypeAlias = Annotated[Event, Discriminator("kind")]
_EVENTS = select(events.c.version, events.c.number, events.c.event)


def rows_for(codec: Codec, game: GameId, version: int, outcome: Outcome, now: Time) -> dict[Table, list[Row]]:
    key = {"game_id": game, "version": version, "at": now}
    hands = [hand_of(event) for event in outcome.events]
    return {
        events: [
            {
                **key,
                "number": n,
                "kind": _kind(event),
                "hand": hands[n],
                "event": codec.encrypt(_Stored, event),
            }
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
                "note": codec.encrypt(str, transfer.note) if transfer.note else None,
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


async def ledger(
    tx: AsyncConnection, codec: Codec, game: GameId, after: int | None = None
) -> tuple[tuple[LedgerEntry, ...], int | None]:
    """A page, and the version after which the next begins, if there may be one."""
    page, last = await _page(tx, transfers, game, after)
    columns = transfers.c["at", "day", "hand", "source", "target", "chips", "reason", "note"]
    rows = await tx.execute(page.with_only_columns(*columns))
    entries = (
        LedgerEntry(at, day, hand, source, target, chips, reason, codec.decrypt(str, note) if note else "")
        for at, day, hand, source, target, chips, reason, note in rows
    )
    return tuple(entries), last


async def hands_finished(tx: AsyncConnection, game: GameId) -> int:
    query = select(func.count()).select_from(events).filter_by(game_id=game, kind="hand_settled")
    return (await tx.execute(query)).scalar_one()


async def of_kinds(
    tx: AsyncConnection, codec: Codec, game: GameId, kinds: Iterable[str], after: int | None = None
) -> tuple[list[Event], int | None]:
    """Those on a page of the journal, and the version after which the next begins, if there may be one."""
    page, last = await _page(tx, events, game, after)
    blobs = await tx.scalars(page.with_only_columns(events.c.event).where(events.c.kind.in_(kinds)))
    return [codec.decrypt(_Stored, blob) for blob in blobs], last


async def of_hand(tx: AsyncConnection, codec: Codec, game: GameId, hand: int) -> list[Event]:
    return await _few(tx, codec, _EVENTS.filter_by(game_id=game, hand=hand))


async def sealed_lists(tx: AsyncConnection, codec: Codec, game: GameId) -> list[DecksSealed]:
    found = await _few(tx, codec, _EVENTS.filter_by(game_id=game, kind="decks_sealed"))
    return [e.news for e in found if isinstance(e, Announced) and isinstance(e.news, DecksSealed)]


async def closes(tx: AsyncConnection, codec: Codec, game: GameId) -> list[Event]:
    """Of each day, or of each level."""
    return await _few(tx, codec, _EVENTS.filter_by(game_id=game).where(events.c.kind.in_(CLOSES)))


async def last_settled(
    tx: AsyncConnection, codec: Codec, game: GameId, up_to: int | None, count: int
) -> list[HandSettled]:
    """Latest first. Each kind has a query of its own, so that the index gives the order."""
    latest = (
        select(events.c.hand, events.c.event)
        .where(events.c.game_id == game, events.c.hand <= _hand(_LAST_HAND if up_to is None else up_to))
        .order_by(events.c.hand.desc())
        .limit(count)
    )
    rows = [row for kind in SETTLEMENTS for row in await tx.execute(latest.where(events.c.kind == kind))]
    found = (codec.decrypt(_Stored, blob) for _, blob in sorted(rows, reverse=True)[:count])
    return [each for each in found if isinstance(each, HandSettled)]


async def last_hands(
    tx: AsyncConnection, game: GameId, player: PlayerId | None, up_to: int | None, count: int
) -> Sequence[int]:
    """Those that are over, latest first: all of them, or those dealt to a player."""
    if player is None:
        hand, query = events.c.hand, select(events.c.hand).filter_by(game_id=game, kind="hand_dealt")
    else:
        hand, query = dealt_in.c.hand, select(dealt_in.c.hand).filter_by(game_id=game, player_id=player)
    end = events.alias("end").c
    ended = exists().where(end.game_id == game, end.kind.in_(("hand_over", "hand_voided")), end.hand == hand)
    query = query.where(ended, hand <= _hand(_LAST_HAND if up_to is None else up_to))
    return list(await tx.scalars(query.order_by(hand.desc()).limit(count)))


async def next_hands(tx: AsyncConnection, game: GameId, after: int, count: int) -> Sequence[int]:
    """Those that were played out, in order."""
    query = select(events.c.hand).filter_by(game_id=game, kind="hand_over")
    return list(await tx.scalars(query.where(events.c.hand > _hand(after)).order_by("hand").limit(count)))


async def _page(
    tx: AsyncConnection, table: Table, game: GameId, after: int | None
) -> tuple[Select[int], int | None]:
    """A query for about `ROWS_A_PAGE` rows, in whole versions, and the last of those unless it is open."""
    version = table.c.version
    query = select(version).filter_by(game_id=game).order_by(version, table.c.number)
    query = query if after is None else query.where(version > after)
    last = await tx.scalar(query.offset(ROWS_A_PAGE - 1).limit(1))
    return query if last is None else query.where(version <= last), last


async def _few(tx: AsyncConnection, codec: Codec, query: Select[int, int, bytes]) -> list[Event]:
    """Sorted here: asked for this order, SQLite would walk the whole game rather than use an index."""
    return [codec.decrypt(_Stored, blob) for _, _, blob in sorted(await tx.execute(query))]


def _hand(number: int) -> int:
    return min(max(number, 0), _LAST_HAND)


def _kind(event: Event) -> str:
    if isinstance(event, HandSettled) and event.void:
        return "void_lies"
    return event.news.kind if isinstance(event, Announced) else event.kind
