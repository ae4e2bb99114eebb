"""The bot's own rights in a group, and what it says when it lacks some."""

from collections.abc import Sequence
from enum import StrEnum

from bot.render.formatter import Formatter
from bot.render.screen import Attachment, Screen, paragraphs


class Permission(StrEnum):
    TEXT = "text"
    PHOTOS = "photos"
    DOCUMENTS = "documents"


class Obstacle(StrEnum):
    """Why the bot cannot write in a chat."""

    MUTED = "muted"
    REMOVED = "removed"
    TOPIC_CLOSED = "topic_closed"
    TOPIC_GONE = "topic_gone"


def rights(fmt: Formatter, missing: Sequence[Permission]) -> Screen:
    """For a group in which the bot can at least write."""
    if not missing:
        return Screen(fmt.say("rights.complete"))
    names = fmt.say.listed((fmt.say(f"rights.{right}") for right in missing), either=True)
    return Screen(fmt.say("rights.missing", rights=names))


def handed_out(fmt: Formatter, title: str, file: Attachment) -> Screen:
    """In the direct chat, a file that the group would not take."""
    return Screen(fmt.say("rights.handed_out", group=fmt.group(title)), attachment=file)


def muted(fmt: Formatter, title: str) -> Screen:
    """In the direct chat, for whoever added or muted the bot."""
    return Screen(fmt.say("rights.muted", group=fmt.group(title)), loud=True)


def shut_out(fmt: Formatter, title: str, obstacle: Obstacle | None, *, running: bool) -> Screen:
    """In the direct chat, for a GM. None is the end of it."""
    if obstacle is None:
        return Screen(fmt.say("shut_out.over", group=fmt.group(title)))
    trouble = fmt.say(f"shut_out.{obstacle}", group=fmt.group(title))
    return Screen(paragraphs(trouble, fmt.say("shut_out.meanwhile") if running else None), loud=True)
