"""Several front ends, clubs, a log with cursors, erasures that outlive a restore, and a key that changes."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    _add_erasures_and_keys()
    _move_presence_to_front_ends()
    _add_cursors()
    _move_chats_out_of_games()
    _reshape_games()


def _add_erasures_and_keys() -> None:
    op.create_table(
        "erasures",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_erasures")),
    )
    op.create_table(
        "naming_keys",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_naming_keys")),
    )
    op.create_table(
        "parked_updates",
        sa.Column("playground", sa.Boolean(), nullable=False),
        sa.Column("update_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("update", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("playground", "update_id", name=op.f("pk_parked_updates")),
    )
    op.add_column("receipts", sa.Column("note_in", sa.Integer(), nullable=True))
    has_a_note = sa.column("note_in").is_not(None)
    op.create_index(
        "ix_receipts_note_in", "receipts", ["note_in"], sqlite_where=has_a_note, postgresql_where=has_a_note
    )


def _move_presence_to_front_ends() -> None:
    op.create_table(
        "front_ends",
        sa.Column("playground", sa.Boolean(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("run", sa.String(), nullable=True),
        *(sa.Column(name, sa.Double(), nullable=False) for name in ("seen_at", "downtime")),
        *(sa.Column(name, sa.Double(), nullable=False) for name in ("resumed_at", "heard_at")),
        sa.PrimaryKeyConstraint("playground", "name", name=op.f("pk_front_ends")),
    )
    op.execute(
        "INSERT INTO front_ends "
        "SELECT playground, 'telegram', bot_run, bot_seen_at, downtime, resumed_at, 0 FROM realms"
    )
    with op.batch_alter_table("realms") as realms:
        for name in ("bot_run", "bot_seen_at", "downtime", "resumed_at"):
            realms.drop_column(name)


def _add_cursors() -> None:
    """Until now a notice was deleted once it was delivered, so each that is left is still to come."""
    op.add_column("notices", sa.Column("chapter", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("notices", sa.Column("is_move", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute("UPDATE notices SET at = 0 WHERE at IS NULL")
    with op.batch_alter_table("notices") as notices:
        notices.alter_column("at", nullable=False)
    op.create_table(
        "cursors",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("front_end", sa.String(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("kept", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_cursors_game_id")),
        sa.PrimaryKeyConstraint("game_id", "front_end", name=op.f("pk_cursors")),
    )
    op.execute(
        "INSERT INTO cursors SELECT id, 'telegram', "
        "coalesce((SELECT min(seq) - 1 FROM notices WHERE game_id = games.id), last_notice), '' FROM games"
    )


def _move_chats_out_of_games() -> None:
    """Each group becomes a club, which takes the number of the group's first game."""
    op.create_table(
        "clubs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("playground", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_clubs")),
    )
    op.create_table(
        "chats",
        sa.Column("playground", sa.Boolean(), nullable=False),
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("club_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name=op.f("fk_chats_club_id")),
        sa.PrimaryKeyConstraint("playground", "id", name=op.f("pk_chats")),
    )
    op.create_table(
        "venues",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("chat_id", sa.BigInteger(), nullable=False),
        sa.Column("thread_id", sa.BigInteger(), nullable=True),
        sa.Column("language", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_venues_game_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_venues")),
    )
    op.create_index(op.f("ix_venues_chat_id"), "venues", ["chat_id"])
    op.execute("INSERT INTO venues SELECT id, chat_id, thread_id, language FROM games")
    op.execute("INSERT INTO clubs SELECT min(id), playground FROM games GROUP BY playground, chat_id")
    op.execute(
        "INSERT INTO chats SELECT playground, chat_id, min(id) FROM games GROUP BY playground, chat_id"
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute("SELECT setval(pg_get_serial_sequence('clubs', 'id'), max(id)) FROM clubs")


def _reshape_games() -> None:
    op.add_column("games", sa.Column("club_id", sa.Integer(), nullable=True))
    op.add_column("games", sa.Column("restored_at", sa.Double(), nullable=True))
    op.add_column("games", sa.Column("front_end", sa.String(), nullable=False, server_default="telegram"))
    op.add_column("games", sa.Column("chapter", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("games", sa.Column("has_log", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.execute(
        "UPDATE games SET downtime = coalesce(downtime, 0), club_id = "
        "(SELECT club_id FROM chats WHERE chats.playground = games.playground AND chats.id = games.chat_id)"
    )
    op.drop_index("ix_games_chat_id", "games")
    op.drop_index("ix_games_downtime", "games")
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    if is_sqlite:  # It can only drop the table and make it anew, and the rows that refer to it must wait.
        op.execute("PRAGMA defer_foreign_keys = ON")
    with op.batch_alter_table("games") as games:
        games.drop_constraint("uq_games_holds_venue", type_="unique")
        for name in ("chat_id", "thread_id", "holds_venue", "language"):
            games.drop_column(name)
        games.alter_column("downtime", nullable=False)
        games.create_foreign_key(op.f("fk_games_club_id"), "clubs", ["club_id"], ["id"])
    if is_sqlite:
        op.execute("PRAGMA defer_foreign_keys = OFF")
    for name in ("club_id", "status", "has_log"):
        op.create_index(op.f(f"ix_games_{name}"), "games", [name])
