"""A text file that takes too long to write in one go, and so is written as it is sent."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from bot.render.screen import Attachment

_LINES_A_PIECE = 20


@dataclass(frozen=True, slots=True)
class LongText(Attachment):
    """`content` is only its beginning, and the lines follow."""

    lines: Callable[[], Iterable[str]] = field(repr=False, kw_only=True)

    def pieces(self) -> Iterator[bytes]:
        yield self.content
        lines = iter(self.lines())
        while piece := "".join(islice(lines, _LINES_A_PIECE)):
            yield piece.encode()
