"""A player's own panel: the table, their cards, and whatever they are being asked."""

from markupsafe import Markup

from bot.render import controls, hint, showdown, sizing
from bot.render import table as public
from bot.render.controls import Rows
from bot.render.screen import Button, Screen, keyboard, lines, paragraphs
from bot.render.tournament import table as tournament
from bot.render.voice import Voice, by_rank
from shared.model.betting import EarlyMove
from shared.model.cards import Cards
from shared.model.commands import ComposeHand, Exchange, Leave, MarkCard, QueueMove, ViewSeat
from shared.model.units import Chips
from shared.model.views import CardChoiceView, EarlyMoveView, Phase, SeatView

_SHORT_LABEL = 20


def private_panel(voice: Voice, view: SeatView, size: Chips | None = None) -> Screen:
    """`size` is the bet that the player to act has stepped to, if they are choosing one."""
    ask, buttons = _ask(voice, view, size)
    if view.seated and view.line.away:
        ask, buttons = (
            lines(ask, voice.say("seat.away")),
            [*buttons, [voice.button("back", ViewSeat(), "primary")]],
        )
    if view.real:
        # Beside "Accuse Ann" it would read as part of that, and beside cards as one more card.
        ranks = hint.button(voice, view.table)
        buttons = (
            [*buttons, [ranks]]
            if view.accusing or view.table.phase is Phase.TURNING_UP
            else _with_hint(buttons, ranks)
        )
    face_up = view.line.open if view.seated else ()
    cards = voice.say("seat.cards", claim=voice.claim(view.real, face_up)) if view.real else None
    overview = lines(public.overview(voice, view.table, reader=view.player), cards)
    return Screen(
        paragraphs(overview, showdown.shown_hands(voice, view), ask), keyboard(*buttons), secret=True
    )


def cards_pop_up(voice: Voice, view: SeatView) -> Markup:
    say, table = voice.say, view.table
    if table.tournament and view.player in table.tournament.out:
        return say("refusal.at_side_game")
    if view.real is None:
        return say("seat.no_chips" if view.seated and not view.line.chips else "seat.not_dealt")
    cards = voice.hidden(view.real.cards)
    if view.choosing:  # The group's buttons name cards by these numbers.
        cards = "   ".join(
            f"{place + 1}: {voice.cards((card,))}" for place, card in enumerate(view.real.cards)
        )
    open_cards = voice.cards(view.line.open + table.board)
    return lines(
        say("card.claim", cards=cards, hand=voice.worth(view.real)),
        say("seat.pop_up_open", cards=open_cards) if open_cards else None,
        say("seat.pop_up_chips", pot=table.pot, chips=view.line.chips),
    )


def marked(voice: Voice, cards: Cards, *, exchange: bool, done: bool) -> Markup:
    key = "seat.will_turn_up" if not exchange else "seat.will_exchange" if done else "seat.marked"
    return voice.say(key if cards else f"{key}_none", cards=voice.hidden(cards))


def queued(voice: Voice, move: EarlyMove | None) -> Markup:
    return voice.say(f"seat.queued_{move or 'nothing'}")


def _ask(voice: Voice, view: SeatView, size: Chips | None) -> tuple[Markup, Rows]:
    table = view.table
    if table.tournament and (asked := tournament.ask(voice, table, table.tournament, view.player)):
        return asked
    if table.prompt and not table.paused:
        time = voice.countdown(table.prompt)
        if (turn := table.turn) and turn.player == view.player:
            key = "seat.turn_price" if turn.options.to_call else "seat.turn_free"
            ask = voice.say(key, amount=turn.options.to_call, time=time)
            if size is not None:
                rows = [controls.passive(voice, table, turn), *sizing.steps(voice, table, turn, size)]
                return lines(ask, sizing.question(voice, table, turn, size)), rows
            return lines(_secrets(voice, view), ask), [
                *controls.betting(voice, table, turn),
                [b for b in (sizing.other(voice, table, turn),) if b],
            ]
        if view.choosing and view.real:
            return _choosing(voice, view, view.choosing, view.real.cards, time)
        if view.showing and table.phase is Phase.SHOWING:
            return showdown.showing(voice, view, view.showing, time)
        if view.accusing:
            return showdown.accusing(voice, view, view.accusing, time)
    return lines(_secrets(voice, view), public.status(voice, table)), _while_waiting(voice, view)


def _with_hint(rows: Rows, hint_button: Button) -> Rows:
    """It shares the last row if that holds one short button, since every row takes a thumb's height."""
    *above, last = [row for row in rows if row] or [[]]
    if sum(len(button.label) for button in last) <= _SHORT_LABEL:
        return [*above, [*last, hint_button]]
    return [*above, last, [hint_button]]


def _secrets(voice: Voice, view: SeatView) -> Markup | None:
    """What the player has settled in advance."""
    move = view.early.queued if view.early else None
    return lines(queued(voice, move) if move else None, showdown.chosen(voice, view.showing)) or None


def _while_waiting(voice: Voice, view: SeatView) -> Rows:
    table, rows = view.table, []
    if view.early and not table.paused:
        rows.append([_queue_button(voice, view.early, move) for move in view.early.moves])
    if view.showing and view.showing.may_lie and not table.paused:
        rows.append([voice.button("prepare", ComposeHand(hand=table.hand))])
    if view.seated and not table.compulsory:
        rows += controls.hosting(voice, table, at_leisure=view.showing is None)
        rows.append([voice.button("leave", Leave())])
    if table.tournament and view.early is None:
        rows += tournament.at_leisure(voice, table.tournament, view.line)
    return rows


def _queue_button(voice: Voice, early: EarlyMoveView, move: EarlyMove) -> Button:
    """Pressing the one that is queued takes it back."""
    folds = {EarlyMove.FOLD, EarlyMove.CHECK_OR_FOLD}
    if move is early.queued or (early.to_call and {move, early.queued} == folds):
        return voice.button("unqueue", QueueMove(early.stand), "primary")
    return voice.button(f"queue_{move}", QueueMove(early.stand, move), amount=early.to_call)


def _choosing(
    voice: Voice, view: SeatView, choosing: CardChoiceView, cards: Cards, time: Markup
) -> tuple[Markup, Rows]:
    hand, exchange = view.table.hand, view.table.phase is Phase.EXCHANGING
    picked = tuple(cards[place] for place in choosing.marked)
    toggles = [
        voice.button(
            "card" if place not in choosing.marked else "card_out" if exchange else "card_up",
            MarkCard(place, hand),
            "primary" if place in choosing.marked else None,
            card=voice.cards((cards[place],)),
        )
        for place in sorted(range(len(cards)), key=lambda place: by_rank(cards[place]), reverse=True)
    ]
    if choosing.done:
        done = lines(marked(voice, picked, exchange=exchange, done=True), voice.say("seat.others"))
        return done, [] if exchange else [toggles]
    if not exchange:
        return voice.say("seat.turning_up", time=time, card=voice.cards(cards[-1:])), [toggles]
    last_word = voice.button(
        "exchange" if picked else "stand_pat", Exchange(hand=hand), "success", count=len(picked)
    )
    return voice.say("seat.exchanging", time=time), [toggles, [last_word]]
