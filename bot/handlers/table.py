"""What a player's panel opens: the size of a raise, and the "?"."""

from collections.abc import Sequence

from bot.handlers.talk import Diverted, PageHandler, Talk
from bot.render import hint, sizing
from shared.model.answers import Looked
from shared.model.commands import Look
from shared.model.refusals import Code, Refusal
from shared.model.wire import Reply


async def _size(talk: Talk, path: Sequence[str]) -> None:
    table = (await talk.expect(Look(), Looked)).seat.table
    if (turn := table.turn) is None or turn.player != talk.caller or turn.options.raise_to is None:
        talk.close_menu()
        raise Diverted(Reply(Refusal(Code.NO_RAISE_NOW)))
    talk.show(sizing.menu(talk.menu, table, turn, int(path[0]) if path else None))


async def _hint(talk: Talk, path: Sequence[str]) -> None:
    talk.show(hint.five_lines(talk.menu, path[0]))


PAGES: dict[str, PageHandler] = {"size": _size, "hint": _hint}
