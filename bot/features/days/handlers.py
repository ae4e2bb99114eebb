"""A championship's schedule, and the leader's choice."""

from bot.features.days import calendar
from bot.features.tournament.handlers import pick_numbers
from bot.handling.context import RequestContext, carry_out
from bot.handling.feature import ChatCommand, Feature, MenuScope
from bot.handling.player_chooser import PlayerChooser
from bot.parsing import or_else
from bot.parsing.amounts import read_count
from shared.model import commands
from shared.model.game import Format
from shared.model.readers.words import NONE
from shared.model.units import Time


async def _pick(ctx: RequestContext, text: str, sent_at: Time) -> None:
    """People type /pick both for a forum's numbers and for the leader's choice.

    Sparing everyone asks no question, so a player who is called Nobody comes before the word.
    """
    game = await ctx.view_game()
    chooser = PlayerChooser(ctx, game, "pick")
    if game.format is Format.FORUM:
        await pick_numbers(ctx, text, sent_at)
    elif game.pick is None or (text in NONE and not chooser.roster.find(text).whole):
        await carry_out(ctx, commands.RetireRival())
    elif text.isdigit():
        with or_else("refusal.cannot_pick_that"):
            position = read_count(text)
        rival = next((each.player for each in game.standings if each.position == position), 0)
        await carry_out(ctx, commands.RetireRival(rival, game.day))
    else:
        choices = {each.player: commands.RetireRival(each.player, game.day) for each in game.pick.candidates}
        await chooser.choose(text, choices, asks_first=True)


async def _schedule(ctx: RequestContext, _text: str, _sent_at: Time) -> None:
    view = await ctx.view_game()
    ctx.say(calendar.schedule(ctx.fmt, view))


FEATURE = Feature(
    commands=[
        ChatCommand("schedule", _schedule, menu=MenuScope.EVERYONE),
        ChatCommand("pick", _pick),
    ]
)
