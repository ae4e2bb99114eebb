"""A table of named players, so that a test can tell a hand aloud."""

from engine_service.rules.poker.betting import Stakes, interpret, options
from engine_service.rules.poker.blinds import standard
from engine_service.rules.poker.hand import Deal, act, start
from engine_service.rules.poker.limits import Limit, RaiseRule
from engine_service.rules.poker.pots import award
from engine_service.rules.poker.ranking import strength
from engine_service.rules.poker.variants import HOLDEM
from shared.model.betting import BettingOptions, Move, PlayedMove
from shared.model.refusals import Code, Refusal

VERBS = {
    "folds": Move.FOLD,
    "checks": Move.CHECK,
    "calls": Move.CALL,
    "bets": Move.BET,
    "raises to": Move.RAISE,
    "is all-in": Move.ALL_IN,
}
DRY_BOARD = "2c 7d 9h Js 3c"


class Table:
    """Players are given with their stacks, from the left of the button: `Table(ann=500, bob=80)`."""

    def __init__(
        self,
        *,
        blinds=(50, 100),
        ante=0,
        order=standard,
        raises=RaiseRule.LAST_RAISE,
        min_pot_percent=0,
        stakes=None,
        **stacks,
    ):
        self.names = list(stacks)
        deal = Deal(own=(("As", "Ks"),) * len(stacks), shared=tuple(DRY_BOARD.split()))
        posted: Stakes = stakes or order((ante,) * len(stacks), *blinds)
        limit = Limit(blinds[1], raises, min_pot_percent=min_pot_percent)
        self.hand = start(HOLDEM, deal, list(stacks.values()), posted, limit)

    @property
    def turn(self) -> str | None:
        position = self.hand.betting.turn
        return None if position is None else self.names[position]

    @property
    def options(self) -> BettingOptions:
        return options(self.hand.betting, self.hand.betting.turn)

    @property
    def stacks(self) -> dict[str, int]:
        return dict(zip(self.names, self.hand.betting.stacks, strict=True))

    @property
    def pots(self) -> list[tuple[int, str]]:
        return [(pot.chips, " ".join(self.names[p] for p in pot.contenders)) for pot in self.hand.pots]

    def play(self, story: str) -> "Table":
        """`play("ann raises to 300, bob calls")` fails on a move that is refused or out of turn."""
        for sentence in story.split(", "):
            deed = self.hears(sentence)
            assert isinstance(deed, PlayedMove), f"{sentence}: {deed}"
            self.hand = act(self.hand, deed)
        return self

    def to_the_flop(self) -> "Table":
        while not self.hand.board:
            self.play(f"{self.turn} calls")
        return self

    def hears(self, sentence: str) -> PlayedMove | Refusal:
        name, *words = sentence.split()
        assert name == self.turn, f"{sentence}: the turn is {self.turn}'s"
        amount = int(words.pop()) if words[-1].isdigit() else 0
        return interpret(self.hand.betting, self.hand.betting.turn, VERBS[" ".join(words)], amount)

    def refuses(self, sentence: str) -> Code | None:
        answer = self.hears(sentence)
        return answer.code if isinstance(answer, Refusal) else None

    def showdown(self, **hidden: str) -> dict[str, int]:
        """What each winner takes, holding these cards with the dry board."""
        assert self.hand.betting_over
        strengths = {
            self.names.index(name): strength((*cards.split(), *self.hand.board))
            for name, cards in hidden.items()
        }
        return {self.names[position]: chips for position, chips in award(self.hand.pots, strengths).items()}
