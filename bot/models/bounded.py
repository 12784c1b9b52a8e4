"""An upper bound and nothing else: every value up to it is as likely as any other."""

from dataclasses import dataclass

from bot.core.ranges import Uniform
from bot.models.baseline import Finding, Model, fraction
from bot.models.quantity import Quantity
from bot.reading.bounds import bound_date, is_bound, take_bound
from bot.reading.events import Event
from bot.reading.measures import unit_set_by
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.reading.topics import check_is_not_a_wait
from bot.render.amounts import exact, result
from bot.reply import Rule
from bot.units import YEAR
from grammar.nodes import Figure

RULE = Rule(
    name="bounded",
    title="Upper bound",
    purpose="An amount or a wait, when all you know is its limit.",
    examples=("at most 10y, p(under 3y)", "must end by 2090", "delivery takes up to 90 min, median?"),
    formula="Uniform from 0 (now, for a date) to the bound.",
    assumes="That every value up to the bound is equally likely.",
    misleads="When the bound is loose, or when work stretches to meet its deadline.",
)


@dataclass(kw_only=True)
class Bounded(Quantity):
    def answer(self, sheet: Sheet, question: Question) -> Finding:
        check_is_not_a_wait(sheet, question.clause, self.command)
        if self.unit.is_time and question.kind != "chance":
            sheet.use(question.clause.words("MORE", "LEFT"))
        return super().answer(sheet, question)

    def sum_for(self, event: Event) -> str:
        top = self.distribution.high
        if event.is_upward or event.is_downward:
            return fraction(top - event.value if event.is_upward else event.value, top)
        return ""


def _stands_alone(sheet: Sheet, figure: Figure) -> bool:
    """`I'm under 30` is chat until something is asked, and `a 5 year contract` is no limit."""
    clause = sheet.clause_of(figure)
    if figure.has("AT_MOST") or clause.has("BOUND", "MUST", "NOT"):
        return True
    is_deadline = figure.has("BY", "IN", "WITHIN", "UNTIL", "BEFORE") or figure.kind == "date"
    return sheet.is_asked and (is_deadline or not clause.has("TERM"))


def read(sheet: Sheet) -> Bounded | None:
    figure = next((figure for figure in sheet.figures if is_bound(sheet, figure)), None)
    if figure is None or not _stands_alone(sheet, figure):
        return None
    date = bound_date(figure)
    unit = unit_set_by(sheet, figure, figure.amount) if figure.amount and not date else YEAR
    bound = take_bound(sheet, figure, unit)
    shown = result(bound.value, unit) if date else exact(bound.value, unit)
    return Bounded(
        distribution=Uniform(0, bound.value),
        unit=unit,
        command=f"must end by {bound.date}" if date else f"at most {shown}",
        working=f"Every value from 0 to {shown} is equally likely, so P(under x) = x / {shown}.",
        premise=f"With a deadline of {bound.date}, {shown} from now"
        if date
        else f"Given only an upper bound of {shown}",
        subject="the wait" if date else "it",
        method="by an even spread from zero",
        name="Time from now" if date else "Amount",
        is_dated=bool(date),
    )


MODEL = Model(RULE, read)
