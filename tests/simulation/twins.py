"""P10: in a twin game that differs only in one player's secrets, everyone else sees the same.

Computer players are among them, and decide from those views alone.
"""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from engine_service.rules import game as rules
from engine_service.rules.championship.duels.views import duel_view
from engine_service.rules.championship.ruleset import CHAMPIONSHIP
from engine_service.rules.championship.state import (
    DuelClock,
    Game,
    Guesser,
    Player,
    RunningHand,
    ShowChoice,
    Step,
    Table,
)
from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.hand import Deal, Hand
from engine_service.rules.room.state import State
from engine_service.rules.waits import Wait
from shared.model.betting import EarlyMove
from shared.model.cards import DECK, Category, HandName, Side
from shared.model.commands import ViewStats
from shared.model.duels import Order
from shared.model.game import LiesOut
from shared.model.guessing import GuessScore
from shared.model.notices import Lie
from shared.model.units import PlayerId, TableId
from shared.model.views import HandClaim, LieRecord, Phase, SeatView, TableView

_EARLY_MOVES = tuple(EarlyMove)
_SIDES = tuple(Side)
_LIES_OUT = tuple(LiesOut)


class Sights:
    """The views of one state, each built once."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._tables: dict[TableId, TableView] = {}
        self._seats: dict[tuple[TableId, PlayerId], SeatView] = {}

    def table(self, table: TableId) -> TableView:
        if table not in self._tables:
            self._tables[table] = rules.table_view(self.state, table)
        return self._tables[table]

    def seat(self, table: TableId, player: PlayerId) -> SeatView:
        if (table, player) not in self._seats:
            self._seats[table, player] = rules.seat_view(self.state, self.table(table), player)
        return self._seats[table, player]


def secrets_are_kept(sights: Sights, table: Table, chance: Random, *, game_too: bool) -> None:
    state, public = sights.state, sights.table(table.id)
    readers = rules.readers(state, public)
    player = chance.choice(readers if public.jackpot_shown else table.play.players)
    game, me = state.game, state.players[player]
    if me.lies_told is not None:
        game, me = _with_another_lie(game, me, chance)
    twin = State(
        game,
        {**state.tables, table.id: _with_other_secrets(table, player, chance)},
        {**state.players, player: me},
    )
    assert rules.table_view(twin, table.id) == public, f"the table's view shows a secret of {player}"
    for other in readers:
        if other != player:
            same = rules.seat_view(twin, public, other) == sights.seat(table.id, other)
            assert same, f"the view of {other} shows a secret of {player}"
    if game_too:
        assert rules.game_view(twin, 0) == rules.game_view(state, 0), (
            f"the game's view shows a secret of {player}"
        )
        asker = chance.choice([other for other in state.players if other != player])
        query = ViewStats(player, own_secrets=True)
        same = rules.play(twin, asker, query, 0).answer == rules.play(state, asker, query, 0).answer
        assert same, f"the figures that {asker} is shown hold a secret of {player}"


def duels_keep_secrets(state: State, table: Table, chance: Random) -> None:
    """One player has other cards, orders, marks and lies, and has or has not had their last word."""
    duel, player = table.duel, chance.choice(table.duel.players)
    for play in duel.hands:
        position = play.players.index(player)
        lie = ShowChoice(tuple(chance.choices(DECK, k=play.hand.variant.hidden_at_showdown)))
        order = Order(chance.randrange(999), chance.randrange(999), play.hand.street, chance.random() < 0.5)
        is_shown = duel.phase is Phase.ACCUSING
        twin = replace(
            play,
            hand=_with_other_cards(play.hand, position, chance),
            orders=_otherwise(play.orders, position, order, chance),
            marks=play.marks and {**play.marks, position: (chance.randrange(3),)},
            choices={**play.choices, position: ShowChoice(play.shown(position))}
            if is_shown
            else _otherwise(play.choices, position, lie, chance),
            chose=tuple({*play.chose} ^ {position}),
        )
        duel = duel.with_hand(twin)
    duel = replace(
        duel,
        answers=_otherwise(duel.answers, player, (duel.hands[0].number,), chance),
        clocks=_otherwise(duel.clocks, player, DuelClock(1), chance),
    )
    game, me = _with_another_lie(state.game, state.players[player], chance)
    other = State(game, {**state.tables, table.id: replace(table, duel=duel)}, {**state.players, player: me})
    rival = duel.rival_of(player)
    seen, seen_in_twin = (duel_view(Step(CHAMPIONSHIP, each, 0), table.id, rival) for each in (state, other))
    assert seen == seen_in_twin, f"the duel of {rival} shows a secret of {player}"


def _with_another_lie(game: Game, me: Player, chance: Random) -> tuple[Game, Player]:
    """One that has not come out, and that somebody has spotted."""
    spotted = GuessScore(spotted=1)
    guesser = replace(game.guessers.get(me.id, Guesser()), at_close=spotted, at_end=spotted)
    game = replace(game, guessers={**game.guessers, me.id: guesser})
    claim = HandClaim(("As", "Ad"), HandName(Category.PAIR, "AKQJ"))
    lie = Lie(game.day.number, game.hands, me.id, claim, claim, caught=False, won=1, odds=0.5)
    return replace(game, boldest_lies=(lie, *game.boldest_lies)), replace(
        me,
        confirmed_a_lie=not me.confirmed_a_lie,
        confirmed_for=chance.choice(_LIES_OUT),
        lies=me.lies + 1,
        unpublished=me.unpublished + LieRecord(1, 0),
    )


def _with_other_secrets(table: Table, player: PlayerId, chance: Random) -> Table:
    play, changes = table.play, {}
    if play.phase is Phase.ACCUSING:
        suspects = [each for each in play.hand.betting.live if play.players[each] != player]
        accused = tuple(each for each in suspects if chance.random() < 0.5)
        changes["accusations"] = _otherwise(play.accusations, player, accused, chance)
        changes["guesses"] = _otherwise(play.guesses, player, chance.choice((None, *play.players)), chance)
    if player in play.players:
        position = play.players.index(player)
        changes["hand"] = _with_other_cards(play.hand, position, chance)
        changes |= _other_choices(play, position, chance)
    twin = replace(play, **changes)
    return replace(table, play=twin, wait=_other_wait(table.wait, twin, player))


def _with_other_cards(hand: Hand, position: Position, chance: Random) -> Hand:
    """The cards still to come change too, the board's among them."""
    own, shared = list(hand.deal.own), hand.deal.shared
    cards = chance.choices(DECK, k=len(own[position]))
    faces = hand.variant.faces(hand.street, chosen=not hand.choosing)
    for place, (card, face_up) in enumerate(zip(own[position], faces, strict=False)):
        if face_up:
            cards[place] = card
    own[position], board = tuple(cards), hand.board
    return replace(hand, deal=Deal(tuple(own), (*board, *chance.choices(DECK, k=len(shared) - len(board)))))


def _other_choices(play: RunningHand, position: Position, chance: Random) -> dict[str, object]:
    hand = play.hand
    if play.phase is Phase.ACCUSING:  # what was shown and declared is public by now
        if hand.betting.folded[position]:
            return {}
        shown = ShowChoice(play.shown(position), play.declared(position) or Side.HIGH)
        return {"choices": {**play.choices, position: shown}}
    changes = {"queued": _otherwise(play.queued, position, chance.choice(_EARLY_MOVES), chance)}
    if not isinstance(play, RunningHand):  # a tournament has no other secret choice
        return changes
    lie = tuple(chance.choices(DECK, k=hand.variant.hidden_at_showdown))
    choice = ShowChoice(lie if chance.random() < 0.7 else None, chance.choice(_SIDES))
    changes["choices"] = _otherwise(play.choices, position, choice, chance)
    if hand.choosing:
        count = chance.randint(1, 5) if play.phase is Phase.EXCHANGING else 1
        places = sorted(chance.sample(range(len(hand.hidden(position))), count))
        changes["marks"] = _otherwise(play.marks, position, tuple(places), chance)
    return changes


def _other_wait(wait: Wait, twin: RunningHand, player: PlayerId) -> Wait:
    if player not in wait.asked:
        return wait
    if twin.phase is Phase.BETTING:
        return replace(wait, moves_at={} if wait.moves_at else {player: wait.not_before + 2})
    if player in wait.pending:
        return wait.answered_by(player)
    return replace(wait, pending=(*wait.pending, player))


def _otherwise(secrets: Mapping, key: int, value: object, chance: Random) -> dict:
    """With another secret under that key, or with none where there was one."""
    if key in secrets and (secrets[key] == value or chance.random() < 0.5):
        return {other: secret for other, secret in secrets.items() if other != key}
    return {**secrets, key: value}
