"""An attachment as aiogram sends it."""

import asyncio
from collections.abc import AsyncGenerator

from aiogram import Bot
from aiogram.types import BufferedInputFile, InputFile

from bot.render.long_text import LongText
from bot.render.screen import Attachment


def upload_of(file: Attachment) -> InputFile:
    return _StreamedFile(file) if isinstance(file, LongText) else BufferedInputFile(file.content, file.name)


class _StreamedFile(InputFile):
    def __init__(self, text: LongText) -> None:
        super().__init__(text.name)
        self._text = text

    async def read(self, bot: Bot) -> AsyncGenerator[bytes, None]:
        for piece in self._text.pieces():
            yield piece
            await asyncio.sleep(0.001)  # Other chats go first.
