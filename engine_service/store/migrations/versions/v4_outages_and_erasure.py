"""Outages that several engines agree on, the age of notices, and who may not join a game again."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("realms", sa.Column("bot_run", sa.String(), nullable=True))
    op.add_column("realms", sa.Column("downtime", sa.Double(), nullable=False, server_default="0"))
    op.add_column("realms", sa.Column("resumed_at", sa.Double(), nullable=False, server_default="0"))
    op.add_column("games", sa.Column("downtime", sa.Double(), nullable=True))
    op.create_index(op.f("ix_games_downtime"), "games", ["downtime"])
    op.execute("UPDATE games SET downtime = 0 WHERE holds_venue IS NOT NULL")
    op.add_column("notices", sa.Column("at", sa.Double(), nullable=True))
    op.create_table(
        "barred",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("alias", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_barred_game_id")),
        sa.PrimaryKeyConstraint("game_id", "alias", name=op.f("pk_barred")),
    )
