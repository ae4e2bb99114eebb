"""After the last hand: the overall standings (H9) and the consolation chip race (H10)."""

from collections import Counter
from dataclasses import replace

from engine_service.rules.exceptions import Refused
from engine_service.rules.home import drafts, race
from engine_service.rules.home.state import Step
from engine_service.rules.room import ending
from engine_service.rules.tournament import dealing, decks, levels, places, seating
from shared.model.answers import Answer, Confirm, Done, RaceMenu
from shared.model.commands import SetPlace, SkipRace, StartRace
from shared.model.game import RetireReason, Status
from shared.model.notices import GameOver, GmActed, GmAction, HalfOver, RaceBegan, RaceHandPlayed
from shared.model.refusals import Code, Refusal
from shared.model.tournament import TournamentStage
from shared.model.units import HOUR, Chips, PlayerId
from shared.model.views import Standing

PATIENCE = 12 * HOUR
"""How long the standings wait for the GM before they are final, with no race."""
RACE_GAP = 8
"""Seconds between its hands: time to read one, and well within a group's 20 messages a minute."""


def end_play(step: Step) -> None:
    """Whoever bust in the last hand has no next one for their rebuy (H8)."""
    bust = (player.id for player in step.players.values() if player.retired is None and player.is_broke)
    ending.announce(step, places.retire(step, dict.fromkeys(bust, RetireReason.BROKE)))
    seating.close_all(step)
    levels.stop_clock(step)
    step.put(replace(step.game, stage=TournamentStage.OVERALL, due_at=step.now + PATIENCE))
    over = HalfOver(step.game.half, places.standings(step), play_over=True, gms=step.game.gms)
    step.announce(over, also_to=dict.fromkeys((*step.players, *over.gms)))
    step.redraw_game()


def standings(step: Step) -> tuple[Standing, ...]:
    """In the GM's order, once there is one."""
    overall = enumerate(map(step.player, step.game.overall), start=1)
    return tuple(places.standing(step, *each) for each in overall) or places.standings(step)


def place(step: Step, gm: PlayerId, order: SetPlace) -> Done:
    overall = _overall(step)
    if order.player not in overall:
        raise Refused(Code.NO_SUCH_PLAYER)
    if not 1 <= order.position <= len(overall):
        raise Refused(Refusal(Code.NO_SUCH_PLACE, number=len(overall)))
    overall.remove(order.player)
    overall.insert(order.position - 1, order.player)
    game = step.game
    step.put(replace(game, overall=tuple(overall), revision=game.revision + 1, due_at=step.now + PATIENCE))
    step.announce(GmActed(gm, GmAction.PLACED, order.player, value=str(order.position)))
    step.redraw_game()
    return Done()


def start_race(step: Step, gm: PlayerId, order: StartRace) -> Answer:
    overall = _overall(step)
    if order.revision not in (None, step.game.revision):
        raise Refused(Code.OUT_OF_DATE)
    draft, asked_for = drafts.race(step, gm), order.chips or tuple(race.default_chips(overall).values())
    if order.tap is not None:
        if draft is None or order.tap not in overall:
            raise Refused(Code.OUT_OF_DATE)
        chips = _with_one_more(draft.chips, overall.index(order.tap))
    else:
        chips = draft.chips if draft and order.confirmed else asked_for
    in_range = all(0 <= each <= race.MOST_CHIPS for each in chips)
    if len(chips) != len(overall) or not in_range or sum(map(bool, chips)) < 2:
        raise Refused(Refusal(Code.BAD_RACE, number=len(overall)))
    if not order.confirmed or chips != asked_for:
        drafts.keep(step, gm, yes := StartRace(chips, step.game.revision, confirmed=True))
        return RaceMenu(yes, tuple(overall), order.tap, was_behind=order.confirmed)
    step.require_unpaused()
    entrants = {player: each for player, each in zip(overall, chips, strict=True) if each}
    step.put(replace(step.game, stage=TournamentStage.RACING, race=entrants, due_at=step.now + RACE_GAP))
    step.announce(RaceBegan(gm, entrants))
    step.redraw_game()
    return Done()


def skip_race(step: Step, gm: PlayerId, order: SkipRace) -> Answer:
    _overall(step)
    if not order.confirmed:
        return Confirm(SkipRace(confirmed=True))
    step.announce(GmActed(gm, GmAction.SKIPPED_RACE))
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


def _with_one_more(chips: tuple[Chips, ...], place: int) -> tuple[Chips, ...]:
    """After the most comes none, unless that would leave nobody to race against.

    >>> _with_one_more((1, 3, 6), 2), _with_one_more((0, 3, 6), 2)
    ((1, 3, 0), (0, 3, 1))
    """
    fewest = 0 if sum(map(bool, chips)) > 2 else race.FEWEST_CHIPS
    more = chips[place] + 1 if chips[place] < race.MOST_CHIPS else fewest
    return (*chips[:place], more, *chips[place + 1 :])


def _overall(step: Step) -> list[PlayerId]:
    if step.game.stage is not TournamentStage.OVERALL:
        raise Refused(Code.OUT_OF_DATE if step.game.stage is TournamentStage.RACING else Code.PLAY_NOT_OVER)
    return [each.player for each in standings(step)]
