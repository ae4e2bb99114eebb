"""The study's people do what their kinds say, and its counts agree with their moves and the state."""

from collections import Counter
from dataclasses import replace

import pytest

from engine_service.rules.events import Acted, HandDealt
from shared.model.betting import Move
from shared.model.commands import Accuse, Show
from shared.model.game import RetireReason
from shared.model.notices import DayClosed
from tests.championship import study
from tests.championship.study_figures import figures
from tests.championship.study_game import DayCount, Exit, Result, Setup, StudyGame
from tests.championship.study_people import Kind

SEED = 1
SHORT = {"gm_table_length": "15min", "daily_hands": "2", "last_day": "3", "final_level": "1min"}


class Watched(StudyGame):
    """Keeps the log, and overhears the players. It reads no announcement."""

    def __init__(self):
        self.dealt_on, self.retired_on, self.lies, self.accused = {}, {}, set(), []
        super().__init__(SEED, Setup(14, settings=tuple(SHORT.items())))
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

    def decide(self, seat):
        command, table = super().decide(seat), seat.table
        if isinstance(command, Show) and command.cards and sorted(command.cards) != sorted(seat.real.cards):
            self.lies.add((table.hand, seat.player))
        if isinstance(command, Accuse):
            self.accused += ((table.hand, line.player) for line in table.seats if line.seat in command.seats)
        return command

    def the(self, kind):
        (player,) = (player for player, person in self.people.items() if person.kind is kind)
        return player

    def hands_of(self, player, day):
        return sum(
            player in deal.players and self.dealt_on[deal.hand] == day for deal in self.events(HandDealt)
        )


@pytest.fixture(scope="module")
def game():
    return Watched()


def test_each_days_counts_agree_with_the_players_own_moves(game):
    folds = Counter(act.hand for act in game.events(Acted) if act.deed.move is Move.FOLD)
    days = [
        DayCount(players=14 - sum(retired < day for retired in game.retired_on.values()))
        for day in range(1, game.state.game.day.number + 1)
    ]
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
    assert [replace(day, private_hands=0, short_of_hands=0) for day in game.result.days] == days
    assert any(day.right for day in days), "the seed no longer tests this"
    assert any(day.wrong for day in days), "the seed no longer tests this"


def test_places_and_days_of_retirement_agree_with_the_state(game):
    players = game.state.players.values()
    places = {each.id: 1 if each.retired is None else len(players) - each.retired for each in players}
    assert {player: game.result.place(player) for player in places} == places
    assert sorted((each.player, each.day) for each in game.result.exits) == sorted(game.retired_on.items())


def test_the_idlers_do_as_little_as_their_kinds_say(game):
    absentee, taker, folder = map(game.the, (Kind.ABSENTEE, Kind.BONUS_TAKER, Kind.FOLDER))
    assert 0 == game.hands_of(absentee, 1) < game.hands_of(taker, 1) == 2 < game.hands_of(folder, 1)
    billed = {bill.player for bill in game.news(DayClosed)[0].bills}
    assert billed & {absentee, taker, folder} == {absentee}
    moves = {act.deed.move for act in game.events(Acted) if act.player in (taker, folder)}
    assert moves == {Move.CHECK, Move.FOLD}


def test_the_always_liar_lies_and_the_never_liar_does_not(game):
    liars = {player for _, player in game.lies}
    assert game.the(Kind.ALWAYS_LIAR) in liars
    assert game.the(Kind.NEVER_LIAR) not in liars


def test_the_figures_of_two_games_worked_by_hand():
    kinds = {1: Kind.REGULAR, 2: Kind.REGULAR, 3: Kind.ABSENTEE, 4: Kind.FOLDER}
    day = DayCount(players=4, hands=10, shown=8, lies=2, caught=1, right=2, wrong=1)
    calm = replace(day, caught=0, right=0, wrong=0)
    ruined, short = RetireReason.RUINED, RetireReason.SHORT
    exits = [Exit(1, 2, 4, ruined), Exit(3, 3, 3, short), Exit(4, 3, 2, short)]
    long = Result(1, kinds, [calm, day, replace(day, players=3)], exits, minutes=20)
    exits = [Exit(3, 1, 4, short), Exit(4, 1, 3, short), Exit(2, 1, 2, ruined)]
    brief = Result(2, kinds, [replace(day, lies=6, wrong=5)], exits, minutes=40)
    told = dict(figures([long, brief]))
    assert told == dict(figures([brief, long]))
    assert told["players left after each day"] == "2.5 2.0"
    assert told["shown hands that are lies"].startswith("37.5% ")
    assert told["lies that are caught"].startswith("25.0% ")
    assert told["wrong accusations a day"].startswith("1.75 ")
    assert told["days with an accusation, of those with four players or more"].startswith("66.7% ")
    assert told["reasons for retiring"] == "short 66.7%, ruined 33.3%"
    assert told["regular"].startswith("median place 1, mean 2.0 ")
    assert "in the top three 1 of 2, " in told["absentee"]


def test_a_run_repeats_by_seed_in_another_process():
    brief = Setup(
        4, blitz=True, settings=(("start_chips", "300"), ("last_day", "1"), ("final_level", "1min"))
    )
    assert study.results(brief, [1, 2], jobs=2) == [StudyGame(seed, brief).play() for seed in (1, 2)]


def test_a_bad_setting_is_refused_with_what_is_accepted(capsys):
    with pytest.raises(SystemExit):
        study.main(["--set", "cull_every=0"])
    assert "1 … 60" in capsys.readouterr().err
