"""The study's counting, against the players' own moves, the ledger and the final state of a small game."""

from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import pytest

from engine_service import robots
from engine_service.rules.events import Acted, HandDealt
from engine_service.rules.ledger import TransferReason, bankroll_of
from shared.model.betting import Move
from shared.model.commands import Accuse, Show
from shared.model.game import RetireReason
from tests.championship import study
from tests.championship.study_figures import figures
from tests.championship.study_game import ABSENTEE, BONUS_TAKER, DayCount, Exit, Result, StudyGame

SEED = 1
SHORT = {"gm_table_length": "12min", "start_chips": "3000", "last_day": "4", "final_level": "1min"}


class Watched(StudyGame):
    """Keeps the log, and overhears what the computer players decide. It reads no announcement."""

    def __init__(self, seed: int) -> None:
        self.dealt_on, self.retired_on, self.lies, self.accused = {}, {}, set(), []
        self._decide = robots.decide
        super().__init__(seed, SHORT, robots=5)
        with patch.object(robots, "decide", self._overhear):
            self.result = self.play()

    def apply(self, rule, *, caller=None, table=None):
        outcome = super().apply(rule, caller=caller, table=table)
        self.log.append(outcome)
        day = self.state.game.day.number
        self.dealt_on |= {event.hand: day for event in outcome.events if isinstance(event, HandDealt)}
        for player in self.state.players.values():
            if player.retired is not None:
                self.retired_on.setdefault(player.id, day)
        return outcome

    def _overhear(self, view, chance):
        command = self._decide(view, chance)
        if isinstance(command, Show) and command.cards and sorted(command.cards) != sorted(view.real.cards):
            self.lies.add((view.table.hand, view.player))
        if isinstance(command, Accuse):
            lines = (line for line in view.table.seats if line.seat in command.seats)
            self.accused += ((view.table.hand, line.player) for line in lines)
        return command

    def paid(self, reason: TransferReason):
        return [each for outcome in self.log for each in outcome.transfers if each.reason is reason]


@pytest.fixture(scope="module")
def game() -> Watched:
    return Watched(SEED)


def test_each_days_counts_agree_with_the_players_own_moves(game):
    folds = Counter(act.hand for act in game.events(Acted) if act.deed.move is Move.FOLD)
    days = [DayCount() for _ in range(game.state.game.day.number)]
    for deal in game.events(HandDealt):
        day, stayed = days[game.dealt_on[deal.hand] - 1], len(deal.players) - folds[deal.hand]
        lies = {lie for lie in game.lies if lie[0] == deal.hand}
        accused = [each for each in game.accused if each[0] == deal.hand]
        day.hands += 1
        day.shown += stayed if stayed > 1 else 0
        day.lies += len(lies)
        day.caught += len(lies.intersection(accused))
        day.right += sum(each in lies for each in accused)
        day.wrong += sum(each not in lies for each in accused)
    assert game.result.days == days
    assert any(day.right for day in days), "the seed no longer tests this"
    assert any(day.wrong for day in days), "the seed no longer tests this"


def test_places_and_days_of_retirement_agree_with_the_state(game):
    players = game.state.players.values()
    places = {each.id: 1 if each.retired is None else len(players) - each.retired for each in players}
    assert {player: game.result.place(player) for player in places} == places
    assert sorted((each.player, each.day) for each in game.result.exits) == sorted(game.retired_on.items())
    ruined = {bankroll_of(each.player) for each in game.result.exits if each.reason is RetireReason.RUINED}
    assert ruined
    assert ruined <= {fine.source for fine in game.paid(TransferReason.FINE)}


def test_the_absentee_is_never_dealt_in(game):
    assert game.state.players[ABSENTEE].hands == 0
    assert game.retired_on[ABSENTEE] == 3


def test_the_bonus_taker_takes_every_bonus_and_plays_only_the_hands_owed(game):
    bonuses = [each for each in game.paid(TransferReason.BONUS) if each.target == bankroll_of(BONUS_TAKER)]
    assert len(bonuses) == game.retired_on[BONUS_TAKER]
    moves = {act.deed.move for act in game.events(Acted) if act.player == BONUS_TAKER}
    assert moves <= {Move.CHECK, Move.FOLD}
    for day in (1, 2):
        deals = [deal for deal in game.events(HandDealt) if game.dealt_on[deal.hand] == day]
        theirs = [deal for deal in deals if BONUS_TAKER in deal.players]
        assert len(theirs) == len(theirs[0].players) < len(deals)


def test_the_figures_of_two_games_worked_by_hand():
    day = DayCount(hands=10, shown=8, lies=2, caught=1, right=2, wrong=1)
    ruined, absent, broke = RetireReason.RUINED, RetireReason.ABSENT, RetireReason.BROKE
    exits = [Exit(-1, 1, 4, ruined), Exit(ABSENTEE, 3, 3, absent), Exit(-2, 3, 2, broke)]
    long = Result({}, 1, [day, day, day], exits, final=True)
    exits = [Exit(ABSENTEE, 1, 4, absent), Exit(BONUS_TAKER, 1, 3, broke), Exit(-2, 1, 2, ruined)]
    short = Result({}, 2, [replace(day, lies=6, wrong=5)], exits, final=False)
    told = dict(figures([long, short]))
    assert told == dict(figures([short, long]))
    assert told["shown hands that are lies"].startswith("37.5% ")
    assert told["right accusations a day"] == "2.00 ± 0.00"
    assert told["wrong accusations a day"].startswith("2.00 ")
    assert told["ruins a day"].startswith("0.50 ")
    assert told["after day 1"].startswith("2.0 players left, 1 games go on; retired: ruined 1.00, ")
    assert told["absentee: in the top three"].startswith("1 of 2, ")
    assert told["bonus taker: champion"].startswith("1 of 2, ")
    assert told["a computer player: in the top three"] == "75.0%"


def test_a_run_repeats_by_seed_whatever_the_jobs_and_resumes_from_its_file(tmp_path):
    brief = {"start_chips": "300", "last_day": "1", "final_level": "1min"}
    orders, file = [(1, brief), (2, brief)], tmp_path / "games"
    first = list(study.results(orders[:1], jobs=1, file=file))
    both = list(study.results(orders, jobs=2, file=file))
    assert both == study.load(file) == [*first, StudyGame(2, brief).play()]


def test_a_bad_setting_is_refused_with_what_is_accepted(capsys):
    with pytest.raises(SystemExit):
        study.main(["--set", "cull_every=0"])
    assert "1 … 60" in capsys.readouterr().err
