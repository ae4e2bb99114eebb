"""A file that is written a piece at a time, and goes into a ZIP archive once it is too large to send."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.render.screen import Attachment

LARGEST_PLAIN = 20 * 10**6
"""Bytes. Telegram takes 50 MB, but the bot holds a file in memory until it is sent."""


class GrowingFile:
    def __init__(self, name: str) -> None:
        self._name = name
        self._plain = BytesIO()
        self._zipped = BytesIO()
        self._archive = ZipFile(self._zipped, "w", ZIP_DEFLATED)
        self._member = self._archive.open(name, "w")
        self.size = 0

    def write(self, piece: bytes) -> None:
        """Both forms are kept up, since packing so much at once would hold the bot up."""
        self.size += len(piece)
        self._member.write(piece)
        if self.size <= LARGEST_PLAIN:
            self._plain.write(piece)
        else:
            self._plain.close()

    def finish(self) -> Attachment:
        self._member.close()
        self._archive.close()
        if self._plain.closed:
            return Attachment(f"{self._name}.zip", self._zipped.getvalue())
        return Attachment(self._name, self._plain.getvalue())
