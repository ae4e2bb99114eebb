"""After a hand, settled or void: the table is cleared, and players retire, are adjusted or get up."""

from dataclasses import replace

from engine_service.rules.championship import gm_tables, results, seats, tables
from engine_service.rules.championship.results import Parties
from engine_service.rules.championship.retirement import crown, retire
from engine_service.rules.championship.showdown import showdown_of
from engine_service.rules.championship.standings import note_falls
from engine_service.rules.championship.state import Play, Table
from engine_service.rules.championship.step import Step
from engine_service.rules.championship.verdict import Verdict
from engine_service.rules.events import HandSettled
from engine_service.rules.room import adjustments, ending
from shared.model.game import RetireReason
from shared.model.notices import HandVoided, Retirement, StoodUp
from shared.model.units import Seconds, TableId
from shared.model.views import Fine, Phase, Win


def clear_table(step: Step, table: Table, play: Play, wins: tuple[Win, ...], fines: tuple[Fine, ...]) -> None:
    private = table.private
    if private:
        gains = {
            p: step.player(p).chips - stack for p, stack in zip(play.players, play.began_with, strict=True)
        }
        results = {p: private.results.get(p, 0) + gains.get(p, 0) for p in (*private.results, *gains)}
        private = replace(private, hands=private.hands + bool(wins), results=results, idle_since=step.now)
        step.put(replace(step.game, private_hands=step.game.private_hands - 1))
    deal_at = step.now + _gap_after(step, play)
    cleared = replace(table, play=None, wait=None, deal_at=deal_at, private=private)
    step.put(replace(cleared, last_wins=wins, last_fines=fines))
    step.redraw(table.id)
    if play.number in (jackpots := step.game.jackpot_hands):
        step.put(replace(step.game, jackpot_hands={n: at for n, at in jackpots.items() if n != play.number}))
        tables.release_held(step)


def _gap_after(step: Step, play: Play) -> Seconds:
    """Hands among absent players take no time, so with no gap at all they would never let the clock move."""
    deserted = all(step.player(player).away for player in play.players)
    return max(step.game.settings.hand_gap, 1 if deserted else 0)


def retire_the_fallen(step: Step, table: Table, parties: Parties, verdict: Verdict) -> tuple[Retirement, ...]:
    """C28: the fined place lowest, and otherwise whoever is later in order from the small blind."""
    fined = {levy.position for levy in verdict.levies}
    lowest_first = sorted(range(len(parties)), key=lambda position: (position not in fined, -position))
    note_falls(step, [parties[position] for position in lowest_first])
    final = table.private is None and step.gm_table.final

    fallen = []
    for position in lowest_first:
        player = step.player(parties[position])
        broke = RetireReason.BROKE if final and player.is_broke and not player.called else None
        reason = RetireReason.RUINED if position in verdict.ruined else broke or player.leaving_game
        if reason and step.play_of(player.id):  # an outsider, whose folded hand is still being played
            step.put(replace(player, leaving_game=reason))
        elif reason:
            fallen.append((player.id, reason))
    return retire(step, fallen)


def follow_void(step: Step, void: HandVoided) -> None:
    play = step.play(void.table)
    clear_table(step, step.table(void.table), play, wins=(), fines=())
    if play.phase is Phase.ACCUSING:
        void = _keep_what_was_shown(step, play, void)
    step.announce(void, also_to=play.players)
    ending.announce(step, retire_the_fallen(step, step.table(void.table), play.players, Verdict(won={})))
    finish(step, void.table, play)


def _keep_what_was_shown(step: Step, play: Play, void: HandVoided) -> HandVoided:
    """A lie that was shown was told, so that a GM cannot void their own out of the book (C29)."""
    hands, unjudged = showdown_of(step, play, ()).contenders, Verdict(won={})
    lies = tuple(replace(lie, void=True) for lie in results.lies(step, play, hands, unjudged))
    note_lies(step, HandSettled(play.number, lies, void=True))
    shown = (results.shown_hand(play, play.players, p, hand, {}, unjudged) for p, hand in hands.items())
    return replace(void, shown=tuple(shown))


def note_lies(step: Step, settled: HandSettled) -> None:
    for liar in (step.player(lie.player) for lie in settled.lies):
        step.put(replace(liar, lies=liar.lies + 1))
    step.record(settled)


def finish(step: Step, table_id: TableId, play: Play) -> None:
    """Once the hand's end has been announced."""
    for player in play.players:
        adjustments.make_those_waiting(step, player)
    _stand_up(step, step.table(table_id))
    crown(step)


def _stand_up(step: Step, table: Table) -> None:
    compulsory = step.is_compulsory(table)
    # At compulsory parallel tables, seats held by players with nothing would keep the others apart.
    keeps_the_broke = compulsory and len(step.gm_table.sizes) == 1
    for seat in table.seats:
        player = step.player(seat.player)
        if player.called:
            gm_tables.answer_call(step, player.id)
        elif seat.leaving or (player.away and not compulsory) or not (player.chips or keeps_the_broke):
            seats.stand_up(step, player.id)
            if player.away and not (seat.leaving or compulsory):
                news = StoodUp(player.id, table.tag)
                step.tell(player.id, news)
                if table.private is None:
                    step.announce(news)
