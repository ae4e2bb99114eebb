"""The message "Your move": one for each person, with all that waits for them in all their games."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from bot.delivery.panels import MOVES, Panel
from bot.delivery.recipients import Recipients
from bot.features.duels import menus
from bot.features.duels.menus import ListedMove
from shared.model.duels import AwaitedMove
from shared.model.units import GameId, PlayerId, TableId, Time, is_robot
from shared.model.wire import ERASED, Sounds


@dataclass(slots=True)
class _List:
    by_game: dict[GameId, tuple[ListedMove, ...]] = field(default_factory=dict)
    host: GameId | None = None
    """The game whose worker keeps the message. None while nothing waits that has no prompt of its own."""
    is_new: bool = False


class MoveLists:
    """Shared by the games' workers. It goes by Telegram ids."""

    def __init__(self, wake: Callable[[GameId], None]) -> None:
        self._wake = wake
        self._lists: dict[int, _List] = {}

    def of(self, user: int) -> _List:
        return self._lists.get(user) or _List()

    def note(self, game: GameId, user: int, moves: tuple[ListedMove, ...]) -> None:
        found = self.of(user)
        if found.by_game.get(game, ()) == moves:
            return
        by_game = {each: its for each, its in {**found.by_game, game: moves}.items() if its}
        hosts = [each for each, its in by_game.items() if not all(move.has_a_prompt for move in its)]
        host = found.host if found.host in hosts else next(iter(hosts), None)
        self._lists[user] = _List(by_game, host, is_new=found.is_new or found.host is None)
        if not by_game:
            del self._lists[user]
        if host is not None and host != game:
            self._wake(host)


class GameMoves:
    """One game's part in the lists."""

    def __init__(self, game: GameId, recipients: Recipients, lists: MoveLists) -> None:
        self._game = game
        self._recipients = recipients
        self._lists = lists
        self._awaited: tuple[AwaitedMove, ...] = ()
        self._listed: set[PlayerId] = set(recipients.people)

    def note(
        self,
        awaited: tuple[AwaitedMove, ...] | None,
        slow_prompts: Iterable[tuple[PlayerId, TableId | None, Time]],
    ) -> None:
        recipients, moves = self._recipients, defaultdict[PlayerId, list[ListedMove]](list)
        self._awaited = self._awaited if awaited is None else awaited
        for each in self._awaited:
            if not is_robot(each.player):
                moves[each.player].append(
                    menus.of_a_duel(recipients.fmt(each.player), each, self._zone(each.player))
                )
        for player, table, ends_at in slow_prompts:
            moves[player].append(
                menus.of_a_prompt(
                    recipients.fmt(player), ends_at, self._zone(player), is_the_pick=table is None
                )
            )
        for player in self._listed.union(moves):
            if (person := recipients.people[player]) != ERASED:
                self._lists.note(self._game, person.telegram_id, tuple(moves.get(player, ())))
        self._listed = set(moves)

    def draw(self, seq: int) -> None:
        """It is posted, and rings, when it stops being empty. After that it is only edited."""
        recipients = self._recipients
        with_one = (player for player, queue in recipients.queues.items() if player and MOVES in queue.panels)
        for player in self._listed.union(with_one):
            found, queue = self._lists.of(recipients.people[player].telegram_id), recipients.queue(player)
            moves = (move for its in found.by_game.values() for move in its)
            screen = menus.your_move(recipients.fmt(player), moves) if found.host == self._game else None
            before = queue.panels.get(MOVES) or Panel()
            if screen == before.wanted and (screen or before.is_down):
                continue
            panel = queue.draw(MOVES, screen, seq)
            panel.follows_chat = False
            if screen and found.is_new and panel.message_id is None:
                queue.reachable = panel.post_anew = True
                panel.rings = self._rings(player)
            found.is_new = found.is_new and not screen
            queue.flush()

    def _rings(self, player: PlayerId) -> bool:
        recipients = self._recipients
        sounds = recipients.notify(player).sounds
        is_looking = sounds is Sounds.WHEN_NEEDED and recipients.is_playing(player)
        return not (sounds is Sounds.NEVER or is_looking or recipients.is_night_for(player))

    def _zone(self, player: PlayerId) -> str:
        return self._recipients.people[player].timezone or "UTC"
