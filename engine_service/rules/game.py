"""The rules' front door: a state, something that happens and the time go in, and an outcome comes out.

Every function here may raise `WholeGameNeeded` when it is given part of a game.
"""

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from dataclasses import replace
from random import Random
from typing import TypeAlias

from engine_service.rules import calendar, timezones
from engine_service.rules.championship import guessing, solo
from engine_service.rules.championship.days import jobs, leaders_choice
from engine_service.rules.championship.duels import clocks, playing
from engine_service.rules.championship.duels import views as duel_views
from engine_service.rules.championship.state import Game as Championship
from engine_service.rules.championship.state import Player as ChampionshipPlayer
from engine_service.rules.championship.state import Step as ChampionshipStep
from engine_service.rules.championship.views import leaders_choice_view
from engine_service.rules.dice import Dice
from engine_service.rules.events import Event
from engine_service.rules.exceptions import BrokenInvariant, Refused
from engine_service.rules.formats import RULESETS
from engine_service.rules.forum import sealing
from engine_service.rules.forum.state import Game as ForumTournament
from engine_service.rules.room import (
    deadlines,
    finale,
    following,
    gms,
    lobby,
    pauses,
    prompts,
    recovery,
    rematch,
    stats,
    turns,
    views,
)
from engine_service.rules.room.commands import carry_out
from engine_service.rules.room.state import Game, State
from engine_service.rules.room.step import AnyStep, Outcome
from engine_service.rules.waits import Wait
from shared.model.answers import Question
from shared.model.cards import Cards
from shared.model.commands import Act, GameCommand, Join, LeftGroup, Quit
from shared.model.duels import AwaitedMove, DuelView
from shared.model.finale import Bankrolls, Finale
from shared.model.game import Format, Job, PauseReason, Skill, Status
from shared.model.history import Stats
from shared.model.record import Record
from shared.model.refusals import Code, Refusal
from shared.model.units import GameId, PlayerId, Seconds, TableId, Time, is_robot
from shared.model.views import GameView, LeadersChoiceView, SeatView, TableView

Robot: TypeAlias = Callable[[SeatView | DuelView | LeadersChoiceView, Random, Skill], GameCommand]
"""Decides a computer player's move from what a person in its place would see."""


def open_game(
    game: GameId,
    game_format: Format,
    opener: PlayerId,
    seed: str,
    fixed_cards: Mapping[PlayerId, Cards],
    now: Time,
) -> Outcome:
    rules = RULESETS[game_format]
    settings = rules.catalogue.defaults
    header = rules.game(
        game,
        game_format,
        settings,
        Dice(seed),
        (opener,),
        amounts_for=settings.start_chips,
        fixed_cards=fixed_cards,
    )
    step = _step(State(header, {}, {}), now)
    lobby.keep_open(step)
    step.redraw_game()
    return step.outcome()


def open_solo(state: State, skill: Skill, now: Time) -> Outcome:
    """For a blitz that has just been opened."""
    step = _step(state, now)
    solo.begin(step, skill)
    return step.outcome()


def open_rematch(
    state: State, now: Time, model: State, last: State, in_the_group: Collection[PlayerId], *, weekly: bool
) -> Outcome:
    """For a game that has just been opened in the model's format."""
    step = _step(state, now)
    rematch.open_like(step, model, last, in_the_group, weekly=weekly)
    return step.outcome()


def play(
    state: State,
    caller: PlayerId,
    command: GameCommand,
    now: Time,
    *,
    is_a_press: bool = True,
    timezone: str | None = None,
) -> Outcome:
    """A refused command changes nothing, except that pressing anything ends being away (P7).

    `timezone` is the caller's own, if they have given one in any game.
    """

    def fresh_step() -> AnyStep:
        step = _step(state, now)
        if is_a_press and not isinstance(command, LeftGroup):
            turns.come_back(step, caller)
        if is_a_press or isinstance(command, Quit):
            pauses.stop_waiting(step)
        return step

    try:
        step = fresh_step()
        _take_up_timezone(step, caller, timezone)
        answer = carry_out(step, caller, command)
        if isinstance(command, Join):
            _take_up_timezone(step, caller, timezone)
    except Refused as refused:
        return fresh_step().outcome(refused.refusal)
    if step.game.status is Status.LOBBY and step.outcome().events:
        lobby.keep_open(step)
    return step.outcome(answer)


def on_deadline(
    state: State, table: TableId | None, now: Time, robot: Robot, unheard: Seconds = 0
) -> Outcome:
    """Does the one thing that is due at a table or, without one, in the game. If nothing is, does nothing.

    Nobody's time runs out in the last `unheard` seconds, since an outage may have begun in them (P7).
    """
    step = _step(state, now)
    if (
        isinstance(step, ChampionshipStep)
        and table
        and table in step.game.duels.values()
        and not state.game.stop
    ):
        duel = step.duel(table)
        if (duellist := playing.robot_due(duel, now)) is not None:
            chance = Random(state.game.dice.number(f"robot/{table}/{duellist}/{now}"))
            move = robot(duel_views.duel_view(step, table, duellist), chance, state.game.settings.computers)
            return _play_robot(state, duellist, move, now)
        if any(now - unheard < clock.ends_at <= now for clock in duel.clocks.values()):
            return step.outcome()
    wait = None if state.game.stop else _wait_at(step, table)
    mover = wait.mover_due(now) if wait else None
    if wait and mover is not None and is_robot(mover):
        return _move_robot(state, table, wait.id, mover, now, robot)
    if wait and wait.pending and mover is None and wait.is_over(now) and not wait.is_over(now - unheard):
        return step.outcome()
    if table is None:
        deadlines.on_game_deadline(step)
    else:
        deadlines.on_table_deadline(step, table)
    return step.outcome()


def warn(state: State, table: TableId, now: Time) -> Outcome:
    """Tells those who keep a table waiting that their time is short, if that is due."""
    step = _step(state, now)
    deadlines.warn(step, table)
    return step.outcome()


def game_deadline(game: Game) -> Time | None:
    return deadlines.game_deadline(RULESETS[game.format], game)


def deadlines_in(state: State) -> list[Time]:
    """When something is next due in the game, and at each table that the state has."""
    tables = state.tables.values()
    warnings = (table.wait.warn_at for table in tables if table.wait)
    due = (game_deadline(state.game), *(table.deadline for table in tables), *warnings)
    return [at for at in due if at is not None]


def waits_for_a_prompt(state: State) -> bool:
    """Whether somebody's clock is still to start, once they have been shown what they are asked."""
    waits = (_wait_at(_step(state), table) for table in (None, *state.tables))
    return not state.game.stop and any(wait and wait.pending and wait.due is None for wait in waits)


def next_job(game: Game) -> tuple[Job, Time] | None:
    """Only a championship has days, and so daily jobs."""
    return jobs.next_job(game) if isinstance(game, Championship) else None


def run_job(state: State, job: Job, now: Time) -> Outcome:
    if isinstance(step := _step(state, now), ChampionshipStep):
        jobs.run(step, job)
    return step.outcome()


def prompt_shown(state: State, table: TableId | None, prompt: int, now: Time, restarts: int = 0) -> Outcome:
    step = _step(state, now)
    if table is not None:
        deadlines.start_clock(step, table, prompt, restarts)
    elif isinstance(step, ChampionshipStep):
        leaders_choice.start_clock(step, prompt, restarts)
    return step.outcome()


def prompt_lost(state: State, table: TableId, prompt: int, now: Time, restarts: int = 0) -> Outcome:
    """A front end that was showing it has failed, which for this wait alone is an outage (P7)."""
    step = _step(state, now)
    deadlines.ask_again(step, table, prompt, restarts)
    return step.outcome()


def recover(state: State, lost: Seconds, now: Time) -> Outcome:
    """After an outage of so long. If `lost` is negative, the system's clock has stepped back by that much."""
    step = _step(state, now)
    if not state.game.status.is_over:
        (recovery.turn_back if lost < 0 else recovery.recover)(step, lost)
    return step.outcome()


def restore(state: State, entropy: str, now: Time) -> Outcome:
    """For a game that is not over, as it comes out of a backup that was made at `now`."""
    step = _step(state, now)
    recovery.restore(step, entropy)
    return step.outcome()


def halt(state: State, now: Time) -> Outcome:
    """Stops a game in which an invariant broke, and tells its GMs."""
    step = _step(state, now)
    stop = state.game.stop
    if not state.game.status.is_over and (stop is None or stop.reason is not PauseReason.FAULT):
        pauses.pause(step, PauseReason.FAULT)
    return step.outcome(Refusal(Code.GAME_FAULT))


def erase(state: State, player: PlayerId, now: Time) -> Outcome:
    """For someone whose name has gone. They stop being a GM, and everything is drawn again without it."""
    step = _step(state, now)
    if not state.game.status.is_over:
        gms.note_erasure(step, player)
    following.stop(step, player)
    if isinstance(step, ChampionshipStep):
        guessing.forget(step, player)
        if found := step.find(player):
            step.put(replace(found, timezone=None))
    pauses.redraw_all(step)
    return step.outcome()


def redraw(state: State, now: Time) -> Outcome:
    """Has every live message drawn again."""
    step = _step(state, now)
    pauses.redraw_all(step)
    return step.outcome()


def game_view(state: State, now: Time) -> GameView:
    return views.game_view(_step(state, now))


def table_view(state: State, table: TableId) -> TableView:
    return views.table_view(_step(state), state.tables[table])


def public_tables(state: State) -> list[TableId]:
    return [table.id for table in state.tables.values() if table.is_public]


def duels_of(state: State, player: PlayerId) -> list[DuelView]:
    if not isinstance(step := _step(state), ChampionshipStep) or (found := step.find(player)) is None:
        return []
    return [duel_views.duel_view(step, table, player) for table in found.stakes]


def awaited_moves(state: State) -> tuple[AwaitedMove, ...]:
    """Each is a secret of its player's."""
    step = _step(state)
    return tuple(duel_views.awaited(step)) if isinstance(step, ChampionshipStep) else ()


def seat_view(state: State, public: TableView, player: PlayerId) -> SeatView:
    return views.seat_view(_step(state), public, player)


def readers(state: State, public: TableView) -> list[PlayerId]:
    """Who has a view of their own of a table: those at it, or when a jackpot is shown, the whole field."""
    return _step(state).entrants if public.jackpot_shown else [line.player for line in public.seats]


def field_is_watching(game: Game) -> bool:
    """Whether some table has readers who are not at it."""
    return isinstance(game, Championship) and bool(game.jackpot_hands)


def unseen_onlookers(state: State) -> Set[PlayerId]:
    """Those whom no view names. That they watch, or have guessed, is their own affair."""
    game = state.game
    scored = guessing.detectives(game) if isinstance(game, Championship) else ()
    return game.onlookers - {*state.players, *game.gms, *(each.player for each in scored)}


def is_night(state: State, now: Time) -> bool:
    settings = state.game.settings
    return calendar.is_night(now, settings.timezone, settings.quiet_hours)


def own_nights(state: State, now: Time) -> dict[PlayerId, bool]:
    """Whether it is night for each of those who have given a timezone."""
    players = (each for each in state.players.values() if isinstance(each, ChampionshipPlayer))
    return {each.id: calendar.is_night(now, each.timezone, None) for each in players if each.timezone}


def all_stats(state: State) -> tuple[Stats, ...]:
    """In order of standing, as anyone may see them."""
    return stats.everyone(_step(state))


def finale_of(state: State, events: Sequence[Event], record: Record) -> Finale:
    """For a game that is over."""
    made = finale.make(_step(state), events, record)
    return replace(made, regrets=solo.regrets(events, state.game.gms[0])) if state.game.solo else made


def bankrolls(state: State, events: Sequence[Event]) -> Bankrolls:
    """`events` are the closes of its days or levels."""
    return finale.bankrolls(_step(state), events)


def sealed_list(state: State, first: int) -> tuple[str, str]:
    """The text of the forum's list of decks that starts there, and its password. Both are secrets."""
    if not isinstance(game := state.game, ForumTournament):
        raise BrokenInvariant("only a forum tournament has sealed decks")
    return sealing.listing(game, first), sealing.password(game, first)


def _step(state: State, now: Time = 0) -> AnyStep:
    rules = RULESETS[state.game.format]
    step: AnyStep = rules.step(rules, state, now)
    return step


def _take_up_timezone(step: AnyStep, player: PlayerId, timezone: str | None) -> None:
    if timezone and isinstance(step, ChampionshipStep) and not step.game.status.is_over:
        found = step.find(player)
        if found and found.retired is None and found.timezone != timezone:
            clocks.set_timezone(step, player, timezones.write(timezone))


def _wait_at(step: AnyStep, table: TableId | None) -> Wait | None:
    """A table's wait, or without a table, the leader's choice."""
    if table is not None:
        return deadlines.wait_at(step, table)
    return step.game.day.leaders_choice if isinstance(step, ChampionshipStep) else None


def _move_robot(
    state: State, table: TableId | None, wait: int, mover: PlayerId, now: Time, robot: Robot
) -> Outcome:
    step, chance = _step(state, now), Random(state.game.dice.number(f"robot/{table}/{wait}/{mover}"))
    sight: SeatView | LeadersChoiceView | None
    if table is None:
        sight = leaders_choice_view(step) if isinstance(step, ChampionshipStep) else None
    elif step.player(mover).retired is None:
        sight = views.own_view(step, step.table(table), mover)
    else:  # removed while a jackpot was shown
        prompts.note_answer(step, table, mover)
        return step.outcome()
    command = robot(sight, chance, state.game.settings.computers) if sight else None
    if isinstance(command, Act) and isinstance(sight, SeatView):
        command = replace(command, hand=sight.table.hand)
    return _play_robot(state, mover, command, now)


def _play_robot(state: State, mover: PlayerId, command: GameCommand | None, now: Time) -> Outcome:
    outcome = play(state, mover, command, now) if command else None
    if outcome is None or isinstance(outcome.answer, Refusal | Question):
        raise BrokenInvariant(f"computer player {mover} made no legal move")
    return outcome
