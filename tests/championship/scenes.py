"""Games set up at the point where a story begins."""

from dataclasses import replace

from engine_service.rules.championship.state import Table
from shared.model.betting import Move
from shared.model.cards import Cards, Side
from shared.model.commands import Accuse, Act, ApplyPreset, Begin, Join, ScheduleTable, Show, Sit
from shared.model.game import Format
from shared.model.notices import DayClosed, HandOver
from shared.model.units import Chips, PlayerId
from shared.model.views import Phase
from tests.simulation.driver import ANN, BOB, CAT, GM, Match

FOLD, CHECK, CALL, ALL_IN = Act(Move.FOLD), Act(Move.CHECK), Act(Move.CALL), Act(Move.ALL_IN)
PASS = Accuse()

BOARD = "2c 7d 9h Js 3s"
HANDS = {ANN: "Ah Ad", BOB: "Kh Kd", CAT: "Qh Qd"}
"""On that board Ann beats Bob, and Bob beats Cat."""
JACKS = "Jh Jd"
"""A lie that beats them all."""


def cards(text: str) -> Cards:
    return tuple(text.split())


def raise_to(total: Chips) -> Act:
    return Act(Move.RAISE, total)


def show(text: str, side: Side | None = None) -> Show:
    return Show(cards(text), side=side)


def accuse(*players: PlayerId) -> Accuse:
    """At a table from `dealt`, where seats are numbered like their players."""
    return Accuse(players)


def lobby(
    players: int, game_format: Format = Format.CHAMPIONSHIP, now: float = 0, **settings: object
) -> Match:
    """Unless told otherwise, it is noon on 1 June. The classic amounts keep stories apart from tuning."""
    match = Match(game_format, now=now)
    if not game_format.is_tournament:
        match.do(GM, ApplyPreset("classic"))
        match.set(lies_out="day")
        match.log.clear()
    match.set(**settings)
    for player in range(1, players + 1):
        match.do(player, Join())
    return match


def begun(players: int, now: float = 0, **settings: object) -> Match:
    match = lobby(players, now=now, **settings)
    match.do(GM, Begin())
    return match


def blitz(players: int, **settings: object) -> Match:
    """The first table has just opened."""
    match = lobby(players, Format.BLITZ, **settings)
    match.do(GM, Begin())
    return match


def open_table(players: int, seated: int, variant: str | None = None, **settings: object) -> Match:
    match = begun(players, **settings)
    match.do(GM, ScheduleTable(variant=variant))
    for player in range(1, seated + 1):
        match.do(player, Sit(player if seated <= 9 else None))
    return match


def dealt(
    seated: int = 3,
    *,
    watching: int = 1,
    chips: dict[PlayerId, Chips] | None = None,
    hands: dict[PlayerId, str] = HANDS,
    variant: str | None = None,
    board: str = BOARD,
    **settings: object,
) -> Match:
    """Ann has the small blind and Bob the big one. With no bonus and no ante, sums stay round."""
    match = open_table(seated + watching, seated, variant, **{"bonus": 0, "ante": 0} | settings)
    match.give(chips or {})
    fix_cards(match, hands)
    (table,) = match.state.tables.values()
    match.state = replace(match.state, tables={table.id: replace(table, button=seated - 1)})
    next_hand(match, board)
    return match


def fix_cards(match: Match, hands: dict[PlayerId, str]) -> None:
    fixed = {player: cards(text) for player, text in hands.items()}
    match.state = replace(match.state, game=replace(match.state.game, fixed_cards=fixed))


def next_hand(match: Match, board: str = BOARD) -> None:
    """Waits for the deal, and fixes its board."""
    match.wait_for(lambda: any(table.play for table in match.state.tables.values()))
    (table,) = match.state.tables.values()
    fix_board(match, table, board)


def fix_board(match: Match, table: Table, board: str) -> None:
    hand = replace(table.play.hand, deal=replace(table.play.hand.deal, shared=cards(board)))
    put_table(match, replace(table, play=replace(table.play, hand=hand)))
    match.wait(0)


def put_table(match: Match, table: Table) -> None:
    match.state = replace(match.state, tables={**match.state.tables, table.id: table})


def to_act(match: Match) -> PlayerId:
    return match.table.turn.player


def bets(match: Match, *moves: Act) -> None:
    """Each move is made by whoever's turn it is."""
    for move in moves:
        match.do(to_act(match), move)


def call_down(match: Match) -> None:
    while match.table.turn:
        bets(match, CALL)


def fold_round(match: Match) -> None:
    while match.tables and match.table.turn:
        bets(match, FOLD)


def showdown(seated: int = 3, **setup: object) -> Match:
    """Everyone has put in 100 and must now choose what to show."""
    match = dealt(seated, **setup)
    call_down(match)
    return match


def reveal(match: Match, lies: dict[PlayerId, str] | None = None) -> None:
    for player, text in (lies or {}).items():
        match.do(player, show(text))
    match.wait_for(lambda: match.table.phase is Phase.ACCUSING)
    match.wait(0)


def finish(match: Match, accusations: dict[PlayerId, Accuse] | None = None) -> HandOver:
    """Everyone else lets their time run out."""
    over = len(match.news(HandOver))
    for player, accusation in (accusations or {}).items():
        match.do(player, accusation)
    match.wait_for(lambda: len(match.news(HandOver)) > over)
    return match.news(HandOver)[over]


def close_day(match: Match) -> DayClosed:
    closed = len(match.news(DayClosed))
    match.wait_for(lambda: len(match.news(DayClosed)) > closed)
    return match.news(DayClosed)[closed]


def fallen(news: HandOver | DayClosed) -> list[tuple[PlayerId, int, str]]:
    return [(each.player, each.place, each.reason) for each in news.retirements]


def seated(match: Match) -> list[PlayerId]:
    return sorted(line.player for table in match.tables for line in table.seats)
