"""A known chance, tried again and again."""

from bot.core.known_counts import Binomial, Geometric
from bot.meaning.questions import Compare, Count, Measure, Question, Variable
from bot.meaning.repeats import BestOf, Repeats, Tries, TriesFor, TriesNeeded
from bot.meaning.request import Unanswerable
from bot.models.baseline import Finding, Model, Setting
from bot.models.quantity import Quantities, Quantity
from bot.models.regions import Region
from bot.models.tallying import how_many
from bot.models.values import whole
from bot.render.amounts import chance_as_typed, exact, exact_percent
from bot.render.numbers import number, percent
from bot.reply import Result, Rule
from bot.units import NO_UNIT

RULE = Rule(
    name="repeats",
    need="how often",
    title="A known chance, repeated",
    purpose="What one chance comes to over many tries, or over a series.",
    examples=(
        "5% each try, p(at least 1 in 20 tries)",
        "60% per game, best of 7",
        "5% each try, how many tries for 90%?",
    ),
    formula="The count in n tries is binomial, so at least one has 1 − (1 − p)^n. A best of n is won with "
    "more than half of n.",
    assumes="That the chance is known, and is the same on every try whatever came before.",
    misleads="When tries share a cause, or the chance is itself a guess: both make all and none likelier.",
)


class Repeated(Quantities):
    usual = Measure(TriesNeeded())

    def __init__(self, repeats: Repeats, setting: Setting) -> None:
        self.chance, self.now, shown = repeats.chance, setting.now, chance_as_typed(repeats.chance)
        self.score = repeats.score
        self.odds = self.chance / (1 - self.chance)
        self.premise = f"At {shown}{''.join(f' for “{word}”' for word in setting.labels)} per {repeats.trial}"
        self.working = f"P(k in n) = C(n, k) × {shown}^k × {chance_as_typed(1 - self.chance)}^(n − k)."

    def quantity(self, of: Variable) -> Quantity:
        needed = Quantity(
            distribution=Geometric(self.chance),
            unit=NO_UNIT,
            now=self.now,
            premise=self.premise,
            subject="the number it takes to get one",
            method="if each is independent",
            name="Tries to the first success",
        )
        if not isinstance(of, Count):
            return needed
        if not whole(of.trials, of):
            raise Unanswerable("That asks about no tries at all.", of)
        count = f"{'number of misses' if of.is_opposite else 'count'} in {exact(of.trials)}"
        needed.distribution = Binomial(of.trials, 1 / self.odds if of.is_opposite else self.odds)
        needed.subject, needed.name, needed.method = f"the {count}", count.capitalize(), "by the binomial"
        return needed

    def _so_many(self, event: Compare, of: Count) -> Finding:
        count = self.quantity(of)
        region, words = how_many(count, event, of.trials)
        among = (
            "in " * (not words.endswith("all")) + exact(of.trials) + " going the other way" * of.is_opposite
        )
        expected = number(count.distribution.mean())
        return count.chance_of(region, f"the chance of {words} {among} ({expected} expected) is")

    def _series(self, series: BestOf) -> Finding:
        games, score = whole(series.games, series), [whole(games, series) for games in self.score]
        if games % 2 == 0:
            others = (BestOf(size, series.is_opposite) for size in (games - 1, games + 1) if size > 0)
            raise Unanswerable(
                f"A best of {exact(games)} can end level. It takes an odd number.", series, *others
            )
        needed, standing = games // 2 + 1, "–".join(map(exact, score))
        if max(score) >= needed:
            raise Unanswerable(f"At {standing}, a best of {exact(games)} is already over.", series)
        region = Region("<" if series.is_opposite else "≥", needed - score[0])
        words = f"{'losing' if series.is_opposite else 'winning'} a best of {exact(games)}"
        words += f" from {standing}" * any(score) + f" (first to {exact(needed)})"
        return self.quantity(Tries(games - sum(score))).chance_of(region, f"the chance of {words} is")

    def _tries_for(self, question: TriesFor) -> Finding:
        if not 0 < question.level < 1:
            cause = "No number of tries makes it certain. Ask for a chance between 0% and 100%."
            raise Unanswerable(cause, question, TriesFor(level=0.99))
        needed = self.quantity(TriesNeeded())
        tries = needed.distribution.quantile(question.level)
        reached = percent(needed.distribution.at_most(tries))
        line = needed.line(
            f"{exact(tries)} are the fewest that give a {exact_percent(question.level)} chance of at least "
            f"one (they give {reached})"
        )
        return Finding(Result("quantity", (tries,), None, exact(tries), line), needed.curve((1, tries)))

    def answer(self, question: Question) -> Finding:
        match question:
            case Compare(of=Count() as of):
                return self._so_many(question, of)
            case BestOf():
                return self._series(question)
            case TriesFor():
                return self._tries_for(question)
        return super().answer(question)


MODEL = Model(RULE, {Repeats: Repeated})
