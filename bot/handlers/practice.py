"""Guided hands against computers. Each button holds the whole way to its page, so nothing is kept."""

from collections.abc import Sequence

from bot.handlers.talk import Handler, PageHandler, Talk
from bot.render import practice as screens
from bot.render.practice import Guide
from bot.render.voice import Voice
from shared.model.practice import LEARNER, Lesson, LessonProgress, LessonView
from shared.model.units import Time


async def _practice(talk: Talk, _text: str, _sent_at: Time) -> None:
    talk.say(_guide(talk).menu() if talk.private else screens.invitation(talk.voice))


async def _turn_page(talk: Talk, path: Sequence[str]) -> None:
    if not talk.private:
        raise ValueError("practice is for the private chat")
    guide = _guide(talk)
    match path:
        case []:
            talk.show(guide.menu())
        case [screens.REAL_GAME]:
            talk.show(guide.real_game())
        case [screens.RANKS, *back]:
            if back:
                await _follow(talk, back)  # so that the way back is one that leads somewhere
            talk.show(guide.ranks(back))
        case _:
            talk.show(guide.scene(*await _follow(talk, path)))


async def _follow(talk: Talk, path: Sequence[str]) -> tuple[LessonProgress, LessonView]:
    trail = LessonProgress(Lesson(path[0]), tuple(path[1:]))
    return trail, await talk.services.engine.practice(trail)


def _guide(talk: Talk) -> Guide:
    person = talk.person
    return Guide(Voice(person.language, talk.services.bot_name, people={LEARNER: person}), person.telegram_id)


COMMANDS: dict[str, Handler] = {"practice": _practice}
PAGES: dict[str, PageHandler] = {screens.PAGE: _turn_page}
