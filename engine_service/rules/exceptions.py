"""The three ways in which a step of the rules ends early. None leaves anything changed."""

from shared.model.refusals import Code, Refusal


class Refused(Exception):
    """Carries a refusal up to `game.play`, which returns it as a value."""

    def __init__(self, refusal: Refusal | Code) -> None:
        self.refusal = refusal if isinstance(refusal, Refusal) else Refusal(refusal)
        super().__init__(self.refusal.code)


class WholeGameNeeded(Exception):
    """The step reached past the table and players that it was given. Run it again on the whole game."""


class BrokenInvariant(Exception):
    """A fault in the rules themselves. The message must hold no secret, since it is logged."""
