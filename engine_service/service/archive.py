"""What is read from a game's journal: past hands, and what is published at its end."""

import asyncio
from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sqlalchemy.util import await_, greenlet_spawn

from engine_service.rules import game as rules
from engine_service.rules import hand_history, record
from engine_service.rules.events import Event
from engine_service.rules.room.state import State
from engine_service.service.games import Games, StoredGame
from engine_service.store import journal, people
from engine_service.store.codec import Codec
from shared.model.answers import HistoryShown
from shared.model.finale import Bankrolls, Finale
from shared.model.history import LiesPage
from shared.model.notices import DecksSealed
from shared.model.units import GameId, PlayerId
from shared.sealed import seal

HANDS_AT_A_TIME = 6
AFTER_SEALING = 0.2
"""Seconds. Sealing a list takes about 50 ms, and with this rest no other game's action waits for two."""
HANDS_TO_A_PAGE_OF_LIES = 200
_FOR_THE_FINALE = (*journal.SETTLEMENTS, *journal.CLOSES)
_FOR_A_REVIEW = (*_FOR_THE_FINALE, "hand_dealt", "hand_over")
_KEPT_FOR = 60
"""Seconds. A long game's finale can take longer than its caller waits, and is then there for the repeat."""
_FINALES: dict[tuple[Games, GameId], asyncio.Task[Finale]] = {}


async def recall(
    game: StoredGame, codec: Codec, reader: PlayerId | None, up_to: int | None, *, only_theirs: bool = True
) -> HistoryShown:
    dealt_to = reader if only_theirs else None
    hands = await journal.last_hands(game.sql, game.row.id, dealt_to, up_to, HANDS_AT_A_TIME + 1)
    header = (await game.around()).game
    told = [
        hand_history.retell(header, await journal.of_hand(game.sql, codec, game.row.id, each), reader)
        for each in hands[:HANDS_AT_A_TIME]
    ]
    return HistoryShown(tuple(told), earlier=next(iter(hands[HANDS_AT_A_TIME:]), None))


async def lies(game: StoredGame, codec: Codec, up_to: int | None) -> LiesPage:
    """A page is so many hands, with lies or without, so where it ends tells of no secret one."""
    count = HANDS_TO_A_PAGE_OF_LIES
    hands = await journal.last_settled(game.sql, codec, game.row.id, up_to, count + 1)
    known = hand_history.known_lies((await game.around()).game, hands[:count])
    return LiesPage(known, earlier=next((each.hand for each in hands[count:]), None))


async def bankrolls(game: StoredGame, codec: Codec) -> Bankrolls:
    return rules.bankrolls(await game.whole(), await journal.closes(game.sql, codec, game.row.id))


async def finale(games: Games, game: GameId) -> Finale | None:
    """None until the game is over. It takes many short transactions, so the caller must be in none."""
    async with games.read(game) as stored:
        if not stored.row.status.is_over:
            return None
        state, named = await stored.whole(), await names(stored, games.codec)
    if (key := (games, game)) not in _FINALES:
        _FINALES[key] = asyncio.create_task(_nameless_finale(games, state))
        _FINALES[key].add_done_callback(lambda task: _forget(key, task))
    made = await _FINALES[key]
    return replace(made, record=replace(made.record, names=named))


def sealed_archive(state: State, sealed: DecksSealed) -> str:
    """In Base64."""
    text, password = rules.sealed_list(state, sealed.first)
    return b64encode(seal(f"decks-{sealed.first}-{sealed.last}.txt", text, password)).decode()


async def names(game: StoredGame, codec: Codec) -> dict[PlayerId, str]:
    """Of those who played, or once ran it."""
    everyone = await people.ever_in(game.sql, codec, game.row.id, gms_too=False)
    state = await game.whole()
    only_looked = state.game.onlookers - state.players.keys()
    return {p: person.name for p, person in sorted(everyone.items()) if person and p not in only_looked}


async def _nameless_finale(games: Games, state: State) -> Finale:
    header, archives = state.game, {}
    async with games.reading() as sql:
        lists = await journal.sealed_lists(sql, games.codec, header.id)
    for sealed in lists:
        archives[sealed.first] = sealed_archive(state, sealed)
        await asyncio.sleep(AFTER_SEALING)

    def read() -> Finale:
        events = events_of(games, header.id, record.KINDS)
        published = record.make(header.format, header.dice.seed, {}, events, archives)
        kinds = _FOR_A_REVIEW if header.solo else _FOR_THE_FINALE
        return rules.finale_of(state, list(events_of(games, header.id, kinds)), published)

    return await greenlet_spawn(read)


def events_of(games: Games, game: GameId, kinds: Iterable[str]) -> Iterator[Event]:
    """A plain iterator for the rules. In a greenlet it waits for each page, while the event loop goes on."""

    async def page(after: int | None) -> tuple[list[Event], int | None]:
        await asyncio.sleep(0)  # On SQLite, reading never gives the loop a turn.
        async with games.reading() as sql:
            return await journal.of_kinds(sql, games.codec, game, kinds, after)

    events, last = await_(page(None))
    yield from events
    while last is not None:
        events, last = await_(page(last))
        yield from events


def _forget(key: tuple[Games, GameId], task: asyncio.Task[Finale]) -> None:
    failed = task.cancelled() or task.exception()
    asyncio.get_running_loop().call_later(0 if failed else _KEPT_FOR, _FINALES.pop, key)
