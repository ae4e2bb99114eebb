"""A sheet to draw on. It has a background of its own, so it reads the same in a light and a dark chat."""

import io
from functools import cache

from PIL import Image, ImageDraw, ImageFont

_OVERSAMPLING = 2
"""Pillow's shapes have hard edges, so all is drawn larger, and shrunk."""


class Canvas:
    def __init__(self, width: int, height: int, background: str) -> None:
        self.image = Image.new("RGB", (width, height), background)
        self.pen = ImageDraw.Draw(self.image)

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image.reduce(_OVERSAMPLING).save(file, "PNG", compress_level=3)
        return file.getvalue()


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
