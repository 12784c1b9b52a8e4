"""The stored format. It holds facts only: pools and scores are worked out from them when asked for.

A change here needs a new file in `migrations/versions`; a test compares the two.
"""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    true,
)


class Moment(TypeDecorator[datetime]):
    """A time in UTC, which SQLite would hand back without its zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value if value.tzinfo else value.replace(tzinfo=UTC))


class Words(TypeDecorator[str]):
    """What someone typed, less what a database can't hold: NUL and halves of surrogate pairs."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "").encode(errors="replace").decode()


# SQLite can only alter a constraint that has a name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

guilds = Table(
    "guilds",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("rounds_opened", Integer, nullable=False),
    # When the bot was first seen to be gone from the server.
    Column("left_at", Moment),
)

members = Table(
    "members",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    # An IANA name.
    Column("zone", Text, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, ForeignKey("guilds.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("audience_id", BigInteger, nullable=False),
    Column("name", Words, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("ended_at", Moment),
    Column("postings", Integer, nullable=False),
    Column("card_message_id", BigInteger),
    Column("card_deleted", Boolean, nullable=False),
)

# `records.py` says what the columns mean.
rounds = Table(
    "rounds",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, ForeignKey("guilds.id", ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("audience_id", BigInteger, nullable=False),
    Column("opener_id", BigInteger, index=True),
    Column("opener_name", Words),
    Column("question", Words, nullable=False),
    Column("kind", Text, nullable=False),
    Column("unit", Words, nullable=False),
    Column("opened_at", Moment, nullable=False),
    Column("closes_at", Moment),
    Column("due_at", Moment),
    Column("baseline_text", Words),
    Column("baseline_reading", Words),
    Column("baseline_chance", Double),
    Column("baseline_low", Double),
    Column("baseline_median", Double),
    Column("baseline_high", Double),
    Column("card_message_id", BigInteger),
    Column("card_deleted", Boolean, nullable=False),
    Column("revealed_at", Moment),
    Column("reveal_message_id", BigInteger),
    Column("outcome", Text),
    Column("truth", Double),
    Column("as_of", Moment),
    Column("resolved_at", Moment),
    Column("resolver_id", BigInteger, index=True),
    Column("resolver_name", Words),
    Column("resolution_version", Integer, nullable=False),
    # One to a line.
    Column("options", Words),
    Column("criteria", Words),
    Column("edited_at", Moment),
    Column("baseline_floored", Boolean),
    Column("baseline_shares", JSON(none_as_null=True)),
    Column("sealed_outcome", Text),
    Column("sealed_truth", Double),
    Column("asking", Integer, nullable=False, server_default="1"),
    Column("asked_again_at", Moment),
    # Rounds of the first format got these defaults, and so count however few answered.
    Column("vouched", Boolean, nullable=False, server_default=true()),
    Column("in_table", Boolean, nullable=False, server_default=true()),
    Column("tournament_id", BigInteger, ForeignKey("tournaments.id", ondelete="SET NULL"), index=True),
    UniqueConstraint("guild_id", "number"),
    CheckConstraint("outcome IS NULL OR revealed_at IS NOT NULL", name="revealed_first"),
)

# A change adds a version, so that a round can be resolved as of an earlier time.
answers = Table(
    "answers",
    metadata,
    Column("round_id", BigInteger, ForeignKey("rounds.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("version", Integer, primary_key=True),
    Column("user_name", Words, nullable=False),
    Column("answered_at", Moment, nullable=False),
    Column("text", Words, nullable=False),
    Column("reason", Words, nullable=False),
    Column("chance", Double),
    Column("low", Double),
    Column("median", Double),
    Column("high", Double),
    Column("floored", Boolean),
    Column("shares", JSON(none_as_null=True)),
    Column("asking", Integer, nullable=False, server_default="1"),
)


def _posts(name: str, subject: str, subjects: Table) -> Table:
    """Messages still owed. A row is written with the change that it announces, and deleted once sent."""
    return Table(
        name,
        metadata,
        Column(subject, BigInteger, ForeignKey(subjects.c.id, ondelete="CASCADE"), primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("due_at", Moment, nullable=False, index=True),
        # Goes up when there is more to say, so that a send already under way doesn't settle the debt.
        Column("version", Integer, nullable=False),
        Column("attempts", Integer, nullable=False),
        Column("first_tried_at", Moment),
        Column("leased_until", Moment),
    )


posts = _posts("posts", "round_id", rounds)
tournament_posts = _posts("tournament_posts", "tournament_id", tournaments)

# Cards still to be replaced by a notice, under the id of the round or the tournament that was deleted.
notices = Table(
    "notices",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, ForeignKey("guilds.id", ondelete="CASCADE"), nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    Column("number", Integer),
    Column("due_at", Moment, nullable=False),
    Column("attempts", Integer, nullable=False),
)
