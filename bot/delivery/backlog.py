"""One game's announcements that wait for one chat, and how they merge into messages."""

from collections.abc import Callable, Collection, Container, Iterator
from dataclasses import dataclass, field, replace
from time import monotonic

from markupsafe import Markup

from bot.render.screen import Screen, fits, pages, paragraphs
from shared.model.units import DAY, Seconds

_MOST_KEPT = 60
_MOST_WAITING = 1000
"""Far more than a chat that takes messages ever falls behind. /history has what is dropped."""


@dataclass(frozen=True, slots=True)
class FileFallback:
    """For a file that its chat will not take."""

    note: Markup
    """Added to the caption, which then goes alone."""
    take: Callable[[], None]


@dataclass(frozen=True, slots=True, eq=False)
class BacklogItem:
    seq: int | None
    """Its notice. None for a word of the bot's own."""
    screen: Screen
    result_of: str | None = None
    """The panel whose hand this ends. The panel's message turns into the result."""
    fallback: FileFallback | None = None
    fleeting: bool = False
    """A result that is deleted when the next one comes."""
    since: Seconds = field(default_factory=monotonic)


class Backlog:
    def __init__(self, *, merges_all: bool) -> None:
        """Results always merge. Without rate limits nothing else need, and a seeded chat never varies."""
        self._merges_all = merges_all
        self._items: list[BacklogItem] = []

    def __iter__(self) -> Iterator[BacklogItem]:
        return iter(self._items)

    def __bool__(self) -> bool:
        return bool(self._items)

    def add(self, item: BacklogItem) -> None:
        first, *rest = pages(item.screen)
        self._items += [replace(item, screen=first), *(BacklogItem(item.seq, page) for page in rest)]
        if (excess := len(self._items) - _MOST_WAITING) > 0:  # A game's few files are its proof, and stay.
            self.remove([each for each in self._items if not each.screen.attachment][:excess])

    def put_first(self, screen: Screen) -> None:
        self._items.insert(0, BacklogItem(None, screen))

    def seqs(self) -> list[int]:
        return [item.seq for item in self._items if item.seq is not None]

    def next_message(
        self, alone: Container[object] = (), illustrated: Container[int | None] = ()
    ) -> tuple[Screen, list[BacklogItem]]:
        """With the items that it holds. Buttons or a picture end a message, to stay under their own text."""
        first, *rest = self._items
        screen, held = first.screen, [first]
        for item in rest:
            text = paragraphs(screen.text, item.screen.text)
            alike = self._merges_all or (first.result_of and item.result_of)
            if first in alone or item in alone or held[-1].seq in illustrated:
                break
            if not alike or screen.keyboard or screen.attachment or item.screen.attachment or not fits(text):
                break
            loud, secret = screen.loud or item.screen.loud, screen.secret or item.screen.secret
            screen = Screen(text, item.screen.keyboard, secret=secret, loud=loud)
            held.append(item)
        return screen, held

    def remove(self, items: Collection[BacklogItem]) -> None:
        self._items = [item for item in self._items if item not in items]

    def clear(self) -> None:
        self._items.clear()

    def trim(self) -> None:
        """For a group that may never open again: what is a day old goes, and so does the oldest of many."""
        news = [item for item in self._items if item.seq is not None]
        self.remove([*news[:-_MOST_KEPT], *(item for item in self._items if item.since < monotonic() - DAY)])
