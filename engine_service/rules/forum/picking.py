"""Naming the positions in the deck of the board, and then of one's own cards (F3)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from engine_service.rules.exceptions import BrokenInvariant, Refused
from engine_service.rules.forum import sealing
from engine_service.rules.forum.state import NumberPicking, Step, Table
from engine_service.rules.room import prompts
from engine_service.rules.tournament import dealing, decks
from engine_service.rules.tournament.decks import NUMBERS
from engine_service.rules.tournament.positions import Positions
from engine_service.rules.waits import QUICK_THOUGHT
from shared.model.answers import Done, DoneResult, NumbersPicked
from shared.model.commands import PickNumbers
from shared.model.refusals import Code, Refusal
from shared.model.tournament import PickedNumbers
from shared.model.units import PlayerId, TableId, is_robot

HALF_THE_POT = 50


def begin(step: Step, table_id: TableId, positions: Positions) -> None:
    sealing.seal_if_low(step)
    table = step.table(table_id)
    picker = table.player_at(positions.big_blind if positions.small_blind_is_dead else positions.small_blind)
    picking = NumberPicking(
        dealing.next_number(step),
        tuple(map(table.player_at, positions.order)),
        PickedNumbers(picker),
        step.now,
    )
    step.put(
        replace(table, picking=picking, positions=positions, button=positions.button, deal_at=None, held=None)
    )
    _go_on(step, table_id)


def pick(step: Step, player: PlayerId, command: PickNumbers) -> NumbersPicked:
    """All of the numbers are taken, or none."""
    table = step.table_of(player)
    step.require_unpaused()
    picking = table.picking
    if picking is None or not (missing := missing_from(picking, player)):
        raise Refused(Code.NO_NUMBERS_NOW)
    if command.hand not in (None, picking.number) or command.was_sent_before(picking.since):
        raise Refused(Code.HAND_OVER)
    _check(picking.picks, command.numbers, missing)
    numbers = _take(step, table.id, player, command.numbers)
    missing -= len(command.numbers) or missing
    if not missing and prompts.note_answer(step, table.id, player):
        _go_on(step, table.id)
    return NumbersPicked(numbers, missing)


def set_auto(step: Step, player: PlayerId, *, on: bool) -> Done:
    step.put(replace(step.entrant(player), auto_pick=on))
    if (table := step.player(player).table) is not None:
        step.redraw(table)
        pick_for_the_absent(step, table)
    return Done(DoneResult.AUTO_PICK_ON if on else DoneResult.AUTO_PICK_OFF)


def pick_for_the_absent(step: Step, table_id: TableId) -> None:
    """For when somebody who was asked has since gone away, left, or asked the bot to pick."""
    table = step.table(table_id)
    for player in table.wait.pending if table.picking and table.wait else ():
        if _leaves_it_to_the_bot(step, table, player):
            _take(step, table_id, player, ())
            prompts.note_answer(step, table_id, player)  # the wait's deadline does the rest


def time_out(step: Step, table_id: TableId) -> None:
    """A missed pick is no missed turn: the bot's numbers are as good as any."""
    table = step.table(table_id)
    for player in table.wait.pending if table.wait else ():
        _take(step, table_id, player, ())
    _go_on(step, table_id)


def missing_from(picking: NumberPicking, player: PlayerId) -> int:
    return picking.picks.missing_from(player) if player in picking.players else 0


def _go_on(step: Step, table_id: TableId) -> None:
    """Picks for those who do not, and then asks the others or deals."""
    while owing := [p for p in _picking(step, table_id).players if missing_from(_picking(step, table_id), p)]:
        people = [player for player in owing if not _leaves_it_to_the_bot(step, step.table(table_id), player)]
        for player in owing:
            if player not in people:
                _take(step, table_id, player, ())
        if people:
            step.put(replace(step.table(table_id), picking=replace(_picking(step, table_id), since=step.now)))
            prompts.ask(step, table_id, people, seconds=step.game.settings.turn_time, thought=QUICK_THOUGHT)
            return
    picking, positions = _picking(step, table_id), step.table(table_id).positions
    if positions is None:
        raise BrokenInvariant(f"hand {picking.number} has no positions")
    picks = picking.picks
    own = [picks.own[player] for player in picking.players]
    cards = decks.deal_by_numbers(sealing.deck(step.game, picking.number), picks.board, own)
    step.put(replace(step.table(table_id), picking=None))
    dealing.deal(step, table_id, picking.number, positions, cards, picks=picks, min_pot_percent=HALF_THE_POT)


def _take(step: Step, table_id: TableId, player: PlayerId, numbers: Sequence[int]) -> tuple[int, ...]:
    """Returns all of the player's numbers in this step."""
    picking = _picking(step, table_id)
    picks = picking.picks
    free = set(NUMBERS) - picks.taken
    numbers = numbers or step.lots.picks(picking.number, free, missing_from(picking, player))
    if not picks.has_board:
        picks = replace(picks, board=(theirs := (*picks.board, *numbers)))
    else:
        picks = replace(picks, own={**picks.own, player: (theirs := (*picks.own.get(player, ()), *numbers))})
    step.put(replace(step.table(table_id), picking=replace(picking, picks=picks)))
    step.redraw(table_id)
    return theirs


def _check(picks: PickedNumbers, numbers: Sequence[int], missing: int) -> None:
    free = tuple(_runs([number for number in NUMBERS if number not in picks.taken]))
    if len(numbers) > missing:
        raise Refused(Refusal(Code.TOO_MANY_NUMBERS, number=missing, choices=free))
    for index, number in enumerate(numbers):
        for code, wrong in (
            (Code.NO_SUCH_NUMBER, number not in NUMBERS),
            (Code.NUMBER_TAKEN, number in picks.taken),
            (Code.NUMBER_REPEATED, number in numbers[:index]),
        ):
            if wrong:
                raise Refused(Refusal(code, number=number, choices=free))


def _runs(numbers: Sequence[int]) -> Iterator[str]:
    """
    >>> list(_runs([1, 2, 3, 5, 7, 8]))
    ['1–3', '5', '7–8']
    """
    for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in group)
        yield f"{first}–{rest[-1]}" if rest else str(first)


def _leaves_it_to_the_bot(step: Step, table: Table, player: PlayerId) -> bool:
    seat = table.seat_of(player)
    return is_robot(player) or seat.away or seat.leaving or step.player(player).auto_pick


def _picking(step: Step, table_id: TableId) -> NumberPicking:
    if (picking := step.table(table_id).picking) is None:
        raise BrokenInvariant(f"nobody is picking at table {table_id}")
    return picking
