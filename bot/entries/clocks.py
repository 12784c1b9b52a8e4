"""The time of day and the zone in a typed moment."""

from datetime import UTC, timedelta, timezone, tzinfo

from bot.entries.zones import clocks_named
from bot.reading.draft import Draft
from grammar.nodes import Node

_FARTHEST_OFFSET = timedelta(hours=14)
#: Up to this hour, `6:30` with no leading zero may be in the evening.
_LAST_DOUBTFUL_HOUR = 9


def _fields(node: Node) -> list[str]:
    """The runs of digits in `6:30pm` or `18:30`."""
    keys = (token.key.rstrip("apm. ") for token in node.words("CLOCK", "N"))
    return [field for key in keys for field in key.replace(".", ":").split(":")]


def _signed_clock(draft: Draft) -> Node | None:
    """To the grammar, the `-05:00` after a date is like `05:00`."""
    clock = draft.tree.first("clock")
    return clock if clock and clock.figures and clock.figures[0].value.value < 0 else None


def times_of_day(draft: Draft) -> list[timedelta]:
    """Each time since midnight that the entry's clock may mean; none if it has no clock."""
    if (clock := draft.tree.first("clock")) is None or _signed_clock(draft):
        return []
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
    hours = [hour % 12 + 12 * (half == "pm")] if is_twelve_hour else [hour]
    if not is_twelve_hour and 1 <= hour <= _LAST_DOUBTFUL_HOUR and len(fields[0]) == 1:
        hours.append(hour + 12)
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
