"""The close of a day: who retires, and so who is in danger until then (C24 to C26)."""

from collections.abc import Sequence
from dataclasses import replace

from engine_service.rules.championship import dues, game_time, guessing, publishing
from engine_service.rules.championship.days import leaders_choice, timetable
from engine_service.rules.championship.duels import challenges, endings
from engine_service.rules.championship.retirement import crown, retire
from engine_service.rules.championship.standings import ranked, record_ties, standings
from engine_service.rules.championship.state import DayStatus, Game, Player, Step
from engine_service.rules.championship.tables import seating
from engine_service.rules.events import Announced, Event
from shared.model.answers import Consequence, Effect
from shared.model.game import ChampionshipSettings, RetireReason
from shared.model.notices import DayClosed
from shared.model.views import Bill, PlayerInDanger, Standing


def _is_cull_day(settings: ChampionshipSettings, day: int) -> bool:
    return day % settings.cull_every == 0


def will_cull(game: Game, day: int) -> bool:
    """Whether a day ends in a forced retirement, should everyone who is left last until then."""
    final = game.day.has_final if day == game.day.number else timetable.has_final(game, day)
    return _is_cull_day(game.settings, day) and not final and (game.left > 2 or not game.day.number)


def in_danger(step: Step) -> tuple[PlayerInDanger, ...]:
    """A final leaves nobody for the close to retire. Before the first hand, only a lot ranks the field."""
    game = step.game
    if game.day.status is DayStatus.CLOSED or game.day.has_final or game.status.is_over:
        return ()
    fresh = game.day.number == 1 and not game.hands
    bills = dues.bills(step)
    billed, anyway = {bill.player for bill in bills}, {peril.player: peril for peril in _doomed(step)}
    return tuple(
        anyway.get(peril.player) or replace(peril, by_dues=peril.player in billed)
        for peril in _doomed(step, bills)
        if not fresh or peril.reason is RetireReason.SHORT
    )


def consequences(step: Step, *, hurried: bool = False) -> list[Consequence]:
    """Of closing the day as things stand."""
    game, bills = step.game, dues.bills(step, hurried=hurried)
    doomed = [peril.player for peril in _doomed(step, bills)][: game.left - 1]
    left = tuple(player.id for player in ranked(step) if player.id not in doomed)
    told = [Consequence(Effect.CHARGES, tuple(bill.player for bill in bills))] if bills else []
    if doomed:
        told.append(Consequence(Effect.RETIRES, tuple(doomed)))
    if len(left) == 1:
        told.append(Consequence(Effect.LEAVES_ONE, left))
    elif _is_cull_day(game.settings, game.day.number) and len(left) > leaders_choice.safe_places(
        game, len(left)
    ):
        told.append(Consequence(Effect.OFFERS_PICK))
    return told


def close_day(step: Step) -> None:
    game, day = step.game, step.game.day
    next_at = step.now if day.hurried or game.blitz else timetable.day_after(game, step.now)
    paid = dues.collect(step)
    _end_duels_of_the_doomed(step)
    step.put(replace(day, status=DayStatus.CLOSED, next_at=next_at, dues=None))
    record_ties(step, ranked(step))
    doomed = [(peril.player, peril.reason) for peril in _doomed(step)]
    is_last = day.ends_with_duels or game.time_is_up
    step.put(replace(step.game, is_early=game.is_early and not is_last))
    retirements = retire(step, [each for each in doomed if not is_last or each[1] is RetireReason.SHORT])
    survivors = standings(step)[: step.game.left]
    if is_last or game_time.only_computers(step, step.entrants):
        retirements += retire(step, [(each.player, RetireReason.OUTPLAYED) for each in reversed(survivors)])
    closed = DayClosed(day.number, retirements, survivors, paid, guessing.close_day(step))
    cull = _is_cull_day(game.settings, day.number)
    for player in ranked(step):
        dealt = player.dealt_since_cull and not cull
        step.put(replace(player, closed_with=step.bankroll(player), dealt_since_cull=dealt))
    if cull:
        leaders_choice.offer(step)
    step.announce(
        closed,
        also_to=dict.fromkeys([each.player for each in survivors] + [each.player for each in retirements]),
    )
    game_time.give_second_chances(step)
    publishing.close_day(step)
    challenges.drop_the_stale(step)
    step.redraw_game()
    seating.release_held(step)
    crown(step)


def _end_duels_of_the_doomed(step: Step) -> None:
    """Whoever retires is last by the chips that they have when their duels are over (D7)."""
    while duels := [table for peril in _doomed(step) for table in step.player(peril.player).stakes]:
        endings.cut_short(step, duels[0])


def _doomed(step: Step, unpaid: Sequence[Bill] = ()) -> tuple[PlayerInDanger, ...]:
    """Lowest place first."""
    game, lowest_first = step.game, ranked(step, after=unpaid)[::-1]
    charges = {bill.player: bill.chips for bill in unpaid}
    short = [p for p in lowest_first if step.bankroll(p) - charges.get(p.id, 0) < game.day.min_bet]
    others = lowest_first[len(short) :]
    short.sort(key=lambda player: game.falls if player.short_since is None else player.short_since)
    culled = _culled(game.settings, others) if _is_cull_day(game.settings, game.day.number) else []
    return (*(PlayerInDanger(player.id, RetireReason.SHORT) for player in short), *culled)


def _culled(settings: ChampionshipSettings, lowest_first: list[Player]) -> list[PlayerInDanger]:
    """Being absent is the reason only for someone whom the standings alone would have spared."""
    left = len(lowest_first)
    count = 0 if left <= 2 else 2 if left >= settings.large_field else 1
    order = sorted(lowest_first, key=lambda player: settings.cull_absent and player.dealt_since_cull)
    return [
        PlayerInDanger(
            player.id, RetireReason.CULLED if player in lowest_first[:count] else RetireReason.ABSENT
        )
        for player in order[:count]
    ]


def closes(events: Sequence[Event]) -> list[tuple[Standing, ...]]:
    return [e.news.standings for e in events if isinstance(e, Announced) and isinstance(e.news, DayClosed)]
