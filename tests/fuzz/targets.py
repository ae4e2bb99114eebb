"""Each takes a seed and a number of cases, and raises if the product does anything but answer or refuse."""

import io
import json
import re
import tempfile
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from random import Random

from bot import presses
from bot.parsing import UnclearInput, amounts, cards, settings, timing, variants
from liarpoker import judge, verify
from liarpoker.replay import command as replay
from shared.model.answers import Answer
from shared.model.commands import GameCommand, GmCommand
from shared.type_adapters import adapter
from tests.fuzz import wild
from tests.replay import histories
from tests.simulation import soak
from tests.simulation.driver import GM

_READERS = (
    amounts.read_count,
    amounts.read_numbers,
    lambda text: amounts.read_adjustment(text, 100, 30_000),
    lambda text: amounts.read_chips(text, 100),
    cards.read_cards,
    settings.read_setting,
    settings.doubtful_times,
    settings.doubtful_amounts,
    timing.read_begin,
    timing.read_gm_table,
    variants.read_variant,
)
_ROOT = Path(__file__).parents[2]


@contextmanager
def _case(given):
    try:
        yield
    except Exception as error:
        error.add_note(f"for {given!r:.600}")
        raise


def typed_text(seed, cases):
    chance = Random(seed)
    for _ in range(cases):
        text = wild.words(chance)
        if text and chance.random() < 0.5:
            text = wild.damaged(text.encode(), chance).decode(errors="ignore")
        for read in _READERS:
            with _case(text), suppress(ValueError, UnclearInput):
                read(text[:4096])


def button_data(seed, cases):
    chance = Random(seed)
    for _ in range(cases):
        data = forged_data(chance, chance.choice((1, 2**31)), chance.choice((None, 1001)))
        with _case(data):
            try:
                press = presses.unpack(data)
            except ValueError:
                continue
            assert press.game is None or 0 < press.game < 2**31
            assert type(press.command).__name__ not in ("TakeOver", "LeftGroup", "ReadBooks")


def forged_data(chance, game, asked, pages=("settings",)):
    if chance.random() < 0.4:
        command = presses.MenuPage(
            chance.choice(pages), tuple(chance.choices(wild.TEXTS, k=chance.randrange(3)))
        )
    else:
        command = wild.value(presses.Pressable, chance)
    data = presses.pack(presses.Press(command, game, asked)).encode()
    return (wild.damaged(data, chance) if chance.random() < 0.3 else data)[:64].decode(errors="ignore") or "?"


def commands(seed, cases):
    """In the simulation's games, and so against all of its invariants."""
    sent = 0

    class Wild:
        def _whim(self):
            nonlocal sent
            for _ in range(8):
                command = wild.value(GameCommand, self.chance)
                if command.kind != "cancelgame" and sent < cases:
                    sent += 1
                    with _case(command):
                        answer = self._press(
                            GM if isinstance(command, GmCommand) else self._someone(), command
                        )
                        adapter(Answer).validate_json(adapter(Answer).dump_json(answer))
            if sent == cases:
                raise _Enough

    with suppress(_Enough):
        for number in range(cases):
            game = list(soak.FORMATS.values())[number % len(soak.FORMATS)]
            type("WildGame", (Wild, game), {})(seed * 1000 + number, 0.02).run()


class _Enough(Exception):
    pass


def files(seed, cases):
    story = f"{histories.DEALT}, p3 cbr 1000, p1 cc, p2 cc, {histories.BOARD}"
    record = re.search(r"```json\n(.+?)```", (_ROOT / "docs/provable-deal.md").read_text("utf-8"), re.DOTALL)[
        1
    ]
    showdowns = (_ROOT / "tests/judge/showdowns.jsonl").read_text("utf-8").splitlines()[::17]
    recipients = [
        (histories.written(story), lambda file: replay.run([file], as_json=False, story=True)),
        (json.dumps(json.loads(record)), lambda file: verify.run(file, None)),
    ]
    chance = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(cases):
            good, read = chance.choice([*recipients, (chance.choice(showdowns), judge.run)])
            (file := Path(folder, "file")).write_bytes(data := wild.damaged(good.encode(), chance))
            with _case(data), redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                assert read(file) in (0, 1, 2)


TARGETS = {each.__name__: each for each in (typed_text, button_data, commands, files)}
