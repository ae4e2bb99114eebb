"""The SQL tables. The codec encrypts every binary column; the plain ones are there to be searched.

Building a statement costs more than running it, so the store builds those that every action needs just once.
"""

from collections.abc import Mapping

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    column,
    false,
    or_,
    true,
)

from shared.model.game import Status

Row = Mapping[str, object]

REVISION = 6
"""The version of the stored format: the last of `migrations/versions`."""

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _game_key() -> Column[int]:
    return Column("game_id", Integer, ForeignKey("games.id"), primary_key=True)


# One row for real games and one for the playground's, which never meet. A release reads its key check
# before it migrates, so the table keeps its first name.
modes = Table(
    "realms",
    metadata,
    Column("playground", Boolean, primary_key=True),
    Column("key_check", LargeBinary, nullable=False),
    Column("clock_offset", Double, nullable=False),
)

front_ends = Table(
    "front_ends",
    metadata,
    Column("playground", Boolean, primary_key=True),
    Column("name", String, primary_key=True),
    Column("run", String),
    Column("seen_at", Double, nullable=False),
    Column("downtime", Double, nullable=False),
    Column("resumed_at", Double, nullable=False),
    Column("heard_at", Double, nullable=False),
)

# The only place that holds names and users' Telegram ids.
people = Table(
    "people",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("telegram_id", BigInteger, unique=True),
    Column("person", LargeBinary),
)

# Who has lately been erased, so that a backup cannot bring them back. No row is tied to a player.
erasures = Table(
    "erasures",
    metadata,
    Column("id", String, primary_key=True),
    Column("at", Double, nullable=False),  # real time
    Column("digest", LargeBinary, nullable=False),
)

# What aliases were made with before each change of the storage key.
naming_keys = Table(
    "naming_keys",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("key", LargeBinary, nullable=False),
)

# People who play one game after another.
clubs = Table(
    "clubs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("playground", Boolean, nullable=False),
    Column("record", LargeBinary),  # null until a game has counted
    Column("weekly_at", Double, index=True),  # when a lobby next opens by itself
    Column("weekly_game", Integer),  # which that lobby is to be like
    Column("weekly_by", Integer),  # who set it, and is its GM
)

# Who has come to a club's games, and has not left its group since.
members = Table(
    "members",
    metadata,
    Column("club_id", Integer, ForeignKey("clubs.id"), primary_key=True),
    Column("player_id", Integer, primary_key=True, index=True),
)

games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("playground", Boolean, nullable=False),
    Column("club_id", Integer, ForeignKey("clubs.id"), index=True),
    Column("front_end", String, nullable=False, server_default="telegram"),  # whose outages stop its clocks
    Column("status", String, nullable=False, index=True),
    Column("paused", Boolean, nullable=False),
    Column("version", BigInteger, nullable=False),
    Column("stamp", String, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("deadline", Double, index=True),
    Column("job", String),
    Column("job_at", Double, index=True),
    Column("last_notice", BigInteger, nullable=False),
    Column("chapter", BigInteger, nullable=False, server_default="0"),
    Column("has_log", Boolean, nullable=False, server_default=true(), index=True),
    Column("restored_at", Double),  # when it last came out of a backup
    Column("title", LargeBinary),
    Column("downtime", Double, nullable=False),  # as much of its front end's as it has had back
    Column("counted", Boolean, nullable=False, server_default=false()),  # in its club's record
    Index("ix_games_counted", "counted", "club_id"),
)
IS_OPEN = or_(*(games.c.status == status.value for status in Status if not status.is_over))

# Those who were erased from a game that can still be joined, by an alias that fits that game alone.
barred = Table(
    "barred",
    metadata,
    _game_key(),
    Column("alias", String, primary_key=True),
)

gms = Table(
    "gms",
    metadata,
    _game_key(),
    Column("player_id", Integer, primary_key=True, index=True),
)

tables = Table(
    "tables",
    metadata,
    _game_key(),
    Column("id", Integer, primary_key=True),
    Column("state", LargeBinary, nullable=False),
    Column("deadline", Double, index=True),
    Column("warn_at", Double, index=True),
)

players = Table(
    "players",
    metadata,
    _game_key(),
    Column("id", Integer, primary_key=True, index=True),
    Column("state", LargeBinary),  # null for an onlooker, or someone who left the lobby
    Column("playing", Boolean, nullable=False),
    Column("seated", Boolean, nullable=False),
)

events = Table(
    "events",
    metadata,
    _game_key(),
    Column("version", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("kind", String, nullable=False),
    Column("event", LargeBinary, nullable=False),
    Column("hand", Integer),
    Index("ix_events_hand", "game_id", "hand"),
    Index("ix_events_kind", "game_id", "kind", "hand"),
)

dealt_in = Table(
    "dealt_in",
    metadata,
    _game_key(),
    Column("player_id", Integer, primary_key=True),
    Column("hand", Integer, primary_key=True),
)

transfers = Table(
    "transfers",
    metadata,
    _game_key(),
    Column("version", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("source", String, nullable=False),
    Column("target", String, nullable=False),
    Column("chips", BigInteger, nullable=False),
    Column("reason", String, nullable=False),
    Column("at", Double, nullable=False, server_default="0"),
    Column("day", Integer, nullable=False, server_default="0"),
    Column("hand", Integer),
    Column("note", LargeBinary),
)

# Each game's log, which `log.py` describes.
notices = Table(
    "notices",
    metadata,
    _game_key(),
    Column("seq", BigInteger, primary_key=True),
    Column("notice", LargeBinary, nullable=False),
    Column("at", Double, nullable=False),  # real time
    Column("chapter", BigInteger, nullable=False, server_default="0"),
    Column("is_move", Boolean, nullable=False, server_default=false()),
)

# How far a front end that must miss nothing has come in a game's log.
cursors = Table(
    "cursors",
    metadata,
    _game_key(),
    Column("front_end", String, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("kept", String, nullable=False),  # earlier notices that it still wants, with spaces between
)

_HAS_A_NOTE = column("note_in").is_not(None)
receipts = Table(
    "receipts",
    metadata,
    Column("id", String, primary_key=True),
    Column("at", Double, nullable=False, index=True),
    Column("answer", LargeBinary, nullable=False),
    Column("note_in", Integer),  # the game, if the answer quotes a GM's note, which an erasure must find
    Index("ix_receipts_note_in", "note_in", sqlite_where=_HAS_A_NOTE, postgresql_where=_HAS_A_NOTE),
)

# The rest belong to the Telegram adapter.

chats = Table(
    "chats",
    metadata,
    Column("playground", Boolean, primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("club_id", Integer, ForeignKey("clubs.id")),  # null until it has had a game
)

venues = Table(
    "venues",
    metadata,
    _game_key(),
    Column("chat_id", BigInteger, nullable=False, index=True),
    Column("thread_id", BigInteger),
    Column("language", String, nullable=False),
)

# Those chosen with /lang. A private chat's id is its user's, so chats go by an alias.
languages = Table(
    "languages",
    metadata,
    Column("chat", String, primary_key=True),
    Column("language", String, nullable=False),
)

panels = Table(
    "panels",
    metadata,
    _game_key(),
    Column("player_id", Integer, primary_key=True),  # 0 is the group
    Column("panel", String, primary_key=True),
    Column("message_id", BigInteger, nullable=False),
)

# Updates that the bot has confirmed to Telegram and not yet dealt with. No backup holds them.
parked_updates = Table(
    "parked_updates",
    metadata,
    Column("playground", Boolean, primary_key=True),
    Column("update_id", BigInteger, primary_key=True),
    Column("at", Double, nullable=False),  # real time
    Column("update", LargeBinary, nullable=False),
)
