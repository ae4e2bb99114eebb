"""Six people play at one table of a real `liarpoker up`, each in a page of Chromium at a phone's size.

A move is timed from its tap until the last of the six has painted the engine's word of it. All the pages and
all the parts share this machine.
"""

from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, percentile
from tests.live.server import Server, until
from tests.web.club import Club
from tests.web.phones import USUAL, Phone, address, chromium

_NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay")
_THOUGHT_MS = 1000
_FIRST_LOAD = """performance.getEntries().reduce((bytes, entry) => bytes + (entry.transferSize ?? 0), 0)"""


def measure(moves: int) -> list[Figure]:
    real = {"rate_limits": "on", "clock_start": None, "tick": None, "seed": "benchmark"}
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), frugal=False, **real) as server,
        chromium() as browser,
    ):
        club = Club(server, _NAMES, hand_gap=0, show_floor=0, jackpots_per_day=0, gm_table_length=120)
        for person in club.people:
            club.phones[person] = phone = Phone(browser, None)
            phone.page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
            phone.page.goto(address(server, person, language="ru"))
        club.do(club.gm, "begin")
        until(lambda: club.table, "the table")
        arrived, times = zip(*(_timed_move(club) for _ in range(moves)), strict=True)
        return [
            Figure("a tap to all six pages' scripts, median ms", median(arrived)),
            Figure("  95th percentile", percentile(arrived, 0.95)),
            Figure("a tap to all six screens, median ms", median(times)),
            Figure("  95th percentile", percentile(times, 0.95), at_most=100),
            Figure("  longest", max(times)),
            Figure(
                "the first load in Russian, with headers, KB",
                phone.page.evaluate(_FIRST_LOAD) / 1000,
                at_most=150,
            ),
            Figure("errors on the pages", sum(len(each.errors) for each in club.phones.values()), at_most=0),
        ]


def _timed_move(club: Club) -> tuple[float, float]:
    """Milliseconds until the last page has word of it, and until the last has painted that."""
    table = club.play_to("betting")
    person, pages = club.by_player[table["turn"]["player"]], [each.page for each in club.phones.values()]
    mover = club.phones[person].page
    mover.wait_for_timeout(_THOUGHT_MS)
    for page in pages:
        page.evaluate("taps.length = moves.length = 0")
    button = mover.locator(USUAL).bounding_box()
    mover.touchscreen.tap(button["x"] + 20, button["y"] + 20)
    mover.wait_for_timeout(_THOUGHT_MS / 2)  # Asking the pages sooner would slow them.
    arrived, painted = zip(
        *(until(partial(page.evaluate, "moves[0]"), "a screen") for page in pages), strict=True
    )
    tapped = mover.evaluate("taps[0]")
    return max(arrived) - tapped, max(painted) - tapped
