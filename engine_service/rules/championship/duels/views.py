"""What a duel's players may see of it (P10). Nobody else sees any of it until a hand is over."""

from collections.abc import Collection, Iterator

from engine_service.rules.championship.duels import endings
from engine_service.rules.championship.hand import claims, showing
from engine_service.rules.championship.hand.showdown import shown_by
from engine_service.rules.championship.hand.verdict import fine_liar
from engine_service.rules.championship.state import Duel, DuelHand, Step
from engine_service.rules.poker import betting
from engine_service.rules.poker.betting import Position
from shared.model.duels import AwaitedMove, DuelHandView, DuelSide, DuelView, Order
from shared.model.units import Chips, PlayerId, TableId
from shared.model.views import Phase

_FAIR_PRICE = 3
"""In minimum bets, beyond the bet that stands. A fair price also covers any bet of the first round."""


def duel_view(step: Step, table: TableId, player_id: PlayerId, with_lies: int | None = None) -> DuelView:
    """Ready lies are costly to draw, so a hand has them at the showdown, or if it is `with_lies`."""
    duel, player = step.duel(table), step.player(player_id)
    rival, first = step.player(duel.rival_of(player_id)), duel.hands[0]
    fines, clock = first.terms.fines, duel.clocks.get(player_id)
    is_choosing = duel.phase is Phase.SHOWING and clock is not None
    return DuelView(
        number=duel.number,
        player=player_id,
        rival=rival.id,
        variant=first.hand.variant.name,
        cards_shown=first.hand.variant.hidden_at_showdown,
        min_bet=first.hand.betting.limit.min_bet,
        stake=duel.stake,
        phase=duel.phase,
        hands=tuple(
            _hand(step, duel, play, player_id, has_lies=is_choosing or play.number == with_lies)
            for play in duel.hands
        ),
        ends_at=clock.ends_at if clock else None,
        paused=step.game.stop is not None,
        timezone=player.timezone,
        game_timezone=step.game.settings.timezone,
        rival_record=rival.record,
        own_record=player.record,
        catches=player.caught_by.get(rival.id, 0),
        if_caught=fines.cost(step.bankroll(player), fines.liar_keeps),
        if_wrong=fines.cost(step.bankroll(player), fines.false_accuser_keeps),
        rival_if_wrong=fines.cost(step.bankroll(rival), fines.false_accuser_keeps),
        bounty=fine_liar(1, step.bankroll(rival), [0], fines).shares[0],
        lies_out=first.terms.lies_out,
        accused=duel.answers.get(player_id) if duel.phase is Phase.ACCUSING else None,
        is_all_antes=duel.is_all_antes,
    )


def if_right(step: Step, duel: Duel, player: PlayerId, hands: Collection[int]) -> Chips:
    """The accuser's bankroll if those hands are all lies, whose real cards lose."""
    plays = [play for play in duel.open_hands if play.number in hands]
    position = [play.players.index(player) for play in plays]
    pots = sum(
        play.hand.betting.pot - endings.verdict_on(step, play).won.get(own, 0)
        for play, own in zip(plays, position, strict=True)
    )
    own, rivals = (step.bankroll(step.player(each)) for each in (player, duel.rival_of(player)))
    return own + pots + fine_liar(1, max(rivals - pots, 0), [0], duel.hands[0].terms.fines).shares[0]


def awaited(step: Step) -> Iterator[AwaitedMove]:
    for duel in map(step.duel, step.game.duels.values()):
        for player, clock in duel.clocks.items():
            ends_at = None if step.game.stop else clock.ends_at
            yield AwaitedMove(player, duel.number, duel.rival_of(player), duel.phase, ends_at)
    for each in step.game.challenges:
        if each.to is not None and not each.accepted:
            yield AwaitedMove(each.to, each.number, each.by, None, None)


def can_change_marks(play: DuelHand, position: Position) -> bool:
    return position in play.marks and play.is_open


def can_change_lies(duel: Duel, player: PlayerId) -> bool:
    return duel.phase is Phase.BETTING or (duel.phase is Phase.SHOWING and player not in duel.answers)


def has_a_turn_to_come(play: DuelHand, position: Position) -> bool:
    chips = play.hand.betting
    return play.awaits(position) or (not play.hand.betting_over and chips.stacks[position] > 0)


def _hand(step: Step, duel: Duel, play: DuelHand, player: PlayerId, *, has_lies: bool) -> DuelHandView:
    hand, own = play.hand, play.players.index(player)
    is_shown = duel.phase is Phase.ACCUSING and play.is_open
    may_lie = play.is_open and can_change_lies(duel, player) and showing.may_lie(play, own)
    return DuelHandView(
        hand=play.number,
        street=hand.street,
        board=hand.board,
        pot=hand.betting.pot,
        own=_side(play, own, is_shown=is_shown),
        rival=_side(play, 1 - own, is_shown=is_shown),
        real=claims.claim(hand.hidden(own), hand.open(own)),
        gain=endings.gain(play, endings.verdict_on(step, play), player)
        if is_shown or not play.is_open
        else None,
        options=betting.options(hand.betting, own) if has_a_turn_to_come(play, own) else None,
        usual_orders=_usual_orders(play, own) if has_a_turn_to_come(play, own) else (),
        is_awaited=play.awaits(own),
        order=play.orders.get(own),
        marked=play.marks[own] if can_change_marks(play, own) else None,
        lie=shown_by(play, own) if play.is_open and own in play.choices else None,
        lies=showing.ready_lies(step, play, own) if may_lie and has_lies else (),
        may_lie=may_lie,
    )


def _usual_orders(play: DuelHand, position: Position) -> tuple[Order, ...]:
    chips, street = play.hand.betting, play.hand.street
    options, put_in = betting.options(chips, position), chips.put_in[position]
    whole = put_in + chips.stacks[position]
    first_round = 0 if street else (chips.cap or 0) - chips.bets[position]
    fair = min(put_in + max(options.to_call + _FAIR_PRICE * chips.limit.min_bet, first_round), whole)
    return Order(0, 0, street), Order(fair, 0, street), Order(whole, max(options.raise_to or (0,)), street)


def _side(play: DuelHand, position: Position, *, is_shown: bool) -> DuelSide:
    chips, shown = play.hand.betting, shown_by(play, position) if is_shown else None
    return DuelSide(
        stack=chips.stacks[position],
        put_in=chips.put_in[position],
        bet=chips.bets[position],
        last=play.deeds[position],
        open=play.hand.up(position),
        conduct=play.conduct[position],
        folded=chips.folded[position],
        timed_out=chips.folded[position] and position in play.timed_out,
        exchanged=play.exchanged.get(position),
        shown=shown,
        odds=claims.honest_odds(shown, play.hand.open(position)) if shown else None,
    )
