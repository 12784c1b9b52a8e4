"""Who may do what to a round, and when."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from bot.limits import UNIT_CHARACTERS
from bot.rounds import limits
from bot.rounds.records import Entry, Kind, Outcome, Resolution, Round
from bot.rounds.words import KINDS

_OUTCOMES = {
    Kind.CHANCE: (Outcome.YES, Outcome.NO),
    Kind.RANGE: (Outcome.NUMBER,),
    Kind.DATE: (Outcome.DAY, Outcome.MONTH, Outcome.YEAR, Outcome.NOT_BY),
    Kind.CHOICE: (Outcome.OPTION,),
}


class Refused(Exception):
    """Something the rules don't allow. The message is plain text for the member, and never logged."""

    def __init__(
        self, cause: str, suggestions: tuple[str, ...] = (), examples: tuple[str, ...] = (), field: str = ""
    ) -> None:
        super().__init__(cause)
        self.suggestions = suggestions
        self.examples = examples
        #: The form's field that is at fault, if one is.
        self.field = field


class Reading(NamedTuple):
    #: What to put in the field to say this surely.
    text: str
    #: Its value in brief, more of it, and how it comes about.
    value: str
    aside: str
    explanation: str


class Unsure(Refused):
    """A field that was only guessed at. None of its readings counts until the member picks it."""

    def __init__(self, cause: str, field: str, readings: tuple[Reading, ...], read_at: datetime) -> None:
        super().__init__(cause, field=field)
        self.readings = readings
        self.read_at = read_at


def held(chance: float) -> float:
    """A certainty would decide the pooled odds alone."""
    return min(max(chance, limits.LEAST_CHANCE), limits.GREATEST_CHANCE)


def held_shares(chances: Sequence[float]) -> list[float]:
    """The smallest are raised to the least chance, and the others shrink in proportion to make room."""
    least, ordered = limits.LEAST_CHANCE, sorted(chances)
    scales = ((1 - raised * least) / math.fsum(ordered[raised:]) for raised in range(len(ordered)))
    scale = next(scale for scale, smallest in zip(scales, ordered, strict=True) if scale * smallest >= least)
    return [max(least, scale * chance) for chance in chances]


def is_open(round_: Round, now: datetime) -> bool:
    return round_.revealed_at is None and (round_.closes_at is None or now < round_.closes_at)


def check_length(what: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise Refused(f"The {what} has {len(text):,} characters, and the limit is {limit:,}.", field=what)


def check_options(options: Sequence[str]) -> None:
    cause = ""
    if not 2 <= len(options) <= limits.OPTIONS:
        cause = f"A multiple choice round takes 2 to {limits.OPTIONS} options, separated by commas."
    elif len({option.casefold() for option in options}) < len(options):
        cause = "Two of the options are the same."
    elif max(map(len, options)) > limits.OPTION_CHARACTERS:
        cause = f"An option has up to {limits.OPTION_CHARACTERS} characters. Separate them with commas."
    if cause:
        raise Refused(cause, field="options")


def check_wording_and_times(round_: Round) -> None:
    if not round_.question:
        raise Refused("A round needs a question.")
    check_length("question", round_.question, limits.QUESTION_CHARACTERS)
    check_length("criteria", round_.criteria, limits.CRITERIA_CHARACTERS)
    check_length("unit", round_.unit, UNIT_CHARACTERS)
    for field, given, owner in (("unit", round_.unit, Kind.RANGE), ("options", round_.options, Kind.CHOICE)):
        if given and round_.kind is not owner:
            raise Refused(
                f"A {KINDS[round_.kind]} round has no {field}. "
                f"Leave the {field} out, or make it a {KINDS[owner]} round."
            )
    if round_.kind is Kind.CHOICE:
        check_options(round_.options)
    if round_.closes_at and round_.due_at and round_.due_at < round_.closes_at:
        raise Refused(
            "The truth would be due before the round closes. Close it sooner, or make it due later.",
            field="due",
        )


def check_room(open_in_server: int, own: int) -> None:
    for holder, count, limit in (
        ("You have", own, limits.OPEN_PER_MEMBER),
        ("This server has", open_in_server, limits.OPEN_PER_SERVER),
    ):
        if count >= limit:
            raise Refused(f"{holder} {limit:,} open rounds, which is the limit. Reveal one to make room.")


def knows_the_truth(round_: Round, user_id: int) -> bool:
    return bool(round_.sealed and round_.opener and round_.opener.id == user_id)


def check_may_answer(round_: Round, user_id: int, now: datetime) -> None:
    if not is_open(round_, now):
        raise Refused("This round has closed, so it takes no more answers or changes.")
    if knows_the_truth(round_, user_id):
        raise Refused("You gave this round's truth, so you can't answer it.")


def check_entry(round_: Round, entry: Entry, earlier_versions: int) -> None:
    check_may_answer(round_, entry.author.id, entry.answered_at)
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


def check_can_ask_again(round_: Round) -> None:
    if round_.resolution:
        raise Refused("This round is resolved, so it can't be asked again.")
    if round_.revealed_at is None:
        raise Refused("This round is open now. It can be asked again after its reveal.")
    if round_.asking >= limits.ASKINGS:
        raise Refused(f"This round has been asked {limits.ASKINGS} times, which is the limit.")


def check_resolution(round_: Round, resolution: Resolution, seen_version: int, *, moderator: bool) -> None:
    """`seen_version` is the resolution the member meant to replace, so of two in a race only one lands."""
    # A moderator's word adds something to a resolution that didn't count without it.
    if resolution == round_.resolution and (round_.in_table or not moderator):
        raise Refused("This round is already resolved that way.")
    if seen_version != round_.resolution_version:
        raise Refused("This round was resolved while your form was open. If that was wrong, correct it.")
    is_stray = resolution.outcome is Outcome.OPTION and resolution.truth not in range(len(round_.options))
    if is_stray or resolution.outcome not in (*_OUTCOMES[round_.kind], Outcome.ANNULLED):
        raise Refused("That outcome doesn't fit this kind of round.")
    if resolution.as_of and resolution.as_of < round_.opened_at:
        raise Refused(
            f"{resolution.as_of:%Y-%m-%d %H:%M} UTC is before the round opened "
            f"({round_.opened_at:%Y-%m-%d %H:%M} UTC), so no answer would count. "
            "Give a later time, or annul the round."
        )


def standing(
    versions: Iterable[Entry], as_of: datetime | None = None, asking: int | None = None
) -> list[Entry]:
    """Each member's last answer at `as_of` and by that asking, given every version in the order saved."""
    given = (entry for entry in versions if asking is None or entry.asking <= asking)
    latest = {entry.author.id: entry for entry in given if as_of is None or entry.answered_at <= as_of}
    return list(latest.values())
