from dataclasses import replace

import pytest
from sqlalchemy import select

from engine_service.rules.redaction import Redaction
from engine_service.store import schema
from liarpoker import maintenance
from shared.model import commands
from shared.model.answers import Done
from shared.model.betting import Move
from shared.model.books import ReadBooks
from shared.model.game import Format
from shared.model.refusals import Code
from shared.model.wire import ERASED, Erasure, LanguageChoice, Notify, Person
from tests.engine.house import ANN, BEN, CAT


async def traces_of(house, person):
    """In any column, sealed or not."""
    codec, found = house.engine.games.codec, []
    for table in schema.metadata.sorted_tables:
        for row in await house.sql(select(table)):
            cells = [codec.decrypt_bytes(cell).decode() if isinstance(cell, bytes) else cell for cell in row]
            marks = (person.name, f":{person.telegram_id},", codec.alias(f"chat:{person.telegram_id}"))
            if person.telegram_id in cells or any(mark in str(cells) for mark in marks):
                found.append(table.name)
    return found


async def test_a_player_erased_mid_hand_leaves_no_trace_and_breaks_no_ledger(house):
    await house.deal()
    await house.client.choose_language(LanguageChoice(BEN, BEN.telegram_id, "ru"))
    ben = (await house.reply(BEN, commands.ViewSeat())).caller
    assert set(await traces_of(house, BEN)) == {"people", "languages"}

    assert [await house.client.erase(Erasure(BEN.telegram_id)) for _ in range(2)] == [True, False]
    assert await traces_of(house, BEN) == []
    assert (await house.client.outbox(1)).people[ben] == ERASED

    while (await house.table()).turn:
        await house.ask(await house.actor(), commands.Act(Move.FOLD))
    assert [each.player for each in (await house.client.game(1)).standings if each.retired] == [ben]
    await house.ask(ANN, commands.CancelGame(confirmed=True))
    books = await house.ask(ANN, ReadBooks())
    assert sorted(books.record.names.values()) == [ANN.name, CAT.name]
    assert any(entry.target == f"player:{ben}" for entry in books.ledger)
    assert await house.problems() == []


async def test_a_choice_of_sounds_is_kept_for_a_player_alone_and_goes_with_them(house):
    await house.deal((ANN, BEN))
    quiet = Notify(digest=True)
    for person, kept in ((BEN, quiet), (CAT, None)):
        await house.client.notify(replace(person, notify=quiet))
        assert await house.client.notify(person) == kept
    await house.client.erase(Erasure(BEN.telegram_id))
    assert await house.client.notify(BEN) is None


async def test_what_a_gm_wrote_about_them_goes_too(house):
    await house.deal()
    ben, cat = [(await house.reply(each, commands.ViewSeat())).caller for each in (BEN, CAT)]
    for _ in range(2):  # The first of each is made, and the second waits for the end of the hand.
        while (await house.table()).turn:
            await house.ask(await house.actor(), commands.Act(Move.FOLD))
        await house.skip(5)
        await house.do(ANN, commands.AdjustChips(ben, 5, reason=f"{BEN.name}, alias Eggs, won the quiz"))
        await house.do(ANN, commands.AdjustChips(cat, 7, reason=f"beat {BEN.name} at darts"))
    await house.do(ANN, commands.Announce(f"Happy birthday, {BEN.name}!"))
    assert set(await traces_of(house, BEN)) == {
        "people",
        "players",
        "events",
        "transfers",
        "notices",
        "receipts",
    }

    await house.client.erase(Erasure(BEN.telegram_id))

    assert await traces_of(house, BEN) == []
    ledger = (await house.ask(ANN, ReadBooks())).ledger
    assert {entry.chips: entry.note for entry in ledger if entry.note} == {5: "…", 7: "beat … at darts"}
    assert await house.problems() == []


@pytest.mark.parametrize(
    ("name", "note", "left"),
    [
        ("Мария Иванова", "выиграл у Марии и у Марины", "выиграл у … и у Марины"),
        ("Борис", "спор с Борисом", "спор с …"),
        ("田中 太郎", "田中さんに勝った", "…さんに勝った"),
        ("Ann", "Annに勝った, not Anna", "…に勝った, not Anna"),
        ("🦊 (J.)", "thanks to 🦊 (J.)", "thanks to …"),
        ("", "anything", "anything"),
    ],
)
def test_a_name_is_found_as_each_language_writes_it(name, note, left):
    assert Redaction(1, Person(7, name, "en")).note(2, note) == left


async def test_erasure_is_no_way_to_fresh_chips(house):
    await house.ask(ANN, commands.OpenGame(Format.CHAMPIONSHIP))
    for person in (ANN, BEN, CAT):
        await house.ask(person, commands.Join())
    await house.client.erase(Erasure(CAT.telegram_id))
    assert isinstance(await house.ask(CAT, commands.Join()), Done)  # In the lobby nobody has chips yet.

    await house.ask(ANN, commands.Begin())
    await house.client.erase(Erasure(BEN.telegram_id))
    assert (await house.ask(BEN, commands.Join())).code is Code.RETIRED
    assert await traces_of(house, BEN) == []
    assert isinstance(await house.ask(Person(1, "Newcomer", "en"), commands.Join()), Done)

    await house.ask(ANN, commands.CancelGame(confirmed=True))
    assert await house.sql(select(schema.barred)) == []


async def test_nothing_is_kept_of_someone_who_only_looks_or_is_refused(house):
    await house.deal((ANN, BEN))
    for command in (
        commands.ViewGame(),
        commands.ViewSeat(),
        commands.Pause(),
        commands.LeftGroup(),
        commands.Join(),
    ):
        await house.ask(CAT, command)
    assert await traces_of(house, CAT) == []


async def test_an_admin_takes_over_from_an_erased_gm(house):
    await house.deal()
    await house.client.erase(Erasure(ANN.telegram_id))
    assert (await house.ask(ANN, commands.Pause())).code is Code.GM_ONLY
    await house.ask(BEN, commands.TakeOver())
    assert await house.ask(BEN, commands.Pause()) == Done()
    assert (await house.ask(CAT, commands.Resume())).player == 2
    assert (await house.client.game(1)).gms == (2,)


async def test_the_operator_can_erase_someone_and_hears_of_a_wrong_id(house, settings):
    await house.deal()
    beside = settings.model_copy(update={"engine_url": house.url})
    assert [await maintenance.erase(beside, user) for user in (404, BEN.telegram_id)] == [1, 0]
    assert await traces_of(house, BEN) == []
