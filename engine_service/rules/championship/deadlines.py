"""What happens by itself in a championship, its daily jobs aside."""

from collections.abc import Callable
from dataclasses import replace

from engine_service.rules.championship import accusing, choosing, dealing, gm_tables, pick
from engine_service.rules.championship.settlement import settle
from engine_service.rules.championship.state import Game
from engine_service.rules.championship.step import Step
from engine_service.rules.room import turns
from engine_service.rules.room.deadlines import has_come
from shared.model.units import Seconds, TableId, Time
from shared.model.views import Phase

_WHEN_TIME_IS_UP: dict[Phase, Callable[[Step, TableId], None]] = {
    Phase.BETTING: turns.time_out,
    Phase.EXCHANGING: choosing.finish,
    Phase.TURNING_UP: choosing.finish,
    Phase.SHOWING: accusing.begin,
    Phase.ACCUSING: settle,
}


def game_deadline(game: Game) -> Time | None:
    times = (
        gm_tables.deadline(game.gm_table) if game.gm_table else None,
        game.day.pick.due if game.day.pick else None,
    )
    return min((at for at in times if at is not None), default=None)


def on_game_deadline(step: Step) -> None:
    game = step.game
    if game.gm_table and has_come(step, gm_tables.deadline(game.gm_table)):
        gm_tables.on_deadline(step)
    elif game.day.pick and game.day.pick.is_over(step.now):
        pick.conclude(step, None)


def on_table_deadline(step: Step, table_id: TableId) -> None:
    play = step.table(table_id).play
    (_WHEN_TIME_IS_UP[play.phase] if play else dealing.between_hands)(step, table_id)


def give_back_time(step: Step, lost: Seconds) -> None:
    def later(at: Time | None) -> Time | None:
        return None if at is None else at + lost

    for table in list(step.tables.values()):
        if table.private:
            step.put(replace(table, private=replace(table.private, idle_since=step.now)))
    if wait := step.game.day.pick:
        step.put(replace(step.game.day, pick=wait.restarted(step.now)))
    if gm_table := step.game.gm_table:
        step.put(
            replace(
                gm_table,
                ends_at=later(gm_table.ends_at),
                seating_ends_at=later(gm_table.seating_ends_at),
                level_at=later(gm_table.level_at),
                lonely_since=gm_table.lonely_since and step.now,
            )
        )
