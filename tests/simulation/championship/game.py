"""A random championship or blitz."""

from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

from engine_service.rules import game as rules
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from shared.model import commands, notices
from shared.model.answers import InviteMenu
from shared.model.cards import Side
from shared.model.game import Format, Job, Status
from shared.model.units import MINUTE, Time, is_robot
from shared.model.views import Phase
from tests.simulation import whims
from tests.simulation.championship.bills import BookOfBills
from tests.simulation.championship.invariants import can_move_on, ends_with_a_champion, parts_agree
from tests.simulation.championship.lies import BookOfLies
from tests.simulation.driver import GM
from tests.simulation.random_game import RandomGame


class RandomChampionship(RandomGame):
    blitz_share = 0.15

    def __init__(self, seed: int, audit_share: float) -> None:
        blitz = Random(f"format {seed}").random() < self.blitz_share
        super().__init__(Format.BLITZ if blitz else Format.CHAMPIONSHIP, seed, audit_share)
        chance, self._lies, self._bills = self.chance, BookOfLies(), BookOfBills()
        self.size = chance.randint(8, 20) if chance.random() < 0.06 else chance.choice([2, 3, 4, 5, 6, 6, 7])

    def _gather(self) -> None:
        chance = self.chance
        self.set(gm_table_length=chance.choice([4, 8]), final_level=chance.choice([1, 3]))
        if chance.random() < 0.7:  # gentler, so that more games outlast their first accusations
            self.set(start_chips=50_000, liar_keeps="2/3", false_accuser_keeps="3/4", jackpots_per_day=100)
        self.set(lies_out=chance.choice(["hand", "day", "day", "end"]), daily_hands=chance.choice([0, 2, 8]))
        for _ in range(chance.choice([0, 2, 8])):
            self.send(GM, whims.setting(self.state.game.format, chance))
        self._enter()

    def _play_on(self) -> None:
        chance, game, tables = self.chance, self.state.game, self.state.tables.values()
        for table in [each for each in tables if each.play and each.play.phase is Phase.ACCUSING]:
            if chance.random() < 0.3:
                seat = chance.choice([None, *(each.number for each in table.seats)])
                self._press(self._someone(), commands.GuessLiar(table.id, table.play.number, seat))
        asked = self._asked()
        if game.jackpot_hands and chance.random() < 0.8:  # so that it often closes on hands elsewhere
            asked = [(table, player) for table, player in asked if table in game.jackpot_hands.values()]
        if game.stop or game.status is Status.LOBBY:
            self._whim()
        elif game.jackpot_hands and not asked:
            self.delivering = chance.random() < 0.5
            self.wait(chance.uniform(0, 60))
        elif asked:
            self._answer(*chance.choice(asked))
        elif (
            game.day.leaders_choice
            and not is_robot(leader := game.day.leaders_choice.asked[0])
            and chance.random() < 0.7
        ):
            self._press(leader, commands.RetireRival(chance.choice([None, *self.state.players])))
        elif any(table.play or table.deal_at is not None for table in tables):
            self._between_moves()
        else:
            self._pass_the_day()

    def _between_moves(self) -> None:
        """Private tables that are far from the day's next event break up, or they would fill the run."""
        job = rules.next_job(self.state.game)
        if job and job[1] > self.now + 8 * MINUTE and self.chance.random() < 0.06:
            for player in self._people():
                if (table := self.state.players[player].table) and self.state.tables[table].private:
                    self._press(player, commands.Leave())
        else:
            self._next_event()

    def _pass_the_day(self) -> None:
        """With no hand in sight, people gather shortly before whatever comes next."""
        chance, game = self.chance, self.state.game
        if game.gm_table or not (job := rules.next_job(game)):
            self._socialise()
        elif chance.random() < (0.8 if job[0] is Job.OPEN_TABLES else 0.15):
            self.wait_until(job[1] - chance.uniform(0, 6 * MINUTE))
            for _ in range(self.size // 2):
                self._open_a_table()
        if (job := rules.next_job(self.state.game)) and job[0] is Job.OPEN_TABLES:
            self._pick_the_variant(job[1])
            people = self._people()
            for player in chance.sample(people, min(len(people), chance.choice([2, 2, 3, 3, 4, 20]))):
                self._press(player, commands.Sit(table=commands.GM_TABLE))
        self._next_event()

    def _pick_the_variant(self, at: Time) -> None:
        """Few games last the five days that it takes for every variant to have its turn."""
        if self.chance.random() < 0.6:
            when = datetime.fromtimestamp(at, ZoneInfo(self.state.game.settings.timezone))
            variant = self.chance.choice([*whims.VARIANTS, "stud-hilo"])
            self._press(GM, commands.ScheduleTable(f"{when:%H:%M}", variant))

    def _open_a_table(self) -> None:
        chance, players = self.chance, self.state.players.values()
        free = [each.id for each in players if each.retired is None and each.table is None]
        guests = chance.sample(free, min(len(free), chance.choice([2, 2, 2, 2, 3, 3, 5])))
        if len(guests) < 2 or is_robot(host := guests.pop()):
            return
        opened = self._press(host, commands.OpenTable(chance.choice(whims.PRIVATE_VARIANTS)))
        for guest in guests if isinstance(opened, InviteMenu) else ():
            self._press(host, commands.Invite(guest))
            if not is_robot(guest):
                self._press(guest, commands.Sit(table=opened.tag))

    def _socialise(self) -> None:
        chance, tables = self.chance, [table for table in self.state.tables.values() if table.private]
        if self.state.game.gm_table:
            self._press(self._someone(), commands.Sit())
        elif tables and chance.random() < 0.3:
            variant = chance.choice(whims.PRIVATE_VARIANTS)
            for seat in chance.choice(tables).seats:
                if not is_robot(seat.player) and chance.random() < 0.9:
                    self._press(seat.player, commands.ChooseVariant(variant))
        else:
            self._open_a_table()

    # Checking and counting

    def _check(self, before: State, outcome: Outcome, *, closely: bool) -> None:
        can_move_on(self.state)
        self._lies.follow(before, outcome)
        self._bills.follow(outcome)
        if closely:
            parts_agree(self.state)

    def _count_news(self, before: State, news: notices.News) -> None:
        super()._count_news(before, news)
        match news:
            case notices.HandOver():
                self._count_hand(before, news)
            case notices.DayClosed():
                self.tally["days closed"] += 1
                self.tally["dues paid"] += sum(bill.dues > 0 for bill in news.bills)
                self.tally["bonuses given back"] += sum(bill.bonus > 0 for bill in news.bills)
                self._note_places(*news.retirements)
            case notices.DuelOver():
                self._note_places(*news.retirements)
            case notices.LeaderChose() if news.retirement:
                self._note_places(news.retirement)
            case notices.LiesPublished():
                self.tally[f"lies out after a {'hand' if news.hand else 'day'}"] += len(news.lies)
            case notices.BlitzTimeUp() | notices.SecondChance():
                self.tally[news.kind] += 1
            case notices.JackpotShown():
                self.tally["jackpot windows"] += 1
            case notices.GmTableOpened() if before.game.private_hands:
                self.tally["GM tables opened during a private hand"] += 1
            case notices.GameOver():
                ends_with_a_champion(self.state, news, self._places)

    def _count_hand(self, before: State, result: notices.HandOver) -> None:
        tally, table = self.tally, before.tables[result.table]
        play = table.play
        # A hand among absent players is dealt and settled in one step.
        variant = play.hand.variant.name if play else self.state.tables.get(table.id, table).variant
        kind = f"{variant}, {'private' if table.private else 'GM'}"
        tally[f"hands: {kind}"] += 1
        tally[f"showdowns: {kind}"] += bool(result.shown)
        tally["hands beside another private table"] += bool(table.private) and before.game.private_hands > 1
        tally["liars caught"] += sum(hand.real is not None for hand in result.shown)
        tally["guesses"] += sum(each.count for each in result.guesses)
        tally["jackpots paid"] += len(result.jackpots)
        tally["showdowns with a low declared"] += any(hand.shown.side is Side.LOW for hand in result.shown)
        accusers = {accuser for hand in result.shown for accuser in hand.accusers}
        outsiders = accusers - set(play.players if play else ())
        tally["jackpot windows with an outsider's accusation"] += bool(outsiders)
        tally["accusations from a hand folded elsewhere"] += sum(
            each.deals_to(outsider) for each in before.tables.values() for outsider in outsiders
        )
