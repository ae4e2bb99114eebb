"""Choosing the cards to show, true or not, and what to declare (C8, C10)."""

from dataclasses import replace

from engine_service.rules.championship import game_time
from engine_service.rules.championship.hand import accusing, claims
from engine_service.rules.championship.hand.verdict import check_cards, check_declaration, check_known, is_lie
from engine_service.rules.championship.state import RunningHand, ShowChoice, Step, Table
from engine_service.rules.dice import Dice
from engine_service.rules.exceptions import Refused
from engine_service.rules.poker import high_low
from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.open_cards import OpenCards
from engine_service.rules.room import prompts
from engine_service.rules.waits import LONG_THOUGHT
from shared.model.answers import Answer, ComposeMenu, ConfirmLie, WillShow
from shared.model.cards import Cards, Side
from shared.model.commands import ComposeHand, Show
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, TableId
from shared.model.views import FineCost, HandClaim, Phase, ShowOption


def begin(step: Step, table_id: TableId) -> None:
    play = step.play(table_id)
    choices = {p: choice for p, choice in play.choices.items() if not _lapses(step, play, p, choice)}
    play = replace(play, phase=Phase.SHOWING, choices=choices)
    step.put_play(table_id, play)
    choosers = (play.players[p] for p in play.hand.betting.live if may_lie(play, p) or play.hand.high_low)
    prompts.ask(
        step,
        table_id,
        [player for player in choosers if not step.seat(table_id, player).away],
        seconds=play.terms.show_time,
        thought=LONG_THOUGHT,
        floor=play.terms.show_floor,
        # A prepared lie that the real cards have overtaken stands, but its player may think again.
        answered=[play.players[position] for position in choices if not is_useless_lie(play, position)],
    )


def show(step: Step, player: PlayerId, command: Show) -> Answer:
    table, play, position = _before_the_reveal(step, player, command.hand, command)
    hand = play.hand
    real, open_cards = hand.hidden(position), hand.open(position)
    lie = command.cards is not None and is_lie(command.cards, real)
    cards = (command.cards or ()) if lie else real
    if lie:
        check_cards(cards, hand.variant.hidden_at_showdown)
    check_declaration(cards, open_cards, command.side, is_high_low=hand.high_low)
    side = (command.side or Side.HIGH) if hand.high_low else None
    shown, cost = claims.claim(cards, open_cards, side), if_caught(step, play, position)
    betrays = _betrays(step, play, position, cards)

    if lie:
        if not may_lie(play, position):
            raise Refused(Code.ALL_IN_CANNOT_LIE)
        liar, when = step.player(player), play.terms.lies_out
        first = not liar.confirmed_a_lie
        if (first or betrays or when is not liar.confirmed_for) and not command.confirmed:
            yes = Show(cards, play.number, confirmed=True, side=side)
            return ConfirmLie(yes, _offer(step, play, position, shown), first, cost, when)
        step.put(replace(liar, confirmed_a_lie=True, confirmed_for=when))

    # The real cards are kept as None, since an exchange or a last card can still change them.
    choice = ShowChoice(cards if lie else None, side or Side.HIGH, warned=betrays)
    step.put_play(table.id, replace(play, choices={**play.choices, position: choice}))
    step.redraw(table.id)
    if play.phase is Phase.SHOWING and prompts.note_answer(step, table.id, player):
        accusing.begin(step, table.id)
    return WillShow(shown, lie, cost)


def compose(step: Step, player: PlayerId, command: ComposeHand) -> ComposeMenu:
    _, play, position = _before_the_reveal(step, player, command.hand, None)
    cards, count = command.cards, play.hand.variant.hidden_at_showdown
    if not may_lie(play, position):
        raise Refused(Code.ALL_IN_CANNOT_LIE)
    check_known(cards)
    if len(cards) > count:
        raise Refused(Refusal(Code.WRONG_CARD_COUNT, number=count))
    if len(cards) == count:
        offers = tuple(
            _offer(step, play, position, each) for each in declarations(play, cards, play.hand.open(position))
        )
    else:
        offers = () if cards else ready_lies(step, play, position)
    hand = play.hand
    return ComposeMenu(
        play.number,
        cards,
        count,
        hand.hidden(position),
        hand.open(position).cards,
        offers,
        if_caught(step, play, position),
        play.terms.lies_out,
    )


def declarations(play: RunningHand, cards: Cards, open_cards: OpenCards) -> tuple[HandClaim, ...]:
    sides = high_low.sides(cards, open_cards) if play.hand.high_low else (None,)
    return tuple(claims.claim(cards, open_cards, side) for side in sides)


def ready_lies(step: Step, play: RunningHand, position: Position) -> tuple[ShowOption, ...]:
    hand = play.hand
    # Unsalted, so that a word or a newcomer cannot change the lies that are on offer.
    lot = Dice(step.game.dice.seed).number(f"hand/{play.number}/lies/{position}")
    count = hand.variant.hidden_at_showdown
    ready = claims.ready_lies(
        hand.hidden(position), count, hand.open(position), lot, is_high_low=hand.high_low
    )
    return tuple(_offer(step, play, position, each) for each in ready)


def may_lie(play: RunningHand, position: Position) -> bool:
    return play.terms.all_in_lies or play.hand.betting.stacks[position] > 0


def is_useless_lie(play: RunningHand, position: Position) -> bool:
    real, shown = play.hand.hidden(position), play.shown(position)
    if not is_lie(shown, real):
        return False
    lie, truth = (
        high_low.enter(cards, play.hand.open(position), play.declared(position)) for cards in (shown, real)
    )
    better_high, better_low = lie.high > truth.high, lie.low > truth.low
    return not ((better_high and lie.side is not Side.LOW) or (better_low and lie.side is not Side.HIGH))


def if_caught(step: Step, play: RunningHand, position: Position) -> FineCost:
    fines, player = play.terms.fines, step.player(play.players[position])
    return game_time.cost_to(step, player.id, fines.cost(player.net_chips, fines.liar_keeps))


def _before_the_reveal(
    step: Step, player: PlayerId, hand: int | None, command: Show | None
) -> tuple[Table, RunningHand, Position]:
    table, play, position = prompts.live_hand(step, player, hand, command)
    if play.phase is Phase.ACCUSING:
        raise Refused(Code.ALREADY_SHOWN)
    return table, play, position


def _lapses(step: Step, play: RunningHand, position: Position, choice: ShowChoice) -> bool:
    """A prepared lie is dropped if an all-in has forbidden it, or later cards call for C16's warning."""
    if choice.cards is None:
        return False
    return not may_lie(play, position) or (not choice.warned and _betrays(step, play, position, choice.cards))


def _offer(step: Step, play: RunningHand, position: Position, shown: HandClaim) -> ShowOption:
    return ShowOption(
        shown,
        odds=claims.honest_odds(shown, play.hand.open(position)),
        jackpot=_could_earn_a_jackpot(step, play, position, shown.cards),
        betrays=_betrays(step, play, position, shown.cards),
    )


def _could_earn_a_jackpot(step: Step, play: RunningHand, position: Position, cards: Cards) -> bool:
    hand, jackpots = play.hand, play.terms.jackpots
    high, board = hand.open(position).high(cards), hand.variant.open_cards(hand.board)
    had = step.player(play.players[position]).jackpots_on(step.game.day.number)
    return had < jackpots.per_day and any(
        jackpots.prize(high, board, takes_main_pot=takes) for takes in (True, False)
    )


def _betrays(step: Step, play: RunningHand, position: Position, cards: Cards) -> bool:
    lie = is_lie(cards, play.hand.hidden(position))
    return (
        lie and not play.terms.jackpots.paid_for_lies and _could_earn_a_jackpot(step, play, position, cards)
    )
