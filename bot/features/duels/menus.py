"""Whom to challenge, where the player lives, and the list of all that waits for them."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from markupsafe import Markup

from bot.features.duels import hands
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import Button, Screen, dotted, in_rows, keyboard, lines
from shared.model.answers import DuelMenu
from shared.model.commands import AnswerChallenge, OfferDuel
from shared.model.duels import AwaitedMove
from shared.model.units import PlayerId, Time
from shared.model.views import Challenge

ZONE, VARIANT, PANELS = "zone", "duels", "panels"
_VARIANTS = ("holdem", "draw", "stud")
_MOST_RIVALS, _MOST_LISTED = 12, 8


def rivals(menu: Menu, offer: DuelMenu, caller: PlayerId) -> Screen:
    fmt, variant = menu.fmt, offer.variant
    terms = fmt.say("duel.terms", count=offer.hands, variant=fmt.variant(variant), stake=offer.stake)
    text = lines(
        fmt.with_group(fmt.say("duel.about")), *([terms, fmt.say("survey.duel")] if offer.rivals else [])
    )
    going = (
        [menu.button("duel_open", hands.page(number), "primary", name=fmt.name.short(rival))]
        for number, rival in offer.duels.items()
    )
    names = [
        menu.labelled(fmt.name.short(each), OfferDuel(each, variant=variant))
        for each in offer.rivals[:_MOST_RIVALS]
    ]
    others = [
        menu.labelled(fmt.variant(each), MenuPage(VARIANT, (each,))) for each in _VARIANTS if each != variant
    ]
    new = [*in_rows(names, 2), [menu.button("duel_anyone", OfferDuel(anyone=True, variant=variant))], others]
    waiting = ([_answer(menu, each, caller)] for each in offer.challenges[:_MOST_LISTED])
    return Screen(text, menu.rows(*going, *waiting, *(new if names else [])))


def _answer(menu: Menu, challenge: Challenge, caller: PlayerId) -> Button:
    if challenge.by != caller:
        return menu.button(
            "duel_accept_from",
            AnswerChallenge(challenge.number),
            "success",
            name=menu.fmt.name.short(challenge.by),
        )
    name = menu.fmt.say("button.duel_anyone") if challenge.to is None else menu.fmt.name.short(challenge.to)
    return menu.button("duel_take_back", AnswerChallenge(challenge.number, accept=False), name=name)


def timezones(menu: Menu, of_the_game: str, duel: int | None = None) -> Screen:
    """With a `duel`, the answer leads on to that."""
    fmt = menu.fmt
    zones = dict(each.split("=") for each in fmt.say.entry("duel.zones"))
    then = (str(duel),) if duel else ()
    own = menu.button(
        "duel_same_zone", MenuPage(ZONE, (_typed(of_the_game), *then)), "primary", zone=city(of_the_game)
    )
    others = (menu.labelled(label, MenuPage(ZONE, (zone, *then))) for label, zone in zones.items())
    return Screen(fmt.say("duel.which_zone"), keyboard([own], *in_rows(others, 3)))


def city(zone: str) -> str:
    """
    >>> city("America/New_York"), city("Etc/GMT-3")
    ('New York', 'UTC+3')
    """
    return _typed(zone).replace("_", " ")


def _typed(zone: str) -> str:
    """As short as the engine will read it. The tz database signs its fixed offsets the other way round."""
    if zone.startswith(("Etc/GMT+", "Etc/GMT-")):
        return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}"
    return zone.rpartition("/")[2]


@dataclass(frozen=True, slots=True)
class ListedMove:
    ends_at: Time | None
    line: Markup
    button: Button
    has_a_prompt: bool = False
    """It is asked in a message of its own too."""


def of_a_duel(fmt: Formatter, move: AwaitedMove, zone: str) -> ListedMove:
    name = fmt.name.short(move.rival)
    line = _line(fmt, fmt.say(f"your_move.{move.phase or 'challenge'}", name=name), move.ends_at, zone)
    if move.phase is None:
        return ListedMove(None, line, fmt.button("duel_accept_from", AnswerChallenge(move.duel), name=name))
    return ListedMove(move.ends_at, line, fmt.button("duel_open", hands.page(move.duel), name=name))


def of_a_prompt(fmt: Formatter, ends_at: Time, zone: str, *, is_the_pick: bool) -> ListedMove:
    what = fmt.say("your_move.pick" if is_the_pick else "your_move.table")
    return ListedMove(
        ends_at, _line(fmt, what, ends_at, zone), fmt.labelled(what, MenuPage(PANELS)), has_a_prompt=True
    )


def _line(fmt: Formatter, what: Markup, ends_at: Time | None, zone: str) -> Markup:
    return fmt.title(dotted(what, fmt.say("duel.clock", time=fmt.time(ends_at, zone)) if ends_at else None))


def your_move(fmt: Formatter, moves: Iterable[ListedMove]) -> Screen:
    urgent_first = sorted(moves, key=lambda each: each.ends_at or inf)
    listed, more = urgent_first[:_MOST_LISTED], len(urgent_first) - _MOST_LISTED
    text = lines(
        fmt.say("your_move.title"),
        *(each.line for each in listed),
        fmt.say("more", count=more) if more > 0 else None,
    )
    return Screen(text, keyboard(*([each.button] for each in listed)), secret=True)
