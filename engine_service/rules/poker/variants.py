"""Variants as data: the cards that come before each betting round."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Street:
    hidden: int = 0
    shared: int = 0


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    streets: tuple[Street, ...]

    def hidden_by(self, street: int) -> int:
        return sum(each.hidden for each in self.streets[: street + 1])

    def shared_by(self, street: int) -> int:
        return sum(each.shared for each in self.streets[: street + 1])

    @property
    def last_street(self) -> int:
        return len(self.streets) - 1


HOLDEM = Variant("holdem", (Street(hidden=2), Street(shared=3), Street(shared=1), Street(shared=1)))

VARIANTS = {variant.name: variant for variant in (HOLDEM,)}
"""In the order in which GM tables take them (C19)."""
