"""The times that a member types into a form, read by their own clock."""

from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot import entries
from bot.rounds import rules
from bot.rounds.reading import accepted, blamed


@dataclass
class Clock:
    now: datetime
    #: None for a member who has set none, and so types in UTC.
    zone: ZoneInfo | None = None
    #: Whether anything read so far depended on that zone.
    was_consulted: bool = False

    @property
    def local(self) -> datetime:
        return self.now.astimezone(self.zone or UTC)

    def written(self, moment: datetime | None) -> str:
        """To fill a form with."""
        return f"{moment.astimezone(self.zone or UTC):%Y-%m-%d %H:%M}" if moment else ""

    def read(
        self, field: str, text: str, earlier: datetime | None = None, *, past: bool = False
    ) -> datetime | None:
        """A form shows the `earlier` time without its seconds; left alone, it stays as it was."""
        if text == self.written(earlier):
            return earlier
        if not text:
            return None
        read = entries.read_moment(text, self.local, past=past)
        if isinstance(read, entries.Doubt):
            readings = (rules.Reading(text, text, "", meaning) for text, meaning in read.readings.items())
            raise rules.Unsure(blamed(field, read.cause), field, tuple(readings), self.now)
        moment = accepted(field, read)
        self.was_consulted |= moment.is_local
        return moment.at
