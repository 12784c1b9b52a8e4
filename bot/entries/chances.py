"""An answer to a yes/no round."""

from dataclasses import dataclass
from datetime import datetime

from bot.ask import ask
from bot.entries.entry import figures_of, is_alone, refused, sheet_of, with_working_offers
from bot.reading.chances import stated_chances, take_chance
from bot.render.amounts import exact_percent
from bot.reply import Refusal
from grammar.nodes import Clause, Unreadable

_EXAMPLES = ("30%", "1 in 40", "1:4")


@dataclass(frozen=True)
class Chance:
    value: float
    reading: str


def _chance(text: str, now: datetime) -> Chance | Refusal:
    try:
        sheet = sheet_of(text, now)
        stated = stated_chances(sheet, Clause(sheet.layout.message.parts))
        if len(stated) == 1 and is_alone(sheet, stated[0].figures):
            if stated[0].is_bare and sheet.typed(stated[0].figures[0].value) == "1":
                raise Unreadable("“1” could be 1% or a certainty.", stated[0].span, "1%", "100%")
            value = take_chance(sheet, stated[0])
            return Chance(value, f"Read as a chance of {exact_percent(value)}.")
    except Unreadable as fault:
        return refused(fault)
    answer = ask(text, now)
    if isinstance(answer, Refusal):
        return answer if len(figures_of(sheet)) > 1 else Refusal("I need a chance here.", None, _EXAMPLES)
    chances = [result for result in answer.results if result.kind == "probability"]
    if len(chances) != 1:
        return Refusal(f"That comes to {answer.headline}, but I need exactly one chance.", None, _EXAMPLES)
    return Chance(chances[0].values[0], chances[0].line)


def read_chance(text: str, now: datetime) -> Chance | Refusal:
    return with_working_offers(_chance(text, now), lambda offer: _chance(offer, now), _EXAMPLES)
