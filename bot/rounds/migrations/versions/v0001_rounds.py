"""Servers, rounds, answers and the posts still owed."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "guilds",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.Column("rounds_opened", sa.Integer, nullable=False),
        sa.Column("left_at", MOMENT),
        sa.PrimaryKeyConstraint("id", name="pk_guilds"),
    )
    op.create_table(
        "rounds",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("audience_id", sa.BigInteger, nullable=False),
        sa.Column("opener_id", sa.BigInteger),
        sa.Column("opener_name", sa.Text),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("unit", sa.Text, nullable=False),
        sa.Column("opened_at", MOMENT, nullable=False),
        sa.Column("closes_at", MOMENT),
        sa.Column("due_at", MOMENT),
        sa.Column("baseline_text", sa.Text),
        sa.Column("baseline_reading", sa.Text),
        sa.Column("baseline_chance", sa.Double),
        sa.Column("baseline_low", sa.Double),
        sa.Column("baseline_median", sa.Double),
        sa.Column("baseline_high", sa.Double),
        sa.Column("card_message_id", sa.BigInteger),
        sa.Column("card_deleted", sa.Boolean, nullable=False),
        sa.Column("revealed_at", MOMENT),
        sa.Column("reveal_message_id", sa.BigInteger),
        sa.Column("outcome", sa.Text),
        sa.Column("truth", sa.Double),
        sa.Column("as_of", MOMENT),
        sa.Column("resolved_at", MOMENT),
        sa.Column("resolver_id", sa.BigInteger),
        sa.Column("resolver_name", sa.Text),
        sa.Column("resolution_version", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_rounds"),
        sa.ForeignKeyConstraint(["guild_id"], ["guilds.id"], name="fk_rounds_guild_id", ondelete="CASCADE"),
        sa.UniqueConstraint("guild_id", "number", name="uq_rounds_guild_id_number"),
        sa.CheckConstraint("outcome IS NULL OR revealed_at IS NOT NULL", name="ck_rounds_revealed_first"),
    )
    op.create_index("ix_rounds_opener_id", "rounds", ["opener_id"])
    op.create_index("ix_rounds_resolver_id", "rounds", ["resolver_id"])
    op.create_table(
        "answers",
        sa.Column("round_id", sa.BigInteger),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("version", sa.Integer),
        sa.Column("user_name", sa.Text, nullable=False),
        sa.Column("answered_at", MOMENT, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("chance", sa.Double),
        sa.Column("low", sa.Double),
        sa.Column("median", sa.Double),
        sa.Column("high", sa.Double),
        sa.PrimaryKeyConstraint("round_id", "user_id", "version", name="pk_answers"),
        sa.ForeignKeyConstraint(["round_id"], ["rounds.id"], name="fk_answers_round_id", ondelete="CASCADE"),
    )
    op.create_index("ix_answers_user_id", "answers", ["user_id"])
    op.create_table(
        "posts",
        sa.Column("round_id", sa.BigInteger),
        sa.Column("kind", sa.Text),
        sa.Column("due_at", MOMENT, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("first_tried_at", MOMENT),
        sa.Column("leased_until", MOMENT),
        sa.PrimaryKeyConstraint("round_id", "kind", name="pk_posts"),
        sa.ForeignKeyConstraint(["round_id"], ["rounds.id"], name="fk_posts_round_id", ondelete="CASCADE"),
    )
    op.create_index("ix_posts_due_at", "posts", ["due_at"])
