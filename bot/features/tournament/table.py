"""A tournament's part of a table: its heading, its notes, and its own buttons."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.features.table.controls import Rows
from bot.render.formatter import Formatter
from bot.render.screen import Screen, dotted, in_rows, lines
from shared.model import commands
from shared.model.answers import NumbersPicked
from shared.model.cards import DECK
from shared.model.tournament import PickedNumbers, TournamentTable
from shared.model.units import PlayerId
from shared.model.views import HoldReason, Phase, SeatSummary, TableView


def heading(fmt: Formatter, table: TableView, own: TournamentTable) -> Iterator[Markup]:
    say, progress = fmt.say, own.progress
    title = [
        say("tournament.half", half=progress.half) if progress.half else None,
        say("tournament.final") if table.final else None,
        say("table.numbered", table=table.id) if table.parallel else None,
        say("tournament.level", level=table.day),
        say("table.hand", hand=table.hand) if table.hand else None,
    ]
    yield fmt.title(say("table.title", title=dotted(*title), variant=fmt.variant(table.variant)))
    yield say("table.no_limit", stakes=say("table.blinds", small=table.min_bet // 2, big=table.min_bet))
    level, half = progress.level_ends_at, progress.half_ends_at
    if half is not None and (level is None or half <= level):
        yield say("tournament.half_ends", time=fmt.time(half, progress.timezone))
    elif level is not None:
        yield say(
            "tournament.level_ends", big=progress.next_big_blind, time=fmt.time(level, progress.timezone)
        )


def notes(fmt: Formatter, table: TableView, own: TournamentTable) -> Markup:
    """What goes under the seats."""
    say, blinds = fmt.say, own.blinds
    dealt = {line.seat for line in table.seats if line.dealt_in}
    out = (
        say("tournament.seated", seat=each.seat, name=fmt.name(each.player))
        for each in table.seats
        if each.player in own.out
    )
    return lines(
        say("tournament.dead_button", seat=blinds.button) if blinds and blinds.button not in dealt else None,
        say("tournament.dead_small_blind")
        if blinds and blinds.small_blind is None and not table.street
        else None,
        say("tournament.out", names=say.series(out)) if own.out else None,
        say("tournament.board_numbers", numbers=numbers(own.picks.board))
        if own.picks and own.picks.board
        else None,
    )


def seat_notes(fmt: Formatter, line: SeatSummary, own: TournamentTable, *, is_own: bool) -> Iterator[Markup]:
    """The reader's own numbers stand beside their cards instead, in the same order."""
    if own.picks and not is_own and (picked := own.picks.own.get(line.player)):
        yield fmt.say("tournament.numbers", numbers=numbers(picked))
    if line.player in own.penalised:
        yield fmt.say("tournament.penalty")


def numbers_taken(fmt: Formatter, answer: NumbersPicked) -> Screen:
    key = "tournament.picked_so_far" if answer.missing else "tournament.picked"
    return Screen(fmt.say(key, numbers=numbers(answer.numbers), count=answer.missing))


def numbers(picked: tuple[int, ...]) -> str:
    return " ".join(map(str, picked))


def grid(fmt: Formatter, table: TableView, picks: PickedNumbers) -> Rows:
    """A number that is taken keeps its place, so that none moves under a finger."""
    buttons = (
        fmt.button(
            "taken" if n in picks.taken else "number", commands.PickNumbers((n,), table.hand), number=n
        )
        for n in range(1, len(DECK) + 1)
    )
    for_me = fmt.button("pick_for_me", commands.PickNumbers(hand=table.hand), "success")
    return [*in_rows(buttons, 8), [for_me, fmt.button("auto_pick", commands.AutoPick(on=True))]]


def in_the_group(fmt: Formatter, table: TableView, own: TournamentTable) -> Rows:
    """Those of the GM are there for all to see, and refuse anyone else."""
    side_game = fmt.button("side_game", commands.RotatePlayers())
    if table.paused:
        return []
    if table.phase in (Phase.PICKING_BOARD, Phase.PICKING) and own.picks:
        return grid(fmt, table, own.picks)
    if table.phase is Phase.RETURNING:
        return [[fmt.button("back", commands.Ready(), "success"), fmt.button("go_ahead", commands.Begin())]]
    if table.held is HoldReason.GM_TO_BEGIN:
        return [[side_game, fmt.button("begin_half", commands.Begin(), "primary")]]
    if table.held is HoldReason.TOO_FEW_IN:
        return [[side_game]]
    return [[fmt.button("back", commands.Sit(), "primary")]] if table.held is HoldReason.ALL_AWAY else []


def ask(
    fmt: Formatter, table: TableView, own: TournamentTable, player: PlayerId
) -> tuple[Markup, Rows] | None:
    """What a player is asked other than to bet, if anything."""
    say = fmt.say
    if table.prompt and not table.paused and player in own.awaited:
        time = fmt.countdown(table.prompt)
        if own.picks is None:
            return say("tournament.come_back", time=time), [[fmt.button("back", commands.Ready(), "success")]]
        key = "tournament.pick_own" if own.picks.has_board else "tournament.pick_board"
        return say(key, count=own.picks.missing_from(player), time=time), grid(fmt, table, own.picks)
    if player in own.out:
        return say("tournament.you_are_out"), [[fmt.button("side_game_over", commands.Ready())]]
    return None


def at_leisure(fmt: Formatter, own: TournamentTable, line: SeatSummary) -> Rows:
    away = None if line.away else fmt.button("step_away", commands.GoAway())
    by_hand = (
        fmt.button("pick_myself", commands.AutoPick(on=False)) if line.player in own.auto_pickers else None
    )
    return [[button for button in (away, by_hand) if button]]
