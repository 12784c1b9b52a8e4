"""The lazy rule: the smaller amount over the larger."""

from dataclasses import dataclass

from bot.core.sample import lazy_ratio
from bot.models.baseline import Baseline, Finding, Model, fraction, probability
from bot.reading import dates, lists
from bot.reading.measures import noun_of, require_positive, shared_ends, value_in
from bot.reading.naming import telling
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.render.amounts import exact
from bot.reply import Rule
from bot.units import unit_of

RULE = Rule(
    name="ratio",
    title="The lazy ratio",
    purpose="The chance of getting from one amount to another.",
    examples=("ratio 5y, 20y", "$8k vs $800k"),
    formula="The smaller amount over the larger.",
    assumes="That the quantity has no natural scale, and can only move towards the other amount.",
    misleads="When it could move either way (halve the answer), or has a typical size.",
)


@dataclass
class Ratio(Baseline):
    data: lists.Data

    def __post_init__(self) -> None:
        self.command = f"ratio {self.data.command}"
        self.working = f"The smaller over the larger is {fraction(*sorted(self.data.values))}."

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        if question.kind not in ("open", "chance"):
            cause = "The lazy ratio gives one chance and nothing else."
            raise self.cannot_answer(question, cause)
        if doubtful := [word for word in telling(question.clause.parts) if word.side and not word.side.first]:
            raise self.cannot_answer(
                question, f"I can't tell what {sheet.quoted(doubtful[0])} does to the ratio."
            )
        sheet.use(question.clause.words("BY", "ALIVE"))
        first, second = (exact(value, self.data.unit) for value in self.data.values)
        small, large = sorted(self.data.values)
        line = (
            f"The chance of getting from {first} to {second} is {fraction(small, large)}, by the lazy rule; "
            "halve it if it could go either way."
        )
        return probability(lazy_ratio(small, large), (large - small) / large, line)


def _is_versus(sheet: Sheet) -> bool:
    """`$8k vs $800k` with nothing else, or with a chance asked; `anyone up for 2 vs 2?` is chat."""
    if len(sheet.figures) != 2 or not sheet.says("RANK") or sheet.says("STAR", "REVIEWS", "RATED"):
        return False
    first, second = sheet.figures
    if not sheet.is_asked and len(sheet.text[first.start : second.end].split()) == 1:
        return False  # `1v1`
    if not sheet.is_asked and all(dates.as_date(figure.value) for figure in sheet.figures):
        return False
    joints = [
        word for word in sheet.words("RANK") if word.key[0] == "v" and first.start < word.start < second.start
    ]
    others = set(telling(sheet.clause_of(first).parts)) - {
        *joints,
        noun_of(sheet, first),
        noun_of(sheet, second),
    }
    return bool(joints) and (sheet.asks("CHANCE") or not (others or sheet.layout.message.is_lifted))


def read(sheet: Sheet) -> Ratio | None:
    figures = sheet.figures
    if not sheet.use(sheet.anywhere("RATIO")) and not _is_versus(sheet):
        return None
    if len(figures) == 1 and figures[0].ends:
        sheet.take(figures[0], "FOR", "ON", "FROM")
        ends = shared_ends(*figures[0].ends)
        unit = unit_of(ends[0].unit)
        data = lists.Data([value_in(sheet, figures[0], unit, end) for end in ends], unit)
    elif len(figures) == 2:
        data = lists.take_data(sheet, figures)
    else:
        return None
    for figure, value in zip((figures[0], figures[-1]), data.values, strict=True):
        require_positive(sheet, figure, value, "Each amount")
    return Ratio(data)


MODEL = Model(RULE, read)
