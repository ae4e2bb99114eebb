"""A finished hand, retold from the journal with no more than one reader was allowed to see (P10)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine_service.rules.events import Acted, Announced, CardsChosen, Event, HandDealt, HandSettled
from engine_service.rules.exceptions import BrokenInvariant
from engine_service.rules.poker import hand as hands
from engine_service.rules.poker.hand import Hand
from engine_service.rules.poker.variants import VARIANTS
from engine_service.rules.room.state import Game
from shared.model.history import BettingRound, HandHistory
from shared.model.notices import HandOver, HandVoided, Lie
from shared.model.units import PlayerId


def retell(game: Game, events: Sequence[Event], reader: PlayerId | None) -> HandHistory:
    """`events` are the hand's own, in order. A reader of None is an onlooker."""
    dealt, *middle, last = events
    if not (
        isinstance(dealt, HandDealt)
        and isinstance(last, Announced)
        and isinstance(last.news, HandOver | HandVoided)
    ):
        raise BrokenInvariant("the journal has only part of a hand")
    lies = {lie: event for event in middle if isinstance(event, HandSettled) for lie in event.lies}
    return HandHistory(
        hand=dealt.hand,
        day=dealt.period,
        variant=dealt.variant,
        stacks=dict(zip(dealt.players, dealt.stacks, strict=True)),
        players=dealt.players,
        ante=max(dealt.stakes.antes),
        blinds={p: blind for p, blind in zip(dealt.players, dealt.stakes.blinds, strict=True) if blind},
        rounds=_rounds(dealt, middle, reader, is_shown=bool(last.news.shown)),
        end=last.news,
        own_lie=next((lie for lie in lies if lie.player == reader), None),
        tournament=bool(dealt.seats),
        lies=tuple(lie for lie, settled in lies.items() if not lie.caught and game.has_published(settled)),
    )


def known_lies(game: Game, hands: Iterable[HandSettled]) -> tuple[Lie, ...]:
    return tuple(lie for hand in hands for lie in hand.lies if lie.caught or game.has_published(hand))


def _rounds(
    dealt: HandDealt, events: Sequence[Event], reader: PlayerId | None, *, is_shown: bool
) -> tuple[BettingRound, ...]:
    hand = hands.start(VARIANTS[dealt.variant], dealt.deal, dealt.stacks, dealt.stakes, dealt.limit)
    # Each street as its betting opened. Those with no betting lie between two steps.
    streets = [_at(hand, street) for street in range(hand.street + 1)]
    deeds: dict[int, list[Acted]] = defaultdict(list)
    exchanged: dict[int, dict[PlayerId, int]] = {}
    for event in events:
        if isinstance(event, Acted):
            deeds[hand.street].append(event)
            hand = hands.act(hand, event.deed)
        elif isinstance(event, CardsChosen):
            street, marked = hand.street, {dealt.players.index(p): each for p, each in event.marked.items()}
            if hand.variant.streets[street].exchange:
                exchanged[street] = {dealt.players[p]: len(marked.get(p, ())) for p in hand.betting.live}
            hand = hands.choose(hand, marked)
            streets[street] = _at(hand, street)
        streets += [_at(hand, street) for street in range(len(streets), hand.street + 1)]
    if is_shown:  # A duel that was cut short dealt the rest without betting.
        streets += [_at(hand, street) for street in range(len(streets), hand.variant.last_street + 1)]

    def told(street: Hand) -> BettingRound:
        live = {dealt.players[position]: position for position in street.betting.live}
        return BettingRound(
            board=street.board,
            open={player: cards for player, position in live.items() if (cards := street.up(position))},
            exchanged=exchanged.get(street.street, {}),
            deeds=tuple((each.player, each.deed) for each in deeds[street.street]),
            own=street.hidden(live[reader]) if reader in live else (),
            timed_out=tuple(place for place, each in enumerate(deeds[street.street]) if each.timed_out),
        )

    return tuple(map(told, streets))


def _at(hand: Hand, street: int) -> Hand:
    return replace(hand, street=street, choosing=hand.choosing and street == hand.street)
