"""Multiple choice and dates, second askings, sealed truths, tournaments and members' time zones."""

from datetime import timedelta

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _create_tables()
    with op.batch_alter_table("rounds") as rounds:
        for column in (
            sa.Column("options", sa.Text),
            sa.Column("criteria", sa.Text),
            sa.Column("edited_at", MOMENT),
            sa.Column("baseline_floored", sa.Boolean),
            sa.Column("baseline_shares", sa.JSON),
            sa.Column("sealed_outcome", sa.Text),
            sa.Column("sealed_truth", sa.Double),
            sa.Column("asking", sa.Integer, nullable=False, server_default="1"),
            sa.Column("asked_again_at", MOMENT),
            sa.Column("vouched", sa.Boolean, nullable=False, server_default=sa.true()),
            sa.Column("in_table", sa.Boolean, nullable=False, server_default=sa.true()),
            sa.Column("tournament_id", sa.BigInteger),
        ):
            rounds.add_column(column)
        rounds.create_foreign_key(
            "fk_rounds_tournament_id", "tournaments", ["tournament_id"], ["id"], ondelete="SET NULL"
        )
    op.create_index("ix_rounds_tournament_id", "rounds", ["tournament_id"])
    op.add_column("answers", sa.Column("floored", sa.Boolean))
    op.add_column("answers", sa.Column("shares", sa.JSON))
    op.add_column("answers", sa.Column("asking", sa.Integer, nullable=False, server_default="1"))
    _owe_last_calls()


def _create_tables() -> None:
    op.create_table(
        "members",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("audience_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("started_at", MOMENT, nullable=False),
        sa.Column("ended_at", MOMENT),
        sa.Column("postings", sa.Integer, nullable=False),
        sa.Column("card_message_id", sa.BigInteger),
        sa.Column("card_deleted", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
        sa.ForeignKeyConstraint(
            ["guild_id"], ["guilds.id"], name="fk_tournaments_guild_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_tournaments_guild_id", "tournaments", ["guild_id"])
    op.create_table(
        "tournament_posts",
        sa.Column("tournament_id", sa.BigInteger),
        sa.Column("kind", sa.Text),
        sa.Column("due_at", MOMENT, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("first_tried_at", MOMENT),
        sa.Column("leased_until", MOMENT),
        sa.PrimaryKeyConstraint("tournament_id", "kind", name="pk_tournament_posts"),
        sa.ForeignKeyConstraint(
            ["tournament_id"],
            ["tournaments.id"],
            name="fk_tournament_posts_tournament_id",
            ondelete="CASCADE",
        ),
    )
    op.create_index("ix_tournament_posts_due_at", "tournament_posts", ["due_at"])


def _owe_last_calls() -> None:
    """Long rounds that are open now get theirs too."""
    opened, closes, revealed = (sa.column(name, MOMENT) for name in ("opened_at", "closes_at", "revealed_at"))
    rounds = sa.table("rounds", sa.column("id"), opened, closes, revealed)
    posts = sa.Table("posts", sa.MetaData(), autoload_with=op.get_bind(), resolve_fks=False)
    sealed = op.get_bind().execute(sa.select(rounds).where(revealed.is_(None), closes.is_not(None)))
    same = {"kind": "last_call", "version": 1, "attempts": 0}
    owed = [
        same | {"round_id": row.id, "due_at": row.closes_at - timedelta(hours=3)}
        for row in sealed
        if row.closes_at - row.opened_at > timedelta(days=2)
    ]
    op.bulk_insert(posts, owed)
