"""The lobby, and a player's welcome to the game."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.features.days import calendar
from bot.features.duels.menus import city
from bot.features.tournament import structure
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.screen import Button, Keyboard, Screen, keyboard, lines, paragraphs
from shared.model.commands import (
    AddRobots,
    ApplyPreset,
    Begin,
    Join,
    OpenGame,
    Quit,
)
from shared.model.game import Format, Status, TournamentSettings
from shared.model.units import MINUTE, is_robot
from shared.model.views import GameView

GAME_TIME = "game_time"
_LENGTHS = (10, 20, 40)
"""Of a blitz, in minutes."""
_NAMES_IN_THE_LOBBY, _ZONES_IN_THE_LOBBY = 30, 6


def lobby(fmt: Formatter, game: GameView) -> Screen:
    say = fmt.say
    text = paragraphs(
        _about(fmt, game),
        lines(say("lobby.gm", names=fmt.names(game.gms[:5])), _players(fmt, game)),
        lines(*_next_steps(fmt, game)),
        calendar.outline(fmt, game) if game.status is Status.LOBBY else None,
        say("lobby.commitment", commitment=game.commitment),
    )
    return Screen(text, _lobby_buttons(fmt, game))


def entrants(fmt: Formatter, game: GameView) -> Screen:
    return Screen(lines(_players(fmt, game), fmt.say("survey.lobby") if game.joining else None))


def _about(fmt: Formatter, game: GameView) -> Markup:
    if isinstance(settings := game.settings, TournamentSettings):
        return structure.about(fmt, game, settings)
    if game.format is Format.BLITZ and settings.game_time:
        return fmt.say("lobby.timed_blitz", time=fmt.duration(settings.game_time), chips=settings.start_chips)
    return fmt.say(
        "lobby.busy" if game.setting_texts.get("daily_duels") == "on" else f"lobby.{game.format}",
        times=game.setting_texts.get("gm_table_times", ""),  # a blitz has none
        timezone=game.setting_texts["timezone"],
        day=max([settings.last_day, *(day.number for day in game.calendar)]),
        length=fmt.duration(settings.gm_table_length),
        chips=settings.start_chips,
    )


def _players(fmt: Formatter, game: GameView) -> Markup:
    players = [each.player for each in game.standings]
    if not players:
        return fmt.say("lobby.nobody")
    if game.day:  # The standings change, and the lobby should not.
        players.sort(key=lambda player: (is_robot(player), abs(player)))
    return fmt.say("lobby.players", count=len(players), names=fmt.some(players, _NAMES_IN_THE_LOBBY))


def _next_steps(fmt: Formatter, game: GameView) -> Iterator[Markup]:
    if game.status is not Status.LOBBY:
        yield fmt.say("lobby.late" if game.joining else f"lobby.{game.status}")
        if game.ends_at and not game.paused:
            yield fmt.say("lobby.ends_at", time=fmt.time(game.ends_at, game.settings.timezone))
        return
    yield fmt.say("lobby.open")
    if game.format is Format.CHAMPIONSHIP:
        yield fmt.say("lobby.timezone", timezone=game.setting_texts["timezone"])
    yield from _in_other_zones(fmt, game)
    settings = game.settings
    if (
        2 * (settings.big_blinds if isinstance(settings, TournamentSettings) else settings.min_bets)[0]
        > settings.start_chips
    ):
        yield fmt.say("lobby.too_few_chips")
    if game.next_day_at:
        yield fmt.say("lobby.starts_at", time=fmt.time(game.next_day_at, game.settings.timezone))


def _in_other_zones(fmt: Formatter, game: GameView) -> Iterator[Markup]:
    """When the first day's tables are, for the players who live elsewhere."""
    day = next((each for each in game.calendar[1:] or game.calendar if each.tables), None)
    times = [table.at for table in day.tables if table.at] if day else []
    for zone in (
        [each for each in game.timezones if each != game.settings.timezone][:_ZONES_IN_THE_LOBBY]
        if times
        else ()
    ):
        yield fmt.say(
            "lobby.elsewhere", zone=city(zone), times=", ".join(calendar.clock_time(at, zone) for at in times)
        )


def _lobby_buttons(fmt: Formatter, game: GameView) -> Keyboard:
    join, direct_chat = fmt.button("join", Join(), "success"), fmt.link("direct_chat")
    if game.status is not Status.LOBBY:
        return keyboard([join], [direct_chat]) if game.joining else ()
    shorter = fmt.button("make_blitz", OpenGame(Format.BLITZ)) if game.format is Format.CHAMPIONSHIP else None
    is_live = shorter is not None and game.setting_texts["daily_duels"] == "off"
    return keyboard(
        [join, fmt.button("unjoin", Quit())],
        [direct_chat],
        _lengths(fmt, game),
        [fmt.button("add_robot", AddRobots()), shorter],
        [
            fmt.button("settings", MenuPage("setup")),
            shorter and fmt.button("timezone", MenuPage("setup", ("timezone",))),
        ],
        [
            fmt.button("busy", ApplyPreset("busy")) if is_live else None,
            fmt.link_to("own_zone", "timezone") if shorter else None,
        ],
        [fmt.button("begin", Begin(from_lobby=True), "primary")],
    )


def _lengths(fmt: Formatter, game: GameView) -> Iterator[Button]:
    for minutes in _LENGTHS if game.format is Format.BLITZ else ():
        is_chosen = game.setting_texts[GAME_TIME] == f"{minutes}min"
        label = fmt.say(
            "settings.chosen" if is_chosen else "settings.choice", value=fmt.duration(minutes * MINUTE)
        )
        yield fmt.labelled(label, MenuPage(GAME_TIME, (str(minutes),)))


def welcome(fmt: Formatter, title: str, *, begun: bool) -> Screen:
    text = fmt.say("welcome.running" if begun else "welcome.lobby", group=fmt.group(title))
    return Screen(text, keyboard([None if begun else fmt.button("practise", MenuPage("practice"))]))
