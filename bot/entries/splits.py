"""An answer to a multiple choice round."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.entries.entry import Doubt, bare
from bot.entries.options import masked
from bot.reading.chances import chance_of
from bot.reading.draft import Draft, Misfit
from bot.reading.values import number
from bot.render.lines import clipped
from bot.render.numbers import percent
from bot.reply import Refusal
from grammar.nodes import Node, Unreadable
from grammar.parsing import Message

#: A total this near to 100% is normalised without asking.
_NEAR = 0.05 + 1e-9
_NEED = "I need each option's name with its chance."


@dataclass(frozen=True)
class Split:
    """A chance for each option. They add up to 1."""

    chances: tuple[float, ...]
    reading: str


def _chances(draft: Draft, shares: Sequence[Node]) -> list[float]:
    """Bare numbers are percentages, unless they are like `0.5` and `0.3`."""
    plain = [number(share["odds"]) for share in shares if share.has("bare")]
    are_fractions = len(plain) == len(shares) and max(plain) <= 1 and any(value % 1 for value in plain)
    chances = []
    for share in shares:
        odds = share["odds"]
        chance = (
            number(odds) / (1 if are_fractions else 100) if share.has("bare") else chance_of(draft, share)
        )
        if not 0 <= chance <= 1:
            raise draft.fault(odds, "isn't a chance, which lies between 0% and 100%")
        chances.append(chance)
    if not are_fractions and len(plain) == len(shares) and math.fsum(plain) == 1:
        raise Unreadable("“1” could be 1% or a certainty. Add the % sign.")
    return chances


def _given(draft: Draft, places: dict[int, int], options: Sequence[str]) -> dict[int, float]:
    shares = [share for share in draft.tree.all("share") if share.has("odds")]
    rest, heirs = draft.tree.all("rest_share"), draft.tree.all("heir")
    if not shares:
        raise Unreadable("Put a chance after at least one option.")
    named = [places[mark.start] for share in shares for mark in share.words("OPTION")]
    if not named and len(shares) != len(options):
        raise Unreadable(f"There are {len(options)} options, so name them or give a chance for each.")
    inheriting = [places[mark.start] for heir in heirs for mark in heir.words("OPTION")]
    if twice := [index for index in named if (named + inheriting).count(index) > 1]:
        raise Unreadable(f"“{options[twice[0]]}” is there twice.")
    chances = _chances(draft, [*shares, *rest])
    given = dict(zip(named or range(len(options)), chances[: len(shares)], strict=True))
    unnamed = [index for index in range(len(options)) if index not in [*given, *inheriting]]
    if rest and not unnamed:
        raise draft.fault(rest[0], "is for no option, since all are named")
    if rest:
        return given | dict.fromkeys(unnamed, chances[-1] / (1 if rest[0].has("EACH") else len(unnamed)))
    return given | dict.fromkeys(unnamed if heirs else (), 0.0)


def _split(given: dict[int, float], options: Sequence[str]) -> Split | Doubt:
    total, unnamed = math.fsum(given.values()), len(options) - len(given)
    if unnamed and total < 1 - 1e-9:
        chances = (given.get(index, (1 - total) / unnamed) for index in range(len(options)))
        others = "option gets" if unnamed == 1 else "options share"
        return Split(tuple(chances), f"The other {others} the {percent(1 - total)} that is left.")
    if not total:
        raise Unreadable("Those add up to 0%, and one of the options must happen.")
    scaled = tuple(given.get(index, 0) / total for index in range(len(options)))
    added = f"Those add up to {100 * total:.4g}%"
    if abs(total - 1) > _NEAR:
        meant = "\n".join(
            f"{option}: {100 * each:.4f}%" for option, each in zip(options, scaled, strict=True)
        )
        return Doubt(f"{added}. Shall I scale them to 100%?", {meant: "In the same proportions"})
    return Split(
        scaled, f"{added}." if math.isclose(total, 1, rel_tol=1e-4) else f"{added}, so I scaled them to 100%."
    )


def _unread(text: str, hidden: str) -> Unreadable:
    strangers = Message(hidden).unknown_words
    quoted = f"“{clipped(text[slice(*strangers[0].span)], 40)}” isn't an option. " if strangers else ""
    return Unreadable(quoted + _NEED)


def read_split(text: str, options: Sequence[str], now: datetime) -> Split | Doubt | Refusal:
    hidden, places = masked(text, options)
    try:
        if (draft := bare("split_entry", hidden, now)) is None:
            raise _unread(text, hidden)
        return _split(_given(replace(draft, text=text), places, options), options)
    except Unreadable as fault:
        cause = fault.cause
    except Misfit:
        cause = _NEED
    return Refusal(
        cause, suggestions=(f"{options[0]} 60%, {options[1]} 30%" if options[2:] else f"{options[0]} 60%",)
    )
