"""Plays rounds straight on the store, one transaction a move."""

import itertools
from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from bot.rounds import outbox, queries, store, tournaments
from bot.rounds.records import Entry, Kind, Person, Round, Tournament, Viewer
from bot.rounds.tables import metadata

START = datetime(2027, 1, 1, tzinfo=UTC)
GUILD, OTHER_GUILD = 1_300_000_000_000_000_001, 1_300_000_000_004_194_305
CHANNEL = 1_310_000_000_000_000_001
OPENER = 1
_ids = itertools.count(1_400_000_000_000_000_001)


def at(minutes):
    return START + timedelta(minutes=minutes)


def member(user_id):
    return Person(user_id, f"member {user_id}")


def viewer(user_id=OPENER, guild_id=GUILD, channels=None):
    return Viewer(guild_id, user_id, channels)


def a_round(**changes):
    fields = {"id": next(_ids), "guild_id": GUILD, "channel_id": CHANNEL, "audience_id": CHANNEL}
    fields |= {"opener": member(OPENER), "question": "Will it ship?", "kind": Kind.CHANCE, "opened_at": START}
    fields["vouched"] = True
    return Round(**fields | changes)


class Table:
    def __init__(self, database):
        self.database = database

    def read(self, work, *args, **options):
        with self.database.transaction(write=False) as connection:
            return work(connection, *args, **options)

    def write(self, work, *args, **options):
        with self.database.transaction(write=True) as connection:
            return work(connection, *args, **options)

    def open(self, **changes):
        return self.write(store.open_round, a_round(**changes))

    def start(self, name="League", guild_id=GUILD, channel_id=CHANNEL):
        tournament = Tournament(next(_ids), guild_id, channel_id, channel_id, name, START)
        return self.write(tournaments.start, tournament, moderator=True)

    def ask_again(self, round_, minute=55):
        return self.write(store.ask_again, round_.guild_id, round_.id, OPENER, at(minute), moderator=False)

    def find(self, round_):
        return self.read(queries.find, viewer(guild_id=round_.guild_id), round_.id)

    def answer(self, round_, user_id, estimate, minute=1, reason="", text="as typed"):
        entry = Entry(member(user_id), at(minute), text, estimate, reason)
        return self.write(store.answer, round_, entry)

    def reveal(self, round_, user_id=OPENER, minute=50, moderator=False):
        return self.write(store.reveal, round_.guild_id, round_.id, user_id, at(minute), moderator=moderator)

    def resolve(self, round_, resolution, user_id=OPENER, minute=60, seen_version=0, moderator=False):
        arguments = (round_.guild_id, round_.id, resolution, member(user_id), at(minute))
        return self.write(store.resolve, *arguments, seen_version=seen_version, moderator=moderator)

    def drain(self, round_, minute):
        """Settles the posts that are due, and returns their kinds."""
        kinds = []
        while post := self.write(outbox.lease, round_.id, at(minute)):
            kinds.append(post.kind)
            self.write(outbox.settle, post, at(minute), message_id=77)
        return kinds

    def everything(self):
        with self.database.transaction(write=False) as connection:
            return {
                table.name: [
                    tuple(row) for row in connection.execute(select(table).order_by(*table.primary_key))
                ]
                for table in metadata.sorted_tables
            }
