"""Bugs that are planted on purpose, to show that the run would find them."""

from dataclasses import replace

from engine_service.rules import game as rules
from engine_service.service.viewers import Viewer
from engine_service.store import live
from tests.faults.unguarded import GUARDS


def _any_copy_in_redis_counts():
    live._READ = live._READ.replace("~= ARGV[1]", "== false")


def _a_page_gets_its_neighbours_cards():
    seen = Viewer._seen

    def as_the_first_seat_sees_it(viewer, snapshot, table):
        own = seen(viewer, snapshot, table)
        if not (own.own and table.seats and table.last_deed):
            return own
        real = rules.seat_view(snapshot.state, table, table.seats[0].player).real
        return replace(own, own=replace(own.own, real=real))

    Viewer._seen = as_the_first_seat_sees_it


BUGS = {
    "no-receipts": GUARDS["receipts"],
    "stale-redis": _any_copy_in_redis_counts,
    "wrong-cards": _a_page_gets_its_neighbours_cards,
}
