"""The playground as one aiohttp application: the Bot API, the control API and the page."""

import time
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from liarpoker.playground import snapshot
from liarpoker.playground.bot_api.route import BotApi
from liarpoker.playground.control import acting, launching, mishaps, watching
from liarpoker.playground.control.exchange import BOT_API, TELEGRAM, announce_changes, explain_failures
from liarpoker.playground.guard import only_this_machine
from liarpoker.playground.telegram import groups, people
from liarpoker.playground.telegram.changes import ChangeSignal
from liarpoker.playground.telegram.files import MAX_DOCUMENT_BYTES, FileStore
from liarpoker.playground.telegram.ids import IdGenerator
from liarpoker.playground.telegram.limits import FloodControl
from liarpoker.playground.telegram.model import ChatKind, Role, User
from liarpoker.playground.telegram.presses import OpenPresses
from liarpoker.playground.telegram.server import BOT_USERNAME, GameClock, Telegram
from liarpoker.playground.telegram.updates import UpdateQueue
from liarpoker.playground.telegram.world import TelegramState
from shared import launches

__all__ = ["BOT_API", "GameClock", "create_app"]

_PAGE = Path(__file__).parent / "page"
_BOOT_TIME = time.time() - time.monotonic()


def _steady_time() -> float:
    """Unix time that does not jump, and that the next run can still compare with its own."""
    return _BOOT_TIME + time.monotonic()


def create_app(
    *,
    token: str,
    clock: GameClock,
    rate_limits: bool = True,
    just_added: bool = False,
    live_table: str = "",
    state_file: Path | None = None,
    real_time: Callable[[], float] = _steady_time,
    save_delay: float = 0.5,
) -> web.Application:
    """`clock` dates the messages. `real_time` runs the rate limits and expires presses and updates.

    With `just_added`, a new playground tells the bot that it has been added to the first group.
    """
    bot = _bot_for(token)
    saved = snapshot.load(state_file) if state_file else snapshot.Snapshot()
    telegram = _open_telegram(bot, saved.world, clock, state_file, real_time, rate_limits=rate_limits)
    if not telegram.world.users:
        _invite_friends(telegram, tell_bot=just_added)
    telegram.ids.skip_past(saved.id_ceiling)
    bot_api = BotApi(token, telegram)

    async def end_long_polls(_: web.Application) -> None:
        telegram.changes.close()

    app = web.Application(middlewares=[only_this_machine], client_max_size=MAX_DOCUMENT_BYTES + 2**20)
    app[BOT_API] = bot_api
    app.add_routes([web.get("/", _show_page), web.static("/page", _PAGE), *bot_api.routes()])
    api = _control_api(telegram, bot_api)
    api[launching.LAUNCH_KEY], api[launching.LIVE_TABLE] = launches.launch_key(token), live_table
    app.add_subapp("/api", api)
    app.on_shutdown.append(end_long_polls)
    if state_file:
        app.cleanup_ctx.append(snapshot.Autosave(telegram, state_file, save_delay).while_serving)
    return app


def _bot_for(token: str) -> User:
    number, _, secret = token.partition(":")
    if not (number.isdecimal() and secret):
        raise ValueError("a bot token looks like 123456:secret")
    return User(int(number), "Liar’s Poker", username=BOT_USERNAME, is_bot=True)


def _open_telegram(
    bot: User,
    world: TelegramState,
    clock: GameClock,
    state_file: Path | None,
    real_time: Callable[[], float],
    *,
    rate_limits: bool,
) -> Telegram:
    ids, changes = IdGenerator(), ChangeSignal()
    return Telegram(
        bot=bot,
        world=world,
        clock=clock,
        ids=ids,
        changes=changes,
        updates=UpdateQueue(world.mailbox, ids, changes, real_time),
        presses=OpenPresses(ids, real_time),
        flood_control=FloodControl(real_time, enabled=rate_limits),
        files=FileStore(world.media, state_file and state_file.with_name(f"{state_file.name}.files")),
    )


def _invite_friends(telegram: Telegram, *, tell_bot: bool) -> None:
    alice, *_ = [people.sign_up(telegram, name, "en") for name in ("Alice", "Bob", "Carol", "Dave")]
    group = groups.found(telegram, "Poker night", alice, ChatKind.SUPERGROUP)
    if tell_bot:  # The game clock is not up yet, and nobody reads this date.
        people.set_bot_role(telegram, group, Role.MEMBER, alice, int(time.time()))
    group.bot_role = Role.MEMBER


def _control_api(telegram: Telegram, bot_api: BotApi) -> web.Application:
    api = web.Application(middlewares=[explain_failures, announce_changes])
    api[TELEGRAM], api[BOT_API] = telegram, bot_api
    api.add_routes([*acting.routes, *launching.routes, *mishaps.routes, *watching.routes])
    return api


async def _show_page(_: web.Request) -> web.FileResponse:
    return web.FileResponse(_PAGE / "index.html")
