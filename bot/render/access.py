"""Getting in: a player's welcome to a game, and the bot's own rights in a group."""

from collections.abc import Sequence
from enum import StrEnum

from bot.presses import Page
from bot.render.screen import Attachment, Screen, keyboard, paragraphs
from bot.render.voice import Voice


class Right(StrEnum):
    TEXT = "text"
    PHOTOS = "photos"
    DOCUMENTS = "documents"


class Obstacle(StrEnum):
    """Why the bot cannot write in a chat."""

    MUTED = "muted"
    REMOVED = "removed"
    TOPIC_CLOSED = "topic_closed"
    TOPIC_GONE = "topic_gone"


def welcome(voice: Voice, title: str, *, begun: bool) -> Screen:
    text = voice.say("welcome.running" if begun else "welcome.lobby", group=voice.group(title))
    return Screen(text, keyboard([None if begun else voice.button("practise", Page("practice"))]))


def rights(voice: Voice, missing: Sequence[Right]) -> Screen:
    """For a group in which the bot can at least write."""
    if not missing:
        return Screen(voice.say("rights.complete"))
    names = voice.say.listed((voice.say(f"rights.{right}") for right in missing), either=True)
    return Screen(voice.say("rights.missing", rights=names))


def handed_out(voice: Voice, title: str, file: Attachment) -> Screen:
    """In private, a file that the group would not take."""
    return Screen(voice.say("rights.handed_out", group=voice.group(title)), attachment=file)


def muted(voice: Voice, title: str) -> Screen:
    """In private, for whoever added or muted the bot."""
    return Screen(voice.say("rights.muted", group=voice.group(title)), loud=True)


def shut_out(voice: Voice, title: str, obstacle: Obstacle | None, *, running: bool) -> Screen:
    """In private, for a GM. None is the end of it."""
    if obstacle is None:
        return Screen(voice.say("shut_out.over", group=voice.group(title)))
    trouble = voice.say(f"shut_out.{obstacle}", group=voice.group(title))
    return Screen(paragraphs(trouble, voice.say("shut_out.meanwhile") if running else None), loud=True)
