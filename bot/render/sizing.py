"""How much to bet or raise: the usual sizes, and a menu that steps to any other."""

from bot.presses import Page
from bot.render.menus import Menu
from bot.render.screen import Button, Screen, keyboard
from bot.render.voice import Voice
from shared.model.betting import Move
from shared.model.commands import Act
from shared.model.units import Chips
from shared.model.views import TableView, Turn

_STEPS = (-5, -1, 1, 5)
"""In minimum bets."""


def usual(voice: Voice, table: TableView, turn: Turn) -> list[Button]:
    """The least, half the pot and the pot, where they are legal and differ; and then the most."""
    options, stand = turn.options, turn.stand
    if options.raise_to is None:
        return []
    least, most = options.raise_to
    move = _move(turn)
    sizes = {size: name for name, size in reversed(shares(table, turn).items()) if least <= size < most}
    buttons = [
        voice.button(f"{move}_{sizes[size]}", Act(move, size, stand), amount=size) for size in sorted(sizes)
    ]
    if options.capped:
        return [*buttons, voice.button(move.value, Act(move, most, stand), amount=most)]
    return [*buttons, voice.button("all_in", Act(Move.ALL_IN, stand=stand), amount=most)]


def other(voice: Voice, table: TableView, turn: Turn) -> Button | None:
    least, most = turn.options.raise_to or (0, 0)
    return voice.button("other_size", Page("size")) if most - least > table.min_bet else None


def menu(menu: Menu, table: TableView, turn: Turn, amount: Chips | None) -> Screen:
    voice, move = menu.voice, _move(turn)
    least, most = turn.options.raise_to or (0, 0)

    def legal(chips: Chips) -> Chips:
        return min(max(chips, least), most)

    now = legal(shares(table, turn)["pot"] if amount is None else amount)
    steps = {legal(now + step * table.min_bet): None for step in _STEPS}
    nearby = [
        menu.labelled(voice.signed(size - now), Page("size", (str(size),))) for size in steps if size != now
    ]
    leaps = (("halve", legal(now // 2)), ("double", legal(2 * now)))
    far = [menu.button(key, Page("size", (str(size),))) for key, size in leaps if size != now]
    if now == turn.options.all_in_to and not turn.options.capped:
        yes = menu.button("all_in", Act(Move.ALL_IN, stand=turn.stand), "danger", amount=now)
    else:
        yes = menu.button(move.value, Act(move, now, turn.stand), "success", amount=now)
    text = voice.say(f"sizing.{move}", amount=now, least=least, most=most, pot=table.pot)
    return Screen(text, keyboard(nearby, far, [yes, menu.button("close", None)]))


def _move(turn: Turn) -> Move:
    return Move.RAISE if turn.options.bet else Move.BET


def shares(table: TableView, turn: Turn) -> dict[str, Chips]:
    """A raise of the pot first calls, and then adds all that the pot holds."""
    options, unit = turn.options, max(table.min_bet // 10, 1)
    pot = table.pot + options.to_call
    half, whole = ((options.bet + share) // unit * unit for share in (pot // 2, pot))
    return {"least": (options.raise_to or (0, 0))[0], "half": half, "pot": whole}
