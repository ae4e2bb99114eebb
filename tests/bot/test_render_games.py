"""Games of every format, at full tables with the most chips, played once for the tests of rendering."""

from functools import cache
from itertools import product
from typing import get_args, get_type_hints

import pytest

from engine_service.rules.poker.variants import VARIANTS
from engine_service.rules.setting_types import MOST_CHIPS
from shared.model import commands as do
from shared.model.answers import Confirm, Menu, PlainAnswer, Question
from shared.model.betting import EarlyMove, Move
from shared.model.game import Format
from shared.model.notices import Announcement, DuelTimedOut, HandOver
from shared.model.refusals import Refusal
from shared.model.units import MINUTE
from shared.model.views import Phase
from tests.bot.test_render_limits import LONGEST_ZONE
from tests.championship.scenes import CALL, cards, close_day
from tests.simulation.driver import ANN, BOB, CAT, GM, Match

BIG_BLIND = MOST_CHIPS // 100
LONGEST_REASON = "😀" * 200


class Filmed(Match):
    """Keeps the latest views of each kind of moment, since drawing every step would take minutes."""

    def __init__(self, game_format, players, **settings):
        super().__init__(game_format)
        self.moments, self.game_views, self.menus = {}, {}, {}
        bets = "big_blinds" if game_format.is_tournament else "min_bets"
        self.set(start_chips=MOST_CHIPS, timezone=LONGEST_ZONE, **{bets: BIG_BLIND} | settings)
        self.view_game()
        for player in range(1, players + 1):
            self.do(player, do.Join())
        self.do(GM, do.Begin("sat 18:00"))
        self.view_game()

    def view_game(self):
        self.game_views[len(self.log)] = self.game
        self.menus[self.game.status] = self.send(GM, do.ViewSettings()).settings

    def film(self, note=""):
        for table in self.tables:
            players = {each.player for each in (*table.seats[:2], table.turn) if each}
            seats = [self.seat(player) for player in players]
            self.moments[table.phase, table.street, table.held, table.paused, note] = table, seats

    def step(self):
        self.film()
        assert self.tick()

    def play_a_hand(self):
        """It is raised and called to the end, where everyone who can lies and accuses all the others."""
        over = len(self.news(HandOver))
        while len(self.news(HandOver)) == over:
            table = self.tables[0]
            if table.turn:
                self._bet(table)
            elif table.phase is Phase.SHOWING and not table.tournament:
                self._lie(table)
            elif table.phase is Phase.ACCUSING:
                self._accuse(table)
            elif table.phase is Phase.EXCHANGING:
                for place, player in product(range(5), (ANN, BOB)):
                    self.do(player, do.MarkCard(place))
                self.do(BOB, do.Exchange())
                self._wait_out(table.phase)
            else:
                self._wait_out(table.phase)
        self.film()
        self.view_game()

    def _wait_out(self, phase):
        self.step()
        while self.tables and self.tables[0].phase is phase:
            self.step()

    def _bet(self, table):
        """The table has most to say at the last turn of a round."""
        player, options = table.turn.player, table.turn.options
        if table.street == 0 and options.bet <= table.min_bet:
            if (waiting := self.seat(BOB if player == ANN else ANN)).early:
                self.send(waiting.player, do.QueueMove(waiting.early.stand, EarlyMove.CALL))
            self.film("first turn")
            if not options.capped:
                self.send(player, do.Act(Move.ALL_IN))
        elif all(line.last or line.player == player for line in table.seats if line.dealt_in):
            self.film()
        opens = options.raise_to and options.bet <= (0 if table.street else table.min_bet)
        self.do(player, do.Act(Move.RAISE, options.raise_to[0]) if opens else CALL)

    def _lie(self, table):
        self.film("before anyone answers")
        for line in table.seats:
            if lies := self.seat(line.player).showing.lies:
                claim = lies[-1].claim
                self.do(line.player, do.Show(claim.cards, side=claim.side))
        self.send(ANN, do.ComposeHand())
        self.send(ANN, do.ComposeHand(cards("Th") * table.hidden_cards))
        self.do(BOB, do.Show())
        self._wait_out(table.phase)

    def _accuse(self, table):
        self.film("before anyone answers")
        self.send(table.seats[0].player, do.Accuse((table.seats[1].seat,)))
        self.send(GM, do.GuessLiar(table.id, table.hand, table.seats[1].seat))
        for line in table.seats:
            self.do(line.player, do.Accuse(tuple(other.seat for other in table.seats if other != line)))
        if self.tables and self.tables[0].phase is table.phase:
            self._wait_out(table.phase)

    def answers(self, kind):
        return [outcome.answer for outcome in self.log if isinstance(outcome.answer, kind)]

    def announcements(self):
        """Each with its reader. Of the players' copies, one is enough."""
        notices = (each for outcome in self.log for each in outcome.notices)
        told = {(repr(each.news), each.to is None): each for each in notices}.values()
        return [(each.news, each.to) for each in told if isinstance(each.news, Announcement)]

    def leave_one(self):
        if not self.over:
            self.do(999, do.TakeOver())
            self.do(GM, do.DismissGm(999))
        for each in self.game.standings[1:]:
            if not self.over and not each.retired:
                self.do(GM, do.Kick(each.player))
        self.wait_for(lambda: self.over)
        self.view_game()


def blitz(variant):
    match = Filmed(Format.BLITZ, 9, bounty="1MB")
    match.do(GM, do.ScheduleTable(variant=variant))
    match.do(GM, do.Begin())
    match.play_a_hand()
    match.leave_one()
    return match


def championship():
    """A private table, with the longest calendar."""
    times = "09:00-10:00, 11:00-12:00, 13:00-14:00, 15:00-16:00, 17:00-18:00, 19:00-20:00"
    match = Filmed(Format.CHAMPIONSHIP, 9, gm_table_length="30min", gm_table_times=times, last_day=60)
    match.do(ANN, do.AddWord("😀" * 64))
    match.do(GM, do.Begin())
    match.do(ANN, do.OpenTable("stud"))
    match.film()
    match.do(ANN, do.Invite())
    match.do(ANN, do.Invite(everyone=True))
    for player in range(2, 10):
        match.do(player, do.Sit(table=match.table.private.tag))
    for player in range(1, 9):
        match.do(player, do.ChooseVariant("draw"))
    match.play_a_hand()
    match.wait_for(lambda: match.table.turn)
    match.view_game()
    match.do(GM, do.Pause())
    match.film()
    match.do(GM, do.Resume())
    match.do(GM, do.VoidHand())
    match.do(GM, do.AdjustChips(ANN, MOST_CHIPS, reason=LONGEST_REASON))
    match.do(GM, do.Announce("😀" * 1000))
    match.send(ANN, do.Quit())
    match.set(turn_time="24h")
    match.do(GM, do.ScheduleTable())
    match.film()
    for player in (ANN, BOB, CAT):
        match.do(player, do.Sit())
    match.wait(25 * MINUTE)  # Seating has closed.
    match.send(BOB, do.Leave())
    match.do(GM, do.VoidHand())
    match.do(GM, do.EndTable())
    match.do(GM, do.NextDay())
    match.do(GM, do.CancelGame())
    match.do(GM, do.SetWeekly("fri 19:00"))
    match.view_game()
    return match


def crowd():
    """A hundred, up to the leader's pick."""
    match = Filmed(Format.CHAMPIONSHIP, 100, cull_every=1)
    match.do(GM, do.Begin())
    match.do(ANN, do.OpenTable())
    match.do(ANN, do.Invite())
    close_day(match)
    match.view_game()
    match.do(match.game.pick.leader, do.RetireRival(match.game.pick.candidates[-1].player))
    return match


def home():
    match = Filmed(Format.HOME, 10)
    match.do(GM, do.Begin())
    match.film()
    match.view_game()
    match.do(GM, do.Begin())
    match.play_a_hand()
    for seats in ((1, 2, 3, 4), (5, 6, 7, 8)):
        match.do(GM, do.RotatePlayers())
        match.do(GM, match.do(GM, do.RotatePlayers(seats, half=1)).yes)
        match.play_a_hand()
    match.send(match.table.tournament.out[0], do.Sit())
    match.do(GM, do.NextLevel())
    match.do(GM, do.EndHalf())
    match.do(GM, do.Begin())
    match.do(GM, do.EndHalf())
    match.view_game()
    match.send(GM, do.SkipRace())
    match.do(GM, match.send(GM, do.StartRace()).yes)
    match.wait_for(lambda: match.over)
    match.view_game()
    return match


def forum():
    match = Filmed(Format.FORUM, 9)
    match.do(GM, do.Begin())
    match.wait_for(lambda: match.table.phase is Phase.PICKING_BOARD)
    match.do(match.table.tournament.picks.board_picker, do.PickNumbers((52,)))
    match.play_a_hand()
    match.leave_one()
    return match


def duels():
    """Ann plays each variant to its end, lying and accusing wherever she can. The others run out of time."""
    match = Filmed(Format.CHAMPIONSHIP, 9, daily_duels="on", liar_keeps="1", false_accuser_keeps="1")
    match.do(GM, do.Begin())
    match.do(ANN, do.SetTimezone(LONGEST_ZONE))
    match.send(ANN, do.OfferDuel())
    match.do(ANN, do.OfferDuel(anyone=True))
    match.do(ANN, do.OfferDuel(CAT))
    match.do(CAT, do.AnswerChallenge(match.game.challenges[-1].number, accept=False))
    for variant in "holdem", "draw", "stud":
        match.do(ANN, do.OfferDuel(BOB, variant=variant))
        number = match.do(BOB, do.AnswerChallenge(match.game.challenges[-1].number)).duel.number
        for player in ANN, BOB:
            for hand in match.do(player, do.ViewDuel(number)).duel.hands:
                match.do(player, do.GiveOrder(number, hand.hand, hand.usual_orders[-1]))
        for player in BOB, ANN:
            for hand in match.do(player, do.ViewDuel(number)).duel.hands:
                lie = hand.lies[-1].claim.cards if hand.lies else None
                view = match.do(player, do.ShowInDuel(number, hand.hand, lie)).duel
            match.do(player, do.RevealDuel(number, view.is_lying))
        for player in ANN, BOB:
            looked = match.send(player, do.ViewDuel(number))
            if not isinstance(looked, Refusal) and looked.duel.ends_at:
                match.do(
                    player,
                    do.AccuseInDuel(
                        number, tuple(each.hand for each in looked.duel.hands if each.is_suspect)
                    ),
                )
    match.view_game()
    match.wait_for(lambda: match.news(DuelTimedOut, CAT))
    return match


GAMES = [*VARIANTS, "championship", "crowd", "duels", "home", "forum"]


@cache
def played(name):
    scripts = {"championship": championship, "crowd": crowd, "duels": duels, "home": home, "forum": forum}
    return blitz(name) if name in VARIANTS else scripts[name]()


def test_the_games_show_every_format_and_phase():
    assert {played(name).game.format for name in GAMES} == set(Format)
    assert {table.phase for name in GAMES for table, _ in played(name).moments.values()} == set(Phase)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_full_table_comes_to_each_variants_showdown(variant):
    tables = [table for table, _ in played(variant).moments.values() if table.variant == variant]
    assert {Phase.BETTING, Phase.SHOWING, Phase.ACCUSING} <= {table.phase for table in tables}
    assert len(played(variant).news(HandOver)[0].shown) == 9


def test_the_games_give_every_kind_of_answer():
    kinds = Question | Menu | PlainAnswer
    given = [answer for name in GAMES for answer in played(name).answers(kinds)]
    assert set(map(type, given)) | {Refusal} == set(get_args(kinds))
    confirmed = {type(answer.yes) for answer in given if isinstance(answer, Confirm)}
    assert confirmed == set(get_args(get_type_hints(Confirm)["yes"]))
