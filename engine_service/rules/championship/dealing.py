"""Between hands: whether a table deals, to whom, and for what stakes (C2, C3)."""

from collections.abc import Sequence
from dataclasses import replace

from engine_service.rules.championship import seats, turns
from engine_service.rules.championship.state import Game, Play, Seat, Table, Terms
from engine_service.rules.championship.step import Step
from engine_service.rules.championship.verdict import Fines
from engine_service.rules.events import HandDealt
from engine_service.rules.poker import hand
from engine_service.rules.poker.betting import Stakes
from engine_service.rules.poker.hand import Deal
from engine_service.rules.poker.limits import Limit, RaiseRule
from engine_service.rules.poker.stakes import small_blind_first
from engine_service.rules.poker.variants import VARIANTS, Variant
from shared.model.units import PlayerId, TableId
from shared.model.views import Phase


def between_hands(step: Step, table_id: TableId) -> None:
    sitting = step.sitting
    if sitting.closing or (sitting.ends_at is not None and step.now >= sitting.ends_at):
        seats.close_table(step, table_id)
        return
    seats.level(step, table_id)
    if table_id not in step.sitting.sizes:
        return
    table = step.table(table_id)
    ready = [seat for seat in table.seats if step.player(seat.player).chips]
    if len(ready) >= 2:
        _deal(step, table, ready)
    elif sitting.compulsory and len(step.sitting.sizes) == 1:
        seats.close_table(step, table_id)  # C31: only one player has chips
    else:
        step.put(replace(table, deal_at=None))
        step.redraw(table_id)


def _deal(step: Step, table: Table, ready: Sequence[Seat]) -> None:
    step.put(replace(step.game, hands=step.game.hands + 1))
    game, variant = step.game, VARIANTS[table.variant]
    button = _next_button(game, table, ready)
    order = sorted(ready, key=lambda seat: (seat.number <= button, seat.number))
    players = tuple(seat.player for seat in order)
    stacks = tuple(step.player(player).chips for player in players)
    stakes, deal = _stakes(game, order), _roll(game, variant, players)
    play = Play(
        number=game.hands,
        terms=_terms(game),
        players=players,
        hand=hand.start(variant, deal, stacks, stakes, Limit(game.day.min_bet, RaiseRule.DOUBLE)),
        phase=Phase.BETTING,
        deeds=(None,) * len(players),
        dealt_at=step.now,
        bet_at=step.now,
    )
    settled = tuple(replace(seat, owes_blind=False) for seat in table.seats)
    step.put(replace(table, seats=settled, button=button, play=play, deal_at=None))
    step.record(HandDealt(play.number, table.id, variant.name, game.dice.salt, players, stacks, stakes, deal))
    for player in map(step.player, players):
        owed = len(players) if player.hands_owed is None else player.hands_owed
        step.put(replace(player, hands=player.hands + 1, hands_owed=max(owed - 1, 0), dealt_since_cull=True))
    turns.book_bets(step, table.id)
    turns.proceed(step, table.id)


def _next_button(game: Game, table: Table, ready: Sequence[Seat]) -> int:
    numbers = [seat.number for seat in ready]
    if (last := table.button) is None:
        return game.dice.choice(f"table/{table.id}/button", numbers)
    return next((number for number in numbers if number > last), numbers[0])


def _stakes(game: Game, order: Sequence[Seat]) -> Stakes:
    big = game.day.min_bet
    stakes = small_blind_first((game.settings.ante.chips(big),) * len(order), big // 2, big)
    blinds = (big if seat.owes_blind else blind for seat, blind in zip(order, stakes.blinds, strict=True))
    return replace(stakes, blinds=tuple(blinds))


def _roll(game: Game, variant: Variant, players: Sequence[PlayerId]) -> Deal:
    label, last = f"hand/{game.hands}", variant.last_street
    own = (
        game.fixed_cards.get(player) or game.dice.cards(f"{label}/player/{player}", variant.hidden_by(last))
        for player in players
    )
    return Deal(tuple(own), game.dice.cards(f"{label}/board", variant.shared_by(last)))


def _terms(game: Game) -> Terms:
    settings = game.settings
    return Terms(
        turn_time=settings.turn_time,
        show_floor=settings.show_floor,
        show_time=settings.show_time,
        accuse_time=settings.accuse_time,
        all_in_lies=settings.all_in_lies,
        fines=Fines.of(settings, game.day.min_bet),
    )
