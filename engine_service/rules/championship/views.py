"""The one exit for what may be seen (P10): the game, a table, and a table from one seat."""

from random import Random

from engine_service.rules.championship import accusing, lies, pick, settings, showing, turns
from engine_service.rules.championship.standings import standings
from engine_service.rules.championship.state import Play, Seat, Table
from engine_service.rules.championship.step import Step
from engine_service.rules.dice import Dice
from engine_service.rules.poker import betting
from engine_service.rules.poker.betting import Position
from shared.model.units import PlayerId
from shared.model.views import (
    Accusing,
    GameView,
    Phase,
    PickView,
    SeatLine,
    SeatView,
    Showing,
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
        gms=game.gms,
        standings=standings(step),
        joining=game.joining,
        day=day.number,
        min_bet=day.min_bet,
        next_day_at=day.next_at,
        table_times=tuple(plan.at for plan in day.plans),
        tables=tuple(sorted(step.tables)),
        paused=game.stop.reason if game.stop else None,
        pick=PickView(day.pick.asked[0], pick.candidates(step), day.pick.prompt) if day.pick else None,
    )


def table_view(step: Step, table: Table) -> TableView:
    game, sitting, play = step.game, step.sitting, table.play
    about_to_deal = table.deal_at is not None and len(table.seats) > 1
    return TableView(
        id=table.id,
        day=game.day.number,
        variant=table.variant,
        phase=play.phase if play else Phase.DEALING if about_to_deal else Phase.WAITING,
        min_bet=play.hand.betting.limit.min_bet if play else game.day.min_bet,
        final=sitting.final,
        parallel=len(sitting.sizes) > 1,
        compulsory=sitting.compulsory,
        paused=game.stop is not None,
        seats=tuple(_line(step, table, seat) for seat in table.seats),
        last_wins=table.last_wins,
        hand=play.number if play else None,
        board=play.hand.board if play else (),
        pot=table.pot,
        turn=_turn(table, play) if play else None,
        prompt=table.wait.prompt if table.wait else None,
    )


def seat_view(step: Step, public: TableView, player: PlayerId) -> SeatView:
    table = step.table(public.id)
    if (play := table.play) is None or player not in play.players:
        return SeatView(public, player)
    position = play.players.index(player)
    real = lies.claim(play.hand.hidden(position), play.hand.board)
    if play.hand.betting.folded[position]:
        return SeatView(public, player, real)
    if play.phase is Phase.ACCUSING:
        return SeatView(public, player, real, accusing=_accusing(table, play, position))
    return SeatView(public, player, real, showing=_showing(step, play, position))


def _line(step: Step, table: Table, seat: Seat) -> SeatLine:
    player, play = step.player(seat.player), table.play
    if play is None or player.id not in play.players:
        return SeatLine(seat.number, player.id, player.chips, player.away)
    position, chips, board = play.players.index(player.id), play.hand.betting, play.hand.board
    shown = play.shown(position) if play.phase is Phase.ACCUSING and position in chips.live else None
    return SeatLine(
        seat=seat.number,
        player=player.id,
        chips=player.chips,
        away=player.away,
        dealt_in=True,
        button=seat.number == table.button,
        folded=chips.folded[position],
        bet=chips.bets[position],
        last=play.deeds[position],
        shown=lies.claim(shown, board) if shown else None,
        odds=lies.honest_odds(shown, board) if shown else None,
    )


def _turn(table: Table, play: Play) -> Turn | None:
    if (position := play.hand.betting.turn) is None:
        return None
    return Turn(
        play.players[position], turns.stand(table.id, play), betting.options(play.hand.betting, position)
    )


def _showing(step: Step, play: Play, position: Position) -> Showing:
    board, chosen = play.hand.board, play.choices.get(position)
    # Unsalted, so that a word or a newcomer cannot change the lies that are on offer.
    chance = Random(Dice(step.game.dice.seed).number(f"hand/{play.number}/lies/{position}"))
    offered = play.phase is Phase.SHOWING and showing.may_lie(play, position)
    return Showing(
        chosen=lies.claim(chosen, board) if chosen else None,
        lies=lies.ready_lies(play.hand.hidden(position), board, chance) if offered else (),
        if_caught=showing.if_caught(play, position),
    )


def _accusing(table: Table, play: Play, position: Position) -> Accusing:
    accused = play.accusations.get(position)
    return Accusing(
        suspects=accusing.suspects(table, play, position),
        if_wrong=accusing.if_wrong(play, position),
        accused=None if accused is None else tuple(play.players[each] for each in accused),
    )
