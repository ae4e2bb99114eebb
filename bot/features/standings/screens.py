"""Who stands where, for a field of two or of a hundred."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from markupsafe import Markup

from bot.features.onlookers import guesses
from bot.features.showdown import results
from bot.features.standings import dues
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.screen import Screen, folded, keyboard, lines, paragraphs
from shared.model.game import RetireReason
from shared.model.notices import DayClosed, LastCall
from shared.model.units import PlayerId
from shared.model.views import GameView, PlayerInDanger, Standing

_IN_SIGHT = 10
_MOST_NAMED = 10


def standings(fmt: Formatter, game: GameView, reader: PlayerId | None) -> Screen:
    say, in_danger = fmt.say, {peril.player for peril in game.in_danger}
    left = [each for each in game.standings if not each.retired]
    own = next((each for each in left if each.player == reader), None)
    return Screen(
        paragraphs(
            lines(
                say(
                    "standings.at_level" if game.tournament else "standings.title",
                    day=game.day,
                    count=len(left),
                ),
                folded([_line(fmt, each, in_danger) for each in game.standings], _IN_SIGHT),
            ),
            _own(fmt, own, len(left)) if own and own.position > _IN_SIGHT else None,
            dues.owed(fmt, game.bills, reader),
            say("standings.danger") if in_danger else None,
            guesses.best(fmt, game.detectives, "best_so_far"),
            say("news.seed", seed=game.seed, commitment=game.commitment) if game.seed else None,
            say("finale.password", password=password)
            if (password := game.tournament and game.tournament.password)
            else None,
        ),
        keyboard([fmt.button("picture", MenuPage("bars")) if len(left) > 1 else None]),
    )


def day_closed(fmt: Formatter, close: DayClosed, reader: PlayerId | None) -> Markup:
    """In the direct chat, a large field is cut down to its leaders and the reader."""
    title = fmt.say("news.day_closed", day=close.day)
    table, paid = [_line(fmt, each) for each in close.standings], dues.paid(fmt, close.bills, reader)
    fallen = [each for each in close.retirements if each.reason is not RetireReason.OUTPLAYED]
    if len(fallen) < len(close.retirements):
        title = fmt.say("news.chips_decide")
        table = [
            _line(fmt, replace(each, gain=0)) for each in close.standings
        ]  # It would read as the game's.
    best = guesses.best(fmt, close.detectives, "best_today")
    if reader is None or len(table) + len(fallen) <= _IN_SIGHT:
        retired = [results.retirement(fmt, each) for each in fallen]
        return paragraphs(lines(title, folded(table, _IN_SIGHT)), paid, folded(retired, 3, each=20), best)
    return paragraphs(
        lines(title, *table[:3]),
        *(_own(fmt, each, len(table)) for each in close.standings if each.player == reader),
        paid,
        *(results.retirement(fmt, each) for each in fallen if each.player == reader),
        best,
    )


def listed(fmt: Formatter, standings: Sequence[Standing]) -> Markup:
    return folded([_line(fmt, each) for each in standings], _IN_SIGHT)


def dangers(fmt: Formatter, in_danger: Sequence[PlayerInDanger], reader: PlayerId | None) -> Markup:
    if reader is not None:
        return lines(*(own_danger(fmt, each) for each in in_danger if each.player == reader))
    told = []
    for cause in dict.fromkeys(map(_cause, in_danger)):
        players = [peril.player for peril in in_danger if _cause(peril) == cause]
        told.append(fmt.say(f"danger.{cause}", names=fmt.some(players, _MOST_NAMED)))
    return lines(*told)


def own_danger(fmt: Formatter, peril: PlayerInDanger | LastCall) -> Markup:
    return fmt.say(f"danger.you_{_cause(peril)}")


def _cause(peril: PlayerInDanger | LastCall) -> str:
    return "dues" if peril.by_dues else peril.reason


def _line(fmt: Formatter, each: Standing, in_danger: Collection[PlayerId] = ()) -> Markup:
    key = "out" if each.retired else "line_with_gain" if each.gain else "line"
    facts = {"name": fmt.name(each.player), "chips": each.chips, "gain": fmt.signed(each.gain)}
    line = fmt.say(f"standings.{key}", position=each.position, **facts)
    return fmt.say("standings.in_danger", line=line) if each.player in in_danger else line


def _own(fmt: Formatter, own: Standing, left: int) -> Markup:
    return fmt.say("standings.own", position=own.position, left=left, chips=own.chips)


def own_place(fmt: Formatter, standings: Sequence[Standing], reader: PlayerId | None) -> Markup | None:
    place = next((each.position for each in standings if each.player == reader), None)
    return fmt.say("news.own_place", place=place, players=len(standings)) if place else None
