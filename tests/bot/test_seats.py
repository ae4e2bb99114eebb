"""The steps of "More or less…" are part of the player's panel."""

from contextlib import aclosing

from bot.delivery.recipients import Recipients
from bot.delivery.seat_panels import BetSize, SeatPanels
from bot.delivery.sender import Sender
from shared.model.game import Format
from shared.model.wire import Outbox, Venue
from tests.bot.bench import PEOPLE
from tests.championship.scenes import CALL, bets, raise_to
from tests.playground.stage import GROUP, staged
from tests.simulation.driver import CAT
from tests.tournament.scenes import dealt


async def test_they_have_its_clock_and_go_with_the_turn():
    match, first = dealt(Format.HOME), Outbox(Venue(GROUP), "en", PEOPLE, notices=(), posted=())
    async with staged(rate_limits=False) as stage, aclosing(Sender(stage.bot, paced=False)) as sender:
        seats = SeatPanels(Recipients(1, first, sender, "liarpoker_bot", lambda: None))
        panel = seats.draw(match.seat(CAT), 1)
        seats.show_size(CAT, BetSize(match.table.turn.stand, 700), 2)
        stepping = panel.wanted
        assert stepping.text.index("<tg-time") < stepping.text.index("Raise to <b>700</b>?")
        assert [button.label for button in stepping.keyboard[0]] == ["Fold", "Call 100", "⏱ Time"]
        assert seats.draw(match.seat(CAT), 3).wanted == stepping

        bets(match, CALL, raise_to(300), CALL)
        next_turn = seats.draw(match.seat(CAT), 4).wanted.text
        assert ("Your turn" in next_turn, "700</b>?" in next_turn) == (True, False)
