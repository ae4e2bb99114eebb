"""The list of open tables."""

from bot.render.formatter import Formatter
from bot.render.screen import Screen, in_rows, keyboard, lines
from shared.model.commands import (
    GM_TABLE,
    OpenTable,
    Sit,
)
from shared.model.game import Format, Status
from shared.model.views import GameView


def tables(fmt: Formatter, game: GameView) -> Screen:
    say, listed, buttons = fmt.say, [], []
    for table in game.tables:
        name = (
            fmt.hashtag(table.tag)
            if table.tag
            else say("table.numbered", table=table.id)
            if game.tournament
            else say("survey.gm_table")
        )
        players = fmt.names(table.players) or "–"
        listed.append(say("survey.table", table=name, variant=fmt.variant(table.variant), names=players))
        buttons.append(fmt.button("sit_at", Sit(table=table.tag or GM_TABLE), table=name))
    text = lines(*listed) or say("survey.no_tables")
    if game.format is not Format.CHAMPIONSHIP or game.status is not Status.RUNNING:
        return Screen(text)
    rows = in_rows(list(dict.fromkeys(buttons))[:98], 2)
    return Screen(text, keyboard(*rows, [fmt.button("open_private", OpenTable())]))
