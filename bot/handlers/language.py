"""`/lang`: the group's language in the group, and one's own in private."""

from collections.abc import Sequence

from bot import locales
from bot.handlers.talk import Handler, PageHandler, Talk
from bot.presses import Page
from bot.render.screen import Screen
from shared.model.answers import GameShown
from shared.model.commands import ViewGame
from shared.model.readers.spelling import fold
from shared.model.units import Time
from shared.model.wire import LanguageChoice


async def _lang(talk: Talk, text: str, _sent_at: Time) -> None:
    spelt = {
        fold(name): each
        for each in locales.languages()
        for name in locales.wording(each).entry("language.typed")
    }
    await _choose(talk, [spelt[fold(text)]] if fold(text) in spelt else [])


async def _choose(talk: Talk, path: Sequence[str]) -> None:
    if not path:
        menu = talk.menu
        names = {each: locales.wording(each)("language.name") for each in sorted(locales.languages())}
        buttons = [menu.labelled(name, Page("lang", (each,))) for each, name in names.items()]
        talk.show(
            Screen(talk.voice.say("language.own" if talk.private else "language.group"), menu.rows(buttons))
        )
        return
    if (language := path[0]) not in locales.languages():
        raise ValueError("no such language")
    for_the_group = not talk.private and await _speaks_for_the_group(talk)
    chat = talk.chat.venue.chat if for_the_group else talk.person.telegram_id
    await talk.services.tongues.choose(LanguageChoice(talk.person, chat, language))
    key = "group_set" if for_the_group else "own_set" if talk.private else "own_set_instead"
    talk.show(Screen(locales.wording(language)(f"language.{key}")))


async def _speaks_for_the_group(talk: Talk) -> bool:
    """Anyone does, until there is a game."""
    answer = (await talk.ask(ViewGame())).answer
    if not isinstance(answer, GameShown) or answer.game.status.is_over:
        return True
    return talk.caller in answer.game.gms or await talk.is_admin()


COMMANDS: dict[str, Handler] = {"lang": _lang}
PAGES: dict[str, PageHandler] = {"lang": _choose}
