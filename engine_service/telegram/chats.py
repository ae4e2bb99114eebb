"""What the bot asks and reports about chats: their languages, their moves, and updates that have to wait."""

from dataclasses import replace

from engine_service.rules import game as rules
from engine_service.service.games import Games, Transaction
from engine_service.store import people
from engine_service.store.telegram import languages, panels, parking
from engine_service.store.telegram.venues import Venues
from shared.model.wire import ChatMoved, FinishedUpdates, LanguageChoice, Notify, ParkedUpdate, Person, Venue


class Chats:
    def __init__(self, games: Games, venues: Venues) -> None:
        self._games = games
        self._venues = venues

    async def language(self, chat: int) -> str | None:
        """The one chosen there; failing that, for a group, that of whoever opened its latest game."""
        async with self._games.reading() as sql:
            chosen = await languages.chosen(sql, self._games.codec, chat)
            return chosen or await self._venues.last_language(sql, chat)

    async def choose_language(self, choice: LanguageChoice) -> None:
        """The live messages that it concerns are drawn again."""
        codec = self._games.codec
        async with self._games.transaction() as tx:
            await languages.choose(tx.sql, codec, choice.chat, choice.language)
            if own := choice.chat == choice.caller.telegram_id:
                player = await people.recognise(
                    tx.sql, codec, replace(choice.caller, language=choice.language)
                )
                theirs = await self._games.finder.memberships(tx.sql, player) if player else []
                concerned = {each.game for each in theirs if each.seated}
            else:
                concerned = set(await self._venues.open_in(tx.sql, choice.chat))
            for game_id in sorted(concerned):
                game = await tx.lock(game_id)
                if not own:
                    await self._venues.set_language(tx.sql, game_id, choice.language)
                await game.step(await game.whole(), rules.redraw)

    async def notify(self, caller: Person) -> Notify | None:
        """Keeps what the caller has chosen, if anything. None for someone of whom nothing is kept."""
        async with self._games.transaction() as tx:
            await people.recognise(tx.sql, self._games.codec, caller)
            person = await people.find(tx.sql, self._games.codec, caller.telegram_id)
        return (person.notify or Notify()) if person else None

    async def venues_in_use(self, chat: int) -> list[Venue]:
        async with self._games.reading() as sql:
            return list((await self._venues.open_in(sql, chat)).values())

    async def chat_moved(self, move: ChatMoved) -> None:
        """With its language and its past games. A plain group has no topics."""
        codec = self._games.codec
        async with self._games.transaction() as tx:
            await self._venues.move_club(tx.sql, move)
            chosen = await languages.chosen(tx.sql, codec, move.old)
            if chosen and not await languages.chosen(tx.sql, codec, move.new):
                await languages.choose(tx.sql, codec, move.new, chosen)
            await self._move(tx, Venue(move.old), Venue(move.new))

    async def topic_deleted(self, topic: Venue) -> None:
        """Its game moves to General, which cannot be deleted."""
        async with self._games.transaction() as tx:
            await self._move(tx, topic, Venue(topic.chat))

    async def park(self, update: ParkedUpdate) -> None:
        async with self._games.transaction() as tx:
            await parking.park(tx.sql, self._games.codec, update, playground=self._games.playground)

    async def parked(self) -> list[ParkedUpdate]:
        async with self._games.transaction() as tx:
            return await parking.parked(tx.sql, self._games.codec, playground=self._games.playground)

    async def unpark(self, finished: FinishedUpdates) -> None:
        async with self._games.transaction() as tx:
            await parking.forget(tx.sql, finished.ids, playground=self._games.playground)

    async def _move(self, tx: Transaction, old: Venue, new: Venue) -> None:
        """Message ids mean nothing in another chat, so there the live messages are posted again."""
        if (game_id := await self._venues.move(tx.sql, old, new)) is not None:
            game = await tx.lock(game_id)
            if new.chat != old.chat:
                await panels.forget(tx.sql, game_id, None)
            await game.step(await game.whole(), rules.redraw)
