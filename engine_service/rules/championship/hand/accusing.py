"""The reveal, and accusing a shown hand (C12)."""

from collections.abc import Sequence
from dataclasses import replace

from engine_service.rules.championship import game_time
from engine_service.rules.championship.hand.settlement import settle
from engine_service.rules.championship.hand.showdown import showdown_of, shown_by
from engine_service.rules.championship.hand.verdict import (
    Showdown,
    award,
    check_accusation,
    fine_liar,
    jackpots_shown,
)
from engine_service.rules.championship.state import RunningHand, Step, Table
from engine_service.rules.exceptions import Refused
from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.high_low import DeclaredHand
from engine_service.rules.room import prompts, seats
from engine_service.rules.waits import LONG_THOUGHT
from shared.model.answers import Answer, ConfirmAccusation, WillAccuse
from shared.model.commands import Accuse
from shared.model.notices import JackpotShown, ShownHand
from shared.model.refusals import Code
from shared.model.units import Chips, PlayerId, TableId
from shared.model.views import AccusationView, Phase, Suspect

_WORTHLESS = DeclaredHand(high=-1)


def begin(step: Step, table_id: TableId) -> None:
    play = replace(step.play(table_id), phase=Phase.ACCUSING)
    step.put_play(table_id, play)
    contenders = (step.seat(table_id, play.players[position]) for position in play.hand.betting.live)
    if prizes := jackpots_shown(showdown_of(step, play)):
        _open_to_the_field(step, step.table(table_id), play, list(prizes))
    elif present := [seat.player for seat in contenders if not seat.away]:
        prompts.ask(step, table_id, present, seconds=play.terms.accuse_time, thought=LONG_THOUGHT)
    else:
        settle(step, table_id)


def accuse(step: Step, player: PlayerId, command: Accuse) -> Answer:
    table, play = _hand_meant(step, player, command)
    if player in play.accusations:
        raise Refused(Code.ALREADY_ANSWERED)
    showdown, accuser = _with_accuser(step, play, player)
    at_seat = {table.seat_of(each).number: position for position, each in enumerate(play.players)}
    positions = tuple(sorted({at_seat.get(seat, -1) for seat in command.seats}))
    check_accusation(showdown, accuser, positions)
    if positions and not command.confirmed:
        choice = accusing(step, table, play, player)
        accused = tuple(suspect for suspect in choice.suspects if suspect.seat in command.seats)
        others = tuple(suspect for suspect in choice.suspects if suspect not in accused)
        yes = Accuse(tuple(suspect.seat for suspect in accused), play.number, confirmed=True)
        together = _if_right(showdown, accuser, positions)
        accused = tuple(replace(suspect, if_right=together) for suspect in accused)
        return ConfirmAccusation(yes, accused, others, choice.if_wrong)

    step.put_play(table.id, replace(play, accusations={**play.accusations, player: positions}))
    if prompts.note_answer(step, table.id, player):
        settle(step, table.id)
    return WillAccuse(tuple(play.players[position] for position in positions))


def accusing(step: Step, table: Table, play: RunningHand, player: PlayerId) -> AccusationView:
    """What is at stake, reckoned from public facts alone: every other hand stands as shown."""
    showdown, accuser = _with_accuser(step, play, player)
    fines, behind, entries = showdown.fines, showdown.behind, showdown.entries()
    if_passing = behind[accuser] + award(showdown.pots, entries).get(accuser, 0)
    if_wrong = game_time.cost_to(step, player, fines.cost(if_passing, fines.false_accuser_keeps))
    loss = if_passing if if_wrong.ruin else if_passing - if_wrong.left

    def suspect(liar: Position) -> Suspect:
        if_right = _if_right(showdown, accuser, [liar])
        gain, who = if_right - if_passing, play.players[liar]
        return Suspect(table.seat_of(who).number, who, if_right, loss / (loss + gain) if gain > 0 else None)

    accused = play.accusations.get(player)
    return AccusationView(
        suspects=tuple(suspect(position) for position in entries if position != accuser),
        if_wrong=if_wrong,
        accused=None if accused is None else tuple(play.players[each] for each in accused),
        lying=accuser in showdown.contenders and showdown.contenders[accuser].lied,
    )


def _if_right(showdown: Showdown, accuser: Position, liars: Sequence[Position]) -> Chips:
    """The accuser's bankroll if all of those are caught, and their real cards are worthless."""
    won = award(showdown.pots, showdown.entries() | dict.fromkeys(liars, _WORTHLESS))
    chips = [behind + won.get(position, 0) for position, behind in enumerate(showdown.behind)]
    return chips[accuser] + sum(
        fine_liar(liar, chips[liar], [accuser], showdown.fines).shares[accuser] for liar in liars
    )


def _open_to_the_field(step: Step, table: Table, play: RunningHand, winners: list[Position]) -> None:
    here = {seat.player: seat.away for seat in table.seats}
    present = [each for each in step.entrants if not here.get(each, seats.is_away(step, each))]
    step.put(replace(step.game, jackpot_hands={**step.game.jackpot_hands, play.number: table.id}))
    seconds = play.terms.jackpot_time
    prompts.ask(step, table.id, sorted(present), seconds=seconds, thought=LONG_THOUGHT, floor=seconds)
    hands = tuple(ShownHand(play.players[p], shown_by(play, p), (), None, play.hand.up(p)) for p in winners)
    step.announce(JackpotShown(play.number, table.tag, hands, seconds))


def _hand_meant(step: Step, player: PlayerId, command: Accuse) -> tuple[Table, RunningHand]:
    """The caller's own showdown comes before a jackpot at another table."""
    own_table, jackpots = step.entrant(player).table, step.game.jackpot_hands
    number = command.hand
    if number is None and jackpots:
        own = step.hand_of(player)
        at_own = own and own.phase is Phase.ACCUSING and (own.number in jackpots or own.holds_cards(player))
        number = own.number if own and at_own else min(jackpots)
    if number is not None and number in jackpots:
        step.require_unpaused()
        table, play = step.table(jackpots[number]), step.play(jackpots[number])
        if command.was_sent_before(play.dealt_at):
            raise Refused(Code.HAND_OVER)
        return table, play
    if own_table is None and number is not None:
        raise Refused(Code.HAND_OVER)
    table, play, _ = prompts.live_hand(step, player, number, command)
    if play.phase is not Phase.ACCUSING:
        raise Refused(Code.NOTHING_TO_ACCUSE)
    return table, play


def _with_accuser(step: Step, play: RunningHand, player: PlayerId) -> tuple[Showdown, Position]:
    if player in play.players:
        return showdown_of(step, play), play.players.index(player)
    return showdown_of(step, play, [player]), len(play.players)
