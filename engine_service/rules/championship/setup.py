"""A GM sets the game up: its format, computer players, settings and start."""

from dataclasses import replace
from fractions import Fraction

from engine_service.rules.championship import days, lobby, pauses, presets, settings
from engine_service.rules.championship.calendar import local, read_moment, same_wall_time
from engine_service.rules.championship.state import Game
from engine_service.rules.championship.step import Step
from engine_service.rules.championship.workable import require_workable
from engine_service.rules.signals import Refused
from shared.model import commands
from shared.model.answers import Answer, Done, ScalingOffered
from shared.model.game import Format, GameSettings, Status
from shared.model.notices import GmActed, GmDeed
from shared.model.refusals import Code, Refusal
from shared.model.setup import SettingLine, SettingsView
from shared.model.units import DAY, PlayerId

FURTHEST_START = 60
"""In days."""
_SCHEDULE = {"gm_table_times", "gm_table_length", "day_start", "quiet_hours"}


def command(step: Step, gm: PlayerId, order: commands.SetupCommand) -> Answer:
    match order:
        case commands.AddRobots():
            _add_robots(step, gm, order.count)
        case commands.Begin():
            _begin(step, gm, order.at)
        case commands.ChangeSetting():
            return _change_setting(step, gm, order.name.lower(), order.value)
        case commands.ApplyPreset():
            _apply_preset(step, gm, order.name.lower())
        case commands.ScaleAmounts():
            _scale(step, gm, order)
    return Done()


def reopen(step: Step, caller: PlayerId, game_format: Format) -> Done:
    """In the lobby a GM can still change the format. Settings that the formats differ in start afresh."""
    game = step.game
    if caller not in game.gms or game.status is not Status.LOBBY or game_format is game.format:
        raise Refused(Refusal(Code.GAME_EXISTS, player=game.gms[0]))
    new = settings.converted(game.settings, game.format, game_format)
    min_bets = {"min_bets": settings.texts(new)["min_bets"]}
    step.put(replace(game, format=game_format))
    _adopt(step, settings.changed(new, presets.in_proportion(min_bets, game.amounts_for)))
    step.announce(GmActed(caller, GmDeed.CHANGED_FORMAT, value=game_format))
    return Done()


def view(game: Game) -> SettingsView:
    values, defaults = settings.texts(game.settings), settings.texts(settings.DEFAULTS[game.format])

    def choices(name: str) -> tuple[str, ...]:
        offered = () if _is_fixed(game, name) else settings.SETTINGS[name].choices
        if name in ("min_bets", "bonus", "ruin_line"):
            return tuple(presets.in_proportion({name: each}, game.amounts_for)[name] for each in offered)
        return offered

    return SettingsView(
        gms=game.gms,
        lines=tuple(
            SettingLine(
                name, setting.topic, values[name], defaults[name], setting.form.accepts, choices(name)
            )
            for name, setting in settings.SETTINGS.items()
            if not (game.blitz and name in settings.NOT_IN_BLITZ)
        ),
        presets={
            name: settings.differences(game.settings, _with_preset(game, name))
            for name in presets.PRESETS[game.format]
        },
        in_lobby=game.status is Status.LOBBY,
    )


def _add_robots(step: Step, gm: PlayerId, count: int) -> None:
    lobby.require_room(step, count)
    step.announce(GmActed(gm, GmDeed.ADDED_ROBOTS, value=str(count)))
    for _ in range(count):
        step.put(replace(step.game, robots=step.game.robots + 1))
        lobby.join(step, -step.game.robots)


def _begin(step: Step, gm: PlayerId, when: str | None) -> None:
    game, zone = step.game, step.game.settings.timezone
    if game.status is not Status.LOBBY:
        raise Refused(Code.ALREADY_STARTED)
    step.require_unpaused()
    step.redraw_game()
    if when is None:
        if game.entrants < 2:
            raise Refused(Code.TOO_FEW_PLAYERS)
        step.announce(GmActed(gm, GmDeed.BEGAN))
        days.start_day(step)
    elif when.lower() in ("off", "none"):
        step.put(replace(game.day, next_at=None))
        step.announce(GmActed(gm, GmDeed.CLEARED_START))
    else:
        at = read_moment(when, zone, step.now)
        if at is None or not step.now < at <= step.now + FURTHEST_START * DAY:
            raise Refused(
                Refusal(Code.BAD_START, number=FURTHEST_START, name=f"{local(step.now + DAY, zone):%F}")
            )
        step.put(replace(game.day, next_at=at))
        value = f"{local(at, zone):%F %H:%M} {settings.texts(game.settings)['timezone']}"
        step.announce(GmActed(gm, GmDeed.SET_START, value=value))


def _change_setting(step: Step, gm: PlayerId, name: str, text: str) -> Answer:
    new = settings.changed(step.game.settings, {name: text})
    if _is_fixed(step.game, name):
        raise Refused(Refusal(Code.SETTING_FIXED, name=name))
    _adopt(step, new)
    step.announce(GmActed(gm, GmDeed.CHANGED_SETTING, name=name, value=settings.texts(new)[name]))
    if name == "start_chips" and (changes := settings.differences(new, _scaled(step.game))):
        return ScalingOffered(commands.ScaleAmounts(new.start_chips), changes)
    return Done()


def _apply_preset(step: Step, gm: PlayerId, name: str) -> None:
    game = step.game
    if name not in presets.PRESETS[game.format]:
        raise Refused(Refusal(Code.UNKNOWN_PRESET, choices=tuple(presets.PRESETS[game.format])))
    _adopt(step, new := _with_preset(game, name))
    step.announce(
        GmActed(gm, GmDeed.APPLIED_PRESET, value=name, changes=settings.differences(game.settings, new))
    )


def _scale(step: Step, gm: PlayerId, order: commands.ScaleAmounts) -> None:
    game = step.game
    if order.start_chips != game.settings.start_chips or order.start_chips == game.amounts_for:
        raise Refused(Code.OUT_OF_DATE)
    _adopt(step, new := _scaled(game))
    step.put(replace(step.game, amounts_for=order.start_chips))
    step.announce(GmActed(gm, GmDeed.SCALED_AMOUNTS, changes=settings.differences(game.settings, new)))


def _adopt(step: Step, new: GameSettings) -> None:
    old = step.game.settings
    changes = settings.differences(old, new).keys()
    if changes & _SCHEDULE and not step.game.blitz:
        require_workable(new)
    step.put(replace(step.game, settings=new))
    if changes & {"quiet_hours", "timezone"}:
        pauses.plan_quiet_hours(step)
    if "min_bets" in changes:
        days.follow_min_bets(step, old.min_bets)
    start = step.game.day.next_at
    if "timezone" in changes and step.game.status is Status.LOBBY and start is not None:
        # The GM meant that time on the clock, and has only now said which clock.
        start = same_wall_time(start, old.timezone, new.timezone)
        step.put(replace(step.game.day, next_at=start if start > step.now else start + DAY))
    step.redraw_game()


def _is_fixed(game: Game, name: str) -> bool:
    return name == "start_chips" and game.status is not Status.LOBBY


def _with_preset(game: Game, name: str) -> GameSettings:
    return settings.changed(
        game.settings, presets.in_proportion(presets.PRESETS[game.format][name], game.amounts_for)
    )


def _scaled(game: Game) -> GameSettings:
    return presets.scaled(game.settings, Fraction(game.settings.start_chips, game.amounts_for))
