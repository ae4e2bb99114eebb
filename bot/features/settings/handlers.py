"""The settings menu, and `/set`."""

from collections.abc import Sequence

from bot.features.settings import screens
from bot.handling.context import HandlerCutShort, RequestContext, carry_out, respond
from bot.handling.feature import ChatCommand, Feature, MenuScope
from bot.parsing.settings import doubtful_amounts, doubtful_times, read_setting
from bot.parsing.words import PRESETS
from bot.presses import MenuPage
from bot.render import ambiguity
from bot.render.screen import Screen
from shared.model import commands
from shared.model.answers import Done, ScalingOffered, SettingsShown
from shared.model.setup import SettingsView, SettingTopic, ValueKind
from shared.model.units import Time


async def _settings(ctx: RequestContext, text: str, sent_at: Time) -> None:
    await (_set(ctx, text, sent_at) if text else _home(ctx, []))


async def _set(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    """A name without a value opens that setting's page."""
    name, value = read_setting(text)
    if name == "preset":
        await (
            carry_out(ctx, commands.ApplyPreset(PRESETS.get(value) or value)) if value else _presets(ctx, [])
        )
    elif value is None and any(line.name == name for line in (await _view(ctx)).lines):
        await _setting(ctx, [name])
    elif value and (question := await _question(ctx, name, value)):
        ctx.say(question)
    else:
        await carry_out(ctx, commands.ChangeSetting(name, value or ""))


async def _question(ctx: RequestContext, name: str, value: str) -> Screen | None:
    """Whether `9` or `1.000` is in doubt depends on the setting."""
    times, amounts = doubtful_times(value), doubtful_amounts(value)
    if not times and not amounts:
        return None
    await ctx.own_game()
    measure = next((line.measure for line in (await _view(ctx)).lines if line.name == name), None)
    if times and measure is ValueKind.TIME_OF_DAY:
        return ambiguity.times(ctx.menu, {each: MenuPage("set", (name, *each.split(", "))) for each in times})
    if amounts and measure in (ValueKind.AMOUNT, ValueKind.NUMBER):
        return ambiguity.amounts(ctx.menu, {each: MenuPage("set", (name, str(each))) for each in amounts})
    return None


async def _view(ctx: RequestContext) -> SettingsView:
    return (await ctx.expect(commands.ViewSettings(), SettingsShown)).settings


async def _from_the_lobby(ctx: RequestContext, path: Sequence[str]) -> None:
    """Others get a pop-up, so that curious presses do not fill the group with menus."""
    ctx.require_gm((await _view(ctx)).gms)
    await (_setting if path else _home)(ctx, path)


async def _home(ctx: RequestContext, _path: Sequence[str]) -> None:
    view = await _view(ctx)
    ctx.show(screens.home(ctx.menu, view, is_gm=ctx.caller in view.gms))


async def _topic(ctx: RequestContext, path: Sequence[str]) -> None:
    view = await _view(ctx)
    ctx.show(screens.topic(ctx.menu, view, SettingTopic(path[0])))


async def _setting(ctx: RequestContext, path: Sequence[str]) -> None:
    view = await _view(ctx)
    line = {line.name: line for line in view.lines}[path[0]]
    ctx.show(screens.setting(ctx.menu, line, is_gm=ctx.caller in view.gms))


async def _change(ctx: RequestContext, path: Sequence[str]) -> None:
    name, *value = path
    reply = await ctx.ask(commands.ChangeSetting(name, ",".join(value)))
    if isinstance(reply.answer, ScalingOffered):
        respond(ctx, reply)
    elif isinstance(reply.answer, Done):
        view = await _view(ctx)
        line = {line.name: line for line in view.lines}[name]
        ctx.show(screens.topic(ctx.menu, view, line.topic))
        ctx.pop_up = screens.listing(ctx.fmt, {name: line.value})
    else:
        raise HandlerCutShort(reply)


async def _reset(ctx: RequestContext, path: Sequence[str]) -> None:
    line = {line.name: line for line in (await _view(ctx)).lines}[path[0]]
    await _change(ctx, (line.name, line.default))


async def _presets(ctx: RequestContext, path: Sequence[str]) -> None:
    view = await _view(ctx)
    menu = ctx.menu
    ctx.show(screens.preset(menu, path[0], view.presets[path[0]]) if path else screens.presets(menu, view))


async def _apply(ctx: RequestContext, path: Sequence[str]) -> None:
    await ctx.expect(commands.ApplyPreset(path[0]), Done)
    await _home(ctx, [])


async def _calendar(ctx: RequestContext, _path: Sequence[str]) -> None:
    game = await ctx.view_game()
    ctx.show(screens.days_to_come(ctx.menu, game))


async def _start(ctx: RequestContext, path: Sequence[str]) -> None:
    game = await ctx.view_game()
    ctx.show(screens.start_hour(ctx.menu, game, path[0]) if path else screens.start_date(ctx.menu, game))


FEATURE = Feature(
    commands=[
        ChatCommand("settings", _settings, menu=MenuScope.EVERYONE, linkable=True),
        ChatCommand("set", _set),
    ],
    pages={
        "setup": _from_the_lobby,
        "settings": _home,
        "topic": _topic,
        "setting": _setting,
        "set": _change,
        "reset": _reset,
        "presets": _presets,
        "apply": _apply,
        "calendar": _calendar,
        "start": _start,
    },
)
