"""The rules' front door: a state, something that happens and the time go in, and an outcome comes out.

Every function here may raise `WholeGameNeeded` when it is given part of a game.
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TypeAlias

from engine_service.rules.championship import (
    accusing,
    attendance,
    calendar,
    choosing,
    days,
    deadlines,
    early,
    finale,
    gm,
    lobby,
    pauses,
    pick,
    private,
    prompts,
    setup,
    showing,
    tallies,
    turns,
    views,
)
from engine_service.rules.championship.settings import DEFAULTS
from engine_service.rules.championship.state import Game, State, Table
from engine_service.rules.championship.step import Outcome, Step
from engine_service.rules.dice import Dice
from engine_service.rules.events import Event
from engine_service.rules.signals import BrokenInvariant, Refused
from shared.model import commands
from shared.model.answers import Answer, Looked, Question, SettingsShown, Surveyed
from shared.model.cards import Cards
from shared.model.finale import Finale
from shared.model.game import Format, Job, PauseReason, Status
from shared.model.history import Stats
from shared.model.record import Record
from shared.model.refusals import Code, Refusal
from shared.model.units import GameId, PlayerId, Seconds, TableId, Time, is_robot
from shared.model.views import GameView, Phase, PickView, SeatView, TableView

Robot: TypeAlias = Callable[[SeatView | PickView, Random], commands.GameCommand]
"""Decides a computer player's move from what a person in its place would see."""


def open_game(
    game: GameId,
    game_format: Format,
    opener: PlayerId,
    seed: str,
    fixed_cards: Mapping[PlayerId, Cards],
    now: Time,
) -> Outcome:
    header = Game(game, game_format, DEFAULTS[game_format], Dice(seed), (opener,), fixed_cards=fixed_cards)
    step = Step(State(header, {}, {}), now)
    lobby.keep_open(step)
    step.redraw_game()
    return step.outcome()


def play(state: State, caller: PlayerId, command: commands.GameCommand, now: Time) -> Outcome:
    """A refused command changes nothing, except that pressing anything ends being away (P7)."""

    def fresh_step() -> Step:
        step = Step(state, now)
        attendance.come_back(step, caller)
        return step

    try:
        step = fresh_step()
        answer = _carry_out(step, caller, command)
        if step.game.status is Status.LOBBY and step.outcome().events:
            lobby.keep_open(step)
        return step.outcome(answer)
    except Refused as refused:
        return fresh_step().outcome(refused.refusal)


def on_deadline(state: State, table: TableId | None, now: Time, robot: Robot) -> Outcome:
    """Does the one thing that is due at a table or, without one, in the game. If nothing is, does nothing."""
    step = Step(state, now)
    wait = None if state.game.stop else deadlines.wait_at(step, table)
    mover = wait.mover_due(now) if wait else None
    if wait and mover is not None and is_robot(mover):
        return _move_robot(state, table, wait.id, mover, now, robot)
    if table is None:
        deadlines.on_game_deadline(step)
    elif mover is not None:
        early.play_queued(step, table, mover)
    else:
        deadlines.on_table_deadline(step, table)
    return step.outcome()


def run_job(state: State, job: Job, now: Time) -> Outcome:
    step = Step(state, now)
    days.run(step, job)
    return step.outcome()


def prompt_shown(state: State, table: TableId | None, prompt: int, now: Time, restarts: int = 0) -> Outcome:
    step = Step(state, now)
    deadlines.start_clock(step, table, prompt, restarts)
    return step.outcome()


def recover(state: State, lost: Seconds, now: Time) -> Outcome:
    """After an outage. A paused game gets its time back when it resumes."""
    step = Step(state, now)
    if state.game.status is Status.RUNNING and not state.game.stop:
        pauses.restart_clocks(step, lost)
        pauses.redraw_all(step)
    return step.outcome()


def halt(state: State, now: Time) -> Outcome:
    """Stops a game in which an invariant broke, and tells its GMs."""
    step = Step(state, now)
    stop = state.game.stop
    if not state.game.status.is_over and (stop is None or stop.reason is not PauseReason.FAULT):
        pauses.pause(step, PauseReason.FAULT)
    return step.outcome(Refusal(Code.GAME_FAULT))


def redraw(state: State, now: Time) -> Outcome:
    """Has every live message drawn again."""
    step = Step(state, now)
    pauses.redraw_all(step)
    return step.outcome()


next_job = days.next_job
game_deadline = deadlines.game_deadline


def game_view(state: State, now: Time) -> GameView:
    return views.game_view(Step(state, now))


def is_night(state: State, now: Time) -> bool:
    settings = state.game.settings
    return calendar.is_night(now, settings.timezone, settings.quiet_hours)


def all_stats(state: State) -> tuple[Stats, ...]:
    """In order of standing, as anyone may see them."""
    return tallies.everyone(Step(state, now=0))


def finale_of(state: State, events: Sequence[Event], record: Record) -> Finale:
    """For a game that is over."""
    game = state.game
    return finale.make(events, all_stats(state), game.settings.start_chips, game.day.number, record)


def table_view(state: State, table: TableId) -> TableView:
    return views.table_view(Step(state, now=0), state.tables[table])


def seat_view(state: State, public: TableView, player: PlayerId) -> SeatView:
    return views.seat_view(Step(state, now=0), public, player)


def readers(state: State, public: TableView) -> list[PlayerId]:
    return views.readers(Step(state, now=0), public)


def _move_robot(
    state: State, table: TableId | None, wait: int, mover: PlayerId, now: Time, robot: Robot
) -> Outcome:
    step, chance = Step(state, now), Random(state.game.dice.number(f"robot/{table}/{wait}/{mover}"))
    if step.player(mover).retired is not None and table is not None:  # removed while a jackpot was shown
        prompts.note_answer(step, table, mover)
        return step.outcome()
    sight = views.pick_view(step) if table is None else _view(step, step.table(table), mover)
    outcome = play(state, mover, robot(sight, chance), now) if sight else None
    if outcome is None or isinstance(outcome.answer, Refusal | Question):
        raise BrokenInvariant(f"computer player {mover} made no legal move")
    return outcome


def _view(step: Step, table: Table, player: PlayerId) -> SeatView:
    return views.seat_view(step, views.table_view(step, table), player)


def _look(step: Step, player: PlayerId, *, to_accuse: bool) -> SeatView:
    """Their own table, unless a jackpot is shown at another and they have nothing to do at theirs."""
    step.entrant(player)
    own, jackpots = step.play_of(player), step.game.jackpot_hands
    busy = own and own.holds_cards(player) and (own.phase is Phase.ACCUSING or not to_accuse)
    if jackpots and not busy and not (own and own.number in jackpots):
        return _view(step, step.table(jackpots[min(jackpots)]), player)
    return _view(step, step.table_of(player), player)


def _carry_out(step: Step, caller: PlayerId, command: commands.GameCommand) -> Answer:
    match command:
        case commands.Survey():
            return Surveyed(views.game_view(step))
        case commands.ViewSettings():
            return SettingsShown(setup.view(step.game))
        case commands.ViewStats():
            return tallies.show(step, caller, command)
    if step.game.status.is_over and not isinstance(command, commands.Export):
        raise Refused(Code.GAME_OVER)
    match command:
        case commands.Act():
            return turns.act(step, caller, command)
        case commands.Queue():
            return early.queue(step, caller, command)
        case commands.Mark():
            return choosing.mark(step, caller, command)
        case commands.Exchange():
            return choosing.exchange(step, caller, command)
        case commands.TurnUp():
            return choosing.turn_up(step, caller, command)
        case commands.Compose():
            return showing.compose(step, caller, command)
        case commands.OpenTable():
            return private.open_table(step, caller, command.variant)
        case commands.Invite():
            return private.invite(step, caller, command)
        case commands.ChooseVariant():
            return private.choose_variant(step, caller, command.variant)
        case commands.Show():
            return showing.show(step, caller, command)
        case commands.Accuse():
            return accusing.accuse(step, caller, command)
        case commands.Look():
            return Looked(_look(step, caller, to_accuse=command.to_accuse))
        case commands.Sit():
            return attendance.sit(step, caller, command)
        case commands.Leave():
            return attendance.leave(step, caller)
        case commands.GoAway():
            return attendance.go_away(step, caller)
        case commands.Pick():
            return pick.pick(step, caller, command)
        case commands.Join():
            return lobby.join(step, caller)
        case commands.Quit():
            return lobby.quit_game(step, caller, command)
        case commands.AddWord():
            return lobby.add_word(step, caller, command.word)
        case commands.LeftGroup():
            return lobby.note_departure(step, caller)
        case commands.TakeOver():
            return gm.take_over(step, caller)
        case commands.OpenGame():
            return setup.reopen(step, caller, command.format)
        case _:
            return gm.command(step, caller, command)
