"""Announcements of what a GM did, and of pauses and restores."""

from typing import TypeAlias

from markupsafe import Markup

from bot.features.settings import screens as settings
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.screen import Screen, folded, keyboard, lines, quote
from shared.model import notices
from shared.model.commands import Kick, Resume
from shared.model.game import PauseReason
from shared.model.notices import GmAction
from shared.model.units import PlayerId

_NAMED = {
    GmAction.CHANGED_FORMAT: "format",
    GmAction.PICKED_VARIANT: "variant",
    GmAction.PICKED_VARIANT_AT: "variant",
    GmAction.APPLIED_PRESET: "preset",
}
"""The deeds whose value has a name in this section of the locale."""

News: TypeAlias = (
    notices.GmActed
    | notices.ChipsAdjusted
    | notices.GmSaid
    | notices.PlayerLeftGroup
    | notices.ClocksStopped
    | notices.QuietHoursOver
    | notices.PlayGoesOn
    | notices.Restored
)


def announcement(fmt: Formatter, news: News, reader: PlayerId | None) -> Screen:
    say = fmt.say
    match news:
        case notices.GmActed():
            is_theirs = reader is not None and reader == news.player
            desk = (
                fmt.button("desk", MenuPage("desk"))
                if is_theirs and news.deed is GmAction.APPOINTED
                else None
            )
            return Screen(fmt.with_group(_gm_act(fmt, news)), keyboard([desk]), loud=is_theirs)
        case notices.ChipsAdjusted():
            return Screen(fmt.with_group(_adjustment(fmt, news)), loud=reader == news.player)
        case notices.GmSaid():
            text = lines(say("gm.said", gm=fmt.name(news.gm)), quote(news.text))
            return Screen(fmt.with_group(text), loud=True)
        case notices.PlayerLeftGroup():
            return _departure(fmt, news, reader)
        case notices.ClocksStopped():
            text = (
                fmt.pause(news.quiet) if news.quiet else say(f"news.{news.reason}", gms=fmt.names(news.gms))
            )
            resume = fmt.button("resume", Resume(), "success") if reader in news.gms else None
            return Screen(fmt.with_group(text), keyboard([resume]), loud=news.reason is PauseReason.FAULT)
        case notices.QuietHoursOver():
            return Screen(say(f"news.{news.kind}"))
        case notices.PlayGoesOn():
            return Screen(fmt.with_group(say(f"news.{news.kind}")), loud=True)
        case notices.Restored():
            text = say("news.restored", time=fmt.time(news.to, news.timezone), commitment=news.commitment)
            return Screen(fmt.with_group(text), loud=reader is not None)


def _departure(fmt: Formatter, left: notices.PlayerLeftGroup, reader: PlayerId | None) -> Screen:
    if reader == left.player:
        decks = fmt.say("news.decks_in_private") if left.gets_decks else None
        return Screen(fmt.with_group(lines(fmt.say("news.you_left_group"), decks)), loud=True)
    text = fmt.with_group(fmt.say("news.left_group", name=fmt.name(left.player)))
    return Screen(text, keyboard([fmt.button("remove_leaver", Kick(left.player))]))


def _adjustment(fmt: Formatter, made: notices.ChipsAdjusted) -> Markup:
    key = (
        "gm.will_adjust" if made.bankroll is None else "gm.adjusted" if made.chips else "gm.adjustment_lapsed"
    )
    facts = {"gm": fmt.name(made.gm), "player": fmt.name(made.player), "chips": made.bankroll}
    return lines(fmt.say(key, change=fmt.signed(made.chips), **facts), quote(made.reason))


def _gm_act(fmt: Formatter, act: notices.GmActed) -> Markup:
    facts: dict[str, object] = {"value": act.value}
    if act.deed in _NAMED:
        facts = {"value": fmt.say(f"{_NAMED[act.deed]}.{act.value}"), "time": act.name}
    elif act.deed is GmAction.CHANGED_SETTING:
        facts = {
            "label": settings.label(fmt, act.name),
            "name": act.name,
            "value": settings.value(fmt, act.value),
        }
    elif act.deed is GmAction.SET_WEEKLY:
        facts["day"] = fmt.say(f"start_day.{act.name}")
    elif act.deed is GmAction.GAVE_CLOCK:
        facts = {"value": fmt.duration(int(act.value))}
    elif act.deed is GmAction.ADDED_ROBOTS:
        facts = {"count": int(act.value)}
    player = "" if act.player is None else fmt.name(act.player)
    deed = fmt.say(f"gm.{act.deed}", gm=fmt.name(act.gm), player=player, **facts)
    changes = settings.listing(fmt, act.changes)
    if act.deed is GmAction.APPLIED_PRESET:
        return lines(deed, fmt.say(f"preset.{act.value}_is"), folded(changes.splitlines()))
    return lines(deed, changes or None)
