"""Paying a duel's hands, judging its accusations, and closing it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from engine_service.rules.championship import publishing
from engine_service.rules.championship.hand import showdown
from engine_service.rules.championship.hand.verdict import (
    FineDue,
    FineRules,
    Verdict,
    award,
    fine_false_accuser,
    fine_liar,
)
from engine_service.rules.championship.standings import note_falls
from engine_service.rules.championship.state import Duel, DuelHand, Step
from engine_service.rules.events import Announced, HandSettled
from engine_service.rules.ledger import TransferReason, bankroll_of, pot_at
from engine_service.rules.poker import hand as hands
from engine_service.rules.poker.betting import Position
from engine_service.rules.room import stats
from shared.model.duels import DuelEnd
from shared.model.notices import DuelOver, HandOver, HandVoided, Lie
from shared.model.units import Chips, PlayerId, TableId
from shared.model.views import Phase, Win


def verdict_on(step: Step, play: DuelHand, accused: Collection[Position] = ()) -> Verdict:
    """Without fines. With nobody accused, it rests on what both can see."""
    if not play.is_open:
        return Verdict(won={play.hand.betting.live[0]: play.hand.betting.pot})
    shown = showdown.showdown_of(step, play)
    caught = tuple(position for position in accused if shown.contenders[position].lied)
    return Verdict(award(play.hand.pots, shown.entries(caught)), caught)


def gain(play: DuelHand, verdict: Verdict, player: PlayerId) -> Chips:
    return verdict.won.get(play.players.index(player), 0) - play.put_in_by(player)


def suspects(step: Step, duel: Duel, accuser: PlayerId) -> set[int]:
    """The shown hands in which their rival takes some of the pot."""
    rival = duel.rival_of(accuser)
    return {
        play.number for play in duel.open_hands if play.players.index(rival) in verdict_on(step, play).won
    }


def pay(step: Step, table: TableId, *, as_shown: bool = False) -> None:
    """Makes the stakes follow the hands that are over and, if they are shown, the others as they stand.

    So the standings never count chips that a player is keeping only by putting off their answer.
    """
    duel = step.duel(table)
    first, second = duel.players
    due = _gains(duel)[first]
    if as_shown:
        due += sum(gain(play, verdict_on(step, play), first) for play in duel.open_hands)
    chips = due - (step.player(first).stakes[table] - duel.stake)
    loser, winner = (second, first) if chips > 0 else (first, second)
    step.transfer(bankroll_of(loser), pot_at(table), abs(chips), TransferReason.BET)
    step.transfer(pot_at(table), bankroll_of(winner), abs(chips), TransferReason.WIN)
    if chips:
        note_falls(step, (loser, winner))


def settle_hand(
    step: Step,
    table: TableId,
    play: DuelHand,
    accused: Collection[Position] = (),
    void_lies: tuple[Lie, ...] = (),
) -> None:
    """It goes in the journal like any other hand. The news of it waits for the end of the duel."""
    duel, verdict = step.duel(table), verdict_on(step, play, accused)
    contenders = showdown.showdown_of(step, play).contenders if play.is_open else {}
    accusations = {1 - position: (position,) for position in accused}
    result = HandOver(
        table=table,
        hand=play.number,
        board=play.hand.board,
        wins=showdown.wins(play.players, verdict.won),
        shown=tuple(
            showdown.shown_hand(play, play.players, position, each, accusations, verdict)
            for position, each in contenders.items()
        ),
        fines=(),
        bankrolls={
            player: play.hand.betting.stacks[each] + verdict.won.get(each, 0)
            for each, player in enumerate(play.players)
        },
        retirements=(),
        timed_out=play.folded_by_the_clock,
        duel=duel.number,
    )
    stats.count(step, result)
    lies = showdown.lies(step, play, contenders, verdict) + void_lies
    _note_lies(step, play, lies)
    step.record(Announced(result))
    step.put_duel(table, replace(duel.with_hand(play), results=(*duel.results, result)))
    publishing.note(step, play, result.shown, lies)


def close(step: Step, table: TableId, end: DuelEnd) -> DuelOver:
    """Gives the stakes back. The caller announces it."""
    pay(step, table)
    duel = step.duel(table)
    step.drop(step.table(table))
    step.redraw(table)
    step.put(replace(step.game, duels={n: at for n, at in step.game.duels.items() if at != table}))
    for player in map(step.player, duel.players):
        step.put(replace(player, stakes={at: chips for at, chips in player.stakes.items() if at != table}))
        step.restack(player.id)
    results = tuple(sorted(duel.results, key=lambda result: result.hand))
    unsettled = {
        player: sum(chips - step.duel(at).stake for at, chips in step.player(player).stakes.items())
        for player in duel.players
    }
    left = bankrolls(step, duel.players)
    return DuelOver(duel.number, end, dict(_gains(duel)), results, (), left, unsettled=unsettled)


def bankrolls(step: Step, players: Collection[PlayerId]) -> dict[PlayerId, Chips]:
    return {player: step.bankroll(step.player(player)) for player in players}


def conclude(step: Step, table: TableId, end: DuelEnd) -> tuple[DuelOver, Verdict]:
    """Judges its accusations, with at most one fine of each kind. The caller announces it."""
    duel = step.duel(table)
    for play in duel.open_hands:
        accused = [
            position
            for position, player in enumerate(play.players)
            if play.number in duel.answers.get(duel.rival_of(player), ())
        ]
        if end is DuelEnd.PLAYED:
            settle_hand(step, table, play, accused)
        else:
            _settle_by_real_cards(step, table, play, accused)
    over = close(step, table, end)
    verdict = _fine(step, over, duel.hands[0].terms.fines)
    fines = showdown.fines(duel.players, verdict)
    stats.count_fines(step, fines)
    return replace(over, fines=fines, bankrolls=bankrolls(step, duel.players)), verdict


def cut_short(step: Step, table: TableId) -> None:
    """For someone who is about to retire. Its fines ruin nobody, since places are being given out (D7)."""
    over, _ = conclude(step, table, DuelEnd.RETIREMENT)
    note_falls(step, over.gains)
    step.announce(over, also_to=over.gains)


def _settle_by_real_cards(step: Step, table: TableId, play: DuelHand, accused: Collection[Position]) -> None:
    """D7. A lie that was shown and not accused wins nothing, but comes out like others (C33)."""
    told = _void_lies(step, step.duel(table), play)
    choices = {position: each for position, each in play.choices.items() if position in accused}
    unaccused = tuple(lie for lie in told if play.players.index(lie.player) not in accused)
    settle_hand(
        step, table, replace(play, hand=hands.run_out(play.hand), choices=choices), accused, unaccused
    )


def _void_lies(step: Step, duel: Duel, play: DuelHand) -> tuple[Lie, ...]:
    if duel.phase is not Phase.ACCUSING:
        return ()
    contenders = showdown.showdown_of(step, play).contenders
    return tuple(replace(lie, void=True) for lie in showdown.lies(step, play, contenders, Verdict(won={})))


def _fine(step: Step, over: DuelOver, rules: FineRules) -> Verdict:
    """As in C14. Positions are those of the duel's players."""
    players = tuple(over.gains)
    accused = [each for result in over.hands for each in result.shown if each.accusers]
    chips, levies = [over.bankrolls[player] for player in players], list[FineDue]()
    for position, player in enumerate(players):
        if any(each.player == player and each.real for each in accused):
            levies.append(fine_liar(position, chips[position], [1 - position], rules))
            chips[position] -= levies[-1].chips
    for position, player in enumerate(players):
        if any(each.player != player and not each.real for each in accused):
            levies.append(fine_false_accuser(position, chips[position], [1 - position], rules))
    verdict = Verdict(won={}, levies=tuple(levies))
    showdown.pay_fines(step, players, verdict)
    left = bankrolls(step, players)
    fined = sorted({levy.position for levy in levies})
    return replace(verdict, ruined=tuple(each for each in fined if left[players[each]] <= rules.ruin_line))


def call_off(step: Step, table: TableId, end: DuelEnd) -> None:
    """Its open hands are void. A lie that was shown was told, and comes out like others (C33)."""
    duel = step.duel(table)
    for play in duel.open_hands:
        contenders = showdown.showdown_of(step, play).contenders if duel.phase is Phase.ACCUSING else {}
        shown = tuple(
            showdown.shown_hand(play, play.players, position, each, {}, Verdict(won={}))
            for position, each in contenders.items()
        )
        if lies := _void_lies(step, duel, play):
            _note_lies(step, play, lies, void=True)
        returned = tuple(Win(player, play.put_in_by(player)) for player in play.players)
        step.record(Announced(HandVoided(None, table, play.number, returned, None, shown, duel.number)))
        publishing.note(step, play, shown, lies)
    over = close(step, table, end)
    if end is not DuelEnd.CANCELLED:
        step.announce(over, also_to=over.gains)


def _note_lies(step: Step, play: DuelHand, lies: tuple[Lie, ...], *, void: bool = False) -> None:
    step.record(HandSettled(play.number, lies, void, play.terms.lies_out, step.game.days_closed))


def _gains(duel: Duel) -> Mapping[PlayerId, Chips]:
    plays, gains = {play.number: play for play in duel.hands}, Counter(dict.fromkeys(duel.players, 0))
    for result in duel.results:
        gains.update({win.player: win.chips for win in result.wins})
        gains.subtract({player: plays[result.hand].put_in_by(player) for player in duel.players})
    return gains
