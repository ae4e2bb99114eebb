"""Following a game without playing: a table's public view, or only the news (P13)."""

from dataclasses import replace

from engine_service.rules.exceptions import Refused
from engine_service.rules.room.step import AnyStep
from shared.model.answers import Done, DoneResult
from shared.model.commands import ANY_TABLE, NEWS_ONLY
from shared.model.limits import MOST_FOLLOWERS
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, TableId


def follow(step: AnyStep, player: PlayerId, table: TableId | None) -> Done:
    followers = step.game.followers
    if step.game.solo:
        raise Refused(Code.GROUP_ONLY)
    if table is None:
        stop(step, player)
        return Done(DoneResult.NOT_WATCHING)
    if table not in (ANY_TABLE, NEWS_ONLY) and not (step.is_open(table) and step.table(table).is_public):
        raise Refused(Code.NO_SUCH_TABLE)
    if player not in followers and len(followers) >= MOST_FOLLOWERS:
        raise Refused(Refusal(Code.TOO_MANY_ONLOOKERS, number=MOST_FOLLOWERS))
    step.put(replace(step.game, followers={**followers, player: table}))
    step.redraw_game()
    return Done(DoneResult.FOLLOWING_NEWS if table == NEWS_ONLY else DoneResult.WATCHING)


def stop(step: AnyStep, player: PlayerId) -> None:
    if player in (followers := step.game.followers):
        step.put(replace(step.game, followers={each: at for each, at in followers.items() if each != player}))
        step.redraw_game()
