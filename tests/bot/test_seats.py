"""The steps of a bet are part of the player's panel."""

from contextlib import aclosing

from bot.delivery.bell import Bell
from bot.delivery.recipients import Recipients
from bot.delivery.seat_panels import SeatPanels
from bot.delivery.sender import Sender
from bot.features.table.questions import BetSize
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
        recipients = Recipients(1, first, sender, "liarpoker_bot", lambda: None)
        seats = SeatPanels(recipients, Bell(recipients))

        def drawn():
            seats.draw(1, [match.seat(CAT)], 1)
            return recipients.queue(CAT).panel("table:1").wanted

        drawn()
        (panel,) = seats.pose(CAT, BetSize(match.table.turn.stand, 700), 2)
        stepping = panel.wanted
        assert all(each in stepping.text for each in ("<tg-time", "Raise to <b>700</b>?"))
        assert [button.label for button in stepping.keyboard[0]] == ["Fold", "Call 100", "⏱ Time"]
        assert drawn() == stepping

        bets(match, CALL, raise_to(300), CALL)
        assert ("Your turn" in drawn().text, "700</b>?" in drawn().text) == (True, False)
