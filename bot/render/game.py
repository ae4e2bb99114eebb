"""What is drawn from a game's public view: the lobby, the leader's pick, and the list of tables."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.presses import Page
from bot.render import calendar
from bot.render.screen import Keyboard, Screen, in_rows, keyboard, lines, paragraphs
from bot.render.tournament import structure
from bot.render.voice import Voice
from shared.model.commands import (
    GM_TABLE,
    AddRobots,
    Begin,
    Join,
    OpenGame,
    OpenTable,
    Quit,
    RetireRival,
    Sit,
)
from shared.model.game import Format, Status, TournamentSettings
from shared.model.units import is_robot
from shared.model.views import GameView, LeadersChoiceView

_NAMES_IN_THE_LOBBY = 30


def lobby(voice: Voice, game: GameView) -> Screen:
    say = voice.say
    text = paragraphs(
        _about(voice, game),
        lines(say("lobby.gm", names=voice.names(game.gms[:5])), _players(voice, game)),
        lines(*_next_steps(voice, game)),
        calendar.outline(voice, game) if game.status is Status.LOBBY else None,
        say("lobby.commitment", commitment=game.commitment),
    )
    return Screen(text, _lobby_buttons(voice, game))


def pick(voice: Voice, view: LeadersChoiceView, *, private: bool) -> Screen:
    day = view.prompt.id
    time = voice.countdown(view.prompt)
    text = voice.say("pick.private" if private else "pick.group", leader=voice.name(view.leader), time=time)
    buttons = (
        voice.button(
            "pick", RetireRival(each.player, day), position=each.position, name=voice.name(each.player)
        )
        for each in view.candidates
    )
    return Screen(
        text, keyboard(*in_rows(buttons, 2), [voice.button("pick_nobody", RetireRival(day=day), "success")])
    )


def entrants(voice: Voice, game: GameView) -> Screen:
    return Screen(lines(_players(voice, game), voice.say("survey.lobby") if game.joining else None))


def tables(voice: Voice, game: GameView) -> Screen:
    say, listed, buttons = voice.say, [], []
    for table in game.tables:
        name = (
            voice.hashtag(table.tag)
            if table.tag
            else say("table.numbered", table=table.id)
            if game.tournament
            else say("survey.gm_table")
        )
        players = voice.names(table.players) or "–"
        listed.append(say("survey.table", table=name, variant=voice.variant(table.variant), names=players))
        buttons.append(voice.button("sit_at", Sit(table=table.tag or GM_TABLE), table=name))
    text = lines(*listed) or say("survey.no_tables")
    if game.format is not Format.CHAMPIONSHIP or game.status is not Status.RUNNING:
        return Screen(text)
    rows = in_rows(list(dict.fromkeys(buttons))[:98], 2)
    return Screen(text, keyboard(*rows, [voice.button("open_private", OpenTable())]))


def introduction(voice: Voice, *, private: bool) -> Screen:
    if private:
        return Screen(
            voice.say("intro.private"),
            keyboard(
                [voice.button("practise", Page("practice"))], [voice.link("add_to_group", "startgroup=new")]
            ),
        )
    formats = ([Format.BLITZ], [Format.CHAMPIONSHIP], [Format.HOME, Format.FORUM])
    offers = ([voice.button(f"new_{each}", OpenGame(each)) for each in row] for row in formats)
    return Screen(voice.say("intro.group"), keyboard(*offers))


def _about(voice: Voice, game: GameView) -> Markup:
    if isinstance(settings := game.settings, TournamentSettings):
        return structure.about(voice, game, settings)
    return voice.say(
        f"lobby.{game.format}",
        times=game.setting_texts.get("gm_table_times", ""),  # a blitz has none
        timezone=game.setting_texts["timezone"],
        day=settings.last_day,
        length=voice.duration(settings.gm_table_length),
        chips=settings.start_chips,
    )


def _players(voice: Voice, game: GameView) -> Markup:
    players = [each.player for each in game.standings]
    if not players:
        return voice.say("lobby.nobody")
    if game.day:  # The standings change, and the lobby should not.
        players.sort(key=lambda player: (is_robot(player), abs(player)))
    return voice.say("lobby.players", count=len(players), names=voice.some(players, _NAMES_IN_THE_LOBBY))


def _next_steps(voice: Voice, game: GameView) -> Iterator[Markup]:
    if game.status is not Status.LOBBY:
        yield voice.say("lobby.late" if game.joining else f"lobby.{game.status}")
        return
    yield voice.say("lobby.open")
    if game.format is Format.CHAMPIONSHIP:
        yield voice.say("lobby.timezone", timezone=game.setting_texts["timezone"])
    settings = game.settings
    if (
        2 * (settings.big_blinds if isinstance(settings, TournamentSettings) else settings.min_bets)[0]
        > settings.start_chips
    ):
        yield voice.say("lobby.too_few_chips")
    if game.next_day_at:
        yield voice.say("lobby.starts_at", time=voice.time(game.next_day_at, game.settings.timezone))


def _lobby_buttons(voice: Voice, game: GameView) -> Keyboard:
    join, private_chat = voice.button("join", Join(), "success"), voice.link("private_chat")
    if game.status is not Status.LOBBY:
        return keyboard([join], [private_chat]) if game.joining else ()
    shorter = (
        voice.button("make_blitz", OpenGame(Format.BLITZ)) if game.format is Format.CHAMPIONSHIP else None
    )
    return keyboard(
        [join, voice.button("unjoin", Quit())],
        [private_chat],
        [voice.button("add_robot", AddRobots()), shorter],
        [
            voice.button("settings", Page("setup")),
            shorter and voice.button("timezone", Page("setup", ("timezone",))),
        ],
        [voice.button("begin", Begin(from_lobby=True), "primary")],
    )
