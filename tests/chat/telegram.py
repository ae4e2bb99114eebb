"""The bot's two connections to Telegram, as plain calls to the playground."""

import json

from aiogram.client.session.base import BaseSession

from bot.intake.inbox import KINDS
from liarpoker.playground.bot_api.decoding import decode_form
from liarpoker.playground.telegram.files import Upload


class DirectSession(BaseSession):
    """It fills in the same form as aiogram's own session, and reads the same answer."""

    def __init__(self, bot_api):
        super().__init__()
        self._bot_api = bot_api

    async def make_request(self, bot, method, timeout=None):  # noqa: ASYNC109
        form, files = {}, {}
        for name, value in method.model_dump(warnings=False).items():
            if text := self.prepare_value(value, bot=bot, files=files):
                form[name] = text
        for name, file in files.items():
            form[name] = Upload(file.filename, b"".join([piece async for piece in file.read(bot)]))

        async def read():
            return decode_form(form)

        status, body = await self._bot_api.call(method.__api_method__, read)
        return self.check_response(bot, method, status, json.dumps(body)).result

    def stream_content(self, *_, **__):
        raise AssertionError("the bot downloads nothing")

    async def close(self):
        pass


class DirectIntake:
    """Puts each update in the inbox as soon as the playground has it."""

    hears_telegram = True
    heard_ago = 0.0

    def __init__(self, telegram, inbox):
        self._telegram = telegram
        self._inbox = inbox
        telegram.world.mailbox.allowed = KINDS

    @property
    def is_busy(self):
        return bool(self._telegram.updates.pending() or self._inbox.in_hand)

    async def run(self):
        offset = 0
        while True:
            for update in await self._telegram.updates.poll(offset, None):
                self._inbox.take({"update_id": update.id, update.kind: update.content})
                offset = update.id + 1

    async def aclose(self):
        pass
