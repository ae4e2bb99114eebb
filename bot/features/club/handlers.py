"""`/club`, `/rematch` and `/weekly`."""

from collections.abc import Sequence

from bot.features.club import screens
from bot.handling.context import RequestContext, carry_out
from bot.handling.feature import ChatCommand, Feature, MenuScope, sends
from bot.parsing.timing import read_weekly
from bot.render import ambiguity
from bot.render.screen import Screen
from shared.model.answers import ClubShown
from shared.model.commands import ClubCommand, EndSeason, Rematch, StopWeekly, ViewClub
from shared.model.readers.words import CANCEL
from shared.model.units import Time


async def _show(ctx: RequestContext, command: ClubCommand) -> None:
    club = (await ctx.expect(command, ClubShown)).club
    ctx.show(screens.record(ctx.fmt, club, ctx.caller, direct=ctx.direct))


async def _new_season(ctx: RequestContext, path: Sequence[str]) -> None:
    season, *confirmed = path
    if not await ctx.is_admin():
        ctx.pop_up = ctx.own_fmt.say("club.admins_only")
    elif confirmed:
        await _show(ctx, EndSeason(int(season)))
    else:
        ctx.say(screens.new_season(ctx.fmt, int(season), ctx.person.telegram_id))


async def _weekly(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    if not text:
        await _weekly_menu(ctx, [])
    elif text in CANCEL:
        await _stop_weekly(ctx)
    elif len(readings := read_weekly(text)) == 1:
        await carry_out(ctx, *readings.values())
    else:
        await ctx.own_game()
        ctx.say(ambiguity.times(ctx.menu, readings))


async def _weekly_menu(ctx: RequestContext, path: Sequence[str]) -> None:
    if screens.OFF in path:
        await _stop_weekly(ctx)
    elif (game := await ctx.own_game()).solo:
        ctx.say_phrase("refusal.group_only")
    elif path:
        ctx.show(screens.weekly_hour(ctx.menu, path[0], game.setting_texts["timezone"]))
    else:
        ctx.show(screens.weekly_day(ctx.menu))


async def _stop_weekly(ctx: RequestContext) -> None:
    await ctx.expect(StopWeekly(as_admin=await ctx.is_admin()), ClubShown)
    ctx.show(Screen(ctx.fmt.with_group(ctx.fmt.say("club.no_weekly"))))


FEATURE = Feature(
    commands=[
        ChatCommand("club", lambda ctx, _text, _at: _show(ctx, ViewClub()), menu=MenuScope.EVERYONE),
        ChatCommand("rematch", sends(Rematch()), menu=MenuScope.GROUPS),
        ChatCommand("weekly", _weekly),
    ],
    pages={
        screens.CLUB: lambda ctx, _: _show(ctx, ViewClub()),
        screens.NEW_SEASON: _new_season,
        screens.WEEKLY: _weekly_menu,
    },
)
