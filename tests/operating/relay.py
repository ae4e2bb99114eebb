"""The playground never calls out, so this plays Telegram's half of a webhook, to a loopback port."""

import asyncio
from contextlib import asynccontextmanager, suppress

import aiohttp

from liarpoker.playground.control.exchange import BOT_API

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


async def relay_to(port, playground):
    """An aiohttp cleanup context."""
    (control,) = filter(None, (resource.get_info().get("app") for resource in playground.router.resources()))
    async with aiohttp.ClientSession() as http:
        task = asyncio.create_task(_relay(control[BOT_API], http, f"http://127.0.0.1:{port}/"))
        yield
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


relaying = asynccontextmanager(relay_to)


async def _relay(bot_api, http, url):
    telegram = bot_api.telegram
    mailbox = telegram.world.mailbox

    headers = {}

    async def is_taken(update):
        for call in bot_api.traffic.after(0):  # It keeps only the latest calls.
            if call["method"] == "setWebhook" and call["status"] == 200:
                headers[SECRET_HEADER] = call["params"]["secret_token"]
        body = {"update_id": update.id, update.kind: update.content}
        with suppress(aiohttp.ClientError):
            async with http.post(url, json=body, headers=headers) as response:
                return response.status == 200

    while True:
        await telegram.changes.until(lambda: mailbox.webhook and telegram.updates.pending(), None)
        if mailbox.webhook and mailbox.pending and await is_taken(update := mailbox.pending[0]):
            mailbox.pending = [each for each in mailbox.pending if each is not update]
        else:
            await asyncio.sleep(0.05)  # Telegram backs off too
