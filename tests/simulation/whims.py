"""Commands sent without a look at the game: some are legal, and many are nonsense."""

from random import Random

from engine_service.rules.championship.tables import private_tables
from engine_service.rules.poker import variants
from shared.model import commands
from shared.model.betting import EarlyMove, Move, StandingBet
from shared.model.cards import DECK, Side
from shared.model.commands import Command
from shared.model.duels import Order
from shared.model.game import Format, Skill
from shared.model.units import PlayerId, Time

PRIVATE_VARIANTS = private_tables.OFFERED
VARIANTS = tuple(variants.VARIANTS)
SETTINGS = {
    "timezone": ("UTC", "Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "Mars"),
    "start_chips": ("100", "700", "3000", "5"),
    "min_bets": ("100", "25, 75", "300, 400, 5000", "9, 1"),
    "ante": ("0", "7", "1MB"),
    "bonus": ("0", "0", "40", "2MB"),
    "daily_hands": ("0", "1", "100"),
    "dues": ("0", "7", "50MB"),
    "turn_time": ("10", "2min", "9"),
    "hand_gap": ("0", "1", "1min"),
    "show_floor": ("0", "10", "1h"),
    "show_time": ("10", "45"),
    "accuse_time": ("10", "1min"),
    "all_in_lies": ("on", "off"),
    "lies_out": ("hand", "day", "end", "never"),
    "liar_keeps": ("0", "1/3", "1"),
    "bounty": ("0", "1MB"),
    "false_accuser_keeps": ("0", "90%", "1"),
    "accused_share": ("0", "1/3", "1"),
    "ruin_line": ("0", "3MB"),
    "jackpot": ("0", "7", "50MB"),
    "bad_beat": ("0", "7", "50MB"),
    "jackpots_per_day": ("0", "2", "100"),
    "private_jackpots": ("on", "off"),
    "jackpot_time": ("10", "5min"),
    "gm_table_times": ("21:00", "13:00, 20:00-23:00", "02:30", "22:00-04:00", "21:00, 21:02"),
    "gm_table_length": ("1", "4", "8"),
    "day_start": ("00:00", "02:30", "21:00"),
    "announce_time": ("02:00", "23:00"),
    "quiet_hours": ("none", "23:30-07:00", "21:03-21:30", "12:03-12:50"),
    "cull_every": ("1", "2", "60"),
    "large_field": ("4", "101"),
    "cull_absent": ("on", "off"),
    "small_field": ("2", "100"),
    "pick_time": ("10s", "24h"),
    "last_day": ("1", "2", "4"),
    "final_level": ("1", "3"),
    "duel_hands": ("0", "1", "2", "5", "6"),
    "duel_stake": ("0", "7", "5MB", "500MB"),
    "duel_time": ("1", "30"),
    "daily_duels": ("on", "off"),
    "one_bonus": ("on", "off"),
    "game_time": ("5", "20", "none", "1"),
    "computers": ("easy", "hard", "genius"),
    "colour": ("red",),
}
TOURNAMENT_SETTINGS = {
    **{
        name: SETTINGS[name]
        for name in ("timezone", "start_chips", "turn_time", "hand_gap", "quiet_hours", "ante")
    },
    "big_blinds": ("3", "25, 75", "300, 400, 5000", "9, 1"),
    "level_time": ("1", "3", "1h", "none"),
    "level_hands": ("1", "4", "0"),
    "half_time": ("1", "7", "20"),
    "long_turn_time": ("10", "2min"),
    "table_size": ("6", "9", "7"),
}


def of_a_player(someone: PlayerId, stand: StandingBet, now: Time, chance: Random) -> Command:
    """`stand` is a bet that stands or stood somewhere, so it also gives a table and a hand to name."""
    pick = chance.choice
    sent_at, hand = int(now) - pick([0, 0, 1, 100]), pick([None, None, stand.hand, stand.hand - 1])
    cards = tuple(chance.choices([*DECK, "Zz"], k=pick([0, 1, 2, 2, 3, 3, 5, 5, 6])))
    amount, variant = pick([-5, 0, 200, 999, 10**20]), pick([*VARIANTS, "snap"])
    duel = chance.randrange(6)
    weighted = (
        (
            8,
            lambda: commands.Act(
                pick(list(Move)), amount, sent_at=sent_at, aloud=hand is None, sent_within=1
            ),
        ),
        (1, lambda: commands.AskTime(hand)),
        (1, lambda: commands.PickNumbers(tuple(chance.choices(range(54), k=len(cards))), hand, sent_at)),
        (0.5, lambda: commands.AutoPick(on=hand is None)),
        (0.5, commands.Ready),
        (2, lambda: commands.Act(pick(list(Move)), amount, stand)),
        (3, lambda: commands.QueueMove(stand, pick([None, *EarlyMove]))),
        (2, lambda: commands.MarkCard(chance.randint(-1, 5), hand)),
        (2, lambda: commands.Exchange(pick([None, cards]), hand, sent_at)),
        (2, lambda: commands.TurnUp(pick([None, cards]), hand, sent_at)),
        (1, lambda: commands.ComposeHand(cards, hand)),
        (5, lambda: commands.Show(pick([None, cards, cards]), hand, False, pick([None, *Side]), sent_at)),
        (3, lambda: commands.Accuse(tuple(chance.sample(range(11), pick([0, 1, 2]))), hand, False, sent_at)),
        (6, lambda: commands.Sit(pick([None, None, chance.randrange(11)]), pick([None, 0, stand.table]))),
        (2, lambda: commands.OpenTable(pick([None, variant]))),
        (2, lambda: commands.Invite(pick([None, someone, -1, 999]), everyone=chance.random() < 0.3)),
        (2, lambda: commands.ChooseVariant(variant)),
        (2, commands.Leave),
        (1.5, commands.GoAway),
        (2, lambda: commands.ViewSeat(to_accuse=hand is None)),
        (0.5, commands.ViewGame if hand else commands.ComeBack),
        (0.2, commands.ViewSettings),
        (0.5, lambda: commands.ViewStats(pick([None, someone, 999]), own_secrets=hand is None)),
        (0.2, commands.LeftGroup),
        (1, commands.Join),
        (1, lambda: commands.AddWord(pick(["", "luck", "x" * 65, "運 だ\nめし"]))),
        (1, lambda: commands.RetireRival(someone)),
        (1, lambda: commands.OfferDuel(pick([None, someone, -1, 999]), hand is None, pick([None, variant]))),
        (1, lambda: commands.AnswerChallenge(duel, accept=hand is None)),
        (0.3, lambda: commands.ViewDuel(duel, hand)),
        (0.5, lambda: commands.GiveOrder(duel, stand.hand, pick([None, Order(amount, amount, stand.round)]))),
        (0.3, lambda: commands.MarkInDuel(duel, stand.hand, chance.randint(-1, 5))),
        (0.3, lambda: commands.ShowInDuel(duel, stand.hand, cards)),
        (0.3, lambda: commands.RevealDuel(duel, lying=hand is None)),
        (0.3, lambda: commands.AccuseInDuel(duel, (stand.hand,))),
        (0.3, lambda: commands.SetTimezone(pick(SETTINGS["timezone"]))),
        (4, lambda: commands.GuessLiar(stand.table, stand.hand, pick([None, chance.randrange(10)]))),
        (0.5, lambda: commands.Watch(pick([None, -1, 0, stand.table]))),
        (0.1, commands.Rematch),
        (0.1, lambda: commands.PlaySolo(Skill.EASY)),
        (0.1, commands.Quit),
        (0.05, commands.TakeOver),
        (0.2, lambda: commands.OpenGame(Format.BLITZ)),
    )
    weights, makers = zip(*weighted, strict=True)
    return chance.choices(makers, weights)[0]()


def of_a_gm(someone: PlayerId, game_format: Format, chance: Random) -> Command:
    at = chance.choice([None, None, "12:30", "21:00", "02:30", "25:00"])
    weights = {
        setting(game_format, chance): 8,
        commands.AddRobots(chance.choice([0, 1, 200])): 1,
        commands.Begin(chance.choice([at, "off", "sat 18:00"])): 1,
        commands.ApplyPreset(
            chance.choice(
                ["busy", "weekend", "week", "friendly", "harsh", "classic", "short", "slow", "eternity"]
            )
        ): 0.5,
        commands.ScaleAmounts(chance.choice([700, 3000, 50_000])): 0.5,
        commands.AdjustChips(someone, chance.choice([-(10**6), -9000, -99, 0, 1, 5000]), reason="luck"): 5,
        commands.VoidHand(chance.choice([None, None, chance.randrange(9)])): 5,
        commands.Announce(chance.choice(["", "hello"])): 0.5,
        commands.Export(): 0.3,
        commands.SetWeekly(at or "fri 19:00"): 0.2,
        commands.ScheduleTable(
            chance.choice([at, at, commands.NEXT_TABLE]), chance.choice([None, "snap", *VARIANTS])
        ): 4,
        commands.CancelTable(at or "21:00"): 0.5,
        commands.RotatePlayers(
            tuple(chance.sample(range(12), chance.randrange(4))), chance.choice([None, 1, 2])
        ): 1,
        commands.GiveClock(someone, chance.choice([None, 1, 90])): 1,
        commands.WaivePenalty(someone): 1,
        commands.SetPlace(someone, chance.randrange(12)): 0.5,
        commands.StartRace(tuple(chance.choices(range(8), k=chance.randrange(5)))): 0.5,
        commands.SkipRace(): 0.3,
        commands.EndTable(): 1,
        commands.NextDay(): 1,
        commands.Pause(): 2,
        commands.Resume(): 1,
        commands.Kick(someone): 0.5,
        commands.AppointGm(someone): 0.3,
        commands.DismissGm(someone): 0.3,
        commands.CancelGame(): 0.03,
    }
    return chance.choices(list(weights), list(weights.values()))[0]


def setting(game_format: Format, chance: Random) -> Command:
    name, values = chance.choice(
        list((TOURNAMENT_SETTINGS if game_format.is_tournament else SETTINGS).items())
    )
    return commands.ChangeSetting(name, chance.choice(values))
