"""Additive smoothing: Laplace's rule for any number of outcomes."""

from bot import limits
from bot.core.smoothing import shares
from bot.meaning.evidence import Counts
from bot.meaning.questions import OneOf, Question, Shares
from bot.meaning.request import Unanswerable
from bot.models.baseline import Baseline, Finding, Model, Setting, fraction, probability
from bot.models.values import check_at_most, smoothed, whole
from bot.render.amounts import exact
from bot.render.lines import first_few
from bot.render.numbers import percent
from bot.reply import Bars, Result, Rule

RULE = Rule(
    name="categorical",
    need="how often",
    title="Several outcomes",
    purpose="Each outcome's chance next time, including those not seen yet.",
    examples=(
        "counts red 3, green 0, blue 1",
        "10 wins, 4 draws, 6 losses, p(draw)",
        "5 options, C picked once",
    ),
    formula="Each of K outcomes has (count + α)/(n + Kα). Unnamed outcomes have a count of 0.",
    assumes="That the list of outcomes is complete, and that all were equally likely beforehand.",
    misleads="When an outcome is missing from the list, or when K is large beside the number of "
    "observations.",
)


class Categorical(Baseline):
    usual = Shares()

    def __init__(self, evidence: Counts, _: Setting) -> None:
        self.names, self.alpha = evidence.names, smoothed(evidence.smoothing)
        outcomes = whole(evidence.options, evidence)
        check_at_most(outcomes, limits.OUTCOMES, "outcomes")
        if outcomes < max(2, len(self.names)):
            raise Unanswerable(f"That needs at least {max(2, len(self.names))} options.", evidence)
        self.unnamed = int(outcomes) - len(self.names)
        self.counts = [whole(count, evidence) for count in evidence.counts] + [0.0] * self.unnamed
        self.whole = sum(self.counts) + self.alpha * outcomes
        self.shares = shares(self.counts, self.alpha)
        self.seen = exact(sum(self.counts))
        self.working = (
            f"Each outcome has (its count + {self.alpha:g})/({self.seen} + {outcomes:g} × {self.alpha:g})."
        )

    def _bars(self, asked: tuple[int, ...] = ()) -> Bars:
        others = [f"{'Other' if self.names else 'Option'} {index + 1}" for index in range(self.unnamed)]
        return Bars("shares", (*self.names, *others), tuple(self.shares), asked)

    def _all(self) -> Finding:
        shown = [f"{name} {percent(share)}" for name, share in zip(self.names, self.shares, strict=False)]
        shown = [first_few(shown)] if shown else []
        if self.unnamed:
            others = f"the other {self.unnamed}: " if self.unnamed > 1 else "the other: "
            shown.append(others * bool(self.names) + percent(self.shares[-1]) + " each" * (self.unnamed > 1))
        line = (
            f"Adding {self.alpha:g} to each of the {len(self.counts)} counts makes {exact(self.whole)} "
            f"in all rather than {self.seen}, and these are the shares of that, by Laplace's rule."
        )
        return Finding(Result("shares", tuple(self.shares), None, ", ".join(shown), line), self._bars())

    def _one_of(self, question: OneOf) -> Finding:
        """A name that wasn't counted is one of the unnamed outcomes."""
        known = [*self.names, *[name for name in question.names if name not in self.names][: self.unnamed]]
        if strangers := [name for name in question.names if name not in known]:
            cause = f"“{strangers[0]}” isn't one of the outcomes that you counted."
            raise Unanswerable(cause, question, *(OneOf((name,)) for name in self.names[:2]), None)
        asked = {known.index(name) for name in question.names}
        chosen = tuple(index for index in range(len(self.counts)) if (index in asked) != question.is_opposite)
        count = sum(self.counts[index] for index in chosen)
        weight = count + self.alpha * len(chosen)
        name = (
            "anything but " * question.is_opposite + " or ".join(question.names[:3]) + " …" * (len(asked) > 3)
        )
        line = (
            f"With {exact(count)} of {self.seen} for {name}, and {len(self.counts)} possible outcomes, "
            f"its chance next time is {fraction(weight, self.whole)}, by Laplace's rule."
        )
        return probability(weight / self.whole, (self.whole - weight) / self.whole, line, self._bars(chosen))

    def answer(self, question: Question) -> Finding:
        if isinstance(question, OneOf):
            return self._one_of(question)
        return self._all() if isinstance(question, Shares) else super().answer(question)


MODEL = Model(RULE, {Counts: Categorical})
