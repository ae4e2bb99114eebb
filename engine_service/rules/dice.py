"""The provable deal (P12): every card and lot from one committed seed.

docs/provable-deal.md gives the derivation for other languages. Changing anything here breaks the
proof of every game already played.
"""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from shared.model.cards import DECK, Cards
from shared.model.units import PlayerId

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Dice:
    seed: str = field(repr=False)
    """Secret until the game is over."""
    salt: str = ""
    """The digest of the public lines so far."""

    @property
    def commitment(self) -> str:
        return sha256(self.seed)

    def stirred(self, line: str) -> "Dice":
        """The dice after one more public value."""
        return Dice(self.seed, sha256(f"{self.salt}\n{line}"))

    def number(self, label: str) -> int:
        """256 bits that only the seed's holder can foresee."""
        return int.from_bytes(hmac.digest(self.seed.encode(), f"{self.salt}/{label}".encode(), "sha256"))

    def choice(self, label: str, among: Sequence[_T]) -> _T:
        return among[self.number(label) % len(among)]

    def shuffled(self, label: str, items: Iterable[_T]) -> tuple[_T, ...]:
        """Fisher-Yates: for `i` from the last index down to 1, swap it with `number("label/i") mod (i + 1)`.

        >>> "".join(Dice("seed").shuffled("letters", "abcde"))
        'cdbea'
        """
        order, keyed = list(items), hmac.new(self.seed.encode(), f"{self.salt}/{label}/".encode(), "sha256")
        for i in range(len(order) - 1, 0, -1):
            digest = keyed.copy()  # Setting the key is half the work, and a list of decks takes 10,000.
            digest.update(b"%d" % i)
            j = int.from_bytes(digest.digest()) % (i + 1)
            order[i], order[j] = order[j], order[i]
        return tuple(order)

    def cards(self, label: str, count: int) -> Cards:
        """Each card is drawn by itself, so the same one can come twice (C1)."""
        return tuple(self.choice(f"{label}/{index}", DECK) for index in range(count))

    def own_cards(self, hand: int, player: PlayerId, count: int) -> Cards:
        return self.cards(f"hand/{hand}/player/{player}", count)

    def board(self, hand: int, count: int) -> Cards:
        return self.cards(f"hand/{hand}/board", count)


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
