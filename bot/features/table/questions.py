"""What can take the place of a panel's buttons until it is answered, or its turn is over."""

from dataclasses import dataclass
from typing import TypeAlias

from markupsafe import Markup

from bot.features.showdown import answers as showdown
from bot.features.showdown.card_chooser import CardChooser, card_chooser
from bot.features.table import controls, sizing
from bot.features.table.answers import confirm_move
from bot.features.table.controls import Rows
from bot.features.table.detail import Detail
from bot.render.formatter import Formatter
from bot.render.screen import lines
from shared.model.answers import ConfirmAccusation, ConfirmLie, ConfirmMove
from shared.model.betting import StandingBet
from shared.model.units import Chips
from shared.model.views import SeatView, TableView


@dataclass(frozen=True, slots=True)
class BetSize:
    """The bet to which the player to act has stepped."""

    stand: StandingBet
    amount: Chips


@dataclass(frozen=True, slots=True)
class WholeTable:
    """All that a panel had no room for."""

    hand: int
    ranks: bool = False
    """The ranks and the game in brief, instead."""


Posed: TypeAlias = ConfirmMove | BetSize | ConfirmLie | CardChooser | ConfirmAccusation | WholeTable


def belongs(posed: Posed, view: SeatView) -> bool:
    """Whether it is about what that player can do now."""
    table = view.table
    match posed:
        case ConfirmMove() | BetSize():
            return is_about_the_turn(posed, table) and bool(table.turn and table.turn.player == view.player)
        case ConfirmLie():
            return posed.yes.hand == table.hand and view.showing is not None and not table.paused
        case CardChooser():
            return posed.draft.hand == table.hand and view.showing is not None and not table.paused
        case ConfirmAccusation():
            is_open = view.accusing is not None and view.accusing.accused is None
            return posed.yes.hand == table.hand and is_open and not table.paused
        case WholeTable():
            return posed.hand == table.hand


def is_about_the_turn(posed: ConfirmMove | BetSize, table: TableView) -> bool:
    stand = posed.stand if isinstance(posed, BetSize) else posed.yes.stand
    return table.turn is not None and table.turn.stand == stand and not table.paused


def asked(fmt: Formatter, view: SeatView, posed: Posed, detail: Detail) -> tuple[Markup, Rows]:
    table = view.table
    match posed:
        case BetSize() if turn := table.turn:
            text = sizing.question(fmt, table, turn, posed.amount)
            rows = [controls.passive(fmt, table, turn), *sizing.steps(fmt, table, turn, posed.amount)]
        case CardChooser():
            text, rows = card_chooser(fmt, posed, detail)
        case ConfirmLie():
            text, rows = showdown.confirm_lie(fmt, posed)
        case ConfirmAccusation():
            text, rows = showdown.confirm_accusation(fmt, posed, view, detail)
        case ConfirmMove():
            question = confirm_move(fmt, posed, view.player, None)
            text, rows = question.text, list(map(list, question.keyboard))
        case _:
            raise ValueError("it is no question here")
    return with_clock(fmt, text, table) if table.prompt and view.player in table.prompt.asked else text, rows


def with_clock(fmt: Formatter, text: Markup, table: TableView) -> Markup:
    clock = fmt.say("seat.clock", time=fmt.countdown(table.prompt)) if table.prompt else None
    return lines(text, clock or None)
