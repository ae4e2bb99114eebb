"""The routes for what has happened in a game. Each gives only what its group, or one player, may know."""

from typing import Annotated

from fastapi import Query

from engine_service.api.dependencies import Id, TheEngine, v1
from engine_service.service import archive
from shared.model import paging
from shared.model.answers import HistoryShown
from shared.model.finale import Bankrolls, Finale
from shared.model.history import LiesPage

_Number = Annotated[int | None, Query(ge=0, lt=2**31)]

router = v1("play")


@router.get("/games/{game}/hands")
async def hands(game: Id, engine: TheEngine, player: _Number = None, up_to: _Number = None) -> HistoryShown:
    """Finished hands, from that one or the latest backwards, with the player's own cards."""
    async with engine.games.read(game) as stored:
        return await archive.recall(stored, engine.games.codec, player, up_to, only_theirs=False)


@router.get("/games/{game}/lies")
async def lies(game: Id, engine: TheEngine, up_to: _Number = None) -> LiesPage:
    """The lies that were caught or have come out, from that hand or the latest backwards."""
    async with engine.games.read(game) as stored:
        return await archive.lies(stored, engine.games.codec, up_to)


@router.get("/games/{game}/bankrolls")
async def bankrolls(game: Id, engine: TheEngine) -> Bankrolls:
    """Each player's chips at the start, at each close of a day or level, and now."""
    async with engine.games.read(game) as stored:
        return await archive.bankrolls(stored, engine.games.codec)


@router.get("/games/{game}/finale")
async def finale(
    game: Id, engine: TheEngine, page: Annotated[int, Query(ge=0, lt=2**31)] = 0
) -> Finale | None:
    """A page of a finished game's finale, from 0; null past the last."""
    whole = await archive.finale(engine.games, game)
    return paging.finale_page(whole, page) if whole else None
