"""After the last hand: the overall standings (H9) and the consolation chip race (H10)."""

from collections import Counter
from dataclasses import replace

from engine_service.rules.home import race
from engine_service.rules.room import ending
from engine_service.rules.signals import Refused
from engine_service.rules.tournament import dealing, decks, levels, places, seating
from engine_service.rules.tournament.state import Step
from shared.model.answers import Answer, Confirm, Done, Racing
from shared.model.commands import Place, SkipRace, StartRace
from shared.model.game import RetireReason, Status
from shared.model.notices import GameOver, GmActed, GmDeed, HalfOver, RaceBegan, RaceHandPlayed
from shared.model.refusals import Code, Refusal
from shared.model.tournament import Stage
from shared.model.units import HOUR, PlayerId

PATIENCE = 12 * HOUR
"""How long the standings wait for the GM before they are final, with no race."""
RACE_GAP = 8
"""Seconds between its hands: time to read one, and well within a group's 20 messages a minute."""


def end_play(step: Step) -> None:
    """Whoever bust in the last hand has no next one for their rebuy (H8)."""
    bust = (player.id for player in step.players.values() if player.retired is None and player.is_broke)
    places.retire(step, dict.fromkeys(bust, RetireReason.BROKE))
    seating.close_all(step)
    levels.stop_clock(step)
    step.put(replace(step.game, stage=Stage.OVERALL, due_at=step.now + PATIENCE))
    step.announce(HalfOver(step.game.half, places.standings(step), play_over=True))
    step.redraw_game()


def place(step: Step, gm: PlayerId, order: Place) -> Done:
    overall = _overall(step)
    if order.player not in overall:
        raise Refused(Code.NO_SUCH_PLAYER)
    if not 1 <= order.position <= len(overall):
        raise Refused(Refusal(Code.NO_SUCH_PLACE, number=len(overall)))
    overall.remove(order.player)
    overall.insert(order.position - 1, order.player)
    game = step.game
    step.put(replace(game, overall=tuple(overall), revision=game.revision + 1, due_at=step.now + PATIENCE))
    step.announce(GmActed(gm, GmDeed.PLACED, order.player, value=str(order.position)))
    step.redraw_game()
    return Done()


def start_race(step: Step, gm: PlayerId, order: StartRace) -> Answer:
    overall = _overall(step)
    if order.revision not in (None, step.game.revision):
        raise Refused(Code.OUT_OF_DATE)
    chips = order.chips or tuple(race.default_chips(overall).values())
    in_range = all(0 <= each <= race.MOST_CHIPS for each in chips)
    if len(chips) != len(overall) or not in_range or sum(map(bool, chips)) < 2:
        raise Refused(Refusal(Code.BAD_RACE, number=len(overall)))
    if not order.confirmed:
        return Racing(StartRace(chips, step.game.revision, confirmed=True), tuple(overall))
    step.require_unpaused()
    entrants = {player: each for player, each in zip(overall, chips, strict=True) if each}
    step.put(replace(step.game, stage=Stage.RACING, race=entrants, due_at=step.now + RACE_GAP))
    step.announce(RaceBegan(gm, entrants))
    step.redraw_game()
    return Done()


def skip_race(step: Step, gm: PlayerId, order: SkipRace) -> Answer:
    _overall(step)
    if not order.confirmed:
        return Confirm(SkipRace(confirmed=True))
    step.announce(GmActed(gm, GmDeed.SKIPPED_RACE))
    ending.end(step, Status.FINISHED)
    return Done()


def go_on(step: Step) -> None:
    if len(step.game.race) < 2:
        ending.end(step, Status.FINISHED)
        return
    deck, number = dealing.next_number(step), step.game.race_hands + 1
    hand = race.race_hand(step.game.race, decks.shuffle(step.game.dice, deck))
    won = sum(map(Counter, hand.pots), Counter[PlayerId]())
    step.put(replace(step.game, race=hand.chips, race_hands=number, due_at=step.now + RACE_GAP))
    step.announce(RaceHandPlayed(number, deck, hand.cards, hand.board, hand.names, dict(won), hand.chips))


def wind_up(step: Step, over: GameOver) -> GameOver:
    seating.close_all(step)
    racing = step.game.race
    return replace(over, race_winner=min(racing) if len(racing) == 1 else None)


def _overall(step: Step) -> list[PlayerId]:
    if step.game.stage is not Stage.OVERALL:
        raise Refused(Code.OUT_OF_DATE if step.game.stage is Stage.RACING else Code.PLAY_NOT_OVER)
    return [each.player for each in places.standings(step)]
