"""What is drawn from a game's public view: the lobby, the leader's pick, standings, schedule and rules."""

from collections.abc import Iterable, Iterator, Sequence

from markupsafe import Markup

from bot.render.screen import Keyboard, Screen, in_rows, keyboard, lines, paragraphs
from bot.render.voice import Voice
from shared.model.commands import GM_TABLE, AddRobots, Begin, Join, OpenGame, OpenTable, Pick, Quit, Sit
from shared.model.game import Format, GameSettings, Status
from shared.model.units import Time, is_robot
from shared.model.views import GameView, PickView, Standing

_NAMES_IN_THE_LOBBY = 30


def lobby(voice: Voice, game: GameView) -> Screen:
    say, settings = voice.say, game.settings
    about = say(
        f"lobby.{game.format}",
        times=game.setting_texts["gm_table_times"],
        timezone=settings.timezone,
        days=settings.last_day,
        length=voice.duration(settings.gm_table_length),
        chips=settings.start_chips,
    )
    text = paragraphs(
        about,
        lines(say("lobby.gm", names=voice.names(game.gms[:5])), _players(voice, game)),
        lines(*_next_steps(voice, game)),
        say("lobby.commitment", commitment=game.commitment),
    )
    return Screen(text, _lobby_buttons(voice, game))


def pick(voice: Voice, view: PickView, *, private: bool) -> Screen:
    day = view.prompt.id
    time = voice.duration(view.prompt.seconds)
    text = voice.say("pick.private" if private else "pick.group", leader=voice.name(view.leader), time=time)
    buttons = (
        voice.button("pick", Pick(each.player, day), position=each.position, name=voice.name(each.player))
        for each in view.candidates
    )
    return Screen(
        text, keyboard(*in_rows(buttons, 2), [voice.button("pick_nobody", Pick(day=day), "success")])
    )


def standing_lines(voice: Voice, standings: Iterable[Standing]) -> Markup:
    def line(each: Standing) -> Markup:
        key = "survey.standing_out" if each.retired else "survey.standing"
        return voice.say(key, position=each.position, name=voice.name(each.player), chips=each.chips)

    return lines(*map(line, standings))


def standings(voice: Voice, game: GameView) -> Screen:
    if not game.day:
        return Screen(lines(_players(voice, game), voice.say("survey.lobby") if game.joining else None))
    seed = voice.say("news.seed", seed=game.seed, commitment=game.commitment) if game.seed else None
    return Screen(
        lines(voice.say("survey.standings", day=game.day), standing_lines(voice, game.standings), seed)
    )


def schedule(voice: Voice, game: GameView) -> Screen:
    say, zone = voice.say, game.settings.timezone
    if game.status.is_over:
        return Screen(say(f"lobby.{game.status}"))
    times = table_times(voice, game.table_times, game.table_variants, zone)
    regular = say("survey.regular", times=game.setting_texts["gm_table_times"], timezone=zone)
    return Screen(
        lines(
            say("survey.schedule", day=game.day, min_bet=game.min_bet) if game.day else say("survey.lobby"),
            say("table.paused") if game.paused else None,
            say("survey.table_open") if any(table.tag is None for table in game.tables) else None,
            say("survey.next_tables", times=times) if times else None,
            say("survey.next_day", time=voice.time(game.next_day_at, zone)) if game.next_day_at else None,
            regular if game.format is Format.CHAMPIONSHIP else None,
        )
    )


def table_times(voice: Voice, times: Sequence[Time], variants: Sequence[str], timezone: str) -> Markup:
    return voice.say.listed(
        voice.say("survey.table_time", time=voice.time(at, timezone), variant=voice.variant(variant))
        for at, variant in zip(times, variants, strict=False)
    )


def tables(voice: Voice, game: GameView) -> Screen:
    say, listed, buttons = voice.say, [], []
    for table in game.tables:
        name = voice.hashtag(table.tag) if table.tag else say("survey.gm_table")
        players = voice.names(table.players) or "–"
        listed.append(say("survey.table", table=name, variant=voice.variant(table.variant), names=players))
        buttons.append(voice.button("sit_at", Sit(table=table.tag or GM_TABLE), table=name))
    text = lines(*listed) or say("survey.no_tables")
    if game.format is Format.BLITZ or game.status is not Status.RUNNING:
        return Screen(text)
    rows = in_rows(list(dict.fromkeys(buttons))[:98], 2)
    return Screen(text, keyboard(*rows, [voice.button("open_private", OpenTable())]))


def settings(voice: Voice, game: GameView) -> Screen:
    listed = (voice.say("survey.setting", name=name, value=text) for name, text in game.setting_texts.items())
    return Screen(paragraphs(voice.say("survey.settings"), lines(*listed)))


def rules(voice: Voice, game: GameView | None) -> Screen:
    """With the game's own settings, if there is a game."""
    chosen = game.settings if game else GameSettings()
    min_bet = game.min_bet if game and game.day else chosen.min_bets[0]
    return Screen(
        voice.say(
            "intro.rules",
            liar_keeps=str(chosen.liar_keeps),
            false_accuser_keeps=str(chosen.false_accuser_keeps),
            ruin_line=chosen.ruin_line.chips(min_bet),
            bonus=chosen.bonus.chips(min_bet),
            cull_every=chosen.cull_every,
        )
    )


def introduction(voice: Voice, *, private: bool) -> Screen:
    if private:
        return Screen(voice.say("intro.private"), keyboard([voice.link("add_to_group", "startgroup=new")]))
    offers = ([voice.button(f"new_{each}", OpenGame(each))] for each in (Format.BLITZ, Format.CHAMPIONSHIP))
    return Screen(voice.say("intro.group"), keyboard(*offers))


def _players(voice: Voice, game: GameView) -> Markup:
    players = [each.player for each in game.standings]
    if not players:
        return voice.say("lobby.nobody")
    if game.day:  # The standings change, and the lobby should not.
        players.sort(key=lambda player: (is_robot(player), abs(player)))
    names = [voice.name(player) for player in players[:_NAMES_IN_THE_LOBBY]]
    if more := len(players) - len(names):
        names.append(voice.say("more", count=more))
    return voice.say("lobby.players", count=len(players), names=Markup(", ").join(names))


def _next_steps(voice: Voice, game: GameView) -> Iterator[Markup]:
    if game.status is not Status.LOBBY:
        yield voice.say("lobby.late" if game.joining else f"lobby.{game.status}")
        return
    yield voice.say("lobby.open")
    if game.format is Format.CHAMPIONSHIP:
        yield voice.say("lobby.timezone")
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
        [voice.button("begin", Begin(), "primary")],
    )
