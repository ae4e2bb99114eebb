"""What both tournaments add to each view (P10)."""

from dataclasses import replace

from engine_service.rules.poker import ranking
from engine_service.rules.tournament import levels
from engine_service.rules.tournament.positions import Positions
from engine_service.rules.tournament.state import Game, Step
from shared.model.tournament import BlindSeats, TournamentProgress, TournamentTable
from shared.model.units import TableId, Time
from shared.model.views import HandClaim, SeatView


def progress(game: Game, half: int = 0, half_ends_at: Time | None = None) -> TournamentProgress:
    running = game.stop is None and not game.status.is_over
    return TournamentProgress(
        stage=game.stage,
        half=half,
        timezone=game.settings.timezone,
        level_ends_at=levels.deadline(game) if running else None,
        half_ends_at=half_ends_at if running else None,
        next_big_blind=game.big_blind_at(game.level + 1),
    )


def of_table(step: Step, table_id: TableId, so_far: TournamentProgress) -> TournamentTable:
    table = step.table(table_id)
    running = blinds(table.positions) if table.busy and table.positions else None
    return TournamentTable(step.game.format, so_far, running)


def blinds(positions: Positions) -> BlindSeats:
    small = None if positions.small_blind_is_dead else positions.small_blind
    return BlindSeats(positions.button, small, positions.big_blind, positions.sitting_out)


def seat_view(step: Step, view: SeatView) -> SeatView:
    play = step.table(view.table.id).play
    if play is None or view.player not in play.players:
        return view
    position = play.players.index(view.player)
    cards = play.hand.hidden(position)
    return replace(view, real=HandClaim(cards, ranking.name(play.hand.open(position).high(cards))))
