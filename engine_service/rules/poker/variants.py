"""Variants as data: what comes before each betting round, and which cards make a hand.

To add a variant to the championship:

1. Describe it here and put it last in `VARIANTS`. Omaha would be `Variant("omaha", (Street(hidden=4),
   *HOLDEM.streets[1:]), hidden_used=2)`. The name is stored in games and records, so it never changes. A
   high/low form is called `NAME-hilo`.
2. In each locale, add it to `variant`, `variant_typed` and `about` in `words.toml`, and to `hint` in
   `help.toml`. `[variant]` is in the order of `VARIANTS`.
3. Update the tests that spell the list out as a second opinion: `test_table_order.py`, the championship's
   `test_lies.py`, `test_variants.py` with its playthroughs, `recount.py` and `second_checker.py`. Add it to
   docs/rules.md and docs/provable-deal.md.

The rotation of GM tables, private tables (unless it is high/low), odds, ready lies, jackpots, computer
players and the record follow by themselves. In a game that is under way, the rotation may shift.

A test holds every variant to these limits. A player and the board hold five to seven cards together, at most
five of them hidden. With `hidden_used`, a player has up to four cards, all hidden, and the board up to five.
A card is turned up only on the first street. Five hidden cards and an exchange go together: there is one
exchange, on the last street, with no other cards and no low.
"""

from dataclasses import dataclass, replace

from engine_service.rules.poker.open_cards import OpenCards
from shared.model.cards import Cards


@dataclass(frozen=True, slots=True)
class Street:
    hidden: int = 0
    open: int = 0
    shared: int = 0
    turn_up: bool = False
    """Each player chooses one of this street's hidden cards to be open."""
    exchange: bool = False
    """Each player may swap any of their cards for new ones."""

    @property
    def has_choice(self) -> bool:
        return self.turn_up or self.exchange


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    streets: tuple[Street, ...]
    blinds: bool = True
    first_cap: int = 4
    """In minimum bets, where the betting is limit (C18)."""
    high_low_from: int | None = None
    """The fewest players dealt in for whom the pot is split between high and low."""
    hidden_used: int | None = None
    """A hand is exactly this many hidden cards, and the rest from the board. None allows any five."""

    def open_cards(self, cards: Cards) -> OpenCards:
        return OpenCards(cards, self.hidden_used)

    @property
    def last_street(self) -> int:
        return len(self.streets) - 1

    def is_high_low(self, players: int) -> bool:
        return self.high_low_from is not None and players >= self.high_low_from

    def faces(self, street: int, *, chosen: bool = True) -> tuple[bool, ...]:
        """For each of a player's own cards so far, whether it is face up.

        >>> STUD.faces(1), STUD.faces(0, chosen=False)
        ((False, False, True, True), (False, False, False))
        """
        faces: tuple[bool, ...] = ()
        for index, each in enumerate(self.streets[: street + 1]):
            if each.hidden or each.open:
                turned = each.turn_up and (chosen or index < street)
                faces += (False,) * (each.hidden - turned) + (True,) * (each.open + turned)
        return faces

    def shared_by(self, street: int) -> int:
        return sum(each.shared for each in self.streets[: street + 1])

    @property
    def shared_at_showdown(self) -> int:
        return self.shared_by(self.last_street)

    @property
    def own_at_showdown(self) -> int:
        return sum(each.hidden + each.open for each in self.streets)

    @property
    def hidden_at_showdown(self) -> int:
        return self.faces(self.last_street).count(False)

    @property
    def own_cards(self) -> int:
        """The most that one player can be dealt."""
        return self.own_at_showdown * (1 + sum(each.exchange for each in self.streets))


HOLDEM = Variant("holdem", (Street(hidden=2), Street(shared=3), Street(shared=1), Street(shared=1)))
DRAW = Variant("draw", (Street(hidden=5), Street(exchange=True)), blinds=False)
STUD = Variant("stud", (Street(hidden=3, turn_up=True), *[Street(open=1)] * 3, Street(hidden=1)), first_cap=3)
HOLDEM_HILO = replace(HOLDEM, name="holdem-hilo", high_low_from=2)
STUD_HILO = replace(STUD, name="stud-hilo", high_low_from=3)

VARIANTS = {variant.name: variant for variant in (HOLDEM, DRAW, STUD, HOLDEM_HILO, STUD_HILO)}
"""In the order in which GM tables take them (C19)."""
