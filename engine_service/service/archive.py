"""What is read from a game's journal: past hands, the books, and what is published at its end."""

from base64 import b64encode
from collections.abc import Iterable

from engine_service.rules import game as rules
from engine_service.rules import record, stories
from engine_service.rules.events import Announced, Event
from engine_service.rules.room.state import State
from engine_service.rules.tournament import histories
from engine_service.service.games import LockedGame
from engine_service.store import durable, journal, people
from engine_service.store.codec import Codec
from shared.model.answers import Answer, Recalled
from shared.model.books import Books
from shared.model.commands import ArchiveQuery, Recall
from shared.model.finale import Finale
from shared.model.notices import DecksSealed
from shared.model.record import Record
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId
from shared.sealed import seal

HANDS_AT_A_TIME = 6
_LAST_HAND = 2**31 - 1


async def answer(game: LockedGame, codec: Codec, caller: PlayerId, query: ArchiveQuery) -> Answer:
    if isinstance(query, Recall):
        return await _recall(game, codec, caller if query.own else None, query.hand)
    state = await game.whole()
    header = state.game
    if caller not in header.gms:
        return Refusal(Code.GM_ONLY, player=header.gms[0])
    ledger = await journal.ledger(game.sql, codec, game.head.id)
    published = await _record(game, codec, state) if header.status.is_over else None
    hands = await _histories(game, codec) if published and header.format.is_tournament else None
    sealed = _lists(await journal.of_kinds(game.sql, codec, game.head.id, ("decks_sealed",)))
    return Books(
        header.format,
        header.settings.timezone,
        rules.all_stats(state),
        ledger,
        published,
        hands or None,
        sealed,
        archives={each.first: sealed_archive(state, each) for each in sealed},
    )


async def finale(game: LockedGame, codec: Codec, state: State) -> Finale:
    events = await journal.of_kinds(
        game.sql, codec, game.head.id, ("hand_settled", "void_lies", "day_closed", "level_began")
    )
    return rules.finale_of(state, events, await _record(game, codec, state))


async def _recall(game: LockedGame, codec: Codec, reader: PlayerId | None, hand: int | None) -> Recalled:
    up_to = _LAST_HAND if hand is None else min(max(hand, 0), _LAST_HAND)
    hands = await journal.last_hands(game.sql, game.head.id, reader, up_to, HANDS_AT_A_TIME + 1)
    told = [
        stories.story(await journal.of_hand(game.sql, codec, game.head.id, each), reader)
        for each in hands[:HANDS_AT_A_TIME]
    ]
    return Recalled(tuple(told), earlier=next(iter(hands[HANDS_AT_A_TIME:]), None))


def sealed_archive(state: State, sealed: DecksSealed) -> str:
    """In Base64."""
    text, password = rules.sealed_list(state, sealed.first)
    return b64encode(seal(f"decks-{sealed.first}-{sealed.last}.txt", text, password)).decode()


def _lists(events: Iterable[Event]) -> tuple[DecksSealed, ...]:
    return tuple(e.news for e in events if isinstance(e, Announced) and isinstance(e.news, DecksSealed))


async def _record(game: LockedGame, codec: Codec, state: State) -> Record:
    events = await journal.of_kinds(game.sql, codec, game.head.id, record.KINDS)
    archives = {sealed.first: sealed_archive(state, sealed) for sealed in _lists(events)}
    return record.make(state.game.format, state.game.dice.seed, await _names(game, codec), events, archives)


async def _histories(game: LockedGame, codec: Codec) -> str:
    events = await journal.of_kinds(game.sql, codec, game.head.id, ("hand_dealt", "acted", "hand_over"))
    return histories.write(
        await durable.title(game.sql, codec, game.head.id), await _names(game, codec), events
    )


async def _names(game: LockedGame, codec: Codec) -> dict[PlayerId, str]:
    persons = await people.look_up(game.sql, codec, await people.ever_in(game.sql, game.head.id))
    return {player: person.name for player, person in sorted(persons.items())}
