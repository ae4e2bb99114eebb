"""Choosing the cards to show, true or not (C8)."""

from dataclasses import replace

from engine_service.rules.championship import accusing, prompts
from engine_service.rules.championship.lies import claim
from engine_service.rules.championship.settlement import settle
from engine_service.rules.championship.state import Play
from engine_service.rules.championship.step import Step
from engine_service.rules.poker.betting import Position
from engine_service.rules.signals import Refused
from engine_service.rules.waits import LONG_THOUGHT
from shared.model.answers import Answer, ConfirmLie, WillShow
from shared.model.cards import DECK
from shared.model.commands import Show
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, TableId
from shared.model.views import Cost, Phase


def begin(step: Step, table_id: TableId) -> None:
    play = replace(step.play(table_id), phase=Phase.SHOWING)
    choosers = [position for position in play.hand.betting.live if may_lie(play, position)]
    # A lie prepared before going all-in lapses where all-in players cannot lie.
    choices = {position: cards for position, cards in play.choices.items() if position in choosers}
    step.put_play(table_id, replace(play, choices=choices))
    prompts.ask(
        step,
        table_id,
        [play.players[position] for position in choosers if not step.player(play.players[position]).away],
        seconds=play.terms.show_time,
        thought=LONG_THOUGHT,
        floor=play.terms.show_floor,
        answered=[play.players[position] for position in choices],
    )


def show(step: Step, player: PlayerId, command: Show) -> Answer:
    table, play, position = prompts.live_hand(step, player, command.hand, command.sent_at)
    if play.phase is Phase.ACCUSING:
        raise Refused(Code.ALREADY_SHOWN)
    real = play.hand.hidden(position)
    cards = real if command.cards is None else command.cards
    if not set(cards) <= set(DECK):
        raise Refused(Code.UNKNOWN_CARD)
    if len(cards) != len(real):
        raise Refused(Refusal(Code.WRONG_CARD_COUNT, number=len(real)))

    lie = sorted(cards) != sorted(real)
    shown, cost = claim(cards, play.hand.board), if_caught(play, position)
    if lie and not may_lie(play, position):
        raise Refused(Code.ALL_IN_CANNOT_LIE)
    if lie and not step.player(player).has_lied:
        if not command.confirmed:
            return ConfirmLie(Show(cards, play.number, confirmed=True), shown, cost)
        step.put(replace(step.player(player), has_lied=True))

    step.put_play(table.id, replace(play, choices={**play.choices, position: cards}))
    step.redraw(table.id)
    if play.phase is Phase.SHOWING and prompts.note_answer(step, table.id, player):
        accusing.begin(step, table.id)
    return WillShow(shown, lie, cost)


def stop_waiting_for(step: Step, table_id: TableId, player: PlayerId) -> None:
    """For a player who goes away during a showdown, and so takes the defaults (P7)."""
    play = step.table(table_id).play
    if play and play.phase is not Phase.BETTING and prompts.note_answer(step, table_id, player):
        move_on = accusing.begin if play.phase is Phase.SHOWING else settle
        move_on(step, table_id)


def may_lie(play: Play, position: Position) -> bool:
    return play.terms.all_in_lies or play.hand.betting.stacks[position] > 0


def if_caught(play: Play, position: Position) -> Cost:
    return play.terms.fines.cost(play.hand.betting.stacks[position], play.terms.fines.liar_keeps)
