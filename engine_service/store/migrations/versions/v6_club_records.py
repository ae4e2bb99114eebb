"""A club's record, its members and its weekly lobby. The engine counts the games that are already over."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("clubs", sa.Column("record", sa.LargeBinary(), nullable=True))
    op.add_column("clubs", sa.Column("weekly_at", sa.Double(), nullable=True))
    op.add_column("clubs", sa.Column("weekly_game", sa.Integer(), nullable=True))
    op.add_column("clubs", sa.Column("weekly_by", sa.Integer(), nullable=True))
    op.create_index(op.f("ix_clubs_weekly_at"), "clubs", ["weekly_at"])
    op.add_column("games", sa.Column("counted", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_index("ix_games_counted", "games", ["counted", "club_id"])
    op.create_table(
        "members",
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name=op.f("fk_members_club_id")),
        sa.PrimaryKeyConstraint("club_id", "player_id", name=op.f("pk_members")),
    )
    op.create_index(op.f("ix_members_player_id"), "members", ["player_id"])
    # Nobody knows who has left a group since its older games, so only the latest and the open ones count.
    op.execute(
        "INSERT INTO members SELECT DISTINCT games.club_id, people.id FROM games "
        "JOIN (SELECT game_id, id FROM players WHERE state IS NOT NULL "
        "UNION SELECT game_id, player_id FROM gms) AS theirs ON theirs.game_id = games.id "
        "JOIN people ON people.id = theirs.id WHERE games.club_id IS NOT NULL AND people.person IS NOT NULL "
        "AND (games.status IN ('lobby', 'running') "
        "OR games.id IN (SELECT max(id) FROM games GROUP BY club_id))"
    )
