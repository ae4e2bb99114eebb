"""The home GM's menus: the side game, the overall standings, and the chip race."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.presses import Page
from bot.render.menus import Menu
from bot.render.screen import Screen, in_rows, keyboard, lines, paragraphs
from bot.render.standings import listed
from bot.render.tournament.news import race_chips
from bot.render.voice import Voice
from shared.model.answers import RaceMenu, RotationMenu
from shared.model.commands import GiveClock, RotatePlayers, SkipRace, StartRace
from shared.model.units import PlayerId
from shared.model.views import Standing

_CLOCKS = (30, 60, 120, 300)


def rotation(voice: Voice, rotating: RotationMenu, asked: int) -> Screen:
    say, out = voice.say, set(rotating.yes.seats)
    going = [each.player for each in rotating.seats if each.seat in out and not each.is_out]
    coming = [each.player for each in rotating.seats if each.seat not in out and each.is_out]
    toggles = (
        voice.button(
            "seat_out" if each.seat in out else "seat_in",
            RotatePlayers(half=rotating.yes.half, tap=each.seat),
            "primary" if each.seat in out else None,
            asked=asked,
            seat=each.seat,
            name=voice.name(each.player),
        )
        for each in rotating.seats
    )
    missed = [race_chips(voice, each.player, each.hands_out) for each in rotating.seats if each.hands_out]
    text = paragraphs(
        say("rotation.title"),
        lines(
            say("tournament.going", names=voice.names(going)) if going else None,
            say("tournament.coming", names=voice.names(coming)) if coming else None,
        ),
        _next_hand(voice, rotating),
        say("rotation.missed", hands=say.series(missed)) if missed else None,
    )
    yes = voice.button("rotate", rotating.yes, "success", asked=asked) if going or coming else None
    return Screen(text, keyboard(*in_rows(toggles, 2), [yes, voice.button("close", None, asked=asked)]))


def race(voice: Voice, racing: RaceMenu, asked: int) -> Screen:
    chips = racing.yes.chips
    entrants = (
        voice.labelled(
            race_chips(voice, player, chips[place])
            if chips[place]
            else voice.say("race.left_out", name=voice.name(player)),
            StartRace(revision=racing.yes.revision, tap=player),
            asked=asked,
        )
        for place, player in enumerate(racing.players)
    )
    start = voice.button("start_race", racing.yes, "success", asked=asked)
    others = [voice.button("no_race", SkipRace(), asked=asked), voice.button("close", None, asked=asked)]
    return Screen(voice.say("race.menu"), keyboard(*in_rows(entrants, 2), [start], others))


def so_far(voice: Voice, draft: RotationMenu | RaceMenu) -> Markup:
    """For the pop-up, which comes at once however far behind the menu is."""
    say = voice.say
    if isinstance(draft, RotationMenu):
        seats = say.series(map(str, draft.yes.seats))
        names = say.series(voice.name(each.player) for each in draft.seats if each.seat in draft.yes.seats)
        told = say("rotation.marked", seats=seats, names=names) if seats else say("rotation.none_marked")
    else:
        chips = dict(zip(draft.players, draft.yes.chips, strict=True))
        told = lines(
            None if draft.tapped is None else race_chips(voice, draft.tapped, chips[draft.tapped]),
            say("race.so_far", chips=say.series(map(str, draft.yes.chips))),
        )
    return lines(say("confirm.behind") if draft.was_behind else None, told)


def overall(menu: Menu, standings: Sequence[Standing]) -> Screen:
    voice = menu.voice
    players = [
        menu.labelled(voice.name(each.player), Page("overall", (str(each.player),))) for each in standings
    ]
    text = paragraphs(lines(voice.say("overall.title"), listed(voice, standings)), voice.say("overall.whom"))
    return Screen(text, menu.rows(*in_rows(players, 2), [menu.button("race", StartRace(), "primary")]))


def which_place(menu: Menu, standings: Sequence[Standing], player: PlayerId) -> Screen:
    voice = menu.voice
    places = [
        menu.labelled(str(n), Page("overall", (str(player), str(n)))) for n in range(1, len(standings) + 1)
    ]
    text = paragraphs(
        lines(voice.say("overall.title"), listed(voice, standings)),
        voice.say("overall.where", name=voice.name(player)),
    )
    return Screen(text, menu.rows(*in_rows(places, 5), back=Page("overall")))


def which_clock(menu: Menu, player: PlayerId) -> Screen:
    voice = menu.voice
    clocks = [menu.labelled(voice.duration(seconds), GiveClock(player, seconds)) for seconds in _CLOCKS]
    usual = menu.button("usual_clock", GiveClock(player))
    return Screen(voice.say("tournament.which_clock", name=voice.name(player)), menu.rows(clocks, [usual]))


def _next_hand(voice: Voice, rotating: RotationMenu) -> Markup:
    say, blinds, seated = voice.say, rotating.blinds, {each.seat: each.player for each in rotating.seats}

    def at(seat: int) -> Markup:
        if seat in seated and seat not in (*rotating.yes.seats, *blinds.sitting_out):
            return say("tournament.seated", seat=seat, name=voice.name(seated[seat]))
        return say("rotation.empty", seat=seat)

    small = say("rotation.dead") if blinds.small_blind is None else at(blinds.small_blind)
    waiting = voice.names(seated[seat] for seat in blinds.sitting_out)
    return lines(
        say("rotation.next", button=at(blinds.button), small=small, big=at(blinds.big_blind)),
        say("rotation.sitting_out", names=waiting) if waiting else None,
    )
