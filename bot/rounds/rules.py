"""Who may do what to a round, and when."""

from collections.abc import Iterable
from datetime import datetime

from bot.limits import UNIT_CHARACTERS
from bot.rounds import limits
from bot.rounds.records import Entry, Forecast, Kind, Outcome, Resolution, Round

OUTCOMES = {
    Kind.CHANCE: (Outcome.YES, Outcome.NO, Outcome.ANNULLED),
    Kind.RANGE: (Outcome.NUMBER, Outcome.ANNULLED),
}


class Refused(Exception):
    """Something the rules don't allow. The message is plain text for the member, and never logged."""

    def __init__(self, cause: str, suggestions: tuple[str, ...] = (), examples: tuple[str, ...] = ()) -> None:
        super().__init__(cause)
        self.suggestions = suggestions
        self.examples = examples


class Unsure(Refused):
    """An estimate that was only guessed at. None of its readings counts until the member picks it."""

    def __init__(self, cause: str, readings: tuple[Forecast, ...], unit: str, read_at: datetime) -> None:
        super().__init__(cause)
        self.readings = readings
        self.unit = unit
        self.read_at = read_at


def held(chance: float) -> float:
    """A certainty would decide the pooled odds alone."""
    return min(max(chance, limits.LEAST_CHANCE), limits.GREATEST_CHANCE)


def is_open(round_: Round, now: datetime) -> bool:
    return round_.revealed_at is None and (round_.closes_at is None or now < round_.closes_at)


def check_length(what: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise Refused(f"The {what} has {len(text):,} characters, and the limit is {limit:,}.")


def check_new(round_: Round) -> None:
    if not round_.question:
        raise Refused("A round needs a question.")
    check_length("question", round_.question, limits.QUESTION_CHARACTERS)
    check_length("unit", round_.unit, UNIT_CHARACTERS)
    if round_.kind is Kind.CHANCE and round_.unit:
        raise Refused("A yes/no round has no unit. Leave the unit out, or make it a number round.")
    if round_.closes_at and round_.due_at and round_.due_at < round_.closes_at:
        raise Refused(
            "The truth would be due before the round closes. Close it sooner, or make it due later."
        )


def check_room(open_in_server: int, own: int) -> None:
    for holder, count, limit in (
        ("You have", own, limits.OPEN_PER_MEMBER),
        ("This server has", open_in_server, limits.OPEN_PER_SERVER),
    ):
        if count >= limit:
            raise Refused(f"{holder} {limit:,} open rounds, which is the limit. Reveal one to make room.")


def check_open(round_: Round, now: datetime) -> None:
    if not is_open(round_, now):
        raise Refused("This round has closed, so it takes no more answers or changes.")


def check_entry(round_: Round, entry: Entry, earlier_versions: int) -> None:
    check_open(round_, entry.answered_at)
    check_length("reason", entry.reason, limits.REASON_CHARACTERS)
    if not earlier_versions and round_.answer_count >= limits.ANSWERS_PER_ROUND:
        raise Refused(f"This round is full: it has {limits.ANSWERS_PER_ROUND:,} answers.")
    if earlier_versions >= limits.VERSIONS_PER_ANSWER:
        raise Refused(
            f"You have answered {limits.VERSIONS_PER_ANSWER} times, which is the limit for a round."
        )


def check_in_charge(round_: Round, user_id: int, action: str, *, moderator: bool) -> None:
    if not moderator and (round_.opener is None or round_.opener.id != user_id):
        raise Refused(f"Only the member who opened this round, or a moderator, can {action} it.")


def check_resolution(round_: Round, resolution: Resolution, seen_version: int) -> None:
    """`seen_version` is the resolution the member meant to replace, so of two in a race only one lands."""
    if resolution == round_.resolution:
        raise Refused("This round is already resolved that way.")
    if seen_version != round_.resolution_version:
        raise Refused("This round was resolved while your form was open. If that was wrong, correct it.")
    if resolution.outcome not in OUTCOMES[round_.kind]:
        raise Refused("That outcome doesn't fit this kind of round.")
    if resolution.as_of and resolution.as_of < round_.opened_at:
        raise Refused(
            f"{resolution.as_of:%Y-%m-%d %H:%M} UTC is before the round opened "
            f"({round_.opened_at:%Y-%m-%d %H:%M} UTC), so no answer would count. "
            "Give a later time, or annul the round."
        )


def standing(versions: Iterable[Entry], as_of: datetime | None = None) -> list[Entry]:
    """Each member's last answer at `as_of`, given every version in the order it was saved."""
    latest = {entry.author.id: entry for entry in versions if as_of is None or entry.answered_at <= as_of}
    return list(latest.values())
