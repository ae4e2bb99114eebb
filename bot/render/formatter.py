"""Wording for one reader of one game: their language, the players' names, and small phrases."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton
from babel.numbers import format_percent
from markupsafe import Markup

from bot.presses import Press, Pressable, pack
from bot.render.names import PlayerNames, tidy
from bot.render.phone import clipped
from bot.render.screen import Button, Style, dotted, lines
from shared import locales
from shared.model.cards import RANKS, Card, Cards, Category, HandName, Side
from shared.model.game import LiesOut
from shared.model.units import HOUR, MINUTE, Chips, GameId, PlayerId, Time
from shared.model.views import FineCost, HandClaim, Prompt, TimedPause
from shared.model.wire import People

SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_GROUP_IN_A_TITLE = 100
"""Pixels."""


def highest_first(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=by_rank, reverse=True))


def by_rank(card: Card) -> tuple[int, str]:
    return RANKS.index(card[0]), card[1]


class Formatter:
    def __init__(
        self,
        language: str,
        bot_name: str,
        game: GameId | None = None,
        people: People | None = None,
        title: str = "",
    ) -> None:
        self.say = locales.wording(language)
        self.name = PlayerNames(self.say, people or {})
        self._bot_name = bot_name
        self.game = game
        self.signature = self.say("news.from", group=self.group(title)) if title else None
        """Names the game's group, in a direct message that could be about any of several."""
        self._place = self.say("news.from", group=clipped(tidy(title), _GROUP_IN_A_TITLE)) if title else None

    def with_group(self, text: Markup) -> Markup:
        """For news that comes out of the blue. In a direct chat it names the group."""
        return lines(text, self.signature)

    def title(self, *parts: Markup | None) -> Markup:
        """The first line of a panel or a result. In a direct chat it ends with the group."""
        return dotted(*parts, self._place)

    def names(self, players: Iterable[PlayerId]) -> Markup:
        return self.say.listed(map(self.name, players))

    def some(self, players: Sequence[PlayerId], most: int) -> Markup:
        """The first few by name, and how many more there are."""
        more = [self.say("more", count=len(players) - most)] if len(players) > most else []
        return self.say.series([*map(self.name, players[:most]), *more])

    def cards(self, cards: Cards) -> str:
        ranks = self.say.entry("card.ranks")
        return " ".join(ranks[RANKS.index(card[0])] + SUITS[card[1]] for card in cards)

    def hidden(self, cards: Cards) -> str:
        """Always highest first, so that the order says nothing."""
        return self.cards(highest_first(cards))

    def ranks(self, ranks: str) -> str:
        return "-".join(self.say.entry("card.ranks")[RANKS.index(rank)] for rank in ranks)

    def hand(self, name: HandName) -> Markup:
        one, many = self.say.entry("card.one"), self.say.entry("card.many")
        first, second = (RANKS.index(rank) for rank in (name.ranks * 2)[:2])
        return self.say(
            f"hand.{name.category.name.lower()}", one=one[first], many=many[first], second=many[second]
        )

    def worth(self, claim: HandClaim, *, kickers: bool = False) -> Markup:
        """The hand that it makes, and in high/low what it is declared for."""
        high = self.hand(claim.name)
        if kickers:
            high = self.say("card.kickers", hand=high, ranks=self.ranks(claim.name.ranks))
        if claim.side is Side.BOTH and claim.name.category >= Category.FOUR_OF_A_KIND:
            return self.say("side.always_both", high=high)
        if claim.side or claim.low:
            return self.say(f"side.{claim.side or 'undeclared'}", high=high, low=self.ranks(claim.low or ""))
        return high

    def category(self, claim: HandClaim) -> Markup:
        """Its worth in a word or two."""
        high = Markup.escape(self.say.entry("page.categories")[claim.name.category])
        if claim.side is Side.LOW:
            return self.say("side.low", low=self.ranks((claim.low or "")[:2]))
        declares_both = claim.side is Side.BOTH and claim.name.category < Category.FOUR_OF_A_KIND
        return self.say("page.both", high=high) if declares_both else high

    def claim(self, claim: HandClaim, face_up: Cards = (), *, kickers: bool = False) -> Markup:
        cards, hand = self.hidden(claim.cards), self.worth(claim, kickers=kickers)
        return self.say(
            "card.claim_beside" if face_up else "card.claim", cards=cards, open=self.cards(face_up), hand=hand
        )

    def variant(self, name: str) -> Markup:
        return self.say(f"variant.{name}")

    def hashtag(self, tag: int) -> Markup:
        return self.say("table.hashtag", tag=str(tag))

    def jackpots(self, win: Chips, bad_beat: Chips, *, private: bool) -> Markup | None:
        key = "news.jackpots_private" if private else "news.jackpots"
        return self.say(key, win=win, bad_beat=bad_beat) if win or bad_beat else None

    def cost(self, fine: str, cost: FineCost) -> Markup:
        if not (cost.bankroll or cost.ruin):
            return self.say("cost.nothing")
        ending = "_all_in" if not cost.bankroll else "_ruin" if cost.ruin else ""
        return self.say(f"cost.{fine}{ending}", keeps=str(cost.keeps), left=cost.left, bankroll=cost.bankroll)

    def risks(self, if_caught: FineCost, lies_out: LiesOut) -> Markup:
        """Of a lie, whether it is caught or stands."""
        return lines(self.cost("caught", if_caught), self.say(f"lies.out_{lies_out}"))

    def chance(self, share: float, often: str = "card.often") -> Markup:
        """Nobody can feel a tenth of a percent, so rare things are one in so many."""
        if share >= 0.05:
            return self.say(often, share=format_percent(share, locale=self.say.locale))
        return self.say("card.seldom", times=int(float(f"{1 / share:.2g}")))

    def duration(self, seconds: int) -> Markup:
        for unit, size in (("hours", HOUR), ("minutes", MINUTE)):
            if seconds > MINUTE and seconds % size == 0:
                return self.say(f"duration.{unit}", count=seconds // size)
        return self.say("duration.seconds", count=seconds)

    def countdown(self, prompt: Prompt) -> Markup:
        """Telegram counts it down, in the app's language, so it stands apart from our words."""
        if prompt.patient:
            return locales.NO_CLOCK
        whole = self.say("duration.from_now", time=self.duration(prompt.bank or prompt.seconds))
        return Markup('<tg-time unix="{}" format="r">{}</tg-time>').format(int(prompt.ends_at), whole)

    def time(self, at: Time, timezone: str) -> Markup:
        """Telegram shows it in each reader's own zone. The text inside is for clients that cannot."""
        local = datetime.fromtimestamp(at, ZoneInfo(timezone))
        text = f"{format_skeleton('EHm', local, locale=self.say.locale)} {local:%Z}"
        return Markup('<tg-time unix="{}" format="wt">{}</tg-time>').format(int(at), text)

    def pause(self, quiet: TimedPause | None) -> Markup:
        if quiet is None:
            return self.say("table.paused")
        key = "table.after_outage" if quiet.after_outage else "table.quiet"
        return self.say(key, time=self.time(quiet.until, quiet.timezone))

    def date(self, at: Time, timezone: str) -> str:
        return str(
            format_skeleton("MMMEd", datetime.fromtimestamp(at, ZoneInfo(timezone)), locale=self.say.locale)
        )

    def signed(self, chips: Chips) -> Markup:
        return self.say(
            "change.up" if chips > 0 else "change.down" if chips else "change.none", chips=abs(chips)
        )

    def group(self, title: str) -> Markup:
        return Markup.escape(tidy(title, longest=40)) or self.say("survey.untitled")

    def button(
        self,
        key: str,
        command: Pressable | None,
        style: Style | None = None,
        *,
        asked: int | None = None,
        **facts: object,
    ) -> Button:
        return self.labelled(self.say(f"button.{key}", **facts), command, style, asked=asked)

    def labelled(
        self,
        label: Markup,
        command: Pressable | None,
        style: Style | None = None,
        *,
        asked: int | None = None,
    ) -> Button:
        return Button(locales.plain(label), pack(Press(command, self.game, asked)), style=style)

    def about(self, game: GameId) -> "Formatter":
        """The same formatter, with buttons for another game."""
        return Formatter(str(self.say.locale), self._bot_name, game)

    def link_to(self, key: str, command: str) -> Button:
        """Opens the direct chat, and gives the command there for this game."""
        return self.link(key, f"start={command}-{self.game}")

    def link(self, key: str, query: str = "start=play") -> Button:
        return Button(locales.plain(self.say(f"button.{key}")), url=f"https://t.me/{self._bot_name}?{query}")
