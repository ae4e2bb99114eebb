"""The reveal, and accusing a shown hand (C12)."""

from dataclasses import replace

from engine_service.rules.championship import prompts
from engine_service.rules.championship.settlement import settle
from engine_service.rules.championship.state import Play, Table
from engine_service.rules.championship.step import Step
from engine_service.rules.championship.verdict import fine_liar
from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.pots import award
from engine_service.rules.poker.ranking import strength
from engine_service.rules.signals import Refused
from engine_service.rules.waits import LONG_THOUGHT
from shared.model.answers import Answer, ConfirmAccusation, WillAccuse
from shared.model.commands import Accuse
from shared.model.refusals import Code
from shared.model.units import PlayerId, TableId
from shared.model.views import Cost, Phase, Suspect


def begin(step: Step, table_id: TableId) -> None:
    play = replace(step.play(table_id), phase=Phase.ACCUSING)
    step.put_play(table_id, play)
    contenders = (step.player(play.players[position]) for position in play.hand.betting.live)
    if present := [player.id for player in contenders if not player.away]:
        prompts.ask(step, table_id, present, seconds=play.terms.accuse_time, thought=LONG_THOUGHT)
    else:
        settle(step, table_id)


def accuse(step: Step, player: PlayerId, command: Accuse) -> Answer:
    table, play, position = prompts.live_hand(step, player, command.hand, command.sent_at)
    if play.phase is not Phase.ACCUSING:
        raise Refused(Code.NOTHING_TO_ACCUSE)
    if position in play.accusations:
        raise Refused(Code.ALREADY_ANSWERED)
    everyone = suspects(table, play, position)
    accused = tuple(suspect for suspect in everyone if suspect.seat in command.seats)
    if len(accused) != len(set(command.seats)):
        raise Refused(Code.CANNOT_ACCUSE_THAT)
    if accused and not command.confirmed:
        yes = Accuse(tuple(suspect.seat for suspect in accused), play.number, confirmed=True)
        others = tuple(suspect for suspect in everyone if suspect not in accused)
        return ConfirmAccusation(yes, accused, others, if_wrong(play, position))

    positions = tuple(play.players.index(suspect.player) for suspect in accused)
    step.put_play(table.id, replace(play, accusations={**play.accusations, position: positions}))
    if prompts.note_answer(step, table.id, player):
        settle(step, table.id)
    return WillAccuse(tuple(suspect.player for suspect in accused))


def suspects(table: Table, play: Play, accuser: Position) -> tuple[Suspect, ...]:
    betting = play.hand.betting

    def suspect(position: Position) -> Suspect:
        levy = fine_liar(position, betting.stacks[position], [accuser], play.terms.fines)
        player = play.players[position]
        return Suspect(table.seat_of(player).number, player, reward=levy.shares[accuser])

    return tuple(suspect(position) for position in betting.live if position != accuser)


def if_wrong(play: Play, position: Position) -> Cost:
    """Reckoned with every hand standing as shown, so that it rests on public facts alone."""
    hand, fines = play.hand, play.terms.fines
    won = award(hand.pots, {p: strength(play.shown(p) + hand.board) for p in hand.betting.live})
    return fines.cost(hand.betting.stacks[position] + won.get(position, 0), fines.false_accuser_keeps)
