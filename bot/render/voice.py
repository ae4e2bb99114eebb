"""How one reader is spoken to about one game: their language, the players' names, and small phrases."""

from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton
from babel.numbers import format_percent
from markupsafe import Markup

from bot import locales
from bot.presses import Press, pack
from bot.render.names import Names
from bot.render.screen import Button, Style
from shared.model.cards import RANKS, Cards, HandName
from shared.model.commands import Command
from shared.model.units import HOUR, MINUTE, GameId, PlayerId, Time
from shared.model.views import Claim, Cost
from shared.model.wire import People

_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}


class Voice:
    def __init__(
        self, language: str, bot_name: str, game: GameId | None = None, people: People | None = None
    ) -> None:
        self.say = locales.wording(language)
        self.name = Names(self.say, people or {})
        self._bot_name = bot_name
        self._game = game

    def names(self, players: Iterable[PlayerId]) -> Markup:
        return self.say.listed(map(self.name, players))

    def cards(self, cards: Cards) -> str:
        ranks = self.say.entry("card.ranks")
        return " ".join(ranks[RANKS.index(card[0])] + _SUITS[card[1]] for card in cards)

    def hidden(self, cards: Cards) -> str:
        """Always highest first, so that the order says nothing."""
        return self.cards(
            tuple(sorted(cards, key=lambda card: (RANKS.index(card[0]), card[1]), reverse=True))
        )

    def hand(self, name: HandName) -> Markup:
        one, many = self.say.entry("card.one"), self.say.entry("card.many")
        first, second = (RANKS.index(rank) for rank in (name.ranks * 2)[:2])
        return self.say(
            f"hand.{name.category.name.lower()}", one=one[first], many=many[first], second=many[second]
        )

    def claim(self, claim: Claim) -> Markup:
        return self.say("card.claim", cards=self.hidden(claim.cards), hand=self.hand(claim.name))

    def cost(self, fine: str, cost: Cost) -> Markup:
        ending = "_all_in" if not cost.bankroll else "_ruin" if cost.ruin else ""
        return self.say(f"cost.{fine}{ending}", keeps=str(cost.keeps), left=cost.left, bankroll=cost.bankroll)

    def percent(self, share: float) -> str:
        return format_percent(
            share, "0%" if share >= 0.1 else "0.0%" if share >= 0.001 else "0.00%", self.say.locale
        )

    def duration(self, seconds: int) -> Markup:
        for unit, size in (("hours", HOUR), ("minutes", MINUTE)):
            if seconds > MINUTE and seconds % size == 0:
                return self.say(f"duration.{unit}", count=seconds // size)
        return self.say("duration.seconds", count=seconds)

    def time(self, at: Time, timezone: str) -> Markup:
        """Telegram shows it in each reader's own zone. The text inside is for clients that cannot."""
        local = datetime.fromtimestamp(at, ZoneInfo(timezone))
        text = f"{format_skeleton('EHm', local, locale=self.say.locale)} {local:%Z}"
        return Markup('<tg-time unix="{}" format="wt">{}</tg-time>').format(int(at), text)

    def button(
        self,
        key: str,
        command: Command | None,
        style: Style | None = None,
        *,
        asked: int | None = None,
        **facts: object,
    ) -> Button:
        return self.labelled(self.say(f"button.{key}", **facts), command, style, asked=asked)

    def labelled(
        self, label: Markup, command: Command | None, style: Style | None = None, *, asked: int | None = None
    ) -> Button:
        return Button(locales.plain(label), pack(Press(command, self._game, asked)), style=style)

    def link(self, key: str, query: str = "start=play") -> Button:
        return Button(locales.plain(self.say(f"button.{key}")), url=f"https://t.me/{self._bot_name}?{query}")
