"""Replays files and prints one line for each hand, or its story."""

import io
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from liarpoker.replay import phh, tables
from liarpoker.replay.history import History, Unplayable
from liarpoker.replay.play import play
from liarpoker.replay.story import tell
from liarpoker.replay.tables import Fields, HandId


@dataclass(frozen=True, slots=True)
class Outcome:
    file: Path
    hand: HandId | None
    """None if the file itself could not be read."""
    history: History | None = None
    stacks: tuple[Decimal, ...] = ()
    error: str | None = None

    @property
    def recorded(self) -> tuple[Decimal, ...] | None:
        return self.history.recorded_stacks if self.history else None

    @property
    def differs(self) -> bool:
        return not self.error and self.recorded not in (None, self.stacks)


def run(files: Sequence[Path], *, as_json: bool, story: bool = False, only: str | None = None) -> int:
    """Returns the exit code: 1 if any hand failed or differed from its recorded stacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the terminal may lack suits, or a name's letters
    describe = _as_json if as_json else _as_story if story else _as_text
    tally: Counter[str] = Counter()
    for file in files:
        for outcome in _replay_file(file, only):
            print(describe(outcome))
            if as_json and outcome.differs:
                print(_as_text(outcome), file=sys.stderr)
            tally["failed" if outcome.error else "differed" if outcome.differs else "ok"] += 1
    if not as_json:
        print(f"{tally['ok']} ok, {tally['differed']} differed, {tally['failed']} failed")
    return 1 if tally["differed"] or tally["failed"] else 0


def _replay_file(file: Path, only: str | None) -> Iterator[Outcome]:
    try:
        for hand, fields in _chosen(tables.read(file), only):
            yield _replay_hand(file, hand, fields)
    except Unplayable as error:
        yield Outcome(file, None, error=str(error))


def _chosen(hands: Iterable[tuple[HandId, Fields]], only: str | None) -> Iterator[tuple[HandId, Fields]]:
    seen = []
    for hand, fields in hands:
        seen.append(str(hand))
        if only in (None, seen[-1]):
            yield hand, fields
    if only is not None and only not in seen:
        raise Unplayable(f"there is no hand [{only}]; the first is [{seen[0]}] and the last [{seen[-1]}]")


def _replay_hand(file: Path, hand: HandId, fields: Fields) -> Outcome:
    history = None
    try:
        history = phh.parse(fields)
        return Outcome(file, hand, history, tuple(map(history.amount, play(history))))
    except Unplayable as error:
        return Outcome(file, hand, history, error=str(error))


def _as_json(outcome: Outcome) -> str:
    where = f'"file": {json.dumps(str(outcome.file))}, "hand": {json.dumps(outcome.hand)}'
    if outcome.error:
        return f'{{{where}, "error": {json.dumps(outcome.error)}}}'
    # `json` would write a decimal only by way of a float, which rounds.
    return f'{{{where}, "stacks": [{", ".join(map(str, outcome.stacks))}]}}'


def _as_text(outcome: Outcome) -> str:
    if outcome.error:
        return f"{_where(outcome)}: error: {outcome.error}"
    remark = f" differs from the recorded {_spaced(outcome.recorded or ())}" if outcome.differs else ""
    return f"{_where(outcome)}: {_spaced(outcome.stacks)}{remark}"


def _as_story(outcome: Outcome) -> str:
    lines = [_where(outcome), *tell(outcome.history)] if outcome.history else []
    if outcome.error or outcome.differs:
        lines.append(_as_text(outcome))
    return "\n".join(lines) + "\n"


def _where(outcome: Outcome) -> str:
    return str(outcome.file) if outcome.hand is None else f"{outcome.file} [{outcome.hand}]"


def _spaced(stacks: Iterable[Decimal]) -> str:
    return " ".join(map(str, stacks))
