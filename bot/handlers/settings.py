"""The settings menu, and `/set`."""

from collections.abc import Sequence

from bot.handlers.responding import carry_out, respond
from bot.handlers.talk import Diverted, Handler, PageHandler, Talk
from bot.handlers.typed.settings import doubtful_amounts, doubtful_times, read_setting
from bot.handlers.typed.words import PRESETS
from bot.presses import Page
from bot.render import doubts
from bot.render import settings as screens
from bot.render.screen import Screen
from shared.model import commands
from shared.model.answers import Done, ScalingOffered, SettingsShown
from shared.model.setup import SettingsView, SettingTopic, ValueKind
from shared.model.units import Time


async def _settings(talk: Talk, text: str, sent_at: Time) -> None:
    await (_set(talk, text, sent_at) if text else _home(talk, []))


async def _set(talk: Talk, text: str, _sent_at: Time) -> None:
    """A name without a value opens that setting's page."""
    name, value = read_setting(text)
    if name == "preset":
        await (
            carry_out(talk, commands.ApplyPreset(PRESETS.get(value) or value))
            if value
            else _presets(talk, [])
        )
    elif value is None and any(line.name == name for line in (await _view(talk)).lines):
        await _setting(talk, [name])
    elif value and (question := await _question(talk, name, value)):
        talk.say(question)
    else:
        await carry_out(talk, commands.ChangeSetting(name, value or ""))


async def _question(talk: Talk, name: str, value: str) -> Screen | None:
    """Whether `9` or `1.000` is in doubt depends on the setting."""
    times, amounts = doubtful_times(value), doubtful_amounts(value)
    if not times and not amounts:
        return None
    await talk.own_game()
    measure = next((line.measure for line in (await _view(talk)).lines if line.name == name), None)
    if times and measure is ValueKind.TIME_OF_DAY:
        return doubts.times(talk.menu, {each: Page("set", (name, *each.split(", "))) for each in times})
    if amounts and measure in (ValueKind.AMOUNT, ValueKind.NUMBER):
        return doubts.amounts(talk.menu, {each: Page("set", (name, str(each))) for each in amounts})
    return None


async def _view(talk: Talk) -> SettingsView:
    return (await talk.expect(commands.ViewSettings(), SettingsShown)).settings


async def _from_the_lobby(talk: Talk, path: Sequence[str]) -> None:
    """Others get a pop-up, so that curious presses do not fill the group with menus."""
    talk.require_gm((await _view(talk)).gms)
    await (_setting if path else _home)(talk, path)


async def _home(talk: Talk, _path: Sequence[str]) -> None:
    view = await _view(talk)
    talk.show(screens.home(talk.menu, view, is_gm=talk.caller in view.gms))


async def _topic(talk: Talk, path: Sequence[str]) -> None:
    view = await _view(talk)
    talk.show(screens.topic(talk.menu, view, SettingTopic(path[0])))


async def _setting(talk: Talk, path: Sequence[str]) -> None:
    view = await _view(talk)
    line = {line.name: line for line in view.lines}[path[0]]
    talk.show(screens.setting(talk.menu, line, is_gm=talk.caller in view.gms))


async def _change(talk: Talk, path: Sequence[str]) -> None:
    name, *value = path
    reply = await talk.ask(commands.ChangeSetting(name, ",".join(value)))
    if isinstance(reply.answer, ScalingOffered):
        respond(talk, reply)
    elif isinstance(reply.answer, Done):
        view = await _view(talk)
        line = {line.name: line for line in view.lines}[name]
        talk.show(screens.topic(talk.menu, view, line.topic))
        talk.pop_up = screens.listing(talk.voice, {name: line.value})
    else:
        raise Diverted(reply)


async def _presets(talk: Talk, path: Sequence[str]) -> None:
    view = await _view(talk)
    menu = talk.menu
    talk.show(screens.preset(menu, path[0], view.presets[path[0]]) if path else screens.presets(menu, view))


async def _apply(talk: Talk, path: Sequence[str]) -> None:
    await talk.expect(commands.ApplyPreset(path[0]), Done)
    await _home(talk, [])


async def _calendar(talk: Talk, _path: Sequence[str]) -> None:
    game = await talk.survey()
    talk.show(screens.days_to_come(talk.menu, game))


async def _start(talk: Talk, path: Sequence[str]) -> None:
    game = await talk.survey()
    talk.show(screens.start_hour(talk.menu, game, path[0]) if path else screens.start_day(talk.menu, game))


COMMANDS: dict[str, Handler] = {"settings": _settings, "set": _set}
PAGES: dict[str, PageHandler] = {
    "setup": _from_the_lobby,
    "settings": _home,
    "topic": _topic,
    "setting": _setting,
    "set": _change,
    "presets": _presets,
    "apply": _apply,
    "calendar": _calendar,
    "start": _start,
}
