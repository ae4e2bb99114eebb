"""How a duel comes about: by a challenge (D1), or by the morning's pairing (D8)."""

from collections.abc import Iterator
from dataclasses import replace

from engine_service.rules.championship import dues
from engine_service.rules.championship.duels import dealing, endings
from engine_service.rules.championship.standings import ranked
from engine_service.rules.championship.state import Step
from engine_service.rules.championship.tables.private_tables import OFFERED, check_variant
from engine_service.rules.exceptions import Refused
from shared.model.answers import DuelMenu
from shared.model.commands import AnswerChallenge, OfferDuel
from shared.model.duels import DuelEnd
from shared.model.limits import MOST_DUELS
from shared.model.notices import Challenged, ChallengeDeclined, DuelsPaired
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, is_robot
from shared.model.views import Challenge


def menu(step: Step, player: PlayerId, variant: str | None) -> DuelMenu:
    """Duels that are under way can be reached from it, even when no new one may begin."""
    game, duels = step.game, [step.duel(table) for table in step.player(player).stakes]
    if not duels:
        _require_duels(step)
    check_variant(variant := variant or OFFERED[0])
    order = [each.id for each in ranked(step)]
    rivals = sorted(order, key=lambda each: abs(order.index(each) - order.index(player)))[1:]
    return DuelMenu(
        rivals=tuple(rivals) if game.settings.duel_hands and not game.day.has_final else (),
        duels={duel.number: duel.rival_of(player) for duel in duels},
        challenges=tuple(
            each
            for each in game.challenges
            if not each.accepted and (each.by == player or each.to in (None, player))
        ),
        variant=variant,
        hands=game.settings.duel_hands,
        stake=dealing.most_at_stake(step),
    )


def offer(step: Step, player: PlayerId, command: OfferDuel) -> Challenge:
    _require_duels(step)
    step.require_unpaused()
    check_variant(variant := command.variant or OFFERED[0])
    rival = command.rival
    if rival is not None and (rival == player or rival not in step.entrants):
        raise Refused(Code.OWN_CHALLENGE if rival == player else Code.NO_SUCH_PLAYER)
    if any((each.by, each.to) == (player, rival) for each in step.game.challenges):
        raise Refused(Code.ALREADY_CHALLENGED)
    for each in (player,) if rival is None else (player, rival):
        _require_room(step, each)
    challenge = _add(step, player, rival, variant, accepted=rival is not None and is_robot(rival))
    news = Challenged(challenge, step.game.settings.duel_hands, dealing.most_at_stake(step))
    if rival is None:
        step.announce(news)
    else:
        step.tell(rival, news)
    begin_the_accepted(step)
    return challenge


def answer(step: Step, player: PlayerId, command: AnswerChallenge) -> None:
    found = next(
        (each for each in step.game.challenges if each.number == command.duel and not each.accepted), None
    )
    if found is None:
        raise Refused(Code.CHALLENGE_GONE)
    if not command.accept and player in (found.by, found.to):
        _remove(step, found)
        if player == found.to:
            step.tell(found.by, ChallengeDeclined(player))
        return
    if player == found.by or not command.accept or found.to not in (None, player):
        raise Refused(Code.OWN_CHALLENGE if player == found.by else Code.NOT_YOUR_DUEL)
    _require_duels(step)
    step.require_unpaused()
    _remove(step, found)
    _require_room(step, player)
    _require_room(step, found.by)
    step.put(replace(step.game, challenges=(*step.game.challenges, replace(found, to=player, accepted=True))))
    begin_the_accepted(step)


def daily_variant(day: int) -> str:
    return OFFERED[(day - 1) % len(OFFERED)]


def pair_everyone(step: Step) -> None:
    day = step.game.day
    if not (day.has_duels and step.game.settings.duel_hands):
        return
    able = [each.id for each in ranked(step) if not each.leaving_game and dealing.stack_for(step, each.id)]
    pairs, variant = tuple(_pairs(step, able)), daily_variant(day.number)
    for player in set(step.entrants).difference(*pairs):
        dues.excuse(step, player)
    for first, second in pairs:
        _add(step, first, second, variant, accepted=True)
    for player in able:
        rivals = tuple(other for pair in pairs if player in pair for other in pair if other != player)
        step.put(replace(step.player(player), last_rivals=rivals))
    if pairs:
        step.announce(DuelsPaired(pairs, variant, day.ends_with_duels))
    begin_the_accepted(step)


def begin_the_accepted(step: Step) -> None:
    """A stake cannot come out of a stack that holds cards, so such a duel waits for the end of that hand."""
    for each in step.game.challenges:
        if (
            each.accepted
            and each.to is not None
            and not (step.holds_cards(each.by) or step.holds_cards(each.to))
        ):
            _remove(step, each)
            if dealing.stack_for(step, each.by, each.to):
                dealing.begin(step, each.number, (each.by, each.to), each.variant)


def deal_again(step: Step) -> None:
    """After a restore, since the players may have seen these cards played out."""
    for table in step.game.duels.values():
        duel, variant = step.duel(table), step.table(table).variant
        endings.call_off(step, table, DuelEnd.RESTORE)
        _add(step, *duel.players, variant, accepted=True)
    begin_the_accepted(step)


def drop_those_of(step: Step, player: PlayerId) -> None:
    for each in step.game.challenges:
        if player in (each.by, each.to):
            _remove(step, each)


def drop_the_stale(step: Step) -> None:
    """At a close. One that was made just before it still has a day."""
    for each in step.game.challenges:
        if each.day < step.game.day.number:
            _remove(step, each)


def _pairs(step: Step, best_first: list[PlayerId]) -> Iterator[tuple[PlayerId, PlayerId]]:
    """Each takes one of the next two who are free. One who is left over takes one of the two nearest."""

    def rival_for(player: PlayerId, nearest_first: list[PlayerId]) -> PlayerId:
        met = () if step.game.day.has_final else step.player(player).last_rivals
        return min(nearest_first[:2], key=lambda each: each in met)

    left = list(best_first)
    while len(left) > 1:
        first = left.pop(0)
        left.remove(second := rival_for(first, left))
        yield first, second
    if left and len(best_first) > 1:
        place = best_first.index(left[0])
        _, *others = sorted(best_first, key=lambda each: abs(best_first.index(each) - place))
        yield rival_for(left[0], others), left[0]


def _add(step: Step, by: PlayerId, to: PlayerId | None, variant: str, *, accepted: bool) -> Challenge:
    game = step.game
    challenge = Challenge(game.duels_offered + 1, by, to, variant, game.day.number, accepted)
    step.put(replace(game, duels_offered=challenge.number, challenges=(*game.challenges, challenge)))
    step.redraw_game()
    return challenge


def _remove(step: Step, challenge: Challenge) -> None:
    step.put(replace(step.game, challenges=tuple(each for each in step.game.challenges if each != challenge)))
    step.redraw_game()


def _require_duels(step: Step) -> None:
    if step.game.blitz or not step.game.settings.duel_hands:
        raise Refused(Code.NO_DUELS)
    if step.game.day.has_final:
        raise Refused(Code.NO_DUELS_IN_THE_FINAL)


def _require_room(step: Step, player: PlayerId) -> None:
    promised = [
        each for each in step.game.challenges if each.by == player or (each.accepted and each.to == player)
    ]
    if len(step.player(player).stakes) + len(promised) >= MOST_DUELS:
        raise Refused(Refusal(Code.TOO_MANY_DUELS, number=MOST_DUELS, player=player))
    if not dealing.stack_for(step, player):
        raise Refused(Refusal(Code.TOO_POOR_TO_DUEL, player=player))
