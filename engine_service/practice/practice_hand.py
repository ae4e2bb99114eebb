"""The first hand of a blitz that exists only in memory. Its time stands still while the learner is asked."""

from collections import defaultdict
from random import Random

from engine_service.practice.scripts import LessonScript, go_along
from engine_service.rules import game as rules
from engine_service.rules.championship.settings import NEW_BLITZ
from engine_service.rules.events import Acted
from engine_service.rules.exceptions import BrokenInvariant
from engine_service.rules.room.step import Outcome
from shared.model.answers import Question
from shared.model.commands import Accuse, Act, AddRobots, AdjustChips, Begin, Join, RetireRival, Show
from shared.model.duels import DuelView
from shared.model.game import Format, Skill
from shared.model.notices import HandOver
from shared.model.practice import LEARNER, RIVAL, LearnerChoice, LessonResult, PlayerMove
from shared.model.refusals import Refusal
from shared.model.units import Time
from shared.model.views import HandClaim, LeadersChoiceView, Phase, SeatView


class StepNotOffered(ValueError):
    """A step that the learner was never offered."""


class PracticeHand:
    seat: SeatView
    """The learner's view when they were last asked."""

    def __init__(self, script: LessonScript) -> None:
        self.question: Question | None = None
        self.ending: LessonResult | None = None
        self._script = script
        self._now: Time = 0
        self._rounds: defaultdict[int, list[PlayerMove]] = defaultdict(list)
        self._rivals_cards: HandClaim | None = None
        self._open_table()
        before_the_deal = self._view()
        self.ante = NEW_BLITZ.ante.chips(before_the_deal.table.min_bet)
        self._bankroll = before_the_deal.line.chips
        self._play_on()

    @property
    def last_round(self) -> tuple[PlayerMove, ...]:
        return tuple(self._rounds[max(self._rounds) if self.ending else self.seat.table.street - 1])

    def choose(self, choice: LearnerChoice) -> None:
        if self.ending or self.question or not _is_offered(choice, self.seat):
            raise StepNotOffered
        outcome = self._play(choice)
        if isinstance(outcome.answer, Refusal):
            raise StepNotOffered
        if isinstance(outcome.answer, Question):
            self.question = outcome.answer
        else:
            self._note(outcome, self.seat)
            self._play_on()

    def _open_table(self) -> None:
        script = self._script
        self._state = rules.open_game(1, Format.BLITZ, LEARNER, script.seed, script.cards, self._now).state
        for command in (Join(), AddRobots(len(script.cards) - 1), Begin()):
            self._state = self._play(command).state
        while not self._state.tables and (due := rules.next_job(self._state.game)):
            job, self._now = due
            self._state = rules.run_job(self._state, job, self._now).state
        (self._table,) = self._state.tables
        if script.rival_has_lost:
            loss = AdjustChips(RIVAL, -script.rival_has_lost, reason="the lesson", confirmed=True)
            self._state = self._play(loss).state

    def _play_on(self) -> None:
        """Until the learner has a choice to make, or the hand is over."""
        while self.ending is None:
            view = self._view()
            if not _is_asked(view):
                self._note(self._next_deadline(), view)
                continue
            self.seat = view
            if view.table.phase is self._script.teaches:
                return
            self._note(self._play(go_along(view)), view)

    def _play(self, command: LearnerChoice | Join | AddRobots | Begin | AdjustChips) -> Outcome:
        return rules.play(self._state, LEARNER, command, self._now)

    def _next_deadline(self) -> Outcome:
        if (deadline := self._state.tables[self._table].deadline) is None:
            raise BrokenInvariant("a practice hand waits for nobody")
        self._now = max(self._now, deadline)
        return rules.on_deadline(self._state, self._table, self._now, self._computer)

    def _computer(
        self, view: SeatView | DuelView | LeadersChoiceView, _chance: Random, _skill: Skill
    ) -> LearnerChoice | RetireRival:
        if not isinstance(view, SeatView):
            return RetireRival()
        if view.player == RIVAL:
            self._rivals_cards = view.real
        return self._script.computer(view)

    def _note(self, outcome: Outcome, before: SeatView) -> None:
        if outcome.state == self._state:
            raise BrokenInvariant("a practice hand has come to a stop")
        self._state = outcome.state
        moves = (PlayerMove(event.player, event.deed) for event in outcome.events if isinstance(event, Acted))
        self._rounds[before.table.street] += moves
        for news in (notice.news for notice in outcome.notices):
            if isinstance(news, HandOver) and self._rivals_cards:
                self.ending = LessonResult(news, news.bankrolls[LEARNER] - self._bankroll, self._rivals_cards)

    def _view(self) -> SeatView:
        return rules.seat_view(self._state, rules.table_view(self._state, self._table), LEARNER)


def _is_asked(view: SeatView) -> bool:
    if turn := view.table.turn:
        return turn.player == view.player
    if view.accusing:
        return view.accusing.accused is None
    return view.showing is not None and view.showing.chosen is None


def _is_offered(choice: LearnerChoice, view: SeatView) -> bool:
    """The rules allow more: any lie at all, and at any time before the reveal."""
    match choice, view.table.phase:
        case Show(cards=cards), Phase.SHOWING if view.showing:
            return cards is None or any(lie.claim.cards == cards for lie in view.showing.lies)
        case (Act(), Phase.BETTING) | (Accuse(), Phase.ACCUSING):
            return True
    return False
