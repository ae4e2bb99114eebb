"""The two halves: the seat draw, the wait for the GM, and what the table does between hands (H1, H8)."""

from dataclasses import replace
from functools import partial

from engine_service.rules.exceptions import Refused
from engine_service.rules.home import consolation, etiquette, side_game
from engine_service.rules.home.state import HALVES, Game, RunningHand, Step
from engine_service.rules.ledger import HOUSE, TransferReason, bankroll_of
from engine_service.rules.room.deadlines import has_come
from engine_service.rules.tournament import dealing, decks, levels, places, seating
from engine_service.rules.tournament.positions import HOME_SEATS
from shared.model.answers import Answer, Confirm, Consequence, Done, Effect
from shared.model.commands import EndHalf
from shared.model.notices import (
    GmActed,
    GmAction,
    GmNeverCame,
    HalfOver,
    HalfTimeUp,
    Rebought,
    SeatsDrawn,
    TooFewAtTable,
)
from shared.model.refusals import Code
from shared.model.tournament import TournamentStage
from shared.model.units import DAY, PlayerId, Seconds, TableId, Time
from shared.model.views import HoldReason

PATIENCE = 3 * DAY
"""How long play waits for the GM before the game is taken to be over."""


def start(step: Step) -> None:
    for player in list(step.players.values()):
        step.put(replace(player, rebuys=1))
    step.put(replace(step.game, level=1))
    _draw_seats(step)


def go_ahead(step: Step, gm: PlayerId) -> Done:
    """`/begin` starts a half that is drawn, and ends a wait for those coming back."""
    step.require_unpaused()
    table = side_game.the_table(step)
    if step.game.stage is TournamentStage.DRAWN:
        step.announce(GmActed(gm, GmAction.BEGAN_HALF, value=str(step.game.half)))
        step.put(replace(step.game, stage=TournamentStage.PLAYING))
        step.put(replace(table, held=None))
        seating.wake(step, table.id)
    elif table.wait and table.play is None:
        step.announce(GmActed(gm, GmAction.WENT_AHEAD))
        between_hands(step, table.id)
    else:
        raise Refused(Code.ALREADY_STARTED)
    return Done()


def end_early(step: Step, gm: PlayerId, order: EndHalf) -> Answer:
    game = step.game
    if order.half not in (None, game.half) or game.half_over:
        raise Refused(Code.OUT_OF_DATE)
    if not order.confirmed:
        last = (Consequence(Effect.ENDS_PLAY),) * (game.half == HALVES)
        return Confirm(EndHalf(game.half, confirmed=True), consequences=last)
    step.announce(GmActed(gm, GmAction.ENDED_HALF))
    _blow_whistle(step, levels.reading_now(step))
    return Done()


def ends_at(game: Game) -> Time | None:
    return game.clock.reaches(game.half_since + game.settings.half_time)


def deadline(game: Game) -> Time | None:
    return min(
        (at for at in (ends_at(game), levels.deadline(game), game.due_at) if at is not None), default=None
    )


def on_deadline(step: Step) -> None:
    """A level that ends with the half is left for the next half to find."""
    game = step.game
    if game.due_at is not None and game.due_at <= step.now:
        if game.stage is not TournamentStage.RACING:
            step.announce(GmNeverCame(game.play_is_over), also_to=game.gms)
        (consolation.go_on if game.play_is_over else consolation.end_play)(step)
        return
    half, level = game.half_since + game.settings.half_time, levels.ends_at_reading(game)
    if level is not None and level < half:
        levels.on_deadline(step)
        return
    if play := side_game.the_table(step).play:
        step.announce(HalfTimeUp(game.half), also_to=play.players)
    _blow_whistle(step, max(half, game.level_since))


def between_hands(step: Step, table_id: TableId) -> None:
    game = step.game
    step.put(replace(step.table(table_id), wait=None))
    if game.left == 1 or game.time_is_up:
        consolation.end_play(step)
    elif game.half_over:
        step.announce(HalfOver(game.half, places.standings(step), play_over=False), also_to=step.players)
        _draw_seats(step)
    elif game.stage is TournamentStage.DRAWN:
        seating.idle(step, table_id, HoldReason.GM_TO_BEGIN)
    elif not side_game.swap(step):
        _deal_if_two_are_in(step, table_id)


def _draw_seats(step: Step) -> None:
    seating.close_all(step)
    game, half = step.game, step.game.half + 1
    game = replace(game, half=half, half_since=game.clock.elapsed, half_over=False)
    step.put(replace(game, stage=TournamentStage.DRAWN, due_at=step.now + PATIENCE))
    seats = step.lots.seats(f"half/{half}/seats", step.entrants, HOME_SEATS)
    table = seating.open_table(step, seats)
    seating.idle(step, table, HoldReason.GM_TO_BEGIN)
    step.announce(SeatsDrawn({table: seats}, half=half), also_to=game.gms)
    step.redraw_game()


def _blow_whistle(step: Step, reading: Seconds) -> None:
    """A running hand is played out."""
    levels.stop_clock(step, reading)
    step.put(replace(step.game, half_over=True))
    if (table := side_game.the_table(step)).play is None:
        step.put(replace(table, wait=None, deal_at=step.now))
    step.redraw(table.id)


def _deal_if_two_are_in(step: Step, table_id: TableId) -> None:
    table = step.table(table_id)
    present = [seat.player for seat in table.seats if seat.player not in table.out]
    if len(present) < 2:
        levels.stop_clock(step)
        if table.held is not HoldReason.TOO_FEW_IN:
            step.put(replace(step.game, due_at=step.now + PATIENCE))
            step.announce(TooFewAtTable(), also_to=step.game.gms)
        seating.idle(step, table_id, HoldReason.TOO_FEW_IN)
        return
    step.put(replace(step.game, due_at=None))
    levels.start_clock(step)
    if has_come(step, levels.deadline(step.game)):
        levels.on_deadline(step)
    if dealing.all_away(table, present):
        seating.idle(step, table_id, HoldReason.ALL_AWAY)
        return
    for seat in table.seats:
        _prepare(step, seat.player, is_out=seat.player in table.out)
    number, positions = dealing.next_number(step), side_game.next_positions(table, table.out)
    cards = decks.deal_from_top(decks.shuffle(step.game.dice, number), len(positions.order))
    penalised = etiquette.apply_penalties(step, map(table.player_at, positions.order), number)
    step.put(replace(step.table(table_id), swapped=False))
    dealing.deal(step, table_id, number, positions, cards, new_play=partial(RunningHand, penalised=penalised))


def _prepare(step: Step, player_id: PlayerId, *, is_out: bool) -> None:
    """There is a next hand, so whoever bust in the last one has their rebuy."""
    player, chips = step.player(player_id), step.game.settings.start_chips
    if is_out:
        step.put(player := replace(player, hands_out=player.hands_out + 1))
    if player.fell:
        step.put(replace(player, fell=None, rebuys=player.rebuys - 1))
        step.transfer(HOUSE, bankroll_of(player_id), chips, TransferReason.REBUY)
        step.tell(player_id, Rebought(player_id, chips))
