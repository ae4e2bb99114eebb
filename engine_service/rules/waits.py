"""A wait for players, and its clock (P7)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine_service.rules.calendar import shifted
from engine_service.rules.dice import Dice
from shared.model.units import MINUTE, PlayerId, Seconds, Time, is_robot
from shared.model.views import Prompt

QUICK_THOUGHT = (1.0, 7.0)
LONG_THOUGHT = (2.5, 9.5)
"""The seconds that a computer player takes. They are drawn by lot, so they say nothing of its cards."""
SHORT_CLOCK = 5 * MINUTE
"""Up to this, a player is taken to be watching the table."""
_QUEUED = (1.0, 3.0)
_SHORTEST_WARNING, _LONGEST_WARNING = 5, 3600
_HASTE = 3
"""The power of the lot. Like a person, a computer player is mostly quick and now and then slow."""


@dataclass(frozen=True, slots=True)
class Wait:
    id: int
    asked: tuple[PlayerId, ...]
    pending: tuple[PlayerId, ...] = field(repr=False)
    """Who has yet to answer, which is a secret."""
    seconds: int
    deadline: Time | None
    """None until the prompt has been shown."""
    floor: Seconds
    """The least that it lasts, however soon everyone answers."""
    not_before: Time
    moves_at: Mapping[PlayerId, Time] = field(repr=False)
    """When each computer player moves, or a queued move is played."""
    restarts: int = 0
    warned: bool = False
    bank: int = 0
    """The seconds by which it is lengthened when its own run out."""
    banked: bool = False
    """That has happened, so `seconds` includes them."""
    patient: bool = False
    """It is a solo game's, so nobody is warned or shown its clock (C39)."""

    @property
    def due(self) -> Time | None:
        """When something next happens by itself."""
        if not self.pending:
            return self.not_before
        times = [*self.moves_at.values(), self.deadline]
        return min((at for at in times if at is not None), default=None)

    @property
    def prompt(self) -> Prompt:
        ends_at = self.not_before - self.floor + self.seconds if self.deadline is None else self.deadline
        running = self.deadline is not None
        return Prompt(
            self.id,
            self.asked,
            self.seconds,
            running,
            self.restarts,
            ends_at,
            self.banked,
            self.bank - self.undrawn,
            self.patient,
        )

    @property
    def undrawn(self) -> int:
        return 0 if self.banked else self.bank

    @property
    def dawdlers(self) -> tuple[PlayerId, ...]:
        """Who would be warned. A jackpot's window asks the whole field, and most mean to let it pass."""
        return () if self.floor >= self.seconds else tuple(p for p in self.pending if p not in self.moves_at)

    @property
    def warn_at(self) -> Time | None:
        """With a bank there is no such moment: its start is the warning."""
        if self.warned or self.bank or self.patient or self.deadline is None or not self.dawdlers:
            return None
        return self.deadline - min(max(self.seconds // 4, _SHORTEST_WARNING), _LONGEST_WARNING)

    def is_over(self, now: Time) -> bool:
        if not self.pending:
            return now >= self.not_before
        return self.deadline is not None and now >= self.deadline

    def is_asked_by(self, prompt: int, restarts: int) -> bool:
        return (self.id, self.restarts) == (prompt, restarts)

    def mover_due(self, now: Time) -> PlayerId | None:
        return next((mover for mover, at in self.moves_at.items() if at <= now), None)

    def answered_by(self, player: PlayerId) -> "Wait":
        return replace(
            self,
            pending=tuple(other for other in self.pending if other != player),
            moves_at={mover: at for mover, at in self.moves_at.items() if mover != player},
        )

    def shown(self, now: Time) -> "Wait":
        return self if self.deadline is not None else replace(self, deadline=now + self.seconds)

    def lengthened(self, seconds: int) -> "Wait":
        """To so many seconds in all."""
        deadline = None if self.deadline is None else self.deadline + seconds - self.seconds
        return replace(self, seconds=seconds, deadline=deadline, warned=False)

    def on_the_bank(self) -> "Wait":
        return replace(self.lengthened(self.seconds + self.bank), banked=True)

    def bank_used(self, now: Time) -> int:
        if not self.banked or self.deadline is None:
            return 0
        return min(max(round(self.bank - (self.deadline - now)), 0), self.bank)

    def shifted(self, by: Seconds) -> "Wait":
        moves_at = {mover: at + by for mover, at in self.moves_at.items()}
        deadline = shifted(self.deadline, by)
        return replace(self, deadline=deadline, not_before=self.not_before + by, moves_at=moves_at)

    def resumed(self, now: Time, lost: Seconds) -> "Wait":
        """A long clock gets back what it lost. A short one, or one that never ran, waits for a new prompt."""
        began = self.not_before - self.floor
        # A move that came the instant that play resumed would be known for a queued one (P8).
        moves_at = {mover: now + at - began for mover, at in self.moves_at.items()}
        own_seconds = self.seconds - self.bank if self.banked else self.seconds
        if own_seconds > SHORT_CLOCK and began <= now - lost:
            deadline = self.deadline and min(self.deadline + lost, now + self.seconds)
            return replace(self, deadline=deadline, not_before=self.not_before + lost, moves_at=moves_at)
        return replace(
            self,
            restarts=self.restarts + 1,
            warned=False,
            seconds=own_seconds,
            banked=False,
            deadline=now + own_seconds if all(map(is_robot, self.asked)) else None,
            not_before=now + self.floor,
            moves_at=moves_at,
        )


def ask(
    number: int,
    players: Sequence[PlayerId],
    *,
    seconds: int,
    now: Time,
    dice: Dice,
    thought: tuple[Seconds, Seconds],
    floor: Seconds = 0,
    answered: Collection[PlayerId] = (),
    queued: bool = False,
    bank: int = 0,
) -> Wait:
    """Computer players need no prompt, so a wait for them alone starts at once."""
    pending = tuple(player for player in players if player not in answered)
    least, most = _QUEUED if queued else thought

    def delay(mover: PlayerId) -> Seconds:
        lot = dice.number(f"thought/{number}/{mover}") % 1000 / 1000
        return least + (most - least) * (lot if queued else lot**_HASTE)

    return Wait(
        id=number,
        asked=tuple(players),
        pending=pending,
        seconds=seconds,
        deadline=now + seconds if all(map(is_robot, players)) else None,
        floor=floor,
        not_before=now + floor,
        moves_at={mover: now + delay(mover) for mover in pending if queued or is_robot(mover)},
        bank=bank,
    )
