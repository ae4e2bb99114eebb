"""How a shown hand looks to others. Accusers reason from this, and liars expect them to."""

from engine_service.robots import bet_reading, choosing
from shared.model.units import Chips
from shared.model.views import FineCost, LieRecord, SeatSummary, TableView

_EVEN_ODDS_AT = 0.015
"""A hand that honest cards make this seldom is as likely a lie as not, all else being ordinary."""
_RARITY = 0.65
"""The power of a hand's rarity that suspicion follows. It is below 1, since liars prefer modest hands."""
_RAREST = 0.003
"""Beyond this a hand gets no harder to believe: whoever lies so wildly is as rare as the cards."""
_BIG_POT = 20
"""In minimum bets. Good cards are twice as likely behind a pot of this size."""
_MOST_FROM_THE_POT = 4
"""Or going all-in would make any lie safe."""
_BACKED_BY_A_BET = 2
"""How much likelier good cards are from a player who bet the last round."""
_TEMPTATION = 2
"""A player with nothing to be fined tells this many more lies for each one of a rich player's."""
_LITTLE_TO_LOSE = 5
"""In minimum bets: the bankroll at which half of that is left."""
_POT_WORTH_A_LIE = 0.3
"""As a share of the liar's stack."""
_LEAST_MOTIVE = 0.05
_USUAL_LYING = 0.25
_WEIGHT_OF_THE_USUAL = 2
"""A record is read as if it began with this many hands, and that share of them were lies."""
_HABIT = 2.2
"""Above 1, since whoever lies often does so with ordinary hands too, which their odds would let pass."""
_MOST_TRUST = 0.5
"""Or a few honest days would make any lie safe."""
_MOST_GAIN = 8
"""Times the loss. Liars beware of a rival with little to lose, so better terms than this are an illusion."""
_HUNCHES = 0.04
_HUNCH = 14
"""Now and then an accuser finds a lie this many times likelier, so that no lie is ever safe."""
_RESOLVE = 2.6
"""How sharply the chance of an accusation follows its expected value. At infinity it would be predictable."""
_RISK_AVERSION = 0.8
"""The power of a bankroll that it is worth: doubling it gains less than losing it costs."""
_SEAT = 0.5
"""In minimum bets: what staying in the game is worth without any chips, since a bonus may come."""


def lie_odds(table: TableView, line: SeatSummary, odds: float, *, jackpot: bool) -> float:
    """The odds, lies to truths, against a hand from this seat that the dice make as often as `odds`."""
    honest = max(choosing.honest_odds(odds, line.exchanged), _RAREST)
    tempted = 1 + _TEMPTATION / (1 + line.chips / table.min_bet / _LITTLE_TO_LOSE)
    known = repute(line.record)
    # A known liar needs no motive.
    motive = 1 if jackpot else _motive(table, line) ** (1 / max(known, 1))
    rarity = (_EVEN_ODDS_AT * (1 - honest) / honest) ** _RARITY
    return float(rarity * tempted * known * motive / _backing(table, line))


def repute(record: LieRecord | None) -> float:
    """How many times likelier a lie is from this player than from a stranger.

    >>> [round(repute(LieRecord(*each)), 1) for each in ((0, 0), (0, 9), (2, 8), (1, 1), (6, 6))]
    [1.0, 0.5, 1.0, 11.2, 282.3]
    """
    lies, hands = (record.lies, record.hands) if record else (0, 0)
    share = (lies + _USUAL_LYING * _WEIGHT_OF_THE_USUAL) / (hands + _WEIGHT_OF_THE_USUAL)
    odds = share / (1 - share) * (1 - _USUAL_LYING) / _USUAL_LYING
    return max(float(odds**_HABIT), _MOST_TRUST)


def among(accusers: int) -> float:
    """Scales one accuser's suspicion: the more of them, the likelier that the bounty is shared."""
    return float(accusers**-0.5)


def accusation_chance(against: float, if_right: Chips, if_wrong: FineCost, min_bet: Chips) -> float:
    """It is about even where the expected gain, at odds of `against`, equals the expected loss."""
    passing = worth(if_wrong.bankroll, min_bet)
    gain, loss = worth(if_right, min_bet) - passing, passing - worth_after(if_wrong, min_bet)
    if gain <= 0 or not against:
        return 0
    terms = against * (_MOST_GAIN if gain > _MOST_GAIN * loss else gain / loss)
    return (1 - _HUNCHES) * _preference(terms) + _HUNCHES * _preference(_HUNCH * terms)


def worth(chips: float, min_bet: Chips) -> float:
    return float((chips / min_bet + _SEAT) ** _RISK_AVERSION)


def worth_after(fine: FineCost, min_bet: Chips) -> float:
    return 0 if fine.ruin else worth(fine.left, min_bet)


def _motive(table: TableView, line: SeatSummary) -> float:
    """Without blinds most pots are too small to lie for, so a rare hand in one is most likely real."""
    if table.has_blinds:
        return 1
    return min(max(table.pot / (_POT_WORTH_A_LIE * line.chips + 1), _LEAST_MOTIVE), 1)


def _backing(table: TableView, line: SeatSummary) -> float:
    """How many times likelier the betting makes good cards."""
    pot = min(1 + table.pot / table.min_bet / _BIG_POT, _MOST_FROM_THE_POT)
    return pot * _BACKED_BY_A_BET if bet_reading.has_bet(line) else pot


def _preference(gain_over_loss: float) -> float:
    return float(1 / (1 + gain_over_loss**-_RESOLVE))
