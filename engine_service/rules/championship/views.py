"""The one exit for what may be seen (P10): the game, a table, and a table from one seat."""

from dataclasses import replace

from engine_service.rules.championship import (
    accusing,
    closing,
    early,
    forecast,
    lies,
    pick,
    settings,
    showing,
    timetable,
    turns,
)
from engine_service.rules.championship.private import OFFERED
from engine_service.rules.championship.standings import standings
from engine_service.rules.championship.state import Play, Private, Seat, Table
from engine_service.rules.championship.step import Step
from engine_service.rules.championship.verdict import Jackpots
from engine_service.rules.poker import betting
from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.variants import VARIANTS
from shared.model.units import PlayerId
from shared.model.views import (
    Choosing,
    GameView,
    Phase,
    PickView,
    PrivateView,
    SeatLine,
    SeatView,
    Showing,
    TableLine,
    TableView,
    Turn,
)


def game_view(step: Step) -> GameView:
    game, day = step.game, step.game.day
    return GameView(
        id=game.id,
        format=game.format,
        status=game.status,
        settings=game.settings,
        setting_texts=settings.texts(game.settings),
        commitment=game.dice.commitment,
        seed=game.dice.seed if game.status.is_over else None,
        gms=game.gms,
        standings=standings(step),
        joining=game.joining,
        day=day.number,
        min_bet=day.min_bet,
        next_day_at=day.next_at,
        table_times=tuple(plan.at for plan in day.plans),
        table_variants=timetable.variants(game, day.plans),
        tables=tuple(
            TableLine(
                table.id,
                table.tag,
                table.variant,
                tuple(seat.player for seat in table.seats),
                table.play.number if table.play else None,
            )
            for _, table in sorted(step.tables.items())
        ),
        paused=game.stop.reason if game.stop else None,
        pick=pick_view(step),
        in_danger=closing.in_danger(step),
        calendar=tuple(forecast.calendar(game, step.now)),
    )


def pick_view(step: Step) -> PickView | None:
    wait = step.game.day.pick
    return PickView(wait.asked[0], pick.candidates(step), wait.prompt) if wait else None


def table_view(step: Step, table: Table) -> TableView:
    game, play = step.game, table.play
    sitting = None if table.private else step.sitting
    about_to_deal = table.deal_at is not None and len(table.seats) > 1 and not table.held
    variant = play.hand.variant if play else VARIANTS[table.variant]
    view = TableView(
        id=table.id,
        day=game.day.number,
        variant=variant.name,
        has_board=variant.shared_by(variant.last_street) > 0,
        has_blinds=variant.blinds,
        phase=Phase.DEALING if about_to_deal else Phase.WAITING,
        min_bet=game.day.min_bet,
        final=sitting is not None and sitting.final,
        parallel=sitting is not None and len(sitting.sizes) > 1,
        compulsory=step.is_compulsory(table),
        paused=game.stop is not None,
        seats=tuple(_line(step, table, seat) for seat in table.seats),
        last_wins=table.last_wins,
        held=table.held,
        private=_private(step, table, table.private) if table.private else None,
    )
    if play is None:
        return view
    return replace(
        view,
        hidden_cards=len(play.hand.hidden(play.hand.betting.live[0])),
        phase=play.phase,
        min_bet=play.hand.betting.limit.min_bet,
        hand=play.number,
        street=play.hand.street,
        high_low=play.hand.high_low,
        board=play.hand.board,
        pot=table.pot,
        turn=_turn(table, play),
        prompt=table.wait.prompt if table.wait else None,
        jackpot_shown=play.number in game.jackpot_hands,
    )


def readers(step: Step, public: TableView) -> list[PlayerId]:
    """Who has a view of their own of a table: those at it, or when a jackpot is shown, the whole field."""
    if public.jackpot_shown:
        return [player.id for player in step.players.values() if player.retired is None]
    return [line.player for line in public.seats]


def seat_view(step: Step, public: TableView, player: PlayerId) -> SeatView:
    table, view = step.table(public.id), SeatView(public, player)
    if (play := table.play) is None:
        return view
    if play.phase is Phase.ACCUSING and (public.jackpot_shown or play.holds_cards(player)):
        view = replace(view, accusing=accusing.accusing(step, table, play, player))
    if player not in play.players:
        return view
    hand, position = play.hand, play.players.index(player)
    view = replace(view, real=lies.claim(hand.hidden(position), hand.open(position), split=hand.high_low))
    if play.phase is Phase.ACCUSING or not play.holds_cards(player):
        return view
    waiting = table.wait is not None and player in table.wait.asked and player not in table.wait.pending
    may_queue = play.phase is Phase.BETTING and hand.betting.stacks[position]
    return replace(
        view,
        early=early.choices(table.id, play, position) if may_queue else None,
        choosing=Choosing(play.marks.get(position, ()), done=waiting) if hand.choosing else None,
        showing=_showing(step, play, position),
    )


def _private(step: Step, table: Table, private: Private) -> PrivateView:
    jackpots = Jackpots.of(step.game.settings, step.game.day.min_bet, private=True)
    return PrivateView(
        private.tag, OFFERED, table.variant, private.proposal, private.agreed, jackpots.win, jackpots.bad_beat
    )


def _line(step: Step, table: Table, seat: Seat) -> SeatLine:
    player, play = step.player(seat.player), table.play
    if play is None or player.id not in play.players:
        return SeatLine(seat.number, player.id, player.chips, player.away)
    position, hand = play.players.index(player.id), play.hand
    revealed = play.phase is Phase.ACCUSING and play.holds_cards(player.id)
    shown = (
        lies.claim(play.shown(position), hand.open(position), play.declared(position)) if revealed else None
    )
    return SeatLine(
        seat=seat.number,
        player=player.id,
        chips=player.chips,
        away=player.away,
        dealt_in=True,
        button=seat.number == table.button,
        folded=hand.betting.folded[position],
        bet=hand.betting.bets[position],
        last=play.deeds[position],
        open=hand.up(position),
        exchanged=play.exchanged.get(position),
        shown=shown,
        odds=lies.honest_odds(shown, hand.open(position)) if shown else None,
    )


def _turn(table: Table, play: Play) -> Turn | None:
    if (position := play.hand.turn) is None:
        return None
    return Turn(
        play.players[position], turns.stand(table.id, play), betting.options(play.hand.betting, position)
    )


def _showing(step: Step, play: Play, position: Position) -> Showing:
    real, may_lie = play.hand.hidden(position), showing.may_lie(play, position)
    chosen = lies.claim(play.shown(position), play.hand.open(position), play.declared(position))
    return Showing(
        chosen=chosen if position in play.choices else None,
        chose_a_lie=sorted(chosen.cards) != sorted(real),
        useless=showing.is_useless_lie(play, position),
        may_lie=may_lie,
        honest=showing.declarations(play, position, real),
        lies=showing.ready_lies(step, play, position) if may_lie and play.phase is Phase.SHOWING else (),
        if_caught=showing.if_caught(play, position),
    )
