"""Who is a GM, and who is kept out of a lobby, as the database knows it."""

from shared.model import commands
from shared.model.game import Format
from shared.model.refusals import Code
from shared.model.wire import Erasure
from tests.engine.house import ANN, BEN, CAT


async def test_a_gm_who_was_unmade_has_no_game_to_run_and_can_be_appointed_again(house):
    await house.do(ANN, commands.OpenGame(Format.BLITZ))
    ben = (await house.reply(BEN, commands.Join())).caller
    cat = (await house.reply(CAT, commands.TakeOver())).caller
    for _ in range(2):
        await house.do(ANN, commands.AppointGm(ben))
        await house.do(ANN, commands.DismissGm(ben))
    await house.do(ANN, commands.DismissGm(cat))
    assert (await house.ask(CAT, commands.CancelGame(), venue=None)).code is Code.NO_GAME
    assert (await house.reply(ANN, commands.ViewGame())).people[cat] == CAT
    assert [each.player for each in (await house.ask(BEN, commands.ViewGame())).game.standings] == [ben]
    assert await house.problems() == []


async def test_being_erased_is_no_way_back_into_a_lobby(house):
    await house.do(ANN, commands.OpenGame(Format.BLITZ))
    await house.do(ANN, commands.Kick((await house.reply(BEN, commands.Join())).caller))
    await house.client.erase(Erasure(BEN.telegram_id))
    assert (await house.ask(BEN, commands.Join())).code is Code.RETIRED
