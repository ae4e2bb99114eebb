"""What a player's panel asks of them, or offers while they wait, and the pop-ups about their cards."""

from markupsafe import Markup

from bot.features.onlookers import guesses
from bot.features.showdown import accusing
from bot.features.showdown import screens as showdown
from bot.features.table import controls, public, sizing
from bot.features.table.controls import Rows
from bot.features.table.detail import Detail
from bot.features.tournament import table as tournament
from bot.render.formatter import Formatter, by_rank
from bot.render.screen import Button, dotted, in_rows, lines
from shared.model.betting import EarlyMove
from shared.model.cards import Cards
from shared.model.commands import ComposeHand, Exchange, Leave, MarkCard, QueueMove
from shared.model.views import CardChoiceView, EarlyMoveView, Phase, SeatView

_MARKED_IN_A_ROW = 3
"""Five cards fit a row only until they are marked, and no button may move under a thumb."""


def ask(fmt: Formatter, view: SeatView, detail: Detail) -> tuple[Markup, Rows]:
    table = view.table
    if table.tournament and (asked := tournament.ask(fmt, table, table.tournament, view.player)):
        return asked
    if table.prompt and not table.paused:
        time = fmt.countdown(table.prompt)
        if (turn := table.turn) and turn.player == view.player:
            other = sizing.other(fmt, table, turn)
            rows = [*controls.betting(fmt, table, turn), [other] if other else []]
            bank = (
                fmt.say("seat.bank", time=fmt.duration(view.time_bank))
                if view.time_bank and detail is Detail.FULL
                else None
            )
            return lines(_secrets(fmt, view), fmt.say("seat.turn", time=time), bank), rows
        if view.choosing and view.real:
            return _choosing(fmt, view, view.choosing, view.real.cards, time)
        if view.showing and table.phase is Phase.SHOWING:
            return showdown.showing(fmt, view, view.showing, time, detail)
        if view.accusing:
            return accusing.question(fmt, view, view.accusing, time, detail)
        if guesses.is_open(fmt, table):
            return lines(_missed(fmt, view), fmt.say("guess.question")), guesses.buttons(fmt, table)
    return lines(_missed(fmt, view), _secrets(fmt, view), public.status(fmt, table)), _while_waiting(
        fmt, view
    )


def is_asked(seat: SeatView) -> bool:
    prompt = seat.table.prompt
    return prompt is not None and seat.player in prompt.asked and not has_answered(seat)


def has_answered(seat: SeatView) -> bool:
    """For a prompt that several share. A turn's prompt is gone once it is answered."""
    table = seat.table
    if table.turn:
        return False
    if table.tournament:
        return seat.player not in table.tournament.awaited
    if seat.choosing:
        return seat.choosing.done
    if seat.showing and table.phase is Phase.SHOWING:
        return seat.showing.done
    return seat.accusing is not None and seat.accusing.accused is not None


def cards_pop_up(fmt: Formatter, view: SeatView) -> Markup:
    say, table = fmt.say, view.table
    if table.tournament and view.player in table.tournament.out:
        return say("refusal.at_side_game")
    if view.real is None:
        return say("seat.no_chips" if view.seated and not view.line.chips else "seat.not_dealt")
    cards = fmt.hidden(view.real.cards)
    if view.choosing:  # The group's buttons name cards by these numbers.
        cards = "   ".join(f"{place + 1}: {fmt.cards((card,))}" for place, card in enumerate(view.real.cards))
    open_cards = fmt.cards(view.line.open + table.board)
    return lines(
        say("card.claim", cards=cards, hand=fmt.worth(view.real)),
        say("seat.pop_up_open", cards=open_cards) if open_cards else None,
        dotted(public.pot(fmt, table, view.player), say("seat.pop_up_chips", chips=view.line.chips)),
    )


def marked(fmt: Formatter, cards: Cards, *, exchange: bool, done: bool) -> Markup:
    key = "seat.will_turn_up" if not exchange else "seat.will_exchange" if done else "seat.marked"
    return fmt.say(key if cards else f"{key}_none", cards=fmt.hidden(cards))


def queued(fmt: Formatter, move: EarlyMove | None) -> Markup:
    return fmt.say(f"seat.queued_{move or 'nothing'}")


def _missed(fmt: Formatter, view: SeatView) -> Markup | None:
    if not (view.seated and view.line.timed_out):
        return None
    return fmt.say("seat.timed_out_fold" if view.line.folded else "seat.timed_out_check")


def _secrets(fmt: Formatter, view: SeatView) -> Markup | None:
    """What the player has settled in advance."""
    move = view.early.queued if view.early else None
    return lines(queued(fmt, move) if move else None, showdown.chosen(fmt, view.showing)) or None


def _while_waiting(fmt: Formatter, view: SeatView) -> Rows:
    table, rows = view.table, []
    if view.early and not table.paused:
        rows.append([_queue_button(fmt, view.early, move) for move in view.early.moves])
    if view.showing and view.showing.may_lie and not table.paused:
        rows.append([fmt.button("prepare", ComposeHand(hand=table.hand))])
    if view.seated and not table.compulsory:
        rows += controls.hosting(fmt, table, at_leisure=view.showing is None)
        rows.append([fmt.button("leave", Leave())])
    if table.tournament and view.early is None:
        rows += tournament.at_leisure(fmt, table.tournament, view.line)
    return rows


def _queue_button(fmt: Formatter, early: EarlyMoveView, move: EarlyMove) -> Button:
    """Pressing the one that is queued takes it back."""
    folds = {EarlyMove.FOLD, EarlyMove.CHECK_OR_FOLD}
    if move is early.queued or (early.to_call and {move, early.queued} == folds):
        return fmt.button("unqueue", QueueMove(early.stand), "primary")
    return fmt.button(f"queue_{move}", QueueMove(early.stand, move), amount=early.to_call)


def _choosing(
    fmt: Formatter, view: SeatView, choosing: CardChoiceView, cards: Cards, time: Markup
) -> tuple[Markup, Rows]:
    hand, exchange = view.table.hand, view.table.phase is Phase.EXCHANGING
    chosen = tuple(cards[place] for place in choosing.marked)
    toggles = [
        fmt.button(
            "card" if place not in choosing.marked else "card_out" if exchange else "card_up",
            MarkCard(place, hand),
            "primary" if place in choosing.marked else None,
            card=fmt.cards((cards[place],)),
        )
        for place in sorted(range(len(cards)), key=lambda place: by_rank(cards[place]), reverse=True)
    ]
    if choosing.done:
        next_step = fmt.say("seat.others") if exchange else fmt.say("seat.can_change", time=time)
        return lines(marked(fmt, chosen, exchange=exchange, done=True), next_step), [] if exchange else [
            toggles
        ]
    if not exchange:
        return fmt.say("seat.turning_up", time=time, card=fmt.cards(cards[-1:])), [toggles]
    last_word = fmt.button(
        "exchange" if chosen else "stand_pat", Exchange(hand=hand), "success", count=len(chosen)
    )
    return fmt.say("seat.exchanging", time=time), [*in_rows(toggles, _MARKED_IN_A_ROW), [last_word]]
