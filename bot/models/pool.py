"""Several people's forecasts as one."""

import statistics
from dataclasses import dataclass
from itertools import pairwise

from bot import limits
from bot.core.mixture import Mixture
from bot.core.odds import geometric_mean_of_odds
from bot.models.baseline import Baseline, Finding, Model, probability
from bot.models.quantity import Quantity
from bot.reading import lists
from bot.reading.chances import Stated, stated_chances, take_uncertain_chance
from bot.reading.direction import DIRECTION_WORDS
from bot.reading.measures import shared_ends, value_in
from bot.reading.naming import names, telling
from bot.reading.questions import Question
from bot.reading.ranges import shaped
from bot.reading.sheet import Sheet
from bot.render.amounts import exact, from_to
from bot.render.lines import listed
from bot.render.numbers import number, percent
from bot.reply import Rule
from bot.track_record import RECORDS
from bot.units import Unit, unit_of
from grammar.nodes import Figure, Unreadable

RULE = Rule(
    name="pool",
    title="Pooling",
    purpose="Combines several forecasts into one.",
    examples=("pool 10%, 30%, 1:4", "pool 10 to 50, 20 to 200"),
    formula="Probabilities: the geometric mean of the odds. Ranges: an equal mixture.",
    assumes="That the forecasters deserve equal weight.",
    misleads="When one of them knows much more than the rest, or one extreme forecast is careless.",
    record=RECORDS["pool"],
)
_FORECASTERS = ("NAME", "ESTIMATE", "PEOPLE", "CLAIM", "OF")


@dataclass
class PooledChance(Baseline):
    chances: list[float]

    def __post_init__(self) -> None:
        self.command = "pool " + ", ".join(f"{100 * chance:.6g}%" for chance in self.chances)
        odds = listed([number(chance / (1 - chance)) for chance in self.chances], 12)
        self.working = f"The odds are {odds}; the pool has their geometric mean."

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        words = telling(question.clause.parts)
        turns_round = any(
            word.side or word.type in DIRECTION_WORDS for word in words if not sheet.mentions(word)
        )
        if question.kind not in ("chance", "open") or turns_round:
            raise self.cannot_answer(
                question, "Pooled chances give one chance, of what was forecast, and nothing else."
            )
        sheet.use(words)
        pooled = geometric_mean_of_odds(self.chances)
        spread = from_to(percent(min(self.chances)), percent(max(self.chances)))
        median = percent(statistics.median(self.chances))
        line = (
            f"{len(self.chances)} forecasts from {spread}, with median {median}, "
            "pooled by the geometric mean of their odds."
        )
        if sheet.negation(question.clause):
            return probability(1 - pooled, pooled, f"{line[:-1]}; this is the chance against.")
        return probability(pooled, 1 - pooled, line)


def _pooled_ranges(sheet: Sheet, figures: list[Figure]) -> Quantity:
    ends = []
    for figure in figures:
        if (pair := sheet.take(figure, "FROM", "WITH", "FOR").ends) is None:
            cause = f"I can pool chances or ranges, but {sheet.quoted(figure)} isn't like the rest."
            raise Unreadable(cause, figure.span)
        ends.append(shared_ends(*pair))
    if len(figures) > limits.RANGES:
        raise Unreadable(
            f"That's {len(figures)} ranges, and I take up to {limits.RANGES}.", figures[limits.RANGES].span
        )
    unit = next((unit_of(low.unit) for low, _ in ends if low.unit), Unit())
    values = [
        [value_in(sheet, figure, unit, end) for end in pair]
        for figure, pair in zip(figures, ends, strict=True)
    ]
    parts = [
        shaped(sheet, figure.value.span, low, high, unit)
        for figure, (low, high) in zip(figures, values, strict=True)
    ]
    shown = [from_to(exact(low, unit), exact(high, unit)) for low, high in values]
    return Quantity(
        distribution=Mixture(parts),
        unit=unit,
        command=f"pool {', '.join(shown)}",
        working=f"Each of {listed(shown, 12)} is a 90% interval, and gets an equal share of the chance.",
        premise=f"Given {listed(shown, 3)} as 90% ranges",
        subject="it",
        method="by an equal mixture",
        name="Pooled estimate",
    )


def _check_all_on_one_side(sheet: Sheet) -> None:
    """`Ann 30% yes, Bo 90% no` are chances of different things."""
    words = [word for clause in sheet.statements if clause.figures for word in telling(clause.parts)]
    sided = [word for word in words if word.side or word.type in DIRECTION_WORDS]
    if len({word.side or word.type for word in sided}) > 1 or (
        sided and sheet.clause_of(sided[0]).span[0] > sheet.figures[0].start
    ):
        raise Unreadable(
            f"With {sheet.quoted(sided[-1])}, these may not all be chances of the same thing.", sided[-1].span
        )


def _check_none_stands_apart(sheet: Sheet, stated: list[Stated]) -> None:
    """After a plain list, `and I'd say 50%` may be one more forecast or a claim."""
    joined = [
        lists.continues(sheet, first.figures[-1], second.figures[0]) for first, second in pairwise(stated)
    ]
    if len(joined) > 1 and all(joined[:-1]) and not joined[-1]:
        others = ", ".join(sheet.text[slice(*chance.span)] for chance in stated[:-1])
        last = sheet.text[stated[-1].figures[0].value.start : stated[-1].span[1]]
        offers = f"pool {others}, {last}", f"pool {others}, I say {last}"
        raise Unreadable(
            f"“{last}” could be one more forecast, or a claim to check.", stated[-1].span, *offers
        )


def _check_no_later_news(sheet: Sheet) -> None:
    """`(Bo withdrew his)` says something more of one forecaster."""
    last = sheet.figures[-1]
    people = [
        word
        for figure in sheet.figures
        for word in telling([sheet.beside(figure, -1)])
        if word.type == "NAME"
    ]
    for word in sheet.words("NAME"):
        if word.start > last.end and names(word, people):
            raise Unreadable(
                f"I can't tell what the remark on {sheet.quoted(word)} does to that forecast.", word.span
            )


def _forecasts(sheet: Sheet) -> list[Figure]:
    """Without the `four` of `four experts`, if four forecasts follow, or the `one` of `one says 88%`."""
    counts = {
        figure: figure.amount.value
        for figure in sheet.figures
        if figure.amount and not figure.kind and sheet.class_beside(figure, 1) in _FORECASTERS
        if figure.amount.value > 1 or figure.amount.form == "spelled"
    }
    chances = [chance for clause in sheet.statements for chance in stated_chances(sheet, clause)]
    forecasts = sum(chance.figures[0] not in counts for chance in chances)
    forecasts += sum(figure.kind == "range" for figure in sheet.figures)
    sheet.use(sheet.take(figure, "FROM") for figure, count in counts.items() if count in (1, forecasts))
    return sheet.untaken_figures()


def read(sheet: Sheet) -> Baseline | None:
    cues = sheet.anywhere("POOL")
    if not cues or not sheet.figures:
        return None
    sheet.use(cues + sheet.words("ALL", "ANOTHER"))
    figures = _forecasts(sheet)
    stated = [
        chance
        for clause in sheet.statements
        for chance in stated_chances(sheet, clause)
        if chance.figures[0] in figures
    ]
    if any(
        figure.kind == "range" and not any(figure in chance.figures for chance in stated)
        for figure in figures
    ):
        return _pooled_ranges(sheet, figures) if len(figures) > 1 else None
    if len(stated) > limits.DATAPOINTS:
        sheet.use(figures)
        raise Unreadable(
            f"That's {len(stated)} forecasts, and I take up to {limits.DATAPOINTS}.", stated[-1].span
        )
    chances = [take_uncertain_chance(sheet, chance, "which would decide the pool alone") for chance in stated]
    _check_all_on_one_side(sheet)
    _check_none_stands_apart(sheet, stated)
    _check_no_later_news(sheet)
    if len(chances) == 1:
        raise Unreadable(
            "Pooling needs at least two forecasts.", stated[0].span, f"pool {percent(chances[0])}, 50%"
        )
    return PooledChance(chances) if chances else None


MODEL = Model(RULE, read)
