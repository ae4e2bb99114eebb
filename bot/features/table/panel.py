"""A player's own panel: what they decide on, right above its buttons, and as much more as fits a phone."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.features.showdown import accusing
from bot.features.table import hint, public, questions, seat
from bot.features.table.detail import FULLEST_FIRST, Detail
from bot.features.table.questions import Posed
from bot.features.tournament.deck_numbers import with_numbers
from bot.render.formatter import Formatter
from bot.render.screen import (
    Button,
    Keyboard,
    Screen,
    fullest_that_fits,
    is_uncut,
    keyboard,
    lines,
    paragraphs,
)
from shared.model.answers import ConfirmMove
from shared.model.betting import Move
from shared.model.commands import ViewSeat
from shared.model.views import Phase, SeatSummary, SeatView


def seat_panel(
    fmt: Formatter, view: SeatView, posed: Posed | None = None, tool: Button | None = None
) -> Screen:
    """`posed` takes the place of its buttons. `tool` is one more button, which is no move."""
    if view.seated and view.line.away:
        return away(fmt, fmt.say("seat.away" if view.table.compulsory else "seat.away_standing"))
    if isinstance(posed, questions.WholeTable):
        return _ranks(fmt, view) if posed.ranks else _whole_table(fmt, view)
    return fullest_that_fits(draft(fmt, view, detail, posed, tool) for detail in FULLEST_FIRST)


def away(fmt: Formatter, why: Markup) -> Screen:
    """It says nothing of the table, so that it need never change."""
    return Screen(fmt.with_group(why), keyboard([fmt.button("back", ViewSeat(), "primary")]))


def draft(
    fmt: Formatter, view: SeatView, detail: Detail, posed: Posed | None = None, tool: Button | None = None
) -> Screen:
    if posed:
        question, rows = questions.asked(fmt, view, posed, detail)
        cards = _cards(fmt, view) if detail > Detail.BARE else [_own_cards(fmt, view)]
        about = lines(public.short_title(fmt, view.table), *cards)
        if isinstance(posed, ConfirmMove) and detail is Detail.FULL:
            about = _table(fmt, view, Detail.BRIEF)
        return Screen(paragraphs(about, question), keyboard(*rows), secret=True)
    ask, rows = seat.ask(fmt, view, detail)
    more = hint.button(fmt, view.table, is_whole=detail is Detail.FULL) if view.real else None
    if view.accusing:  # Beside "Accuse Ann" a tool would read as part of that.
        buttons = (*_with_tools(keyboard(*rows[:1]), more, tool), *keyboard(*rows[1:]))
    elif view.table.phase is Phase.TURNING_UP:  # And beside cards, as one more card.
        buttons = keyboard(*rows, [more, tool])
    else:
        buttons = _with_tools(keyboard(*rows), more, tool)
    return Screen(paragraphs(_table(fmt, view, detail), ask), buttons, secret=True)


def _whole_table(fmt: Formatter, view: SeatView) -> Screen:
    ask, _ = seat.ask(fmt, view, Detail.FULL)
    buttons = [fmt.button("menu_back", None), hint.ranks_button(fmt, view.table)]
    return Screen(paragraphs(_table(fmt, view, Detail.FULL), ask), keyboard(buttons), secret=True)


def _ranks(fmt: Formatter, view: SeatView) -> Screen:
    """Their cards and their clock come last, where they stay in view."""
    own = lines(*_cards(fmt, view))
    foot = questions.with_clock(fmt, own, view.table) if seat.is_asked(view) else own
    text = paragraphs(
        hint.five_lines(fmt, hint.HONEST if view.table.tournament else view.table.variant), foot
    )
    return Screen(text, keyboard([fmt.button("menu_back", None)]), secret=True)


def _table(fmt: Formatter, view: SeatView, detail: Detail) -> Markup:
    table = view.table
    if view.accusing:
        return accusing.overview(fmt, view, view.accusing, detail)
    if detail is Detail.FULL:
        shown = lines(*(public.shown_hand(fmt, line) for line in table.seats))
        return paragraphs(lines(public.overview(fmt, table, view.player), _own_cards(fmt, view)), shown)
    title = public.short_title(fmt, table, with_variant=not table.street)
    if table.phase is Phase.ACCUSING:
        seats = [accusing.short_hand(fmt, line) for line in table.seats if line.shown]
    else:
        listed = [line for line in table.seats if _matters(view, line, detail)]
        seats = [public.short_seat(fmt, table, line, view.player) for line in listed]
        rivals = (
            line for line in table.seats if line.dealt_in and not line.folded and line.player != view.player
        )
        if (unlisted := sum(line not in listed for line in rivals)) and table.phase is Phase.BETTING:
            seats.append(fmt.say("table.others_in", count=unlisted))
    return lines(title, *seats, *_cards(fmt, view))


def _matters(view: SeatView, line: SeatSummary, detail: Detail) -> bool:
    table, is_own = view.table, line.player == view.player
    if not public.has_cards(table):
        return detail is Detail.BRIEF and (is_own or table.hand is None)
    if table.phase is not Phase.BETTING:
        return detail is Detail.BRIEF and line.dealt_in and not line.folded and not is_own
    if detail is Detail.BRIEF:
        return is_own or (line.dealt_in and not line.folded)
    return is_own or (line.last is not None and line.last.move in (Move.BET, Move.RAISE) and not line.folded)


def _cards(fmt: Formatter, view: SeatView) -> Iterator[Markup | None]:
    if public.has_cards(view.table):
        yield from public.middle(fmt, view.table, view.player)
        yield _own_cards(fmt, view)


def _own_cards(fmt: Formatter, view: SeatView) -> Markup | None:
    if view.real is None:
        return None
    line = fmt.say("seat.cards", claim=fmt.claim(view.real, view.line.open if view.seated else ()))
    tournament = view.table.tournament
    return with_numbers(fmt, line, view.real.cards, view.player, tournament.picks if tournament else None)


def _with_tools(rows: Keyboard, *tools: Button | None) -> Keyboard:
    """They share the last row if there is room, since every row takes a thumb's height."""
    *above, last = rows or [()]
    wanted = [tool for tool in tools if tool]
    for count in range(len(wanted), 0, -1):
        if len(last) < 2 and is_uncut(shared := [*last, *wanted[:count]]):
            return keyboard(*above, shared, wanted[count:])
    return keyboard(*above, last, wanted)
