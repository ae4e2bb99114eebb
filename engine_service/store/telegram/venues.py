"""Which club each group is, and where in it each game is played."""

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store import clubs, durable
from engine_service.store.database import insert_if_new
from engine_service.store.schema import IS_OPEN, chats, games, venues
from shared.model.game import Status
from shared.model.units import ClubId, GameId
from shared.model.wire import ChatMoved, Venue

_IS_FINISHED = games.c.status == Status.FINISHED.value
_OF_A_GAME = select(*venues.c["chat_id", "thread_id", "language"]).where(
    venues.c.game_id == bindparam("game")
)


class Venues:
    def __init__(self, *, playground: bool) -> None:
        self._playground = playground
        in_the_chat = (
            select(games.c.id)
            .join(venues)
            .where(games.c.playground == playground, venues.c.chat_id == bindparam("chat"))
        )
        there = in_the_chat.where(venues.c.thread_id.is_not_distinct_from(bindparam("thread")))
        self._in_the_chat = in_the_chat
        self._open_at = there.where(IS_OPEN)
        self._there = there
        self._last_at = there.order_by(IS_OPEN.desc(), games.c.id.desc()).limit(1)

    async def of(self, tx: AsyncConnection, game: GameId) -> tuple[Venue, str] | None:
        """With the game's language. None for a game that has no group."""
        row = (await tx.execute(_OF_A_GAME, {"game": game})).first()
        return None if row is None else (Venue(row.chat_id, row.thread_id), row.language)

    async def open_at(self, tx: AsyncConnection, venue: Venue) -> GameId | None:
        return (await tx.scalars(self._open_at, {"chat": venue.chat, "thread": venue.thread})).first()

    async def last_at(self, tx: AsyncConnection, venue: Venue) -> GameId | None:
        return (await tx.scalars(self._last_at, {"chat": venue.chat, "thread": venue.thread})).first()

    async def last_finished_at(self, tx: AsyncConnection, venue: Venue) -> GameId | None:
        query = self._there.where(_IS_FINISHED).order_by(games.c.id.desc()).limit(1)
        return (await tx.scalars(query, {"chat": venue.chat, "thread": venue.thread})).first()

    async def last_finished_in(self, tx: AsyncConnection, chat: int) -> GameId | None:
        query = self._in_the_chat.where(_IS_FINISHED).order_by(games.c.id.desc()).limit(1)
        return (await tx.scalars(query, {"chat": chat})).first()

    async def open_in(self, tx: AsyncConnection, chat: int) -> dict[GameId, Venue]:
        """In any of its topics, the oldest first."""
        query = self._in_the_chat.add_columns(venues.c.thread_id).where(IS_OPEN).order_by(games.c.id)
        return {game: Venue(chat, thread) for game, thread in await tx.execute(query, {"chat": chat})}

    async def last_language(self, tx: AsyncConnection, chat: int) -> str | None:
        query = self._in_the_chat.with_only_columns(venues.c.language).order_by(games.c.id.desc()).limit(1)
        return (await tx.scalars(query, {"chat": chat})).first()

    async def club_at(self, tx: AsyncConnection, chat: int) -> ClubId | None:
        club: ClubId | None = await tx.scalar(
            select(chats.c.club_id).filter_by(playground=self._playground, id=chat)
        )
        return club

    async def lock_chat(self, tx: AsyncConnection, chat: int) -> ClubId | None:
        """A venue has one open game, so whoever brings a game to one holds this first."""
        key = {"playground": self._playground, "id": chat}
        await tx.execute(insert_if_new(tx, chats), key)
        club: ClubId | None = await tx.scalar(select(chats.c.club_id).filter_by(**key).with_for_update())
        return club

    async def club_of(self, tx: AsyncConnection, chat: int, otherwise: ClubId | None = None) -> ClubId:
        """A chat that has none is given that one, or else a new one."""
        if (club := await self.lock_chat(tx, chat)) is None:
            club = otherwise or await durable.create_club(tx, playground=self._playground)
            its = update(chats).filter_by(playground=self._playground, id=chat)
            await tx.execute(its.values(club_id=club))
        return club

    async def add(self, tx: AsyncConnection, game: GameId, venue: Venue, language: str) -> None:
        row = {"game_id": game, "chat_id": venue.chat, "thread_id": venue.thread, "language": language}
        await tx.execute(insert(venues), row)

    async def set_language(self, tx: AsyncConnection, game: GameId, language: str) -> None:
        await tx.execute(update(venues).filter_by(game_id=game).values(language=language))

    async def move(self, tx: AsyncConnection, old: Venue, new: Venue) -> GameId | None:
        """Carries a venue's open game over to another, unless that has its own."""
        await self.lock_chat(tx, new.chat)
        game = await self.open_at(tx, old)
        if game is None or await self.open_at(tx, new) is not None:
            return None
        await durable.lock(tx, game, playground=self._playground)  # Always before its row here.
        await tx.execute(
            update(venues).filter_by(game_id=game).values(chat_id=new.chat, thread_id=new.thread)
        )
        return game

    async def move_club(self, tx: AsyncConnection, move: ChatMoved) -> None:
        """With its finished games. If the new chat is a club already, the two become one."""
        if move.old == move.new or (old := await self.lock_chat(tx, move.old)) is None:
            return
        new = await self.club_of(tx, move.new, otherwise=old)
        finished = select(games.c.id).filter_by(club_id=old).where(~IS_OPEN)
        await tx.execute(
            select(games.c.id).filter_by(club_id=old).order_by("id").with_for_update(key_share=True)
        )
        await tx.execute(update(venues).where(venues.c.game_id.in_(finished)).values(chat_id=move.new))
        if new != old:
            await clubs.merge(tx, old, new)
        await tx.execute(delete(chats).filter_by(playground=self._playground, id=move.old))
