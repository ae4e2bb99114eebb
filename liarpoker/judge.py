"""`liarpoker judge`: settles written showdowns with the code that settles live ones.

`table` is `gm` or `private`. List up to 20 players, from the left of the button. `put_in` includes antes,
and `behind` is the rest of the bankroll. A player may also have `folded`, stud's four open cards in `up`,
and `declare` (`high`, `low` or `both`). `jackpots` maps names to `win` or `bad_beat`.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, BeforeValidator, Field, JsonValue, ValidationError
from pydantic_core import from_json

from engine_service.rules.championship.hand import verdict
from engine_service.rules.championship.hand.verdict import (
    Accusations,
    Contender,
    FineRules,
    JackpotRules,
    Showdown,
)
from engine_service.rules.championship.tables import private_tables
from engine_service.rules.exceptions import Refused
from engine_service.rules.poker.betting import matched
from engine_service.rules.poker.pots import build_pots
from engine_service.rules.poker.variants import VARIANTS, Variant
from liarpoker import files
from shared.model.cards import Cards, Side
from shared.model.game import ChampionshipSettings
from shared.model.refusals import Code

MAX_LINES = 100_000
MAX_LINE = 16_384
MAX_PLAYERS = 20
_REASONS = {
    Code.UNKNOWN_VARIANT: f"not one of {', '.join(VARIANTS)}",
    Code.GM_TABLES_ONLY: "high/low is for GM tables only",
    Code.UNKNOWN_CARD: "an unknown card; cards are written like As or Th, with spaces between",
    Code.WRONG_CARD_COUNT: "the number of cards must be {number}",
    Code.NOT_HIGH_LOW: "only a high/low hand can be declared low or both",
    Code.NO_LOW: "low and both need a low in the shown cards",
    Code.FOLDED: "a folded player may accuse only when a jackpot is shown",
    Code.CANNOT_ACCUSE_THAT: "only another player at the showdown can be accused",
}


def _read_cards(text: object) -> Cards:
    """
    >>> _read_cards("as 10H")
    ('As', 'Th')
    """
    if not isinstance(text, str):
        raise ValueError('cards are one string, such as "As Th"')
    return tuple(card.replace("10", "T").capitalize() for card in text.split())


def _read_chips(number: object) -> object:
    """Spreadsheets and data frames write 1000 as 1000.0."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _read_word(word: object) -> object:
    return word.strip().lower() if isinstance(word, str) else word


_ANY_CASE = BeforeValidator(_read_word)
_Cards: TypeAlias = Annotated[Cards, BeforeValidator(_read_cards)]
_Chips: TypeAlias = Annotated[int, Field(ge=0, lt=2**63, strict=True), BeforeValidator(_read_chips)]
_Result: TypeAlias = dict[str, object]


class Player(BaseModel, extra="forbid"):  # a misspelt `accuses` must not pass for no accusation
    name: str
    put_in: _Chips
    behind: _Chips
    folded: bool = False
    hidden: _Cards = ()
    up: _Cards = ()
    shown: _Cards | None = None
    declare: Annotated[Side | None, _ANY_CASE] = None
    accuses: list[str] | None = Field(None, max_length=MAX_PLAYERS)


class Case(BaseModel):
    id: JsonValue = None
    variant: Annotated[str, _ANY_CASE]
    table: Annotated[Literal["gm", "private"], _ANY_CASE]
    min_bet: Annotated[_Chips, Field(gt=0)]
    board: _Cards | None = None
    players: list[Player] = Field(max_length=MAX_PLAYERS)


class Unreadable(Exception):
    """A line that is not a case."""

    def __init__(self, reason: str, case_id: JsonValue = None) -> None:
        super().__init__(reason)
        self.case_id = case_id


class BrokenRule(Exception):
    """A case that could not have happened."""


def run(file: Path | None) -> int:
    """Returns the exit code: 1 if the file or any line of it could not be read."""
    try:
        with (
            nullcontext(sys.stdin.buffer) if file is None or file == Path("-") else file.open("rb") as source
        ):
            lines = files.text(files.read(source)).rstrip("\n").split("\n", MAX_LINES)
        if len(lines) > MAX_LINES:
            raise OSError(None, f"it has more than {MAX_LINES:,} lines")
    except OSError as error:
        print(f"{file or 'standard input'}: {error.strerror}", file=sys.stderr)
        return 1
    code = 0
    # Where files were joined, each may have brought its byte-order mark.
    for number, line in enumerate((each.strip().lstrip("\ufeff") for each in lines), start=1):
        if not line:
            continue
        try:
            result = _result(_read(line))
        except Unreadable as problem:
            result, code = {"id": problem.case_id, "error": f"line {number}: {problem}"}, 1
        print(json.dumps(result))
    return code


def _read(line: str) -> Case:
    if len(line) > MAX_LINE:
        raise Unreadable(f"longer than {MAX_LINE:,} characters")
    try:
        fields = from_json(line, allow_inf_nan=False)
    except ValueError as error:
        raise Unreadable(f"not JSON: {str(error).replace('line 1 ', '')}") from None
    if not isinstance(fields, dict):
        raise Unreadable("not a JSON object")
    try:
        return Case.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise Unreadable(f"{'.'.join(map(str, first['loc']))}: {first['msg']}", fields.get("id")) from None


def _result(case: Case) -> _Result:
    try:
        showdown = _showdown(case)
        settled = verdict.judge(showdown, _accusations(case, showdown))
    except BrokenRule as broken:
        return {"id": case.id, "error": str(broken)}
    names = [player.name for player in case.players]
    return {
        "id": case.id,
        "chips": {names[p]: 0 if p in settled.ruined else chips for p, chips in enumerate(settled.bankrolls)},
        "caught": [names[p] for p in settled.caught],
        "retired": [names[p] for p in settled.ruined],
        "jackpots": {names[p]: prize for p, prize in settled.prizes.items()},
    }


def _showdown(case: Case) -> Showdown:
    players, variant, board, settings = case.players, _variant(case), case.board or (), ChampionshipSettings()
    live = [position for position, player in enumerate(players) if not player.folded]
    if len({player.name for player in players}) < len(players):
        raise BrokenRule("two players have the same name")
    if len(live) < 2:
        raise BrokenRule("a showdown needs two players who have not folded")
    _check_cards("board", board, variant.shared_at_showdown)
    is_high_low = variant.is_high_low(len(players))
    put_in = matched([player.put_in for player in players])
    return Showdown(
        pots=build_pots(put_in, live),
        behind=[player.behind + player.put_in - stays for player, stays in zip(players, put_in, strict=True)],
        contenders={p: _contender(players[p], variant, board, is_high_low=is_high_low) for p in live},
        board=variant.open_cards(board),
        fines=FineRules.of(settings, case.min_bet),
        jackpots=JackpotRules.of(settings, case.min_bet, private=case.table == "private"),
    )


def _variant(case: Case) -> Variant:
    with _refusals_of(f"variant {case.variant}"):
        if case.variant not in VARIANTS:
            raise Refused(Code.UNKNOWN_VARIANT)
        if case.table == "private":
            private_tables.check_variant(case.variant)
    return VARIANTS[case.variant]


def _contender(player: Player, variant: Variant, board: Cards, *, is_high_low: bool) -> Contender:
    count, open_cards = variant.hidden_at_showdown, variant.open_cards(player.up + board)
    _check_cards(f"{player.name}, hidden", player.hidden, count)
    _check_cards(f"{player.name}, up", player.up, variant.own_at_showdown - count)
    shown = player.hidden if player.shown is None else player.shown
    with _refusals_of(f"{player.name}, shown"):
        verdict.check_cards(shown, count)
        verdict.check_declaration(shown, open_cards, player.declare, is_high_low=is_high_low)
    return Contender(player.hidden, shown, open_cards, (player.declare or Side.HIGH) if is_high_low else None)


def _accusations(case: Case, showdown: Showdown) -> Accusations:
    positions = {player.name: position for position, player in enumerate(case.players)}
    accusations = {}
    for accuser, player in enumerate(case.players):
        if player.accuses:
            accusations[accuser] = sorted({positions.get(name, -1) for name in player.accuses})
            with _refusals_of(f"{player.name}, accuses"):
                verdict.check_accusation(showdown, accuser, accusations[accuser])
    return accusations


def _check_cards(where: str, cards: Cards, count: int) -> None:
    with _refusals_of(where):
        verdict.check_cards(cards, count)


@contextmanager
def _refusals_of(where: str) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        reason = _REASONS[refused.refusal.code].format(number=refused.refusal.number)
        raise BrokenRule(f"{where}: {reason}") from None
