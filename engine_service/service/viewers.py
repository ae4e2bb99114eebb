"""What one viewer is to be told next.

Only what differs from that which they were last sent is sent, and their cursor counts only what they may see.
So nobody's secret can show in what they get, in its numbers or in when it comes.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from engine_service.rules import game as rules
from engine_service.rules.room.state import State
from engine_service.store.log import CHAPTERS_KEPT, Entry
from shared.model.duels import DuelView
from shared.model.feed import OwnView, SeenTable, Update
from shared.model.units import PlayerId, TableId, Time
from shared.model.views import GameView, TableView

_View = TypeVar("_View")


@dataclass(frozen=True, slots=True)
class GameSnapshot:
    """A game as it stands, read once for all its viewers."""

    state: State
    game: GameView
    tables: Mapping[TableId, TableView]
    names: Mapping[PlayerId, str]
    log: Sequence[Entry]
    """Its latest chapters, without the redraws."""
    chapter: int


class FeedCursor(NamedTuple):
    chapter: int
    read: int
    """How many of that chapter's notices the viewer has had."""

    def __str__(self) -> str:
        return f"{self.chapter}.{self.read}"


class Viewer:
    def __init__(self, player: PlayerId | None, cursor: str | None) -> None:
        self._player = player
        self._place = FeedCursor(*map(int, cursor.split("."))) if cursor else None
        self._game: GameView | None = None
        self._tables: Mapping[TableId, SeenTable] = {}
        self._duels: Mapping[int, DuelView] = {}
        self._names: Mapping[PlayerId, str] = {}

    def update(self, snapshot: GameSnapshot, now: Time) -> Update | None:
        place, missed = self._catch_up(snapshot)
        if missed is None:
            self._game, self._tables, self._duels, self._names = None, {}, {}, {}
        tables = {number: self._seen(snapshot, table) for number, table in snapshot.tables.items()}
        own = [] if self._player is None else rules.duels_of(snapshot.state, self._player)
        duels = {duel.number: duel for duel in own}
        notices = tuple(entry.notice for entry in missed or ())
        game = None if snapshot.game == self._game else snapshot.game
        new_tables, new_duels = _changed(self._tables, tables), _changed(self._duels, duels)
        if not (notices or game or new_tables or new_duels):
            return None
        # Names only come along. Any command can bring a new one, and a secret command must cause no update.
        names = {player: name for player, name in snapshot.names.items() if self._names.get(player) != name}
        self._place, self._game, self._tables, self._names = place, snapshot.game, tables, snapshot.names
        self._duels = duels
        return Update(str(place), missed is None, notices, game, new_tables, names, now, new_duels)

    def _catch_up(self, snapshot: GameSnapshot) -> tuple[FeedCursor, list[Entry] | None]:
        """Their new place, and the notices on the way there. Those are None if they cannot be told."""
        was = self._place
        if was and not _reaches_back(snapshot, was.chapter):
            was = None
        visible = self._visible(snapshot.log, was.chapter if was else snapshot.chapter)
        place = FeedCursor(snapshot.chapter, sum(entry.chapter == snapshot.chapter for entry in visible))
        if was is None or was.read > sum(entry.chapter == was.chapter for entry in visible):
            return place, None
        return place, visible[was.read :]

    def _visible(self, log: Sequence[Entry], chapter: int) -> list[Entry]:
        """From that chapter on. News for everybody that is also sent to the player comes once."""
        visible: list[Entry] = []
        public = None
        for entry in log[bisect_left(log, chapter, key=lambda entry: entry.chapter) :]:
            if entry.notice.to is None:
                public = entry.notice.news
            elif entry.notice.to != self._player or entry.notice.news == public:
                continue
            visible.append(entry)
        return visible

    def _seen(self, snapshot: GameSnapshot, table: TableView) -> SeenTable:
        if self._player is None or self._player not in rules.readers(snapshot.state, table):
            return SeenTable(table)
        return SeenTable(table, OwnView.of(rules.seat_view(snapshot.state, table, self._player)))


def _changed(old: Mapping[int, _View], new: Mapping[int, _View]) -> dict[int, _View | None]:
    return {key: new.get(key) for key in sorted({*old, *new}) if new.get(key) != old.get(key)}


def _reaches_back(snapshot: GameSnapshot, chapter: int) -> bool:
    """Each chapter but the first begins with a public notice, so no secret decides this."""
    if not snapshot.chapter - CHAPTERS_KEPT <= chapter <= snapshot.chapter:
        return False
    return chapter == snapshot.chapter or (bool(snapshot.log) and snapshot.log[0].chapter <= max(chapter, 1))
