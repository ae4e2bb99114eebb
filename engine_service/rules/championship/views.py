"""What a championship adds to each view (P10)."""

from dataclasses import replace

from engine_service.rules.championship import dues, guessing
from engine_service.rules.championship.days import closing, forecast, leaders_choice, timetable
from engine_service.rules.championship.hand import accusing, claims, showing
from engine_service.rules.championship.hand.showdown import shown_by
from engine_service.rules.championship.hand.verdict import JackpotRules, is_lie
from engine_service.rules.championship.state import PrivateTable, RunningHand, Step, Table
from engine_service.rules.championship.tables.private_tables import OFFERED
from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.open_cards import OpenCards
from engine_service.rules.room.views import table_asked_for
from shared.model.cards import Cards
from shared.model.commands import ViewSeat
from shared.model.units import PlayerId
from shared.model.views import (
    Accuser,
    CardChoiceView,
    GameView,
    LeadersChoiceView,
    Phase,
    PrivateTableView,
    SeatSummary,
    SeatView,
    ShowChoiceView,
    TableView,
)


def game_view(step: Step, view: GameView) -> GameView:
    game, day = step.game, step.game.day
    return replace(
        view,
        next_day_at=game.starts_at or (day.next_at and max(day.next_at, step.now)),
        table_times=tuple(plan.at for plan in day.plans),
        table_variants=timetable.variants(game, day.plans),
        pick=leaders_choice_view(step),
        in_danger=closing.in_danger(step),
        bills=dues.bills(step),
        signing_up=any(plan.signing_up and not plan.final for plan in day.plans),
        calendar=tuple(forecast.calendar(game, step.now)),
        challenges=game.challenges,
        ends_at=None if game.status.is_over or game.solo else game.ends_at,
        detectives=guessing.detectives(game),
        timezones=tuple(sorted({zone for each in step.entrants if (zone := step.player(each).timezone)})),
    )


def leaders_choice_view(step: Step) -> LeadersChoiceView | None:
    game = step.game
    if (wait := game.day.leaders_choice) is None:
        return None
    candidates = leaders_choice.candidates(step)
    return LeadersChoiceView(wait.asked[0], candidates, wait.prompt, game.stop is not None, game.quiet)


def table_view(step: Step, view: TableView) -> TableView:
    table = step.table(view.id)
    play, gm_table = table.play, None if table.private else step.gm_table
    return replace(
        view,
        final=gm_table is not None and gm_table.final,
        parallel=gm_table is not None and len(gm_table.sizes) > 1,
        seats=tuple(_line(step, play, line) for line in view.seats) if play else view.seats,
        private=_private(step, table, table.private) if table.private else None,
        jackpot_shown=view.hand in step.game.jackpot_hands,
        ante=play.terms.ante if play else 0,
    )


def seat_view(step: Step, view: SeatView) -> SeatView:
    table, player = step.table(view.table.id), view.player
    if (play := table.play) is None:
        return view
    holds_cards, accusation = play.holds_cards(player), None
    if play.phase is Phase.ACCUSING and (view.table.jackpot_shown or holds_cards):
        accusation = accusing.accusing(step, table, play, player)
    if player not in play.players:
        return replace(view, accusing=accusation)

    hand, position = play.hand, play.players.index(player)
    hidden, open_cards = hand.hidden(position), hand.open(position)
    real = claims.claim(hidden, open_cards, is_high_low=hand.high_low)
    if play.phase is Phase.ACCUSING or not holds_cards:
        return replace(view, real=real, accusing=accusation)
    done = table.has_answered(player)
    return replace(
        view,
        real=real,
        choosing=CardChoiceView(play.marks.get(position, ()), done) if hand.choosing else None,
        showing=_showing(step, play, position, hidden, open_cards, done=done and play.phase is Phase.SHOWING),
    )


def table_to_show(step: Step, player: PlayerId, query: ViewSeat) -> Table:
    """Their own table, unless a jackpot is shown at another and they have nothing to do at theirs."""
    step.entrant(player)
    own, jackpots = step.hand_of(player), step.game.jackpot_hands
    if query.hand is not None:
        shown = jackpots.get(query.hand)
        return table_asked_for(step, player, query.hand) if shown is None else step.table(shown)
    busy = own and own.holds_cards(player) and (own.phase is Phase.ACCUSING or not query.to_accuse)
    if jackpots and not busy and not (own and own.number in jackpots):
        return step.table(jackpots[min(jackpots)])
    return step.table_of(player)


def _private(step: Step, table: Table, private: PrivateTable) -> PrivateTableView:
    jackpots = JackpotRules.of(step.game.settings, step.game.day.min_bet, private=True)
    return PrivateTableView(
        private.tag, OFFERED, table.variant, private.proposal, private.agreed, jackpots.win, jackpots.bad_beat
    )


def _line(step: Step, play: RunningHand, line: SeatSummary) -> SeatSummary:
    if not line.dealt_in:
        return line
    position = play.players.index(line.player)
    if position in play.exchanged:
        line = replace(line, exchanged=play.exchanged[position])
    if play.phase in (Phase.SHOWING, Phase.ACCUSING) and not line.folded:
        conduct = play.conduct[position] if play.conduct else None
        line = replace(line, record=step.player(line.player).record, conduct=conduct)
    if play.phase is Phase.ACCUSING and not line.folded:
        shown = shown_by(play, position)
        line = replace(line, shown=shown, odds=claims.honest_odds(shown, play.hand.open(position)))
    return line


def _showing(
    step: Step, play: RunningHand, position: Position, real: Cards, open_cards: OpenCards, *, done: bool
) -> ShowChoiceView:
    chosen = shown_by(play, position) if position in play.choices else None
    lies, may_lie = chosen is not None and is_lie(chosen.cards, real), showing.may_lie(play, position)
    return ShowChoiceView(
        chosen=chosen,
        chose_a_lie=lies,
        useless=lies and showing.is_useless_lie(play, position),
        may_lie=may_lie,
        honest=showing.declarations(play, real, open_cards),
        lies=showing.ready_lies(step, play, position) if may_lie and play.phase is Phase.SHOWING else (),
        if_caught=showing.if_caught(step, play, position),
        done=done,
        lies_out=play.terms.lies_out,
        accusers=_accusers(step, play, position) if play.phase is Phase.SHOWING else (),
        bounty=play.terms.fines.bounty,
        jackpot=play.terms.jackpots.win,
        bad_beat=play.terms.jackpots.bad_beat,
    )


def _accusers(step: Step, play: RunningHand, position: Position) -> tuple[Accuser, ...]:
    fines, caught_by = play.terms.fines, step.player(play.players[position]).caught_by
    rivals = (step.player(play.players[each]) for each in play.hand.betting.live if each != position)
    return tuple(
        Accuser(each.id, fines.cost(each.net_chips, fines.false_accuser_keeps), caught_by.get(each.id, 0))
        for each in rivals
    )
