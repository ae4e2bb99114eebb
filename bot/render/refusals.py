"""Why the engine refused a command."""

from markupsafe import Markup

from bot.render.formatter import Formatter
from shared.model.betting import BettingOptions
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId
from shared.model.wire import ERASED

_NAME_A_GM = (Code.GM_ONLY, Code.GAME_EXISTS)


def refusal(fmt: Formatter, refused: Refusal) -> Markup:
    key = refused.code.value
    if refused.code is Code.RAISE_TOO_SMALL and refused.options and not refused.options.bet:
        key = "bet_too_small"
    elif refused.code in (Code.NO_TABLE_OPEN, Code.PAUSED) and refused.at is not None:
        key = f"{key}_until"
    elif refused.code in _NAME_A_GM and _is_erased(fmt, refused.player):
        key = f"{key}_erased"
    elif refused.too_late:
        key = f"{key}_too_late"
    return fmt.say(
        f"refusal.{key}",
        number=refused.number,
        count=refused.number,
        name=refused.name,
        player="" if refused.player is None else fmt.name(refused.player),
        time="" if refused.at is None else fmt.time(refused.at, refused.name or "UTC"),
        choices=fmt.say.series(refused.choices),
        options=_options(fmt, refused.options) if refused.options else "",
    )


def _is_erased(fmt: Formatter, player: PlayerId | None) -> bool:
    return player is not None and fmt.name.people.get(player, ERASED) == ERASED


def _options(fmt: Formatter, options: BettingOptions) -> Markup:
    say = fmt.say
    moves = (
        [say("options.fold"), say("options.call", amount=options.to_call)]
        if options.to_call
        else [say("options.check")]
    )
    if options.raise_to:
        least, most = options.raise_to
        key = "raise" if options.bet else "bet"
        if least == most:
            key = f"{key}_exactly" if options.capped else "all_in"
        moves.append(say(f"options.{key}", least=least, most=most, amount=most))
    return say("options.sentence", moves=say.listed(moves, either=True))
