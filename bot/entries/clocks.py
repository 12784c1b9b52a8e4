"""The time of day and the zone in a typed moment."""

from datetime import UTC, timedelta, timezone, tzinfo

from bot.entries.zones import clocks_named
from bot.reading.draft import Draft
from grammar.nodes import Node

_FARTHEST_OFFSET = timedelta(hours=14)
#: Up to this hour, `6:30` with no leading zero may be in the evening.
_LAST_DOUBTFUL_HOUR = 9
#: The hours from midnight in which each part of a day lies.
_PARTS_OF_DAY = {
    "morning": range(13),
    "afternoon": range(12, 20),
    "evening": range(16, 25),
    "night": range(17, 29),
}


def _fields(node: Node) -> list[str]:
    """The runs of digits in `6:30pm` or `18:30`."""
    keys = (token.key.rstrip("apm. ") for token in node.words("CLOCK", "N"))
    return [field for key in keys for field in key.replace(".", ":").split(":")]


def _signed_clock(draft: Draft) -> Node | None:
    """To the grammar, the `-05:00` after a date is like `05:00`."""
    clock = draft.tree.first("clock")
    return clock if clock and clock.figures and clock.figures[0].value.value < 0 else None


def _part_of_day(draft: Draft) -> str | None:
    if any(date.key == "tonight" for date in draft.tree.words("DATE", "RELATIVE")):
        return "night"
    return next((word.key for word in draft.tree.words("PART_OF_DAY")), None)


def _hours_meant(draft: Draft, clock: Node, hour: int, half: str) -> list[int]:
    """The 1am of `friday night` is 25."""
    fields, part = _fields(clock), _part_of_day(draft)
    if half in ("am", "pm"):
        hours = [hour % 12 + 12 * (half == "pm")]
    elif part or not fields[1:]:
        is_doubtful = 1 <= hour < 12 + bool(part) and not fields[0].startswith("0")
        hours = [hour, hour + 12] if is_doubtful else [hour]
    else:
        hours = [hour, hour + 12] if 1 <= hour <= _LAST_DOUBTFUL_HOUR and len(fields[0]) == 1 else [hour]
    if part is None:
        return hours
    within = [each + day for each in hours for day in (0, 24) if each + day in _PARTS_OF_DAY[part]]
    if not within:
        raise draft.fault(clock, f"isn't in the {part}")
    return within[:1]


def times_of_day(draft: Draft) -> list[timedelta]:
    """Each time since midnight that the entry's clock may mean; none if it has no clock."""
    if (clock := draft.tree.first("clock")) is None or _signed_clock(draft):
        if parts := draft.tree.words("PART_OF_DAY"):
            raise draft.fault(parts[0], "needs an hour")
        return []
    if clock.has("END_OF_DAY"):
        return [timedelta(days=1, seconds=-1)]
    if clock.has("NOON", "MIDNIGHT"):
        return [timedelta(hours=12 if clock.has("NOON") else 24)]
    fields, half = _fields(clock), clock.tokens[0].key.replace(".", "")[-2:]
    is_twelve_hour = half in ("am", "pm")
    if not all(field.isdecimal() for field in fields) or any(len(field) != 2 for field in fields[1:]):
        raise draft.fault(clock, "is no time of day")
    hour, minute, second = (*map(int, fields), 0, 0)[:3]
    if max(minute, second) > 59 or not (
        1 <= hour <= 12 if is_twelve_hour else (hour, minute, second) <= (24, 0, 0)
    ):
        raise draft.fault(clock, "is no time of day")
    hours = _hours_meant(draft, clock, hour, half)
    return [timedelta(hours=each, minutes=minute, seconds=second) for each in hours]


def _offset(draft: Draft, node: Node) -> tzinfo:
    typed = draft.text[slice(*node.span)]
    digits = "".join(filter(str.isdecimal, typed))
    hours, minutes = (int(digits[:-2]), int(digits[-2:])) if len(digits) > 2 else (int(digits or 99), 0)
    offset = timedelta(hours=hours, minutes=minutes)
    is_behind = node.has("behind") or node.figures[0].value.value < 0
    if minutes > 59 or offset > _FARTHEST_OFFSET or "." in typed or not (is_behind or node.has("PLUS")):
        raise draft.fault(node, "is neither a time of day, such as 6pm, nor an offset, such as +02:00")
    return timezone(-offset if is_behind else offset)


def typed_clocks(draft: Draft) -> list[tuple[tzinfo, str]]:
    """Each zone that the entry may name, described; none if it names none."""
    if offset := draft.tree.first("offset") or _signed_clock(draft):
        return [(_offset(draft, offset), "")]
    if named := draft.tree.first("zone_name"):
        if clocks := clocks_named(draft.text[slice(*named.span)], draft.now.tzinfo):
            return clocks
        raise draft.fault(named, "is no time or time zone that I know")
    # The lexer takes `2027-03-14 18:00 UTC` as one word.
    is_utc = draft.tree.has("UTC") or any(
        date.key[0].isdigit() and date.key.endswith(("utc", "z")) for date in draft.tree.words("DATE")
    )
    return [(UTC, "")] * is_utc
