"""Guided hands against computers. Each button holds the whole way to its page, so nothing is kept."""

from collections.abc import Sequence

from bot.features.practice import screens
from bot.features.practice.screens import LessonScreens
from bot.handling.context import RequestContext
from bot.handling.feature import ChatCommand, Feature, MenuScope
from bot.render.formatter import Formatter
from shared.model.practice import LEARNER, Lesson, LessonProgress, LessonView
from shared.model.units import Time


async def _practice(ctx: RequestContext, _text: str, _sent_at: Time) -> None:
    ctx.say(_lessons(ctx).menu() if ctx.direct else screens.invitation(ctx.fmt))


async def _turn_page(ctx: RequestContext, path: Sequence[str]) -> None:
    if not ctx.direct:
        raise ValueError("practice is for the direct chat")
    lessons = _lessons(ctx)
    match path:
        case []:
            ctx.show(lessons.menu())
        case [screens.REAL_GAME]:
            ctx.show(lessons.real_game())
        case [screens.RANKS, *back]:
            if back:
                await _follow(ctx, back)  # so that the way back is one that leads somewhere
            ctx.show(lessons.ranks(back))
        case _:
            ctx.show(lessons.scene(*await _follow(ctx, path)))


async def _follow(ctx: RequestContext, path: Sequence[str]) -> tuple[LessonProgress, LessonView]:
    trail = LessonProgress(Lesson(path[0]), tuple(path[1:]))
    return trail, await ctx.services.engine.practice(trail)


def _lessons(ctx: RequestContext) -> LessonScreens:
    person = ctx.person
    return LessonScreens(
        Formatter(person.language, ctx.services.bot_name, people={LEARNER: person}), person.telegram_id
    )


FEATURE = Feature(
    commands=[ChatCommand("practice", _practice, menu=MenuScope.EVERYONE, linkable=True)],
    pages={screens.PAGE: _turn_page},
)
