"""Whom a command is for: the name is looked for among everyone, and only then must it suit the command."""

from collections.abc import Callable, Mapping, Sequence

from bot.handling.context import RequestContext, carry_out
from bot.parsing.players import NameMatch, Roster
from bot.presses import Pressable
from bot.render.screen import Screen, lines
from shared.model.commands import Command
from shared.model.units import PlayerId
from shared.model.views import GameView

_MOST_REASONS = 5


class PlayerChooser:
    """`key` names the command's question in `[survey]`, and in `[unfit]` why it does not suit a player."""

    def __init__(
        self, ctx: RequestContext, game: GameView, key: str, why_not: Callable[[PlayerId], str] | None = None
    ) -> None:
        self._context, self._key = ctx, key
        self._is_out = {each.player: each.retired for each in game.standings}
        self._why_not = why_not or self._usual_reason
        self.roster = Roster(ctx.fmt.name, [*self._is_out, *game.gms], ctx.mentions)

    @property
    def still_in(self) -> list[PlayerId]:
        return [player for player, is_out in self._is_out.items() if not is_out]

    async def choose(
        self, name: str | NameMatch, choices: Mapping[PlayerId, Command], *, asks_first: bool = False
    ) -> None:
        if (player := self.settle(name, choices, asks_first=asks_first)) is not None:
            await carry_out(self._context, choices[player])

    def settle(
        self,
        name: str | NameMatch,
        choices: Mapping[PlayerId, Pressable],
        *,
        asks_first: bool = False,
        quoting: str = "",
    ) -> PlayerId | None:
        """The one player who is meant. With None, the caller has been asked, or told why not.

        A loose match is asked about here, unless what follows `asks_first`, naming the player.
        """
        ctx = self._context
        named = self.roster.find(name) if isinstance(name, str) else name
        meant = named.players if named.text else tuple(choices)
        fit = [player for player in meant if player in choices]
        if len(meant) == len(fit) == 1 and (named.whole or asks_first):
            return fit[0]
        if meant and not fit:
            self.say_why_not(meant)
        elif choices:
            offered = ((player, choices[player]) for player in fit or choices)
            ctx.show(ctx.menu.players(self._key, offered, unclear=not meant, quoting=quoting))
        else:
            ctx.say_phrase("survey.unclear_name" if named.text else "unfit.everyone")
        return None

    def say_why_not(self, players: Sequence[PlayerId]) -> None:
        fmt = self._context.fmt
        reasons = [fmt.say(f"unfit.{self._why_not(each)}", player=fmt.name(each)) for each in players]
        self._context.say(Screen(lines(*reasons[:_MOST_REASONS])))

    def _usual_reason(self, player: PlayerId) -> str:
        if player not in self._is_out:
            return "only_a_gm"
        return "out" if self._is_out[player] else self._key
