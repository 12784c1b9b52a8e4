"""Time zones, by their IANA names, their cities and their usual short names."""

from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

#: Each short name's meanings: a zone, and the hours ahead of UTC if the name is for only one of its seasons.
_SHORT_NAMES: dict[str, dict[str, float | None]] = {
    "z": {"UTC": None},
    **{name: {"America/New_York": None} for name in ("et", "eastern")},
    **{name: {"America/Chicago": None} for name in ("ct", "central")},
    **{name: {"America/Denver": None} for name in ("mt", "mountain")},
    **{name: {"America/Los_Angeles": None} for name in ("pt", "pacific")},
    "uk": {"Europe/London": None},
    "india": {"Asia/Kolkata": None},
    # Anywhere on Earth, whose IANA name has its sign the other way round.
    "aoe": {"Etc/GMT+12": None},
    "est": {"America/New_York": -5},
    "edt": {"America/New_York": -4},
    "cst": {"America/Chicago": -6, "Asia/Shanghai": 8},
    "cdt": {"America/Chicago": -5},
    "mst": {"America/Denver": -7},
    "mdt": {"America/Denver": -6},
    "pst": {"America/Los_Angeles": -8},
    "pdt": {"America/Los_Angeles": -7},
    "akst": {"America/Anchorage": -9},
    "akdt": {"America/Anchorage": -8},
    "hst": {"Pacific/Honolulu": -10},
    "ast": {"America/Halifax": -4, "Asia/Riyadh": 3},
    "adt": {"America/Halifax": -3},
    "brt": {"America/Sao_Paulo": -3},
    "bst": {"Europe/London": 1, "Asia/Dhaka": 6},
    "wet": {"Europe/Lisbon": 0},
    "west": {"Europe/Lisbon": 1},
    "cet": {"Europe/Paris": 1},
    "cest": {"Europe/Paris": 2},
    "eet": {"Europe/Athens": 2},
    "eest": {"Europe/Athens": 3},
    "msk": {"Europe/Moscow": 3},
    "sast": {"Africa/Johannesburg": 2},
    "eat": {"Africa/Nairobi": 3},
    "ist": {"Asia/Kolkata": 5.5, "Europe/Dublin": 1, "Asia/Jerusalem": 2},
    "pkt": {"Asia/Karachi": 5},
    "sgt": {"Asia/Singapore": 8},
    "hkt": {"Asia/Hong_Kong": 8},
    "jst": {"Asia/Tokyo": 9},
    "kst": {"Asia/Seoul": 9},
    "awst": {"Australia/Perth": 8},
    "acst": {"Australia/Adelaide": 9.5},
    "aest": {"Australia/Sydney": 10},
    "aedt": {"Australia/Sydney": 11},
    "nzst": {"Pacific/Auckland": 12},
    "nzdt": {"Pacific/Auckland": 13},
}


def _folded(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split()).removesuffix(" time")


@cache
def _names() -> dict[str, str]:
    """By how they are matched. Left out: `EST`, which has no summer, and `Etc/GMT+5`, which is behind UTC."""
    names = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return {_folded(name): name for name in ["UTC", *sorted(names)]}


def zones_named(text: str) -> list[str]:
    """The IANA names that `text` may mean."""
    key = _folded(text)
    if key in _SHORT_NAMES or key in _names():
        return list(_SHORT_NAMES.get(key) or [_names()[key]])
    return [name for folded, name in _names().items() if folded.endswith(f"/{key}")]


def zones_like(text: str) -> list[str]:
    """For someone who is still typing: the names that `text` means, then those that hold it."""
    key = _folded(text)
    return list(dict.fromkeys([*zones_named(text), *(name for at, name in _names().items() if key in at)]))


def clocks_named(text: str, own: tzinfo | None) -> list[tuple[tzinfo, str]]:
    """Each clock that `text` may mean, described. `EST` in July may be New York's clock, or meant exactly."""
    names, seasons = zones_named(text), _SHORT_NAMES.get(_folded(text), {})
    clocks: list[tuple[tzinfo, str]] = []
    for name in [str(own)] if str(own) in names else names:
        clocks.append((ZoneInfo(name), f"The clock in {name}"))
        if (hours := seasons.get(name)) is not None:
            clocks.append(
                (timezone(timedelta(hours=hours)), f"{text.upper()} exactly, though {name} isn't on it then")
            )
    return clocks
