"""Erasures that outlive a restore, a storage key that can change, and updates that wait."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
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
    op.add_column("realms", sa.Column("heard_at", sa.Double(), nullable=False, server_default="0"))
    op.add_column("receipts", sa.Column("note_in", sa.Integer(), nullable=True))
    has_a_note = sa.column("note_in").is_not(None)
    op.create_index(
        "ix_receipts_note_in", "receipts", ["note_in"], sqlite_where=has_a_note, postgresql_where=has_a_note
    )
