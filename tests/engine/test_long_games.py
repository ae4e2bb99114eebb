"""A long game is read a little at a time, and all of it arrives."""

import tomllib
from collections import Counter

import aiohttp
import pytest
from sqlalchemy import func, select

from engine_service.service import archive
from engine_service.store import journal, schema
from shared.model import commands, paging
from shared.model.books import Bookmark, ReadBooks
from shared.model.game import Format
from shared.model.refusals import Code
from shared.model.wire import Outbox
from shared.type_adapters import adapter
from tests.engine.house import ANN, BEN, CAT
from tests.engine.long_game import long_game

PEOPLE = (ANN, BEN, CAT)
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def small_pages(monkeypatch):
    monkeypatch.setattr(journal, "ROWS_A_PAGE", 200)
    monkeypatch.setattr(paging, "ENTRIES_A_PAGE", 7)


async def pages_of_books(house):
    pages = [await house.ask(ANN, ReadBooks(Bookmark()))]
    while pages[-1].next:
        pages.append(await house.ask(ANN, ReadBooks(pages[-1].next)))
    return pages


async def sqlite_steps(house, command):
    """SQLite's own count of its work, in hundreds: in all, and the most in one transaction."""
    steps, transactions = Counter(), []
    async with house.engine.games.transaction() as tx:
        driver = (await tx.sql.get_raw_connection()).driver_connection
        await driver.set_trace_callback(lambda sql: sql.startswith("BEGIN") and transactions.append(sql))
        await driver.set_progress_handler(lambda: steps.update([len(transactions)]), 100)
    await house.ask(ANN, command)
    return steps.total(), max(steps.values())


@on_sqlite
@pytest.mark.parametrize("own", [False, True])
async def test_history_does_not_read_the_whole_game(house, own):
    await long_game(house, Format.BLITZ, PEOPLE, 300)
    assert [each.hand for each in (await house.ask(ANN, commands.ViewHistory(own=own))).stories] == [
        *range(300, 294, -1)
    ]
    ((rows,),) = await house.sql(select(func.count()).select_from(schema.events))
    total, _ = await sqlite_steps(house, commands.ViewHistory(own=own))
    assert 100 * total < rows


@on_sqlite
async def test_no_one_transaction_of_the_books_does_much_of_their_work(house):
    await long_game(house, Format.BLITZ, PEOPLE, 600)
    await house.do(ANN, commands.CancelGame())
    total, most = await sqlite_steps(house, ReadBooks())
    assert most < total / 10


@pytest.mark.usefixtures("small_pages")
@pytest.mark.parametrize(("game_format", "hands"), [(Format.HOME, 25), (Format.FORUM, 205)])
async def test_the_books_are_whole_in_one_answer_and_in_pages(house, game_format, hands):
    await long_game(house, game_format, PEOPLE, hands)
    await house.do(ANN, commands.CancelGame())
    whole, pages = await house.ask(ANN, ReadBooks()), await pages_of_books(house)

    ((transfers,),) = await house.sql(select(func.count()).select_from(schema.transfers))
    assert len(whole.ledger) == transfers
    assert whole.ledger == tuple(entry for page in pages for entry in page.ledger)
    assert max(len(page.ledger) for page in pages) < 210
    headed = {name: hand["hand"] for name, hand in tomllib.loads(whole.histories).items()}
    assert headed == {str(number): number for number in range(1, hands + 1)}
    assert [entry.deck for entry in whole.record.log if hasattr(entry, "deck")] == [*range(1, hands + 1)]
    lists = [1, 201] if game_format is Format.FORUM else []
    assert [each.first for each in whole.sealed] == list(whole.archives) == lists
    assert whole.next is None
    assert {(await house.ask(BEN, ReadBooks(page.next))).code for page in pages} == {Code.GM_ONLY}


@pytest.mark.usefixtures("small_pages")
async def test_the_finale_is_the_same_in_pages_as_in_the_outbox(house):
    await long_game(house, Format.BLITZ, PEOPLE, 20)
    async with aiohttp.ClientSession(house.url, headers=house.authorised) as http:
        assert await (await http.get("/v1/games/1/finale")).json() is None
        await house.do(ANN, commands.CancelGame())
        whole = adapter(Outbox).validate_json(await (await http.get("/v1/games/1/outbox")).read()).finale
    assert (len(whole.lies), whole.record.hands) == (40, 20)
    assert (await house.client.outbox(1)).finale == whole


async def test_the_book_of_lies_comes_in_pages_and_only_as_far_as_it_has_come_out(house, monkeypatch):
    monkeypatch.setattr(archive, "HANDS_TO_A_PAGE_OF_LIES", 8)
    game = await long_game(house, Format.BLITZ, PEOPLE, 20)

    async def book():
        pages = [await house.client.lies(game, None)]
        while pages[-1].earlier:
            pages.append(await house.client.lies(game, pages[-1].earlier))
        return [page.earlier for page in pages], [lie.hand for page in pages for lie in page.lies]

    assert await book() == ([12, 4, None], [])
    await house.do(ANN, commands.CancelGame())
    assert await book() == ([12, 4, None], [hand for hand in range(20, 0, -1) for _liar in range(2)])
