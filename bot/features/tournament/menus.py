"""The home GM's menus: the side game, the overall standings, and the chip race."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.features.standings.screens import listed
from bot.features.tournament.news import race_chips
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import Screen, in_rows, keyboard, lines, paragraphs
from shared.model.answers import RaceMenu, RotationMenu
from shared.model.commands import GiveClock, RotatePlayers, SkipRace, StartRace
from shared.model.units import PlayerId
from shared.model.views import Standing

_CLOCKS = (30, 60, 120, 300)


def rotation(fmt: Formatter, rotating: RotationMenu, asked: int) -> Screen:
    say, out = fmt.say, set(rotating.yes.seats)
    going = [each.player for each in rotating.seats if each.seat in out and not each.is_out]
    coming = [each.player for each in rotating.seats if each.seat not in out and each.is_out]
    toggles = (
        fmt.button(
            "seat_out" if each.seat in out else "seat_in",
            RotatePlayers(half=rotating.yes.half, tap=each.seat),
            "primary" if each.seat in out else None,
            asked=asked,
            seat=each.seat,
            name=fmt.name(each.player),
        )
        for each in rotating.seats
    )
    missed = [race_chips(fmt, each.player, each.hands_out) for each in rotating.seats if each.hands_out]
    text = paragraphs(
        say("rotation.title"),
        lines(
            say("tournament.going", names=fmt.names(going)) if going else None,
            say("tournament.coming", names=fmt.names(coming)) if coming else None,
        ),
        _next_hand(fmt, rotating),
        say("rotation.missed", hands=say.series(missed)) if missed else None,
    )
    yes = fmt.button("rotate", rotating.yes, "success", asked=asked) if going or coming else None
    return Screen(text, keyboard(*in_rows(toggles, 2), [yes, fmt.button("close", None, asked=asked)]))


def race(fmt: Formatter, racing: RaceMenu, asked: int) -> Screen:
    chips = racing.yes.chips
    entrants = (
        fmt.labelled(
            race_chips(fmt, player, chips[place])
            if chips[place]
            else fmt.say("race.left_out", name=fmt.name(player)),
            StartRace(revision=racing.yes.revision, tap=player),
            asked=asked,
        )
        for place, player in enumerate(racing.players)
    )
    start = fmt.button("start_race", racing.yes, "success", asked=asked)
    others = [fmt.button("no_race", SkipRace(), asked=asked), fmt.button("close", None, asked=asked)]
    return Screen(fmt.say("race.menu"), keyboard(*in_rows(entrants, 2), [start], others))


def so_far(fmt: Formatter, draft: RotationMenu | RaceMenu) -> Markup:
    """For the pop-up, which comes at once however far behind the menu is."""
    say = fmt.say
    if isinstance(draft, RotationMenu):
        seats = say.series(map(str, draft.yes.seats))
        names = say.series(fmt.name(each.player) for each in draft.seats if each.seat in draft.yes.seats)
        told = say("rotation.marked", seats=seats, names=names) if seats else say("rotation.none_marked")
    else:
        chips = dict(zip(draft.players, draft.yes.chips, strict=True))
        told = lines(
            None if draft.tapped is None else race_chips(fmt, draft.tapped, chips[draft.tapped]),
            say("race.so_far", chips=say.series(map(str, draft.yes.chips))),
        )
    return lines(say("confirm.behind") if draft.was_behind else None, told)


def overall(menu: Menu, standings: Sequence[Standing]) -> Screen:
    fmt = menu.fmt
    players = [
        menu.labelled(fmt.name(each.player), MenuPage("overall", (str(each.player),))) for each in standings
    ]
    text = paragraphs(lines(fmt.say("overall.title"), listed(fmt, standings)), fmt.say("overall.whom"))
    return Screen(text, menu.rows(*in_rows(players, 2), [menu.button("race", StartRace(), "primary")]))


def which_place(menu: Menu, standings: Sequence[Standing], player: PlayerId) -> Screen:
    fmt = menu.fmt
    places = [
        menu.labelled(str(n), MenuPage("overall", (str(player), str(n))))
        for n in range(1, len(standings) + 1)
    ]
    text = paragraphs(
        lines(fmt.say("overall.title"), listed(fmt, standings)),
        fmt.say("overall.where", name=fmt.name(player)),
    )
    return Screen(text, menu.rows(*in_rows(places, 5), back=MenuPage("overall")))


def which_clock(menu: Menu, player: PlayerId) -> Screen:
    fmt = menu.fmt
    clocks = [menu.labelled(fmt.duration(seconds), GiveClock(player, seconds)) for seconds in _CLOCKS]
    usual = menu.button("usual_clock", GiveClock(player))
    return Screen(fmt.say("tournament.which_clock", name=fmt.name(player)), menu.rows(clocks, [usual]))


def _next_hand(fmt: Formatter, rotating: RotationMenu) -> Markup:
    say, blinds, seated = fmt.say, rotating.blinds, {each.seat: each.player for each in rotating.seats}

    def at(seat: int) -> Markup:
        if seat in seated and seat not in (*rotating.yes.seats, *blinds.sitting_out):
            return say("tournament.seated", seat=seat, name=fmt.name(seated[seat]))
        return say("rotation.empty", seat=seat)

    small = say("rotation.dead") if blinds.small_blind is None else at(blinds.small_blind)
    waiting = fmt.names(seated[seat] for seat in blinds.sitting_out)
    return lines(
        say("rotation.next", button=at(blinds.button), small=small, big=at(blinds.big_blind)),
        say("rotation.sitting_out", names=waiting) if waiting else None,
    )
