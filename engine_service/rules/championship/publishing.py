"""When the lies that stood come out, and what is then known of each player (C33)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine_service.rules.championship.state import RunningHand, Step
from shared.model.game import LiesOut
from shared.model.notices import Lie, LiesPublished, ShownHand
from shared.model.units import PlayerId
from shared.model.views import LieRecord

MOST_TOLD = 20
"""No message holds more. The journal has the rest, so a busy day does not swell the game's state."""


def note(step: Step, play: RunningHand, shown: Sequence[ShownHand], lies: Sequence[Lie]) -> None:
    """Once the hand's end has been announced. An accusation has made its hand public already."""
    when, liars = play.terms.lies_out, {lie.player for lie in lies}
    for hand in shown:
        player, lied = step.player(hand.player), hand.player in liars
        player, entry = replace(player, lies=player.lies + lied), LieRecord(int(lied), 1)
        step.redraw_seat(player.id)  # Their record is beside their name at a showdown there.
        if hand.real is not None:
            step.put(replace(player, caught_by=dict(Counter(player.caught_by) + Counter(hand.accusers))))
        elif hand.accusers or when is LiesOut.HAND:
            step.put(replace(player, published=player.published + entry))
        elif when is LiesOut.DAY:
            step.put(replace(player, unpublished=player.unpublished + entry))
        else:
            step.put(player)
    stood = [lie for lie in lies if not lie.caught]
    if stood and when is LiesOut.HAND:
        counts = Counter(lie.player for lie in stood)
        news = LiesPublished(step.game.day.number, play.number, _boldest(stood), dict(counts), len(shown))
        step.announce(news, also_to=play.players)
    elif stood and when is LiesOut.DAY:
        step.put(replace(step.game, boldest_lies=_boldest((*step.game.boldest_lies, *stood))))


def close_day(step: Step) -> None:
    """No table has a hand running. If the game ends here, the book of lies is about to tell them all."""
    game = step.game
    showed = [player for player in step.players.values() if player.unpublished.hands]
    counts = Counter({player.id: player.unpublished.lies for player in showed})
    hands = sum(player.unpublished.hands for player in showed)
    for player in showed:
        step.put(replace(player, published=player.published + player.unpublished, unpublished=LieRecord()))
    step.put(replace(game, boldest_lies=(), hands_at_close=game.hands))
    if showed and game.left > 1:
        liars: dict[PlayerId, int] = dict(sorted((+counts).items(), key=lambda each: (-each[1], each[0])))
        news = LiesPublished(game.day.number, None, game.boldest_lies, liars, hands)
        step.announce(news, also_to=sorted(player.id for player in showed if player.retired is None))


def _boldest(lies: Iterable[Lie]) -> tuple[Lie, ...]:
    return tuple(sorted(lies, key=lambda lie: (lie.odds, -lie.won))[:MOST_TOLD])
