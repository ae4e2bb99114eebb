"""A game's books, a page at a time. A page takes some milliseconds, so no other game waits for long."""

import re
from dataclasses import replace
from itertools import count

from engine_service.rules import game as rules
from engine_service.rules.room.state import State
from engine_service.rules.tournament import phh
from engine_service.service import archive
from engine_service.service.games import Games, LockedGame
from engine_service.store import durable, journal
from engine_service.store.codec import Codec
from shared.model import paging
from shared.model.books import Bookmark, Books, BookSection
from shared.model.refusals import Code, Refusal
from shared.model.units import GameId, PlayerId

HANDS_A_PAGE = 8
_HEADING = re.compile(r"^\[\d+\]$", re.MULTILINE)


async def page(game: LockedGame, codec: Codec, caller: PlayerId, at: Bookmark) -> Books | Refusal:
    """A page of the record is left blank, for `with_record` to fill once the lock is given up."""
    state = await game.whole()
    header, over = state.game, state.game.status.is_over
    if caller not in header.gms:
        return Refusal(Code.GM_ONLY, player=header.gms[0])
    blank = Books(header.format, header.settings.timezone, rules.all_stats(state))
    match at.part:
        case BookSection.LEDGER:
            ledger, last = await journal.ledger(game.sql, codec, game.row.id, at.after)
            following = Bookmark(BookSection.DECKS) if last is None else Bookmark(BookSection.LEDGER, last)
            return replace(blank, ledger=ledger, next=following)
        case BookSection.DECKS:
            return await _decks(game, codec, state, blank, at)
        case BookSection.HANDS if over and header.format.is_tournament:
            return await _hands(game, codec, blank, at)
        case BookSection.HANDS if over:
            return replace(blank, next=Bookmark(BookSection.RECORD))
        case _:
            return blank


async def with_record(games: Games, game: GameId, blank: Books, at: Bookmark) -> Books:
    ending, number = await archive.finale(games, game), max(at.after or 0, 0)
    found = paging.record_page(ending.record, number) if ending else None
    return replace(blank, record=found, next=Bookmark(BookSection.RECORD, number + 1) if found else None)


async def _decks(game: LockedGame, codec: Codec, state: State, blank: Books, at: Bookmark) -> Books:
    lists = await journal.sealed_lists(game.sql, codec, game.row.id)
    if (sealed := next((each for each in lists if each.first > (at.after or 0)), None)) is None:
        return replace(blank, next=Bookmark(BookSection.HANDS))
    archives = {sealed.first: archive.sealed_archive(state, sealed)}
    return replace(blank, sealed=(sealed,), archives=archives, next=Bookmark(BookSection.DECKS, sealed.first))


async def _hands(game: LockedGame, codec: Codec, blank: Books, at: Bookmark) -> Books:
    if not (hands := await journal.next_hands(game.sql, game.row.id, at.after or 0, HANDS_A_PAGE)):
        return replace(blank, next=Bookmark(BookSection.RECORD))
    events = [event for hand in hands for event in await journal.of_hand(game.sql, codec, game.row.id, hand)]
    title = await durable.title(game.sql, codec, game.row.id)
    text = phh.write_journal(title, await archive.names(game, codec), events)
    numbers = count(at.written + 1)  # The headings go on from the page before.
    text = ("\n" if at.written else "") + _HEADING.sub(lambda _: f"[{next(numbers)}]", text)
    return replace(
        blank, histories=text, next=Bookmark(BookSection.HANDS, hands[-1], at.written + len(hands))
    )
