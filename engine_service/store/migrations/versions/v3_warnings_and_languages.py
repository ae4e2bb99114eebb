"""When a table's players are warned of its clock, and the language that a chat has chosen."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("tables", sa.Column("warn_at", sa.Double(), nullable=True))
    op.create_index(op.f("ix_tables_warn_at"), "tables", ["warn_at"])
    op.create_table(
        "languages",
        sa.Column("chat", sa.String(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("chat", name=op.f("pk_languages")),
    )
