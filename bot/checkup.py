"""Telegram's half of `liarpoker doctor`. It asks for no updates, so it is safe beside a running bot."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

from aiogram import Bot
from aiogram.exceptions import AiogramError, TelegramNotFound, TelegramRetryAfter, TelegramUnauthorizedError
from aiogram.types import User, WebhookInfo
from markupsafe import Markup

from bot import connection
from bot.delivery.chats import Chat, ChatMoved, Undeliverable
from bot.render.canvas import Canvas
from bot.render.screen import Attachment, Button, Screen, folded, lines, quote
from bot.telegram_errors import BAD_TOKEN
from shared.findings import Finding
from shared.model.units import Time
from shared.model.wire import Venue
from shared.settings import PREFIX, Settings

_T = TypeVar("_T")

_PATIENCE = 4
_MOST_SKEW = 5
_LONGEST_FLOOD = 60


async def check(settings: Settings, chat: int | None) -> list[Finding]:
    """The settings must have a token. Given a chat, it also tries each kind of message there."""
    async with connection.open_http(settings) as http:
        bot = connection.connect(settings, http)
        try:
            me = await bot.get_me(request_timeout=_PATIENCE)
            webhook = await bot.get_webhook_info(request_timeout=_PATIENCE)
        except (TelegramUnauthorizedError, TelegramNotFound):
            return [Finding("Telegram", ok=False, text=BAD_TOKEN)]
        except AiogramError as error:
            where, why = urlsplit(settings.telegram_api).hostname, connection.trouble_in(error)
            text = f"Cannot reach {where} ({why}): check the network, or {PREFIX}TELEGRAM_API."
            return [Finding("Telegram", ok=False, text=text)]
        findings = [
            _identity(me),
            _privacy_mode(me),
            _webhook(webhook, settings.webhook_url),
            _clock(await connection.telegrams_time(bot, http)),
        ]
        if chat is not None:
            for kind, screen in _samples(me).items():
                findings.append(Finding(kind, *await _try_out(bot, chat, screen)))
        return findings


def _identity(me: User) -> Finding:
    if me.can_join_groups is False:
        text = f"@{me.username} may not be added to groups: allow that with /setjoingroups at @BotFather."
        return Finding("Telegram", ok=False, text=text)
    return Finding("Telegram", ok=True, text=f"It answers, and the token is that of @{me.username}.")


def _privacy_mode(me: User) -> Finding:
    """The bot works either way."""
    text = (
        "Off: the bot is sent all that its groups say. It needs only commands; /setprivacy at @BotFather."
        if me.can_read_all_group_messages
        else f"On. Where another bot has posted last, commands need @{me.username}, unless this is an admin."
    )
    return Finding("Privacy mode", ok=True, text=text)


def _webhook(info: WebhookInfo, wanted: str | None) -> Finding:
    found = partial(Finding, "Webhook")
    address = info.url.partition("?")[0]
    if address and address != wanted:
        return found(
            ok=False,
            text=f"Telegram posts to another address, at {urlsplit(address).hostname}. "
            "If this server set it, start the bot again. "
            "Otherwise stop that server and call deleteWebhook (see docs/running.md).",
        )
    if address and info.pending_update_count and info.last_error_message:
        return found(ok=False, text=f"Telegram cannot deliver ({info.last_error_message}): check the proxy.")
    if address:
        return found(ok=True, text=f"It is set, with {info.pending_update_count} updates waiting.")
    return found(ok=True, text="Not set now: the running bot sets it." if wanted else "None: the bot polls.")


def _clock(telegrams: Time | None) -> Finding:
    if telegrams is None:
        return Finding("Clock", ok=True, text="Not compared: this Bot API server does not tell its time.")
    ahead = int(time.time() - telegrams)
    if abs(ahead) <= _MOST_SKEW:
        return Finding("Clock", ok=True, text=f"Within {_MOST_SKEW} s of Telegram's.")
    off = f"{abs(ahead)} s {'ahead of' if ahead > 0 else 'behind'} Telegram's"
    text = f"It is {off}, and so is every table's start: switch on time synchronisation (NTP)."
    return Finding("Clock", ok=False, text=text)


def _samples(me: User) -> dict[str, Screen]:
    """Between them they have each tag and each kind of button that the bot uses."""
    note = Markup("<b>liarpoker doctor</b> is <i>testing</i>, and deletes this in a moment.")
    inline = Markup(
        '<a href="tg://user?id={}">{}</a> <code>A♠</code> <tg-time unix="{}" format="r">now</tg-time>'
    )
    text = lines(note, inline.format(me.id, me.first_name, int(time.time())), quote("K♥"), folded(["Q♦"]))
    buttons = (
        (Button("Test", "doctor", style="success"), Button("Link", url=f"https://t.me/{me.username}")),
    )
    picture = Attachment("doctor.png", Canvas(640, 320, "darkgreen").png(), is_picture=True)
    return {
        "Text": Screen(text, buttons),
        "Picture": Screen(note, buttons, attachment=picture),
        "File": Screen(note, buttons, attachment=Attachment("doctor.txt", b"A test.\n")),
    }


async def _try_out(bot: Bot, chat_id: int, screen: Screen) -> tuple[bool, str]:
    chat = Chat(bot, Venue(chat_id))
    try:
        message = await _in_turn(partial(chat.send, screen))
    except ChatMoved as moved:
        return False, f"The group has become a supergroup: give its new id, {moved.new}."
    except (Undeliverable, AiogramError) as error:
        advice = "add the bot to that chat, or start it there, and let it send this"
        return False, f"It could not be sent ({_why(error)}): {advice}."
    edited = replace(screen, text=lines(screen.text, "Edited."))
    steps = {
        "edited": partial(chat.remove_buttons, message)
        if screen.attachment
        else partial(chat.edit, message, edited),
        "deleted": partial(chat.delete, message),
    }
    failures = []
    for done, step in steps.items():
        try:
            await _in_turn(step)
        except (Undeliverable, AiogramError) as error:
            failures.append(f"{done} ({_why(error)})")
    if failures:
        return False, f"It was sent, but not {' or '.join(failures)}: check the bot's rights, and try again."
    return True, "It was sent, edited and deleted."


async def _in_turn(call: Callable[[], Awaitable[_T]]) -> _T:
    """A running bot shares the chat's rate limit, and may have used it up."""
    give_up_at = time.monotonic() + _LONGEST_FLOOD
    while True:
        try:
            return await call()
        except TelegramRetryAfter as flood:
            if time.monotonic() + flood.retry_after > give_up_at + 1:
                raise
            await asyncio.sleep(flood.retry_after)


def _why(error: Undeliverable | AiogramError) -> str:
    return connection.trouble_in(error) if isinstance(error, AiogramError) else str(error)
