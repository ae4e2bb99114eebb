"""A GM sets the game up: its computer players, settings and start."""

from dataclasses import replace
from fractions import Fraction

from engine_service.rules import timezones
from engine_service.rules.calendar import local, next_time, read_moment, same_wall_time
from engine_service.rules.exceptions import Refused
from engine_service.rules.room import lobby, pauses
from engine_service.rules.room.lateness import after_notice
from engine_service.rules.room.settings import Setting
from engine_service.rules.room.step import AnyStep
from shared.model import commands
from shared.model.answers import Answer, Done, ScalingOffered
from shared.model.game import AnySettings, Status
from shared.model.notices import GmActed, GmAction
from shared.model.refusals import Code, Refusal
from shared.model.setup import SettingLine, SettingsView, SettingTexts
from shared.model.units import DAY, PlayerId

FURTHEST_START = 60
"""In days."""


def command(step: AnyStep, gm: PlayerId, order: commands.SetupCommand) -> Answer:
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


def view(step: AnyStep) -> SettingsView:
    game, catalogue = step.game, step.rules.catalogue
    values, defaults = catalogue.texts(game.settings), catalogue.texts(catalogue.defaults)

    def line(name: str, setting: Setting) -> SettingLine:
        offered = () if _is_fixed(step, name) else setting.choices
        choices = tuple(catalogue.in_proportion({name: each}, game.amounts_for)[name] for each in offered)
        form = setting.form
        return SettingLine(
            name, setting.topic, values[name], defaults[name], form.accepts, choices, form.measure
        )

    return SettingsView(
        gms=game.gms,
        lines=tuple(line(*each) for each in catalogue.settings.items()),
        presets={
            name: catalogue.differences(game.settings, _with_preset(step, name))
            for name in catalogue.presets
            if not _is_fixed(step, name)
        },
        in_lobby=game.status is Status.LOBBY,
    )


def _add_robots(step: AnyStep, gm: PlayerId, count: int) -> None:
    lobby.require_room(step, count)
    step.announce(GmActed(gm, GmAction.ADDED_ROBOTS, value=str(count)))
    lobby.add_robots(step, count)


def _begin(step: AnyStep, gm: PlayerId, when: str | None) -> None:
    game, zone = step.game, step.game.settings.timezone
    if game.status is not Status.LOBBY:
        raise Refused(Code.ALREADY_STARTED)
    step.require_unpaused()
    step.redraw_game()
    if when is None:
        if game.entrants < 2:
            raise Refused(Code.TOO_FEW_PLAYERS)
        step.announce(GmActed(gm, GmAction.BEGAN))
        lobby.start(step)
    elif when.lower() in ("off", "none"):
        step.put(replace(game, starts_at=None))
        step.announce(GmActed(gm, GmAction.CLEARED_START))
    else:
        at = read_moment(when, zone, step.now)
        if at is None or not step.now < at <= step.now + FURTHEST_START * DAY:
            raise Refused(
                Refusal(Code.BAD_START, number=FURTHEST_START, name=f"{local(step.now + DAY, zone):%F}")
            )
        step.put(replace(game, starts_at=at))
        value = f"{local(at, zone):%F %H:%M} {timezones.write(zone)}"
        step.announce(GmActed(gm, GmAction.SET_START, value=value))


def _change_setting(step: AnyStep, gm: PlayerId, name: str, text: str) -> Answer:
    catalogue = step.rules.catalogue
    new = catalogue.changed(step.game.settings, {name: text})
    if _is_fixed(step, name):
        raise Refused(Refusal(Code.SETTING_FIXED, name=name))
    step.announce(GmActed(gm, GmAction.CHANGED_SETTING, name=name, value=catalogue.texts(new)[name]))
    _adopt(step, new)
    if name == "start_chips" and (changes := catalogue.differences(new, _scaled(step))):
        return ScalingOffered(commands.ScaleAmounts(new.start_chips), changes)
    return Done()


def _apply_preset(step: AnyStep, gm: PlayerId, name: str) -> None:
    if name not in (presets := step.rules.catalogue.presets):
        raise Refused(Refusal(Code.UNKNOWN_PRESET, choices=tuple(presets)))
    if _is_fixed(step, name):
        raise Refused(Code.PRESET_TOO_LATE)
    step.announce(
        GmActed(gm, GmAction.APPLIED_PRESET, value=name, changes=_adopt(step, _with_preset(step, name)))
    )


def _scale(step: AnyStep, gm: PlayerId, order: commands.ScaleAmounts) -> None:
    if order.start_chips != step.game.settings.start_chips or order.start_chips == step.game.amounts_for:
        raise Refused(Code.OUT_OF_DATE)
    step.announce(GmActed(gm, GmAction.SCALED_AMOUNTS, changes=_adopt(step, _scaled(step))))
    step.put(replace(step.game, amounts_for=order.start_chips))


def _adopt(step: AnyStep, new: AnySettings) -> SettingTexts:
    old = step.game.settings
    changes = step.rules.catalogue.differences(old, new)
    step.put(replace(step.game, settings=new))
    if changes.keys() & {"quiet_hours", "timezone"}:
        pauses.plan_quiet_hours(step)
    step.rules.follow_settings(step, old)
    # The GM meant that time on the clock, and has only now said which clock.
    if (was := step.game.starts_at) and (start := same_wall_time(was, old.timezone, new.timezone)) != was:
        next_such = next_time(local(start, new.timezone).time(), new.timezone, after_notice(step.now) - 1)
        lobby.move_start(step, max(start, next_such), missed=False)
    step.redraw_game()
    return changes


def _is_fixed(step: AnyStep, name: str) -> bool:
    return name in step.rules.catalogue.fixed and step.game.status is not Status.LOBBY


def _with_preset(step: AnyStep, name: str) -> AnySettings:
    game, catalogue = step.game, step.rules.catalogue
    return catalogue.changed(
        game.settings, catalogue.in_proportion(catalogue.presets[name], game.amounts_for)
    )


def _scaled(step: AnyStep) -> AnySettings:
    game = step.game
    return step.rules.catalogue.scaled(game.settings, Fraction(game.settings.start_chips, game.amounts_for))
