"""The schema of the first release."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("playground", sa.Boolean(), nullable=False),
        sa.Column("chat_id", sa.BigInteger(), nullable=False),
        sa.Column("thread_id", sa.BigInteger(), nullable=True),
        sa.Column("holds_venue", sa.String(), nullable=True),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("stamp", sa.String(), nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=False),
        sa.Column("deadline", sa.Double(), nullable=True),
        sa.Column("job", sa.String(), nullable=True),
        sa.Column("job_at", sa.Double(), nullable=True),
        sa.Column("last_notice", sa.BigInteger(), nullable=False),
        sa.Column("title", sa.LargeBinary(), nullable=True),
        sa.Column("downtime", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_games")),
        sa.UniqueConstraint("holds_venue", name=op.f("uq_games_holds_venue")),
    )
    op.create_index(op.f("ix_games_chat_id"), "games", ["chat_id"], unique=False)
    op.create_index(op.f("ix_games_deadline"), "games", ["deadline"], unique=False)
    op.create_index(op.f("ix_games_downtime"), "games", ["downtime"], unique=False)
    op.create_index(op.f("ix_games_job_at"), "games", ["job_at"], unique=False)
    op.create_table(
        "people",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("telegram_id", sa.BigInteger(), nullable=True),
        sa.Column("person", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_people")),
        sa.UniqueConstraint("telegram_id", name=op.f("uq_people_telegram_id")),
    )
    op.create_table(
        "realms",
        sa.Column("playground", sa.Boolean(), nullable=False),
        sa.Column("key_check", sa.LargeBinary(), nullable=False),
        sa.Column("clock_offset", sa.Double(), nullable=False),
        sa.Column("bot_seen_at", sa.Double(), nullable=False),
        sa.Column("bot_run", sa.String(), nullable=True),
        sa.Column("downtime", sa.Double(), nullable=False, server_default="0"),
        sa.Column("resumed_at", sa.Double(), nullable=False, server_default="0"),
        sa.PrimaryKeyConstraint("playground", name=op.f("pk_realms")),
    )
    op.create_table(
        "receipts",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("answer", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_receipts")),
    )
    op.create_index(op.f("ix_receipts_at"), "receipts", ["at"], unique=False)
    op.create_table(
        "events",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("event", sa.LargeBinary(), nullable=False),
        sa.Column("hand", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_events_game_id")),
        sa.PrimaryKeyConstraint("game_id", "version", "number", name=op.f("pk_events")),
    )
    op.create_index("ix_events_hand", "events", ["game_id", "hand"])
    op.create_index("ix_events_kind", "events", ["game_id", "kind", "hand"])
    op.create_table(
        "notices",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("notice", sa.LargeBinary(), nullable=False),
        sa.Column("at", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_notices_game_id")),
        sa.PrimaryKeyConstraint("game_id", "seq", name=op.f("pk_notices")),
    )
    op.create_table(
        "panels",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("panel", sa.String(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_panels_game_id")),
        sa.PrimaryKeyConstraint("game_id", "player_id", "panel", name=op.f("pk_panels")),
    )
    op.create_table(
        "players",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=True),
        sa.Column("playing", sa.Boolean(), nullable=False),
        sa.Column("seated", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_players_game_id")),
        sa.PrimaryKeyConstraint("game_id", "id", name=op.f("pk_players")),
    )
    op.create_index(op.f("ix_players_id"), "players", ["id"], unique=False)
    op.create_table(
        "tables",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=False),
        sa.Column("deadline", sa.Double(), nullable=True),
        sa.Column("warn_at", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_tables_game_id")),
        sa.PrimaryKeyConstraint("game_id", "id", name=op.f("pk_tables")),
    )
    op.create_index(op.f("ix_tables_deadline"), "tables", ["deadline"], unique=False)
    op.create_index(op.f("ix_tables_warn_at"), "tables", ["warn_at"], unique=False)
    op.create_table(
        "transfers",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("target", sa.String(), nullable=False),
        sa.Column("chips", sa.BigInteger(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False, server_default="0"),
        sa.Column("day", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("hand", sa.Integer(), nullable=True),
        sa.Column("note", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_transfers_game_id")),
        sa.PrimaryKeyConstraint("game_id", "version", "number", name=op.f("pk_transfers")),
    )
    for table, keys in (("gms", ["player_id"]), ("dealt_in", ["player_id", "hand"])):
        op.create_table(
            table,
            *(sa.Column(key, sa.Integer(), nullable=False) for key in ("game_id", *keys)),
            sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f(f"fk_{table}_game_id")),
            sa.PrimaryKeyConstraint("game_id", *keys, name=op.f(f"pk_{table}")),
        )
    op.create_index(op.f("ix_gms_player_id"), "gms", ["player_id"])
    op.create_table(
        "languages",
        sa.Column("chat", sa.String(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("chat", name=op.f("pk_languages")),
    )
    op.create_table(
        "barred",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("alias", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_barred_game_id")),
        sa.PrimaryKeyConstraint("game_id", "alias", name=op.f("pk_barred")),
    )
