"""A match that checks the invariants after every step, and counts what happens."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from engine_service.rules import game as rules
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from shared.model import notices
from shared.model.answers import Played
from shared.model.game import Format
from shared.model.refusals import Refusal
from shared.model.units import PlayerId, TableId, Time
from tests.simulation import invariants, replies, twins
from tests.simulation.driver import Match, Rule


class CheckedMatch(Match):
    def __init__(self, game_format: Format, seed: int, now: Time, audit_share: float) -> None:
        """`audit_share` of the steps get the slower checks as well. It does not change the game."""
        super().__init__(game_format, str(seed), now)
        self.tally: Counter[str] = Counter()
        self.sights = twins.Sights(self.state)
        self._audit_share = audit_share
        self._auditor = Random(f"audit {seed}")
        self._places: dict[PlayerId, int] = {}
        """As they were announced."""

    def apply(self, rule: Rule, *, caller: PlayerId | None = None, table: TableId | None = None) -> Outcome:
        self.tally["steps"] += 1
        before = self.state
        outcome = rule(before)
        self.state = after = outcome.state
        self.sights = twins.Sights(after)
        audited = self._auditor.random() < self._audit_share

        invariants.chips_follow_the_transfers(before, outcome)
        invariants.hands_can_go_on(after)
        invariants.state_survives_storage(before, after)
        for each in after.tables.values():
            if each.play and each is not before.tables.get(each.id):
                twins.secrets_are_kept(self.sights, each, self._auditor, game_too=audited)
                self.tally["twins compared"] += 1
            if not each.is_public and each is not before.tables.get(each.id):
                twins.duels_keep_secrets(after, each, self._auditor)
                self.tally["duels' twins compared"] += 1
        if audited or after.game is not before.game:
            invariants.parts_agree(after)
        self._check(before, outcome, closely=audited or after.game is not before.game)
        if audited:
            self._audit(before, rule, outcome, caller, table)
        self._count(before, outcome)
        return outcome

    def agenda(self) -> Iterator[tuple[Time, TableId | None, Callable[..., Outcome]]]:
        for at, table, rule in super().agenda():
            stand_in = rule.func is rules.on_deadline
            yield at, table, partial(rule, robot=replies.of_a_robot) if stand_in else rule

    def _check(self, before: State, outcome: Outcome, *, closely: bool) -> None:
        """The format's own invariants."""
        raise NotImplementedError

    def _audit(
        self, before: State, rule: Rule, outcome: Outcome, caller: PlayerId | None, table: TableId | None
    ) -> None:
        self.tally["steps audited"] += 1
        invariants.news_survives_storage(outcome)
        invariants.changes_are_announced(before, outcome)
        if not invariants.one_table_is_enough(before, rule, outcome, caller, table):
            ends_a_hand = any(isinstance(notice.news, notices.HandOver) for notice in outcome.notices)
            opens_a_window = any(isinstance(notice.news, notices.JackpotShown) for notice in outcome.notices)
            plain_bet = isinstance(outcome.answer, Played) and not ends_a_hand and not opens_a_window
            assert not plain_bet, "a bet needed the whole game"

    def _count(self, before: State, outcome: Outcome) -> None:
        tally = self.tally
        tally["steps refused"] += isinstance(outcome.answer, Refusal)
        for notice in outcome.notices:
            if isinstance(notice.news, notices.AccusationVoid):
                tally["accusations void"] += 1
            elif isinstance(notice.news, notices.MarkedAway):
                tally["players marked away"] += 1
            elif notice.to is None and not isinstance(notice.news, notices.TableChanged):
                self._count_news(before, notice.news)

    def _count_news(self, before: State, news: notices.News) -> None:
        match news:
            case notices.HandOver():
                self.tally["hands"] += 1
                self._note_places(*news.retirements)
            case notices.Retired():
                self._note_places(news.retirement)
            case notices.HandVoided():
                self.tally["hands void"] += 1
            case notices.ChipsAdjusted():
                self.tally["adjustments put off" if news.bankroll is None else "adjustments made"] += 1

    def _note_places(self, *retirements: notices.Retirement) -> None:
        for retirement in retirements:
            self._places[retirement.player] = retirement.place
            self.tally[f"retired: {retirement.reason}"] += 1
