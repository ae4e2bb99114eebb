"""Recounting every game's ledger against its bankrolls, seats and pots.

`status` is `lobby`, `running`, `finished` or `cancelled`, and `hands` counts finished hands. `chips` has
each bankroll, including what is in a running hand, by Telegram id. Computer players have negative ids, and
erased players opaque ones. A game that disagrees with its ledger also has `problems`. If the database is
damaged, `games` is empty and `damage` says where.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.rules import game as rules
from engine_service.rules.ledger import HOUSE, bankroll_of, pot_at
from engine_service.rules.room.state import State
from engine_service.store import durable, journal, parts, people
from engine_service.store.codec import Codec
from engine_service.store.schema import games
from shared.model.game import Format, Status
from shared.model.units import Chips, GameId


@dataclass(frozen=True, slots=True)
class GameAudit:
    id: GameId
    format: Format
    status: Status
    day: int
    hands: int
    chips: dict[int, Chips]
    """By Telegram user id, or by a computer player's own negative id."""
    problems: tuple[str, ...]


async def audit(tx: AsyncConnection, codec: Codec) -> list[GameAudit]:
    found = []
    for game in list(await tx.scalars(select(games.c.id).order_by(games.c.id))):
        state = parts.assemble(codec, await durable.load(tx, game), whole=True)
        persons = await people.look_up(tx, codec, state.players)
        chips = {
            persons[line.player].telegram_id if line.player in persons else line.player: line.chips
            for line in rules.game_view(state, now=0).standings
        }
        problems = (
            *_against_ledger(state, await journal.balances(tx, game)),
            *_against_hands(state),
            *_against_seats(state),
        )
        hands = await journal.hands_finished(tx, game)
        header = state.game
        found.append(GameAudit(game, header.format, header.status, header.period, hands, chips, problems))
    return found


def _against_ledger(state: State, ledger: Mapping[str, Chips]) -> Iterator[str]:
    """Transfers sum to zero by their nature, so accounts that all match the ledger do too."""
    held = {
        **{str(bankroll_of(player.id)): player.chips for player in state.players.values()},
        **{str(pot_at(table.id)): table.pot for table in state.tables.values()},
    }
    yield from (f"{account} holds {chips}" for account, chips in held.items() if chips < 0)
    held[str(HOUSE)] = state.game.house
    for account in sorted({*held, *ledger}):
        if (chips := held.get(account, 0)) != (counted := ledger.get(account, 0)):
            yield f"{account} holds {chips}, but its transfers come to {counted}"


def _against_hands(state: State) -> Iterator[str]:
    for table in state.tables.values():
        bet = table.play.hand.betting.pot if table.play else 0
        if table.pot != bet:
            yield f"{pot_at(table.id)} holds {table.pot}, but {bet} were bet"
        if play := table.play:
            for player, stack in zip(play.players, play.hand.betting.stacks, strict=True):
                if (chips := table.seat_of(player).chips) != stack:
                    yield f"{bankroll_of(player)} has {chips} at table {table.id}, but plays with {stack}"


def _against_seats(state: State) -> Iterator[str]:
    """Chips that come while a seat holds cards wait beside it, so its stack may be less than the rest."""
    for player in state.players.values():
        table = None if player.table is None else state.tables[player.table]
        held = player.staked + (table.seat_of(player.id).chips if table else 0)
        takes_the_rest = table is not None and not table.holds_cards(player.id)
        if held > player.chips or (takes_the_rest and held < player.chips):
            yield f"{bankroll_of(player.id)} holds {player.chips}, but its seats have {held}"
