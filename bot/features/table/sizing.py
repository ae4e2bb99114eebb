"""How much to bet or raise: the usual sizes, and buttons that step to any other."""

from functools import partial

from markupsafe import Markup

from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.screen import Button
from shared.model.betting import Move
from shared.model.commands import Act
from shared.model.units import Chips
from shared.model.views import TableView, Turn

_STEPS = (-5, -1, 1, 5)
"""In minimum bets."""


def usual(fmt: Formatter, table: TableView, turn: Turn) -> list[Button]:
    """The least, half the pot and the pot, where they are legal and differ; and then the most."""
    options, stand = turn.options, turn.stand
    if options.raise_to is None:
        return []
    least, most = options.raise_to
    move = _move(turn)
    sizes = {size: name for name, size in reversed(shares(table, turn).items()) if least <= size < most}
    buttons = [
        fmt.button(f"{move}_{sizes[size]}", Act(move, size, stand), amount=size) for size in sorted(sizes)
    ]
    if options.capped:
        return [*buttons, fmt.button(move.value, Act(move, most, stand), amount=most)]
    return [*buttons, fmt.button("all_in", Act(Move.ALL_IN, stand=stand), amount=most)]


def other(fmt: Formatter, table: TableView, turn: Turn) -> Button | None:
    least, most = turn.options.raise_to or (0, 0)
    return fmt.button("other_size", MenuPage("size")) if most - least > table.min_bet else None


def within_limits(table: TableView, turn: Turn, amount: Chips | None) -> Chips:
    """Stepping starts from the pot."""
    least, most = turn.options.raise_to or (0, 0)
    return min(max(shares(table, turn)["pot"] if amount is None else amount, least), most)


def question(fmt: Formatter, table: TableView, turn: Turn, amount: Chips) -> Markup:
    least, most = turn.options.raise_to or (0, 0)
    return fmt.say(f"sizing.{_move(turn)}", amount=amount, least=least, most=most, pot=table.pot)


def steps(fmt: Formatter, table: TableView, turn: Turn, amount: Chips) -> list[list[Button]]:
    move, legal = _move(turn), partial(within_limits, table, turn)
    sizes = dict.fromkeys(legal(amount + step * table.min_bet) for step in _STEPS)
    nearby = [fmt.labelled(fmt.signed(size - amount), _page(size)) for size in sizes if size != amount]
    leaps = (("halve", legal(amount // 2)), ("double", legal(2 * amount)))
    far = [fmt.button(key, _page(size)) for key, size in leaps if size != amount]
    if amount == turn.options.all_in_to and not turn.options.capped:
        yes = fmt.button("all_in", Act(Move.ALL_IN, stand=turn.stand), "danger", amount=amount)
    else:
        yes = fmt.button(move.value, Act(move, amount, turn.stand), "primary", amount=amount)
    return [nearby, far, [fmt.button("menu_back", None), yes]]


def _page(amount: Chips) -> MenuPage:
    return MenuPage("size", (str(amount),))


def _move(turn: Turn) -> Move:
    return Move.RAISE if turn.options.bet else Move.BET


def shares(table: TableView, turn: Turn) -> dict[str, Chips]:
    """A raise of the pot first calls, and then adds all that the pot holds. A half rounds up, as in F1."""
    options = turn.options
    pot = table.pot + options.to_call
    half, whole = options.bet + (pot + 1) // 2, options.bet + pot
    return {"least": (options.raise_to or (0, 0))[0], "half": half, "pot": whole}
