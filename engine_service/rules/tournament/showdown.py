"""The end of a hand: who shows (H2), the pots, and who is out."""

from collections.abc import Mapping
from dataclasses import replace

from engine_service.rules.events import HandSettled
from engine_service.rules.ledger import TransferReason, bankroll_of, pot_at
from engine_service.rules.poker import ranking
from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.pots import award
from engine_service.rules.poker.ranking import Strength
from engine_service.rules.room import adjustments, ending, seats, stats
from engine_service.rules.tournament import levels, places
from engine_service.rules.tournament.state import RunningHand, Step
from shared.model.betting import Move
from shared.model.game import RetireReason
from shared.model.notices import HandOver, HandVoided, Retirement, ShownHand
from shared.model.units import PlayerId, TableId
from shared.model.views import HandClaim, PotWon, Win


def settle(step: Step, table_id: TableId, *, mucking: bool) -> None:
    play = step.play(table_id)
    hand, live = play.hand, play.hand.betting.live
    strengths = {position: ranking.strength(hand.hidden(position) + hand.board) for position in live}
    wins = tuple(Win(play.players[p], chips) for p, chips in award(hand.pots, strengths).items())
    for win in wins:
        step.transfer(pot_at(table_id), bankroll_of(win.player), win.chips, TransferReason.WIN)
    showing = _who_shows(play, strengths, mucking=mucking) if len(live) > 1 else []
    _clear_table(step, table_id, wins)
    bankrolls = {player: step.player(player).chips for player in play.players}
    retirements = _retire_the_fallen(step, play)
    result = HandOver(
        table=table_id,
        hand=play.number,
        board=hand.board,
        wins=wins,
        shown=tuple(
            ShownHand(
                play.players[p], HandClaim(hand.hidden(p), ranking.name(strengths[p])), accusers=(), real=None
            )
            for p in showing
        ),
        fines=(),
        bankrolls=bankrolls,
        retirements=retirements,
        mucked=tuple(play.players[p] for p in live if showing and p not in showing),
        rebuys=_rebuys(step, play),
        picks=play.picks,
        pots=_pots_won(play, strengths),
        timed_out=play.folded_by_the_clock,
    )
    stats.count(step, result)
    step.record(HandSettled(play.number, lies=()))
    step.announce(result, also_to=play.players)
    levels.count_hand(step, table_id, play)
    _finish(step, table_id, play)


def follow_void(step: Step, void: HandVoided) -> None:
    play = step.play(void.table)
    _clear_table(step, void.table, wins=())
    step.announce(void, also_to=play.players)
    ending.announce(step, _retire_the_fallen(step, play))
    _finish(step, void.table, play)


def _pots_won(play: RunningHand, strengths: Mapping[Position, Strength]) -> tuple[PotWon, ...]:
    """Empty where there is one pot, of which the wins say it all."""
    pots = play.hand.pots
    return tuple(
        PotWon(
            number, None, tuple(Win(play.players[p], chips) for p, chips in award([pot], strengths).items())
        )
        for number, pot in enumerate(pots if len(pots) > 1 else ())
    )


def _who_shows(play: RunningHand, strengths: Mapping[Position, Strength], *, mucking: bool) -> list[Position]:
    """In order. With nobody all-in there is one pot, so any better hand shown before beats a hand."""
    betting, live = play.hand.betting, list(strengths)
    bettors = (p for p in live if (deed := play.deeds[p]) and deed.move in (Move.BET, Move.RAISE))
    first = live.index(max(bettors, key=lambda position: betting.bets[position], default=live[0]))
    order = live[first:] + live[:first]
    if not mucking or not all(betting.stacks[position] for position in live):
        return order
    return [
        p for index, p in enumerate(order) if all(strengths[p] >= strengths[other] for other in order[:index])
    ]


def _clear_table(step: Step, table_id: TableId, wins: tuple[Win, ...]) -> None:
    seats.end_hand(step, table_id)
    deal_at = step.now + step.game.settings.hand_gap
    step.put(replace(step.table(table_id), deal_at=deal_at, last_wins=wins))
    step.redraw(table_id)


def _retire_the_fallen(step: Step, play: RunningHand) -> tuple[Retirement, ...]:
    """Someone with a rebuy has fallen too, in case there is no next hand for it (H8)."""
    players = [step.player(player) for player in play.players]
    fallen = [player for player in players if player.leaving_game or player.is_broke]
    if not fallen:
        return ()
    behind = dict(zip(play.players, play.hand.betting.stacks, strict=True))
    places.note_fall(step, {each.id: behind[each.id] + play.put_in_by(each.id) for each in fallen})
    going = (each for each in fallen if each.leaving_game or not each.has_rebuy or step.game.time_is_up)
    return places.retire(step, {each.id: each.leaving_game or RetireReason.BROKE for each in going})


def _rebuys(step: Step, play: RunningHand) -> tuple[PlayerId, ...]:
    """None if play will be over before the next deal (H8)."""
    game = step.game
    if game.left == 1 or not game.plays_on_at(levels.reading_now(step) + game.settings.hand_gap):
        return ()
    return tuple(each.id for each in map(step.player, play.players) if each.fell and each.retired is None)


def _finish(step: Step, table_id: TableId, play: RunningHand) -> None:
    for player in play.players:
        adjustments.make_those_waiting(step, player)
    if step.game.left == 1:
        step.put(replace(step.table(table_id), deal_at=step.now))
