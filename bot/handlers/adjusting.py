"""`/adjust`, typed or from the desk. Buttons ask for whatever is missing or in doubt."""

from collections.abc import Sequence

from bot.handlers.naming import Naming
from bot.handlers.responding import carry_out
from bot.handlers.talk import Diverted, Handler, PageHandler, Talk
from bot.handlers.typed import or_else
from bot.handlers.typed.amounts import read_adjustment
from bot.locales import plain
from bot.presses import Page
from bot.render import desk, doubts
from shared.model.commands import AdjustChips
from shared.model.refusals import Code, Refusal
from shared.model.units import Chips, PlayerId, Time
from shared.model.views import GameView
from shared.model.wire import Reply


async def _typed(talk: Talk, text: str, _sent_at: Time = 0) -> None:
    game = await _begun(talk)
    naming = Naming(talk, game, "adjust")
    named, rest = naming.roster.take(text)
    choices = {player: Page("adjust_as", (str(player),)) for player in naming.still_in}
    if (player := naming.settle(named, choices, asks_first=True, quoting=rest)) is None:
        return
    with or_else("trouble.adjust"):
        readings = _readings(game, rest)
    await _go_on(talk, game, player, readings, rest)


async def _as_quoted(talk: Talk, path: Sequence[str]) -> None:
    """The GM has said whom they meant, or how much. No button could hold the rest, so it is quoted."""
    game, (player, *chosen) = await _begun(talk), map(int, path)
    try:
        readings = _readings(game, talk.quoted)
    except ValueError:
        readings = {}
    await _go_on(talk, game, player, {chips: readings[chips] for chips in chosen or readings}, talk.quoted)


def _readings(game: GameView, text: str) -> dict[Chips, str]:
    return read_adjustment(text, game.min_bet, sum(each.chips for each in game.standings)) if text else {}


async def _go_on(talk: Talk, game: GameView, player: PlayerId, readings: dict[Chips, str], text: str) -> None:
    match list(readings.items()):
        case []:
            talk.show(desk.how_much(talk.menu, game, player))
        case [(chips, "")] if chips:
            talk.show(desk.why(talk.menu, player, chips))
        case [(chips, reason)]:
            await carry_out(talk, AdjustChips(player, chips, reason=reason))
        case _:
            presses = {chips: Page("adjust_as", (str(player), str(chips))) for chips in readings}
            talk.show(doubts.amounts(talk.menu, presses, quoting=text))


async def _by_buttons(talk: Talk, path: Sequence[str]) -> None:
    match path:
        case [player]:
            game = await _begun(talk)
            talk.show(desk.how_much(talk.menu, game, int(player)))
        case [player, chips]:
            await _begun(talk)
            talk.show(desk.why(talk.menu, int(player), int(chips)))
        case [player, chips, reason] if reason in desk.REASONS:
            said = plain(talk.voice.say(f"desk.{reason}"))
            await carry_out(talk, AdjustChips(int(player), int(chips), reason=said))
        case _:
            await _typed(talk, "")


async def _begun(talk: Talk) -> GameView:
    if not (game := await talk.own_game()).day:
        raise Diverted(Reply(Refusal(Code.NOT_STARTED)))
    return game


COMMANDS: dict[str, Handler] = {"adjust": _typed}
PAGES: dict[str, PageHandler] = {"adjust": _by_buttons, "adjust_as": _as_quoted}
