"""Whether the chances of rival outcomes add up, and what they are once they do."""

import math

from bot import limits
from bot.meaning.chances import AddsUp, Book
from bot.meaning.questions import Question, Shares
from bot.meaning.request import Unanswerable
from bot.models.baseline import Baseline, Finding, Model, Setting
from bot.models.values import check_at_most
from bot.render.amounts import chance_as_typed, listed_chances
from bot.render.lines import first_few
from bot.render.numbers import number, percent
from bot.reply import Bars, Result, Rule

RULE = Rule(
    name="book",
    need="check",
    title="Do they add up?",
    purpose="Totals the chances of rival outcomes, normalises them, or removes a bookmaker's margin.",
    examples=("45%, 30%, 20%, 12%, do these add up?", "normalise 45%, 30%, 20%, 12%", "no vig -150, +130"),
    formula="The total is the sum of the chances. To normalise, each is divided by it.",
    assumes="That exactly one outcome happens, and that any excess is spread over them in proportion.",
    misleads="When an outcome is missing, or two can both happen. Bookmakers also load more of their margin "
    "on long shots, which stay overstated.",
)


class Totalled(Baseline):
    usual = AddsUp()

    def __init__(self, book: Book, _: Setting) -> None:
        check_at_most(len(book.chances), limits.OUTCOMES, "outcomes")
        self.book, self.total = book, round(math.fsum(book.chances), 13)
        if not self.total:
            raise Unanswerable("Every one of those chances is 0%, but one outcome has to happen.", book)
        self.shares = tuple(chance / math.fsum(book.chances) for chance in book.chances)
        self.shown = f"{number(100 * self.total, 4)}%"
        self.sum = f"{listed_chances(book.chances, 6)} add up to {self.shown}"
        self.working = f"{self.sum}, so each normalised chance is its own over {number(self.total, 4)}."

    def _bars(self, values: tuple[float, ...]) -> Bars:
        typed = tuple(f"#{place} ({chance_as_typed(p)})" for place, p in enumerate(self.book.chances, 1))
        return Bars("shares", self.book.names or typed, values)

    def _total(self) -> Finding:
        excess = 100 * (self.total - 1)
        points = f"{number(abs(excess))} point{'s' * (number(abs(excess)) != '1')}"
        if not excess:
            verdict = ", as they should if exactly one of them happens."
        elif excess > 0:
            verdict = f": {points} too many if only one can happen. In a book, that is the margin."
        else:
            verdict = f": {points} short, which is what they leave for any other outcome."
        result = Result("quantity", (self.total,), None, self.shown, self.sum + verdict)
        return Finding(result, self._bars(self.book.chances))

    def _normalised(self) -> Finding:
        names = self.book.names or [""] * len(self.shares)
        shown = [f"{name} {percent(share)}".strip() for name, share in zip(names, self.shares, strict=True)]
        line = f"{self.sum}; each is divided by that, so that they add up to 100%."
        return Finding(Result("shares", self.shares, None, first_few(shown), line), self._bars(self.shares))

    def answer(self, question: Question) -> Finding:
        if isinstance(question, AddsUp):
            return self._total()
        return self._normalised() if isinstance(question, Shares) else super().answer(question)


MODEL = Model(RULE, {Book: Totalled})
