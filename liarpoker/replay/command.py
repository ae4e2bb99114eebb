"""Replays files and prints one line for each hand."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from liarpoker.replay import phh
from liarpoker.replay.history import Unplayable
from liarpoker.replay.play import play
from shared.model.units import Chips


@dataclass(frozen=True, slots=True)
class Outcome:
    file: Path
    hand: phh.HandId | None
    """None if the file itself could not be read."""
    stacks: tuple[Chips, ...] = ()
    recorded: tuple[Decimal, ...] | None = None
    error: str | None = None

    @property
    def differs(self) -> bool:
        return self.recorded is not None and self.recorded != self.stacks


def run(files: Sequence[Path], *, as_json: bool) -> int:
    """Returns the exit code: 1 if any hand failed or differed from its recorded stacks."""
    tally: Counter[str] = Counter()
    for file in files:
        for outcome in _replay_file(file):
            print(_as_json(outcome) if as_json else _as_text(outcome))
            if as_json and outcome.differs:
                print(_as_text(outcome), file=sys.stderr)
            tally["failed" if outcome.error else "differed" if outcome.differs else "ok"] += 1
    if not as_json:
        print(f"{tally['ok']} ok, {tally['differed']} differed, {tally['failed']} failed")
    return 1 if tally["differed"] or tally["failed"] else 0


def _replay_file(file: Path) -> Iterator[Outcome]:
    try:
        hands = phh.read(file)
    except Unplayable as error:
        yield Outcome(file, None, error=str(error))
    else:
        yield from (_replay_hand(file, hand, fields) for hand, fields in hands)


def _replay_hand(file: Path, hand: phh.HandId, fields: phh.Fields) -> Outcome:
    try:
        history = phh.parse(fields)
        return Outcome(file, hand, play(history), history.recorded_stacks)
    except Unplayable as error:
        return Outcome(file, hand, error=str(error))


def _as_json(outcome: Outcome) -> str:
    result = {"error": outcome.error} if outcome.error else {"stacks": outcome.stacks}
    return json.dumps({"file": str(outcome.file), "hand": outcome.hand, **result})


def _as_text(outcome: Outcome) -> str:
    where = outcome.file if outcome.hand is None else f"{outcome.file} [{outcome.hand}]"
    if outcome.error:
        return f"{where}: error: {outcome.error}"
    remark = f" differs from the recorded {_spaced(outcome.recorded or ())}" if outcome.differs else ""
    return f"{where}: {_spaced(outcome.stacks)}{remark}"


def _spaced(stacks: Iterable[Chips | Decimal]) -> str:
    return " ".join(map(str, stacks))
