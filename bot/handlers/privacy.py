"""`/privacy`: what is kept, and having one's name and id erased."""

from collections.abc import Sequence

from bot.handlers.talk import Handler, PageHandler, Talk
from bot.presses import Page
from bot.render.screen import Screen, keyboard
from shared.model.units import Time
from shared.model.wire import Erasure

_ASK, _YES = Page("erase"), Page("erase", ("yes",))


async def _privacy(talk: Talk, _text: str, _sent_at: Time) -> None:
    erase = talk.menu.button("erase", _ASK) if talk.private else talk.voice.link("erase", "start=privacy")
    talk.say(Screen(talk.voice.say("privacy.statement"), keyboard([erase])))


async def _erase(talk: Talk, path: Sequence[str]) -> None:
    """Only ever the presser's own: the button names nobody."""
    if not talk.private:
        raise ValueError("no group has this button")
    if path != _YES.path:
        buttons = [talk.menu.button("erase_yes", _YES, "danger"), talk.menu.button("no", None)]
        talk.say(Screen(talk.voice.say("privacy.sure"), keyboard(buttons)))
        return
    await talk.services.engine.erase(Erasure(talk.person.telegram_id))
    talk.services.tongues.forget(talk.person.telegram_id)
    talk.show(Screen(talk.voice.say("privacy.erased")))


COMMANDS: dict[str, Handler] = {"privacy": _privacy}
PAGES: dict[str, PageHandler] = {"erase": _erase}
