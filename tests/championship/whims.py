"""Random commands, from a sensible answer to a prompt to plain nonsense."""

from dataclasses import replace
from random import Random

from shared.model import commands
from shared.model.betting import Move
from shared.model.cards import DECK
from shared.model.commands import Accuse, Act, Command, Show
from shared.model.game import Format
from shared.model.units import PlayerId, Time
from shared.model.views import Phase, SeatView

SETTINGS = {
    "timezone": ("UTC", "Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "Mars"),
    "start_chips": ("100", "700", "3000", "5"),
    "min_bets": ("100", "25, 75", "300, 400, 5000", "9, 1"),
    "ante": ("0", "7", "1MB"),
    "bonus": ("0", "0", "40", "2MB"),
    "turn_time": ("10", "2min", "9"),
    "hand_gap": ("0", "1", "1min"),
    "show_floor": ("0", "10", "1h"),
    "show_time": ("10", "45"),
    "accuse_time": ("10", "1min"),
    "all_in_lies": ("on", "off"),
    "liar_keeps": ("0", "1/3", "1"),
    "bounty": ("0", "1MB"),
    "false_accuser_keeps": ("0", "90%", "1"),
    "accused_share": ("0", "1/3", "1"),
    "ruin_line": ("0", "3MB"),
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
    "colour": ("red",),
}


def answer(seat: SeatView, chance: Random) -> Command:
    """A legal answer to the table's prompt."""
    table = seat.table
    if turn := table.turn:
        options = turn.options
        moves = [Act(Move.CALL, options.to_call)] * 12 + [Act(Move.FOLD)] * 4
        if options.raise_to:
            moves += [Act(Move.RAISE, options.raise_to[0])] * 2
            moves.append(chance.choice([Act(Move.BET, chance.randint(*options.raise_to)), Act(Move.ALL_IN)]))
        return replace(chance.choice(moves), stand=turn.stand)
    if table.phase is Phase.SHOWING:
        return Show(chance.choice([None] * 6 + [lie.cards for lie in seat.showing.lies]), table.hand)
    seats = (suspect.seat for suspect in seat.accusing.suspects if chance.random() < 0.04)
    return Accuse(tuple(seats), table.hand)


def of_a_player(someone: PlayerId, now: Time, chance: Random) -> Command:
    sent_at = int(now) - chance.choice([0, 0, 1, 100])
    cards = tuple(chance.choices([*DECK, "Zz"], k=chance.choice([0, 1, 2, 2, 2, 2, 3])))
    weights = {
        Act(chance.choice(list(Move)), chance.choice([-5, 0, 200, 999, 10**20]), sent_at=sent_at): 8,
        Show(cards, sent_at=sent_at): 6,
        Accuse(tuple(chance.choices(range(11), k=chance.randrange(3))), sent_at=sent_at): 3,
        commands.Sit(chance.choice([None, None, chance.randrange(11)])): 8,
        commands.Leave(): 3,
        commands.GoAway(): 2,
        commands.Look(): 2,
        commands.Survey(): 1,
        commands.Join(): 2,
        commands.AddWord(chance.choice(["", "luck", "x" * 65, "運 だ\nめし"])): 1,
        commands.Pick(someone): 1,
        commands.Quit(): 0.2,
        commands.TakeOver(): 0.05,
        commands.OpenGame(Format.BLITZ): 0.2,
    }
    return chance.choices(list(weights), list(weights.values()))[0]


def of_a_gm(someone: PlayerId, chance: Random) -> Command:
    at = chance.choice([None, None, "12:30", "21:00", "02:30", "25:00"])
    weights = {
        setting(chance): 8,
        commands.AddRobots(chance.choice([0, 1, 200])): 1,
        commands.Begin(at): 1,
        commands.CallTable(at): 2,
        commands.EndTable(): 1,
        commands.NextDay(): 1,
        commands.Pause(): 2,
        commands.Resume(): 1,
        commands.Kick(someone): 1,
        commands.Appoint(someone): 0.3,
        commands.CancelGame(): 0.03,
    }
    return chance.choices(list(weights), list(weights.values()))[0]


def setting(chance: Random) -> Command:
    name = chance.choice(list(SETTINGS))
    return commands.ChangeSetting(name, chance.choice(SETTINGS[name]))
