"""The GM's desk: a button for each of their commands, and the menus behind those that need one."""

from markupsafe import Markup

from bot.features.club.screens import WEEKLY
from bot.features.days.calendar import clock_time
from bot.features.settings.screens import HOME
from bot.features.tournament.news import after_play
from bot.presses import MenuPage
from bot.render.menus import Menu
from bot.render.screen import Button, Screen, in_rows, lines, paragraphs
from shared.model import commands
from shared.model.game import Format, Status
from shared.model.tournament import TournamentStage
from shared.model.units import Chips, PlayerId
from shared.model.views import GameView

DESK = MenuPage("desk")
REASONS = ("correction", "prize", "penalty")
_STEPS = (1, 5, 10, 50)
"""In minimum bets."""


def desk(menu: Menu, game: GameView) -> Screen:
    button = menu.button
    people = [button("kick", MenuPage("kick")), button("appoint", MenuPage("appoint"))]
    dismiss = [button("dismiss", MenuPage("dismiss"))] * (len(game.gms) > 1)
    export, cancel = button("export", MenuPage("export")), button("cancel", commands.CancelGame(), "danger")
    weekly = button("weekly", MenuPage(WEEKLY))
    if game.status.is_over:
        rows = [[export], [weekly]]
    elif game.status is Status.LOBBY:
        rows = [
            [
                button("begin", commands.Begin(from_lobby=True), "primary"),
                button("add_robot", commands.AddRobots()),
            ],
            people,
            dismiss,
            [weekly, cancel],
        ]
    else:
        pause = (
            button("resume", commands.Resume(), "success")
            if game.paused
            else button("pause", commands.Pause())
        )
        rows = [
            [pause],
            *_of_its_format(menu, game),
            [button("adjust", MenuPage("adjust")), button("void", MenuPage("void"))],
            people,
            dismiss,
            [export, cancel],
        ]
    return Screen(lines(menu.fmt.say("desk.title"), menu.fmt.signature), menu.rows(*rows, back=HOME))


def _of_its_format(menu: Menu, game: GameView) -> list[list[Button]]:
    button = menu.button
    if game.tournament is None:
        ending = [button("end_table", commands.EndTable())] * any(table.tag is None for table in game.tables)
        return [[button("gm_table", MenuPage("gmtable")), *ending], [button("next_day", commands.NextDay())]]
    stage, next_level = game.tournament.progress.stage, button("next_level", commands.NextLevel())
    if game.format is Format.FORUM:
        return [[next_level]]
    if stage in (TournamentStage.OVERALL, TournamentStage.RACING):
        return after_play(menu.fmt) if stage is TournamentStage.OVERALL else []
    begin = [button("begin_half", commands.Begin(), "primary")] * (stage is TournamentStage.DRAWN)
    return [
        [button("side_game", commands.RotatePlayers()), *begin],
        [next_level, button("end_half", commands.EndHalf())],
        [button("clock", MenuPage("clock"))],
    ]


def which_table(menu: Menu, game: GameView) -> Screen:
    zone = game.settings.timezone
    today = (table for day in game.calendar if day.number == game.day for table in day.tables)
    planned = (clock_time(table.at, zone) for table in today if table.at is not None)
    rows = [
        [
            menu.button("variant_at", MenuPage("gmtable", (time,)), time=time),
            menu.button("call_off", commands.CancelTable(time), time=time),
        ]
        for time in planned
    ]
    if game.format is Format.BLITZ:
        return which_variant(menu, game, None)
    now = menu.button("table_now", MenuPage("gmtable", ("now",)))
    return Screen(menu.fmt.say("desk.gm_table"), menu.rows([now], *rows, back=DESK))


def which_variant(menu: Menu, game: GameView, at: str | None) -> Screen:
    fmt = menu.fmt
    variants = fmt.say.entry("variant")
    buttons = [menu.labelled(fmt.variant(name), commands.ScheduleTable(at, name)) for name in variants]
    key = "desk.next_variant" if game.format is Format.BLITZ else "desk.variant"
    return Screen(fmt.say(key), menu.rows(*in_rows(buttons, 2), back=DESK))


def which_hand(menu: Menu, game: GameView) -> Screen:
    fmt, told, buttons = menu.fmt, [], []
    for table in game.tables:
        if table.hand is not None:
            told.append(fmt.say("desk.running", hand=table.hand, names=fmt.names(table.players)))
            buttons.append(
                menu.labelled(fmt.say("table.hand", hand=table.hand), commands.VoidHand(table.hand))
            )
    text = paragraphs(fmt.say("desk.which_hand"), Markup("\n").join(told))
    return Screen(text, menu.rows(*in_rows(buttons, 3)))


def how_much(menu: Menu, game: GameView, player: PlayerId) -> Screen:
    fmt = menu.fmt
    bankroll = {each.player: each.chips for each in game.standings}[player]
    amounts = ([sign * step * game.min_bet for step in _STEPS] for sign in (1, -1))
    rows = (
        [menu.labelled(fmt.signed(chips), MenuPage("adjust", (str(player), str(chips)))) for chips in row]
        for row in amounts
    )
    text = fmt.say("desk.how_much", name=fmt.name(player), chips=bankroll)
    return Screen(text, menu.rows(*rows, back=MenuPage("adjust")))


def why(menu: Menu, player: PlayerId, chips: Chips) -> Screen:
    fmt, path = menu.fmt, (str(player), str(chips))
    reasons = [menu.labelled(fmt.say(f"desk.{each}"), MenuPage("adjust", (*path, each))) for each in REASONS]
    text = fmt.say("desk.why", name=fmt.name(player), change=fmt.signed(chips))
    return Screen(text, menu.rows(reasons, back=MenuPage("adjust", path[:1])))
