"""Finding a game by its GM, and a player's hands; the time and the hand of each transfer."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("games", sa.Column("title", sa.LargeBinary(), nullable=True))
    op.add_column("events", sa.Column("hand", sa.Integer(), nullable=True))
    op.create_index("ix_events_hand", "events", ["game_id", "hand"])
    op.create_index("ix_events_kind", "events", ["game_id", "kind", "hand"])
    op.add_column("transfers", sa.Column("at", sa.Double(), nullable=False, server_default="0"))
    op.add_column("transfers", sa.Column("day", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("transfers", sa.Column("hand", sa.Integer(), nullable=True))
    op.add_column("transfers", sa.Column("note", sa.LargeBinary(), nullable=True))
    for table, keys in (("gms", ["player_id"]), ("dealt_in", ["player_id", "hand"])):
        op.create_table(
            table,
            *(sa.Column(key, sa.Integer(), nullable=False) for key in ("game_id", *keys)),
            sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f(f"fk_{table}_game_id")),
            sa.PrimaryKeyConstraint("game_id", *keys, name=op.f(f"pk_{table}")),
        )
    op.create_index(op.f("ix_gms_player_id"), "gms", ["player_id"])
