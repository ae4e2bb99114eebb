"""Replays files and prints one line for each hand, or its story."""

import io
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from liarpoker.replay import phh, toml_pieces
from liarpoker.replay.history import History, Unplayable
from liarpoker.replay.play import play
from liarpoker.replay.story import tell
from liarpoker.replay.toml_pieces import Fields, HandId


@dataclass(frozen=True, slots=True)
class HandResult:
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
        for result in _replay_file(file, only):
            print(describe(result))
            if as_json and result.differs:
                print(_as_text(result), file=sys.stderr)
            tally["failed" if result.error else "differed" if result.differs else "ok"] += 1
    if not as_json:
        print(f"{tally['ok']} ok, {tally['differed']} differed, {tally['failed']} failed")
    return 1 if tally["differed"] or tally["failed"] else 0


def _replay_file(file: Path, only: str | None) -> Iterator[HandResult]:
    try:
        for hand, fields in _chosen(toml_pieces.read(file), only):
            yield _replay_hand(file, hand, fields)
    except Unplayable as error:
        yield HandResult(file, None, error=str(error))


def _chosen(hands: Iterable[tuple[HandId, Fields]], only: str | None) -> Iterator[tuple[HandId, Fields]]:
    seen = []
    for hand, fields in hands:
        seen.append(str(hand))
        if only in (None, seen[-1]):
            yield hand, fields
    if only is not None and only not in seen:
        raise Unplayable(f"there is no hand [{only}]; the first is [{seen[0]}] and the last [{seen[-1]}]")


def _replay_hand(file: Path, hand: HandId, fields: Fields) -> HandResult:
    history = None
    try:
        history = phh.parse(fields)
        return HandResult(file, hand, history, tuple(map(history.amount, play(history))))
    except Unplayable as error:
        return HandResult(file, hand, history, error=str(error))


def _as_json(result: HandResult) -> str:
    where = f'"file": {json.dumps(str(result.file))}, "hand": {json.dumps(result.hand)}'
    if result.error:
        return f'{{{where}, "error": {json.dumps(result.error)}}}'
    # `json` would write a decimal only by way of a float, which rounds.
    return f'{{{where}, "stacks": [{", ".join(map(str, result.stacks))}]}}'


def _as_text(result: HandResult) -> str:
    if result.error:
        return f"{_where(result)}: error: {result.error}"
    remark = f" differs from the recorded {_spaced(result.recorded or ())}" if result.differs else ""
    return f"{_where(result)}: {_spaced(result.stacks)}{remark}"


def _as_story(result: HandResult) -> str:
    lines = [_where(result), *tell(result.history)] if result.history else []
    if result.error or result.differs:
        lines.append(_as_text(result))
    return "\n".join(lines) + "\n"


def _where(result: HandResult) -> str:
    return str(result.file) if result.hand is None else f"{result.file} [{result.hand}]"


def _spaced(stacks: Iterable[Decimal]) -> str:
    return " ".join(map(str, stacks))
