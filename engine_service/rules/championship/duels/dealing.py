"""The start of a duel: its stakes and its hands (D2, D3)."""

from dataclasses import replace

from engine_service.rules.championship import dues
from engine_service.rules.championship.duels import clocks
from engine_service.rules.championship.hand import dealing
from engine_service.rules.championship.hand.verdict import JackpotRules
from engine_service.rules.championship.state import Duel, DuelHand, Step, Table
from engine_service.rules.poker import keeping
from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.hand import Hand
from engine_service.rules.room.state import Seat
from shared.model.units import Chips, PlayerId, TableId
from shared.model.views import Conduct, Phase

_NO_JACKPOTS = JackpotRules(0, 0, per_day=0, paid_for_lies=False)


def most_at_stake(step: Step) -> Chips:
    return step.game.settings.duel_stake.chips(step.game.day.min_bet)


def stack_for(step: Step, *players: PlayerId) -> Chips:
    """In each hand. Whoever holds cards at a table is taken to keep their stack."""
    spare = min(max(each.chips - each.staked - each.owes, 0) for each in map(step.player, players)) // 2
    stake = spare if step.game.day.ends_with_duels else min(spare, most_at_stake(step))
    return stake // step.game.settings.duel_hands if step.game.settings.duel_hands else 0


def begin(step: Step, number: int, players: tuple[PlayerId, PlayerId], variant: str) -> None:
    """Neither of them may hold cards at a table."""
    game, stack, count = step.game, stack_for(step, *players), step.game.settings.duel_hands
    duel = Duel(number, players, stack * count, game.settings.duel_time, hands=())
    table = Table(game.tables + 1, variant, duel=duel)
    step.put(table)
    step.put(replace(game, tables=table.id, duels={**game.duels, number: table.id}))
    first = step.lots.choice(f"duel/{number}/first", players)
    turns = first, duel.rival_of(first)
    hands = tuple(_deal(step, table, turns[::-1] if each % 2 else turns, stack) for each in range(count))
    for player in players:
        _set_aside(step, player, table.id, duel)
        dues.count_duel(step, player, count)
    is_all_in = all(each.hand.betting_over for each in hands)
    phase, is_all_antes = Phase.SHOWING if is_all_in else Phase.BETTING, not any(hands[0].hand.betting.stacks)
    duel = replace(duel, hands=hands, phase=phase, is_all_antes=is_all_antes)
    step.put_duel(table.id, clocks.wound(step, duel))


def _set_aside(step: Step, player_id: PlayerId, table: TableId, duel: Duel) -> None:
    player, hands = step.player(player_id), step.game.settings.duel_hands
    step.put(
        replace(
            player,
            stakes={**player.stakes, table: duel.stake},
            hands=player.hands + hands,
            dealt_since_cull=True,
        )
    )
    step.restack(player_id)


def _deal(step: Step, table: Table, players: tuple[PlayerId, ...], stack: Chips) -> DuelHand:
    step.put(replace(step.game, hands=step.game.hands + 1))
    hand = dealing.roll(
        step, table, [Seat(number, player, stack) for number, player in enumerate(players, 1)]
    )
    return DuelHand(
        number=step.game.hands,
        terms=replace(dealing.terms(step.game, table), jackpots=_NO_JACKPOTS),
        players=players,
        hand=hand,
        deeds=(None, None),
        conduct=(Conduct(), Conduct()),
        dealt_at=step.now,
        bet_at=step.now,
        marks={each: _usual_marks(hand, each) for each in hand.betting.live if has_a_choice_to_come(hand)},
    )


def has_a_choice_to_come(hand: Hand) -> bool:
    return hand.choosing or any(street.has_choice for street in hand.variant.streets[hand.street + 1 :])


def _usual_marks(hand: Hand, position: Position) -> tuple[int, ...]:
    """They are marked from the start, so that one tap can answer a hand."""
    cards = hand.hidden(position)
    if hand.variant.streets[0].turn_up:
        return (cards.index(keeping.card_to_turn_up(cards)),)
    left, marks = list(keeping.kept(cards)), []
    for place, card in enumerate(cards):
        if card in left:
            left.remove(card)
        else:
            marks.append(place)
    return tuple(marks)
