"""An answer to a yes/no round."""

from dataclasses import dataclass
from datetime import datetime

from bot.entries.entry import asked, bare, refused, with_working_offers
from bot.reading.chances import chance_of
from bot.reading.draft import Draft, Misfit
from bot.render.amounts import exact_percent
from bot.reply import Refusal
from grammar.nodes import Unreadable

_EXAMPLES = ("30%", "1 in 40", "1:4")
_NEED = Refusal("I need a chance here.")


@dataclass(frozen=True)
class Chance:
    value: float
    reading: str


def _typed(draft: Draft) -> Chance:
    odds = draft.tree["odds"]
    if odds.has("bare") and odds.tokens[0].key == "1":
        raise draft.fault(odds, "could be 1% or a certainty", "1%", "100%")
    value = chance_of(draft, draft.tree)
    return Chance(value, f"Read as a chance of {exact_percent(value)}.")


def _chance(text: str, now: datetime) -> Chance | Refusal:
    try:
        if draft := bare("chance_entry", text, now):
            return _typed(draft)
    except Unreadable as fault:
        return refused(fault)
    except Misfit:
        return _NEED
    answer = asked(text, now, _NEED)
    if isinstance(answer, Refusal):
        return answer
    chances = [result for result in answer.results if result.kind == "probability"]
    if len(chances) != 1:
        return Refusal(f"That comes to {answer.headline}, but I need exactly one chance.")
    return Chance(chances[0].values[0], chances[0].line)


def read_chance(text: str, now: datetime) -> Chance | Refusal:
    return with_working_offers(_chance(text, now), lambda offer: _chance(offer, now), _EXAMPLES)


def read_yes(text: str, now: datetime) -> bool | Refusal:
    try:
        if draft := bare("yes_or_no_entry", text, now):
            return draft.tree.has("affirmed")
    except Unreadable as fault:
        return refused(fault)
    return Refusal("I need yes or no here.")
