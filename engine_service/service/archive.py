"""What is read from a game's journal: past hands, the books, and what is published at its end."""

from engine_service.rules import game as rules
from engine_service.rules import record, stories
from engine_service.rules.championship.state import State
from engine_service.service.games import LockedGame
from engine_service.store import journal, people
from engine_service.store.codec import Codec
from shared.model.answers import Answer, Books, Recalled
from shared.model.commands import ArchiveQuery, Recall
from shared.model.finale import Finale
from shared.model.record import Record
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId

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
    return Books(header.settings.timezone, rules.all_stats(state), ledger, published)


async def finale(game: LockedGame, codec: Codec, state: State) -> Finale:
    events = await journal.of_kinds(game.sql, codec, game.head.id, ("hand_settled", "day_closed"))
    return rules.finale_of(state, events, await _record(game, codec, state))


async def _recall(game: LockedGame, codec: Codec, reader: PlayerId | None, hand: int | None) -> Recalled:
    up_to = _LAST_HAND if hand is None else min(max(hand, 0), _LAST_HAND)
    hands = await journal.last_hands(game.sql, game.head.id, reader, up_to, HANDS_AT_A_TIME + 1)
    told = [
        stories.story(await journal.of_hand(game.sql, codec, game.head.id, each), reader)
        for each in hands[:HANDS_AT_A_TIME]
    ]
    return Recalled(tuple(told), earlier=next(iter(hands[HANDS_AT_A_TIME:]), None))


async def _record(game: LockedGame, codec: Codec, state: State) -> Record:
    persons = await people.look_up(game.sql, codec, await people.ever_in(game.sql, game.head.id))
    events = await journal.of_kinds(game.sql, codec, game.head.id, ("stirred", "hand_dealt"))
    names = {player: person.name for player, person in sorted(persons.items())}
    return record.make(state.game.format, state.game.dice.seed, names, events)
