"""`/lang`, `/notify` and `/privacy`: a chat's language, its sounds, what is kept, and having it erased."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.account import notify
from bot.handling.context import RequestContext
from bot.handling.feature import ChatCommand, Feature, MenuScope
from bot.presses import MenuPage
from bot.render.screen import Screen, keyboard
from shared import locales
from shared.model.answers import GameShown
from shared.model.commands import ViewGame
from shared.model.readers.spelling import fold
from shared.model.units import Time
from shared.model.wire import Erasure, LanguageChoice, Sounds

_ASK, _YES = MenuPage("erase"), MenuPage("erase", ("yes",))


async def _lang(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    spelt = {
        fold(name): each
        for each in locales.languages()
        for name in locales.wording(each).entry("language.typed")
    }
    await _choose(ctx, [spelt[fold(text)]] if fold(text) in spelt else [])


async def _choose(ctx: RequestContext, path: Sequence[str]) -> None:
    if not path:
        menu = ctx.menu
        names = {each: locales.wording(each)("language.name") for each in sorted(locales.languages())}
        buttons = [menu.labelled(name, MenuPage("lang", (each,))) for each, name in names.items()]
        ctx.show(Screen(ctx.fmt.say("language.own" if ctx.direct else "language.group"), menu.rows(buttons)))
        return
    if (language := path[0]) not in locales.languages():
        raise ValueError("no such language")
    for_the_group = not ctx.direct and await _speaks_for_the_group(ctx)
    chat = ctx.chat.venue.chat if for_the_group else ctx.person.telegram_id
    await ctx.services.languages.choose(LanguageChoice(ctx.person, chat, language))
    key = "group_set" if for_the_group else "own_set" if ctx.direct else "own_set_instead"
    ctx.show(Screen(locales.wording(language)(f"language.{key}")))


async def _speaks_for_the_group(ctx: RequestContext) -> bool:
    """Anyone does, until there is a game."""
    answer = (await ctx.ask(ViewGame())).answer
    if not isinstance(answer, GameShown) or answer.game.status.is_over:
        return True
    return ctx.caller in answer.game.gms or await ctx.is_admin()


async def _notify(ctx: RequestContext, _text: str, _sent_at: Time) -> None:
    if ctx.direct:
        await _choose_notify(ctx, [])
    else:
        ctx.say(
            Screen(ctx.fmt.say("notify.in_private"), keyboard([ctx.fmt.link("direct_chat", "start=notify")]))
        )


async def _choose_notify(ctx: RequestContext, path: Sequence[str]) -> None:
    engine = ctx.services.engine
    if (chosen := await engine.notify(ctx.person)) is None:
        ctx.say_phrase("notify.no_game")
        return
    if path:
        is_about_news = path[0] in (notify.DIGEST, notify.RUNNING)
        chosen = (
            replace(chosen, digest=path[0] == notify.DIGEST)
            if is_about_news
            else replace(chosen, sounds=Sounds(path[0]))
        )
        await engine.notify(replace(ctx.person, notify=chosen))
    ctx.show(notify.choices(ctx.menu, chosen))
    ctx.pop_up = ctx.fmt.say("done.announced")


async def _privacy(ctx: RequestContext, _text: str, _sent_at: Time) -> None:
    erase = ctx.menu.button("erase", _ASK) if ctx.direct else ctx.fmt.link("erase", "start=privacy")
    ctx.say(Screen(ctx.fmt.say("privacy.statement"), keyboard([erase])))


async def _erase(ctx: RequestContext, path: Sequence[str]) -> None:
    """Only ever the presser's own: the button names nobody."""
    if not ctx.direct:
        raise ValueError("no group has this button")
    if path != _YES.path:
        buttons = [ctx.menu.button("erase_yes", _YES, "danger"), ctx.menu.button("no", None)]
        ctx.say(Screen(ctx.fmt.say("privacy.sure"), keyboard(buttons)))
        return
    await ctx.services.engine.erase(Erasure(ctx.person.telegram_id))
    ctx.services.languages.forget(ctx.person.telegram_id)
    ctx.show(Screen(ctx.fmt.say("privacy.erased")))


FEATURE = Feature(
    commands=[
        ChatCommand("lang", _lang, menu=MenuScope.EVERYONE),
        ChatCommand("notify", _notify, menu=MenuScope.DIRECT_CHATS, linkable=True),
        ChatCommand("privacy", _privacy, menu=MenuScope.EVERYONE, linkable=True),
    ],
    pages={"lang": _choose, notify.PAGE: _choose_notify, "erase": _erase},
)
