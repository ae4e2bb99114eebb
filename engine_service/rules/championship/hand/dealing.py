"""Between hands: whether a table deals, to whom, and for what stakes (C2, C3)."""

from collections.abc import Sequence
from dataclasses import replace

from engine_service.rules.championship import game_time
from engine_service.rules.championship.hand.verdict import FineRules, JackpotRules
from engine_service.rules.championship.state import Game, HandSettings, RunningHand, Step, Table
from engine_service.rules.championship.tables import private_tables, seating
from engine_service.rules.events import HandDealt
from engine_service.rules.poker import hand
from engine_service.rules.poker.betting import Stakes
from engine_service.rules.poker.blinds import small_blind_first
from engine_service.rules.poker.hand import Deal, Hand
from engine_service.rules.poker.limits import Limit, RaiseRule
from engine_service.rules.poker.variants import VARIANTS, Variant
from engine_service.rules.room import turns
from engine_service.rules.room.state import Seat
from shared.model.cards import Cards
from shared.model.units import PlayerId, TableId, is_robot
from shared.model.views import Conduct, HoldReason


def between_hands(step: Step, table_id: TableId) -> None:
    look_after = _look_after_private if step.table(table_id).private else _look_after_gm_table
    look_after(step, step.table(table_id))
    if not step.is_open(table_id):
        return
    table = step.table(table_id)
    ready = [seat for seat in table.seats if seat.chips]
    held = (
        HoldReason.JACKPOT
        if step.game.jackpot_hands
        else private_tables.hold(step.game)
        if table.private
        else None
    )
    if len(ready) >= 2 and not held:
        _deal(step, table, ready)
    else:
        step.put(replace(table, deal_at=None, held=held))
        step.redraw(table_id)


def _look_after_private(step: Step, table: Table) -> None:
    """With no deal to come, it is the idle time that has run out. Computers do not play on by themselves."""
    if table.deal_at is None or all(is_robot(seat.player) for seat in table.seats):
        seating.close_table(step, table.id)
    else:
        private_tables.adopt_if_agreed(step, table)


def _look_after_gm_table(step: Step, table: Table) -> None:
    if step.gm_table.deals_no_more(step.now):
        seating.close_table(step, table.id)
        return
    seating.level(step, table.id)
    if step.game.blitz and step.is_open(table.id) and len(step.gm_table.sizes) == 1:
        with_chips = [seat.player for seat in step.table(table.id).seats if seat.chips]
        if len(with_chips) < 2 or game_time.only_computers(step, with_chips):  # C31, C38
            seating.close_table(step, table.id)


def _deal(step: Step, table: Table, ready: Sequence[Seat]) -> None:
    private_hands = step.game.private_hands + (table.private is not None)
    step.put(replace(step.game, hands=step.game.hands + 1, private_hands=private_hands))
    game_time.note_deal(step)
    game = step.game
    button = _next_button(step, table, ready)
    order = sorted(ready, key=lambda seat: (seat.number <= button, seat.number))
    players = tuple(seat.player for seat in order)
    play = RunningHand(
        number=game.hands,
        terms=terms(game, table),
        players=players,
        hand=roll(step, table, order),
        deeds=(None,) * len(players),
        conduct=(Conduct(),) * len(players),
        dealt_at=step.now,
        bet_at=step.now,
    )
    settled = tuple(replace(seat, owes_blind=False) for seat in table.seats)
    step.put(replace(table, seats=settled, button=button, play=play, deal_at=None, held=None))
    for player in map(step.player, players):
        owed = player.hands_owed
        if table.private is None:
            owed = max((len(players) if owed is None else owed) - 1, 0)
        step.put(replace(player, hands=player.hands + 1, hands_owed=owed, dealt_since_cull=True))
    turns.book_bets(step, table.id)
    turns.proceed(step, table.id)


def roll(step: Step, table: Table, order: Sequence[Seat]) -> Hand:
    """The game's latest hand, for these seats from the left of the button. It goes in the journal."""
    game, variant = step.game, VARIANTS[table.variant]
    players, stacks = tuple(seat.player for seat in order), tuple(seat.chips for seat in order)
    stakes, deal, limit = (
        _stakes(game, variant, order),
        _cards(game, variant, players),
        _limit(game, variant, table),
    )
    step.record(
        HandDealt(
            game.hands,
            table.id,
            variant.name,
            game.dice.salt,
            players,
            stacks,
            stakes,
            deal,
            limit,
            game.day.number,
        )
    )
    return hand.start(variant, deal, stacks, stakes, limit)


def _next_button(step: Step, table: Table, ready: Sequence[Seat]) -> int:
    numbers = [seat.number for seat in ready]
    if (last := table.button) is None:
        return step.lots.choice(f"table/{table.id}/button", numbers)
    return next((number for number in numbers if number > last), numbers[0])


def _limit(game: Game, variant: Variant, table: Table) -> Limit:
    min_bet = game.day.min_bet
    if table.private or table.duel:
        return Limit(min_bet, RaiseRule.MIN_BET, first_cap=variant.first_cap * min_bet)
    return Limit(min_bet, RaiseRule.DOUBLE)


def _stakes(game: Game, variant: Variant, order: Sequence[Seat]) -> Stakes:
    big = game.day.min_bet
    antes = (game.settings.ante.chips(big),) * len(order)
    if not variant.blinds:
        return Stakes(antes, blinds=(0,) * len(order), opener=0)
    stakes = small_blind_first(antes, big // 2, big)
    blinds = (big if seat.owes_blind else blind for seat, blind in zip(order, stakes.blinds, strict=True))
    return replace(stakes, blinds=tuple(blinds))


def _cards(game: Game, variant: Variant, players: Sequence[PlayerId]) -> Deal:
    def own(player: PlayerId) -> Cards:
        return game.with_fixed_cards(player, game.dice.own_cards(game.hands, player, variant.own_cards))

    return Deal(tuple(map(own, players)), game.dice.board(game.hands, variant.shared_at_showdown))


def terms(game: Game, table: Table) -> HandSettings:
    settings = game.settings
    return HandSettings(
        turn_time=settings.turn_time,
        show_floor=settings.show_floor,
        show_time=settings.show_time,
        accuse_time=settings.accuse_time,
        all_in_lies=settings.all_in_lies,
        fines=FineRules.of(settings, game.day.min_bet),
        jackpot_time=settings.jackpot_time,
        jackpots=JackpotRules.of(settings, game.day.min_bet, private=table.private is not None),
        ante=settings.ante.chips(game.day.min_bet),
        lies_out=settings.lies_out,
        time_bank=settings.time_bank,
    )
