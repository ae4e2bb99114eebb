"""What a player does in a duel. Nearly every command is answered with the duel as it then stands."""

from dataclasses import replace

from engine_service.rules.championship.duels import challenges, clocks, endings, playing, views
from engine_service.rules.championship.hand.showing import may_lie
from engine_service.rules.championship.hand.verdict import check_cards, is_lie
from engine_service.rules.championship.state import Duel, DuelHand, ShowChoice, Step
from engine_service.rules.exceptions import Refused
from engine_service.rules.poker.betting import Position
from shared.model import commands
from shared.model.answers import Answer, ConfirmDuelAccusation, Done, DoneResult, DuelShown, TimezoneSet
from shared.model.refusals import Code
from shared.model.units import PlayerId, TableId
from shared.model.views import Phase


def carry_out(step: Step, player: PlayerId, command: commands.DuelCommand) -> Answer:
    step.entrant(player)
    if isinstance(command, commands.SetTimezone):
        return TimezoneSet(clocks.set_timezone(step, player, command.name))
    step.require_running()
    match command:
        case commands.OfferDuel(rival=None, anyone=False):
            return challenges.menu(step, player, command.variant)
        case commands.OfferDuel():
            challenge = challenges.offer(step, player, command)
            return (
                _begun(step, player, challenge.number) if challenge.accepted else Done(DoneResult.CHALLENGED)
            )
        case commands.AnswerChallenge() if command.duel not in step.game.duels:
            challenges.answer(step, player, command)
            return _begun(step, player, command.duel) if command.accept else Done(DoneResult.CHALLENGE_OFF)
        case commands.AnswerChallenge():
            return DuelShown(views.duel_view(step, _table_of(step, player, command.duel), player))
        case commands.ViewDuel():
            return DuelShown(
                views.duel_view(step, _table_of(step, player, command.duel), player, command.hand)
            )
    return _move(step, player, command)


def _begun(step: Step, player: PlayerId, number: int) -> Answer:
    table = step.game.duels.get(number)
    return Done(DoneResult.DUEL_SOON) if table is None else DuelShown(views.duel_view(step, table, player))


def _table_of(step: Step, player: PlayerId, number: int) -> TableId:
    if (table := step.game.duels.get(number)) is None:
        raise Refused(Code.DUEL_OVER)
    if player not in step.duel(table).players:
        raise Refused(Code.NOT_YOUR_DUEL)
    return table


def _move(step: Step, player: PlayerId, command: commands.DuelMove) -> Answer:
    table = _table_of(step, player, command.duel)
    step.require_unpaused()
    duel = step.duel(table)
    match command:
        case commands.GiveOrder():
            duel = _order(duel, player, command)
        case commands.MarkInDuel():
            duel = _mark(duel, player, command)
        case commands.ShowInDuel():
            duel = _show(duel, player, command)
        case commands.RevealDuel():
            duel = _reveal(duel, player, command)
        case commands.AccuseInDuel():
            hands = _accused(step, duel, player, command)
            if hands and not command.confirmed:
                yes = commands.AccuseInDuel(duel.number, hands, confirmed=True)
                seen = views.duel_view(step, table, player)
                return ConfirmDuelAccusation(yes, seen, views.if_right(step, duel, player, hands))
            duel = replace(duel, answers={**duel.answers, player: hands})
    absent = tuple(each for each in duel.absent if each != player)
    step.put_duel(table, replace(duel, present=tuple(sorted({*duel.present, player})), absent=absent))
    playing.play_on(step, table)
    if not step.is_open(table):
        return Done(DoneResult.DUEL_OVER)
    with_lies = command.hand if isinstance(command, commands.MarkInDuel | commands.ShowInDuel) else None
    return DuelShown(views.duel_view(step, table, player, with_lies))


def _hand(duel: Duel, player: PlayerId, number: int) -> tuple[DuelHand, Position]:
    play = next((each for each in duel.open_hands if each.number == number), None)
    if play is None:
        raise Refused(Code.OUT_OF_DATE)
    return play, play.players.index(player)


def _order(duel: Duel, player: PlayerId, command: commands.GiveOrder) -> Duel:
    (play, position), order = _hand(duel, player, command.hand), command.order
    if not views.has_a_turn_to_come(play, position):
        raise Refused(Code.NO_TURN_TO_COME)
    if order and order.street != play.hand.street:  # They have not seen the cards that have come since.
        raise Refused(Code.OUT_OF_DATE)
    return duel.with_hand(playing.with_order(play, position, order))


def _mark(duel: Duel, player: PlayerId, command: commands.MarkInDuel) -> Duel:
    play, position = _hand(duel, player, command.hand)
    if not views.can_change_marks(play, position):
        raise Refused(Code.NOTHING_TO_MARK)
    if not 0 <= command.place < len(play.hand.hidden(position)):
        raise Refused(Code.NOT_YOUR_CARD)
    others = set() if play.hand.variant.streets[0].turn_up else set(play.marks[position])
    return duel.with_hand(
        replace(play, marks={**play.marks, position: tuple(sorted(others ^ {command.place}))})
    )


def _show(duel: Duel, player: PlayerId, command: commands.ShowInDuel) -> Duel:
    play, position = _hand(duel, player, command.hand)
    if not views.can_change_lies(duel, player):
        raise Refused(Code.ALREADY_SHOWN if duel.phase is Phase.ACCUSING else Code.ALREADY_ANSWERED)
    choices = {each: choice for each, choice in play.choices.items() if each != position}
    if command.cards is not None and is_lie(command.cards, play.hand.hidden(position)):
        check_cards(command.cards, play.hand.variant.hidden_at_showdown)
        if not may_lie(play, position):
            raise Refused(Code.ALL_IN_CANNOT_LIE)
        choices[position] = ShowChoice(command.cards)
    return duel.with_hand(replace(play, choices=choices))


def _reveal(duel: Duel, player: PlayerId, command: commands.RevealDuel) -> Duel:
    """Everyone is asked, whatever they have prepared, so that no quick reveal betrays a lie."""
    if duel.phase is not Phase.SHOWING:
        raise Refused(Code.ALREADY_SHOWN if duel.phase is Phase.ACCUSING else Code.OUT_OF_DATE)
    if command.lying != any(play.players.index(player) in play.choices for play in duel.open_hands):
        raise Refused(Code.OUT_OF_DATE)
    return replace(duel, answers={**duel.answers, player: ()})


def _accused(step: Step, duel: Duel, player: PlayerId, command: commands.AccuseInDuel) -> tuple[int, ...]:
    if duel.phase is not Phase.ACCUSING:
        raise Refused(Code.NOTHING_TO_ACCUSE)
    if player in duel.answers and player not in duel.absent:
        raise Refused(Code.ALREADY_ANSWERED)
    if not set(command.hands) <= endings.suspects(step, duel, player):
        raise Refused(Code.CANNOT_ACCUSE_THAT)
    return tuple(sorted(set(command.hands)))
