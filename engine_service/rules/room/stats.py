"""Each player's figures, kept up hand by hand so that asking for them costs nothing."""

from collections.abc import Iterable
from dataclasses import replace

from engine_service.rules.exceptions import Refused
from engine_service.rules.room.step import AnyStep
from engine_service.rules.room.views import standings
from shared.model.answers import StatsShown
from shared.model.commands import ViewStats
from shared.model.history import Stats
from shared.model.notices import HandOver
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId
from shared.model.views import Fine, Standing


def add(step: AnyStep, player: PlayerId, **figures: int) -> None:
    old = step.player(player)
    sums = {name: getattr(old.tally, name) + figure for name, figure in figures.items()}
    step.put(replace(old, tally=replace(old.tally, **sums)))


def count(step: AnyStep, result: HandOver) -> None:
    for win in result.wins:
        add(
            step,
            win.player,
            wins=1,
            biggest_win=max(win.chips - step.player(win.player).tally.biggest_win, 0),
        )
    for hand in result.shown:
        caught = hand.real is not None
        add(step, hand.player, showdowns=1, caught=caught)
        for accuser in hand.accusers:
            add(step, accuser, right=caught, wrong=not caught)
    for player in result.mucked:
        add(step, player, showdowns=1)
    count_fines(step, result.fines)
    for jackpot in result.jackpots:
        add(step, jackpot.player, jackpots=jackpot.chips)


def count_fines(step: AnyStep, fines: Iterable[Fine]) -> None:
    for fine in fines:
        add(step, fine.player, fines=fine.chips)
        for share in fine.shares:
            add(step, share.player, rewards=share.chips)


def everyone(step: AnyStep) -> tuple[Stats, ...]:
    """In order of standing."""
    return tuple(_of(step, standing, reader=None) for standing in standings(step))


def _of(step: AnyStep, standing: Standing, reader: PlayerId | None) -> Stats:
    """Secret lies are counted only for the reader, until the game is over (P10)."""
    game, player = step.game, step.player(standing.player)
    lies = player.lies_told if game.status.is_over or player.id == reader else None
    honest, record = player.lies_told is None, None if game.status.is_over else player.record
    return Stats(standing, game.entrants, player.hands, player.tally, lies, honest, record)


def show(step: AnyStep, caller: PlayerId, query: ViewStats) -> StatsShown:
    step.require_running()
    for standing in standings(step):
        if standing.player == (query.player or caller):
            return StatsShown(_of(step, standing, caller if query.own_secrets else None))
    if query.player is None:
        raise Refused(Refusal(Code.NOT_JOINED, too_late=not step.admits(caller)))
    raise Refused(Code.NO_SUCH_PLAYER)
