"""The one exit for what may be seen (P10): the game, a table, and a table from one seat."""

from dataclasses import replace

from engine_service.rules.exceptions import Refused
from engine_service.rules.poker import betting
from engine_service.rules.poker.variants import VARIANTS
from engine_service.rules.room import early_moves, time_bank, turns
from engine_service.rules.room.state import Game, Player, RunningHand, Seat, Table
from engine_service.rules.room.step import AnyStep, Step, T_co
from shared.model.refusals import Code
from shared.model.units import PlayerId
from shared.model.views import (
    GameView,
    Phase,
    PotView,
    SeatSummary,
    SeatView,
    Standing,
    TableSummary,
    TableView,
    Turn,
)


def standings(step: AnyStep) -> tuple[Standing, ...]:
    """Until the game has begun, they are in the order of joining."""
    if step.game.period:
        return step.rules.standings(step)
    return tuple(Standing(position, player, 0) for position, player in enumerate(step.entrants, start=1))


def game_view(step: AnyStep) -> GameView:
    game = step.game
    view = GameView(
        id=game.id,
        format=game.format,
        status=game.status,
        settings=game.settings,
        setting_texts=step.rules.catalogue.texts(game.settings),
        commitment=game.dice.commitment,
        seed=game.dice.seed if game.status.is_over else None,
        gms=game.gms,
        standings=standings(step),
        joining=game.joining,
        day=game.period,
        min_bet=game.min_bet,
        next_day_at=game.starts_at,
        tables=tuple(_listed(table) for _, table in sorted(step.tables.items()) if table.is_public),
        paused=game.paused,
        solo=game.solo,
        quiet=game.quiet,
    )
    return step.rules.game_view(step, view)


def table_view(step: AnyStep, table: Table) -> TableView:
    game, play = step.game, table.play
    about_to_deal = table.deal_at is not None and len(table.seats) > 1 and not table.held
    variant = play.hand.variant if play else VARIANTS[table.variant]
    view = TableView(
        id=table.id,
        day=game.period,
        variant=variant.name,
        has_board=variant.shared_at_showdown > 0,
        has_blinds=variant.blinds,
        phase=Phase.DEALING if about_to_deal else Phase.WAITING,
        min_bet=game.min_bet,
        compulsory=step.is_compulsory(table),
        paused=game.paused is not None,
        quiet=game.quiet,
        seats=tuple(_line(table, seat) for seat in table.seats),
        last_wins=table.last_wins,
        last_fines=table.last_fines,
        prompt=table.wait.prompt if table.wait else None,
        held=table.held,
    )
    if play:
        view = replace(
            view,
            hidden_cards=len(play.hand.hidden(play.hand.betting.live[0])),
            phase=play.phase,
            min_bet=play.hand.betting.limit.min_bet,
            hand=play.number,
            street=play.hand.street,
            high_low=play.hand.high_low,
            board=play.hand.board,
            pot=table.pot,
            pots=_pots(play),
            turn=_turn(table, play),
            last_deed=play.last_deed,
        )
    return step.rules.table_view(step, view)


def seat_view(step: AnyStep, public: TableView, player: PlayerId) -> SeatView:
    play, early = step.table(public.id).play, None
    if play and play.phase is Phase.BETTING and play.holds_cards(player):
        position = play.players.index(player)
        if play.hand.betting.stacks[position] and early_moves.has_a_say(step, public.id, position):
            early = early_moves.choices(public.id, play, position)
    bank = time_bank.undrawn(step, public.id, player)
    return step.rules.seat_view(step, SeatView(public, player, early=early, time_bank=bank))


def _listed(table: Table) -> TableSummary:
    players = tuple(seat.player for seat in table.seats)
    return TableSummary(
        table.id, table.tag, table.variant, players, table.play.number if table.play else None
    )


def _line(table: Table, seat: Seat) -> SeatSummary:
    if (play := table.play) is None or seat.player not in play.players:
        return SeatSummary(seat.number, seat.player, seat.chips, seat.away)
    position, hand = play.players.index(seat.player), play.hand
    return SeatSummary(
        seat=seat.number,
        player=seat.player,
        chips=seat.chips,
        away=seat.away,
        dealt_in=True,
        button=seat.number == table.button,
        folded=hand.betting.folded[position],
        bet=hand.betting.bets[position],
        last=play.deeds[position],
        open=hand.up(position),
        timed_out=position in play.timed_out,
    )


def _pots(play: RunningHand) -> tuple[PotView, ...]:
    if len(pots := play.hand.pots_so_far) < 2:
        return ()
    return tuple(PotView(pot.chips, tuple(play.players[each] for each in pot.contenders)) for pot in pots)


def _turn(table: Table, play: RunningHand) -> Turn | None:
    if (position := play.hand.turn) is None:
        return None
    return Turn(
        play.players[position],
        turns.standing_bet(table.id, play),
        betting.options(play.hand.betting, position),
    )


def table_asked_for(step: Step[Game, T_co, Player, RunningHand], player: PlayerId, hand: int | None) -> T_co:
    table = step.table_of(player)
    if hand not in (None, table.hand_number):
        raise Refused(Code.HAND_OVER)
    return table


def own_view(step: AnyStep, table: Table, player: PlayerId) -> SeatView:
    return seat_view(step, table_view(step, table), player)
