"""The end of a hand, settled or void: pots, fines and jackpots, and then who retires or gets up."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from engine_service.rules.championship import dues, game_time, guessing, publishing
from engine_service.rules.championship.duels import challenges
from engine_service.rules.championship.hand import showdown
from engine_service.rules.championship.hand.showdown import Parties
from engine_service.rules.championship.hand.verdict import Contender, Verdict, jackpots_shown, judge
from engine_service.rules.championship.retirement import crown, retire
from engine_service.rules.championship.standings import note_falls
from engine_service.rules.championship.state import RunningHand, Step, Table
from engine_service.rules.championship.tables import gm_tables, seating
from engine_service.rules.events import HandSettled
from engine_service.rules.exceptions import BrokenInvariant
from engine_service.rules.ledger import HOUSE, TransferReason, bankroll_of, pot_at
from engine_service.rules.poker.betting import Position
from engine_service.rules.room import adjustments, ending, prompts, seats, stats, turns
from shared.model.game import RetireReason
from shared.model.notices import (
    AccusationVoid,
    HandOver,
    HandVoided,
    Jackpot,
    OutOfChips,
    Retirement,
    StoodUp,
)
from shared.model.units import Chips, PlayerId, Seconds, TableId
from shared.model.views import Fine, Phase, PotWon, Win


def settle(step: Step, table_id: TableId) -> None:
    play = step.play(table_id)
    betting, outsiders = play.hand.betting, _outsiders(step, play)
    parties = (*play.players, *outsiders)
    accusations = {parties.index(p): accused for p, accused in play.accusations.items() if p in parties}
    contenders: Mapping[Position, Contender] = {}
    unpaid: list[Position] = []
    pots: tuple[PotWon, ...] = ()
    if len(betting.live) == 1:
        verdict = Verdict(won={betting.live[0]: betting.pot})
    else:
        contest = showdown.showdown_of(step, play, outsiders)
        contenders, verdict = contest.contenders, judge(contest, accusations)
        unpaid = [position for position in jackpots_shown(contest) if position not in verdict.prizes]
        pots = showdown.pots_won(play, contest, verdict)

    wins, fines = showdown.wins(parties, verdict.won), showdown.fines(parties, verdict)
    _pay(step, table_id, parties, verdict)
    jackpots = _pay_jackpots(step, play, verdict)
    clear_table(step, step.table(table_id), play, wins, fines, _gains(play, wins, fines, jackpots))
    retirements = retire_the_fallen(step, parties, verdict)

    result = HandOver(
        table=table_id,
        hand=play.number,
        board=play.hand.board,
        wins=wins,
        shown=tuple(
            showdown.shown_hand(play, parties, p, hand, accusations, verdict)
            for p, hand in contenders.items()
        ),
        fines=fines,
        bankrolls={player: step.player(player).net_chips for player in parties},
        retirements=retirements,
        jackpots=jackpots,
        unpaid=tuple(play.players[position] for position in unpaid),
        tag=step.table(table_id).tag,
        pots=pots,
        timed_out=play.folded_by_the_clock,
        guesses=guessing.counts(play),
    )
    stats.count(step, result)
    lies = showdown.lies(step, play, contenders, verdict)
    settled = HandSettled(play.number, lies, lies_out=play.terms.lies_out, guesses=dict(play.guesses))
    step.record(settled)
    guessing.note(step, settled)
    step.announce(result, also_to=parties)
    publishing.note(step, play, result.shown, lies)
    finish(step, table_id, play)


def _outsiders(step: Step, play: RunningHand) -> list[PlayerId]:
    """C12: the accusation of someone who holds cards at another table is void."""
    valid = []
    for player in sorted(p for p, accused in play.accusations.items() if accused and p not in play.players):
        if step.holds_cards(player):
            step.tell(player, AccusationVoid(play.number))
        elif step.player(player).retired is None:
            valid.append(player)
    return valid


def _pay(step: Step, table_id: TableId, parties: Parties, verdict: Verdict) -> None:
    for win in showdown.wins(parties, verdict.won):
        step.transfer(pot_at(table_id), bankroll_of(win.player), win.chips, TransferReason.WIN)
    if step.table(table_id).pot:
        raise BrokenInvariant(f"chips were left in the pot at table {table_id}")
    seats.end_hand(step, table_id)
    showdown.pay_fines(step, parties, verdict)


def _pay_jackpots(step: Step, play: RunningHand, verdict: Verdict) -> tuple[Jackpot, ...]:
    day = step.game.day.number
    paid = tuple(
        Jackpot(play.players[p], prize, play.terms.jackpots.chips(prize))
        for p, prize in verdict.prizes.items()
    )
    for jackpot in paid:
        step.transfer(HOUSE, bankroll_of(jackpot.player), jackpot.chips, TransferReason.JACKPOT)
        winner = step.player(jackpot.player)
        step.put(replace(winner, jackpots={day: winner.jackpots_on(day) + 1}))
    return paid


def _gains(
    play: RunningHand, wins: Iterable[Win], fines: Iterable[Fine], jackpots: Iterable[Jackpot]
) -> dict[PlayerId, Chips]:
    """What the hand has won or lost each of its own players."""
    gains = Counter({player: -play.put_in_by(player) for player in play.players})
    gains.update({each.player: each.chips for each in wins})
    gains.update({each.player: each.chips for each in jackpots})
    for fine in fines:
        gains[fine.player] -= fine.chips
        gains.update({share.player: share.chips for share in fine.shares})
    return {player: gains[player] for player in play.players}


def clear_table(
    step: Step,
    table: Table,
    play: RunningHand,
    wins: tuple[Win, ...],
    fines: tuple[Fine, ...],
    gains: Mapping[PlayerId, Chips],
) -> None:
    private = table.private
    if private:
        results = {p: private.results.get(p, 0) + gains.get(p, 0) for p in (*private.results, *gains)}
        private = replace(private, hands=private.hands + bool(wins), results=results, idle_since=step.now)
        step.put(replace(step.game, private_hands=step.game.private_hands - 1))
    deal_at = step.now + _gap_after(step, table, play)
    step.put(replace(table, deal_at=deal_at, private=private, last_wins=wins, last_fines=fines))
    step.redraw(table.id)
    dues.count_hand(step, table, play)
    if play.number in (jackpots := step.game.jackpot_hands):
        step.put(replace(step.game, jackpot_hands={n: at for n, at in jackpots.items() if n != play.number}))
        seating.release_held(step)


def _gap_after(step: Step, table: Table, play: RunningHand) -> Seconds:
    """Hands among absent players take no time, so with no gap at all they would never let the clock move."""
    deserted = all(table.seat_of(player).away for player in play.players)
    return max(step.game.settings.hand_gap, 1 if deserted else 0)


def retire_the_fallen(step: Step, parties: Parties, verdict: Verdict) -> tuple[Retirement, ...]:
    """C28: the fined place lowest, and otherwise whoever is later in order from the small blind."""
    fined = {levy.position for levy in verdict.levies}
    lowest_first = sorted(range(len(parties)), key=lambda position: (position not in fined, -position))
    note_falls(step, [parties[position] for position in lowest_first])

    fallen = []
    for position in lowest_first:
        player = step.player(parties[position])
        has_nothing = player.is_broke and not step.holds_cards(player.id)
        broke = RetireReason.BROKE if step.game.in_the_final and has_nothing and not player.called else None
        reason = RetireReason.RUINED if position in verdict.ruined else broke or player.leaving_game
        if reason and step.hand_of(player.id):  # They retire when that is over.
            step.put(replace(player, leaving_game=reason))
        elif reason:
            fallen.append((player.id, reason))
    return retire(step, fallen)


def follow_void(step: Step, void: HandVoided) -> None:
    play = step.play(void.table)
    seats.end_hand(step, void.table)
    clear_table(step, step.table(void.table), play, wins=(), fines=(), gains=dict.fromkeys(play.players, 0))
    if play.phase is Phase.ACCUSING:
        _announce_with_what_was_shown(step, play, void)
    else:
        step.announce(void, also_to=play.players)
    ending.announce(step, retire_the_fallen(step, play.players, Verdict(won={})))
    finish(step, void.table, play)


def _announce_with_what_was_shown(step: Step, play: RunningHand, void: HandVoided) -> None:
    """A lie that was shown was told, so that a GM cannot void their own out of their record (C33)."""
    hands, unjudged = showdown.showdown_of(step, play, ()).contenders, Verdict(won={})
    lies = tuple(replace(lie, void=True) for lie in showdown.lies(step, play, hands, unjudged))
    step.record(HandSettled(play.number, lies, void=True, lies_out=play.terms.lies_out))
    shown = tuple(showdown.shown_hand(play, play.players, p, hand, {}, unjudged) for p, hand in hands.items())
    step.announce(replace(void, shown=shown), also_to=play.players)
    publishing.note(step, play, shown, lies)


def finish(step: Step, table_id: TableId, play: RunningHand) -> None:
    """Once the hand's end has been announced."""
    for player in play.players:
        adjustments.make_those_waiting(step, player)
    game_time.give_second_chances(step)
    _stand_up(step, step.table(table_id))
    crown(step)
    challenges.begin_the_accepted(step)
    follow_losses(step, play.players)


def follow_losses(step: Step, players: Iterable[PlayerId]) -> None:
    for player in players:
        if step.player(player).leaving_game:
            leave_the_game(step, player)
        elif _is_left_with_nothing(step, player):
            step.tell(player, OutOfChips(gm_tables.has_bonus_to_come(step, player)))


def _is_left_with_nothing(step: Step, player_id: PlayerId) -> bool:
    player = step.player(player_id)
    return player.retired is None and not step.bankroll(player) and not step.game.status.is_over


def leave_the_game(step: Step, player: PlayerId) -> None:
    """For someone who retires when the hand at their seat is over."""
    if (table := step.player(player).table) is not None and not step.seat(table, player).leaving:
        leave_after_hand(step, table, player)


def leave_after_hand(step: Step, table_id: TableId, player: PlayerId) -> None:
    """Nobody waits for the exchange or the open card of someone who is about to be folded (P9)."""
    play = step.play(table_id)
    turns.leave_after_hand(step, table_id, player)
    if play.hand.choosing and leaves_by_folding(step.table(table_id), play, player):
        prompts.note_answer(step, table_id, player)  # as it stands; the wait's deadline does the rest


def leaves_by_folding(table: Table, play: RunningHand, player: PlayerId) -> bool:
    """Once the betting is over for them, a leaver's hand goes to the showdown, and their choice counts."""
    betting = play.hand.betting
    bettors = [play.players[position] for position in betting.live if betting.stacks[position]]
    return table.seat_of(player).leaving and player in bettors and len(bettors) > 1


def _stand_up(step: Step, table: Table) -> None:
    compulsory = step.is_compulsory(table)
    # At compulsory parallel tables, seats held by players with nothing would keep the others apart.
    keeps_the_broke = compulsory and len(step.gm_table.sizes) == 1
    for seat in table.seats:
        player = step.player(seat.player)
        if player.called and player.table == table.id:
            gm_tables.answer_call(step, player.id)
        elif seat.leaving or (seat.away and not compulsory) or not (seat.chips or keeps_the_broke):
            seating.stand_up(step, player.id, table.id)
            if seat.away and not (seat.leaving or compulsory):
                news = StoodUp(player.id, table.tag)
                step.tell(player.id, news)
                if table.private is None:
                    step.announce(news)
