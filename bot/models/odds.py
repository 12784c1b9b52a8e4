"""One chance, in every form that people quote it."""

import math
from collections.abc import Callable
from fractions import Fraction

from bot.core.errors import Cause, Impossible
from bot.core.numerics import logit
from bot.core.prices import moneyline
from bot.meaning.chances import InForm, Price
from bot.meaning.questions import Holds, Question
from bot.models.baseline import Baseline, Finding, Model, Setting, probability
from bot.render.amounts import chance_as_typed
from bot.render.lines import listed
from bot.render.numbers import in_words, number
from bot.reply import Rule

RULE = Rule(
    name="odds",
    need="bet",
    title="Odds and prices",
    purpose="Turns betting odds into a probability, and back.",
    examples=("+150", "20% as odds", "5 to 2 against", "decimal odds 2.5", "fractional odds 9/4"),
    formula="Decimal odds d are 1/d. Fractional odds a/b are against: b/(a + b). A moneyline +m is 100/(m + "
    "100), and −m is m/(m + 100). Log odds are natural.",
    assumes="That the price is fair.",
    misleads="A bookmaker's price includes a margin, so it overstates the chance. Give both sides to remove "
    "it: `no vig -150, +130`.",
)
_LARGEST_DENOMINATOR = 20


def _pair(ratio: float) -> tuple[str, str]:
    """A ratio of 1 or more, in small whole numbers if it has them."""
    near = Fraction(ratio).limit_denominator(_LARGEST_DENOMINATOR)
    if math.isclose(near, ratio, rel_tol=1e-9) and near.numerator < 100:
        return str(near.numerator), str(near.denominator)
    return number(ratio), "1"


def _odds(chance: float) -> str:
    if chance == 0.5:
        return "evens"
    longer = max(chance, 1 - chance) / min(chance, 1 - chance)
    return f"{':'.join(_pair(longer))} {'against' if chance < 0.5 else 'in favour'}"


def _fractional(chance: float) -> str:
    longer = max(chance, 1 - chance) / min(chance, 1 - chance)
    return "/".join(_pair(longer)[:: 1 if chance < 0.5 else -1])


def _moneyline(chance: float) -> str:
    line = round(moneyline(chance))
    return f"{line:+}" if abs(line) < 1e6 else "+" * (line > 0) + number(line)


_FORMS: dict[str, Callable[[float], str]] = {
    "odds": _odds,
    "1 in n": lambda chance: f"1 in {in_words(1 / chance)}",
    "decimal odds": lambda chance: number(1 / chance, 3 if chance < 0.9 else 5),
    "fractional odds": _fractional,
    "moneyline": _moneyline,
    "log odds": lambda chance: number(logit(chance)),
}


class Quoted(Baseline):
    usual = Holds()

    def __init__(self, price: Price, _: Setting) -> None:
        if 1 - price.chance == 1:
            raise Impossible(Cause.TOO_LARGE)
        self.chance, shown = price.chance, chance_as_typed(price.chance)
        self.working = f"The odds against are (1 − {shown})/{shown}, and the decimal odds are one more."

    def answer(self, question: Question) -> Finding:
        if not isinstance(question, Holds):
            return super().answer(question)
        chance = 1 - self.chance if question.is_opposite else self.chance
        forms = {name: show(chance) for name, show in _FORMS.items()}
        headline = forms[question.form] if isinstance(question, InForm) else ""
        plain = [forms.pop("odds"), forms.pop("1 in n")][: 1 + (chance <= 0.5)]
        others = listed([f"{name.replace('l odds', 'l')} {shown}" for name, shown in forms.items()])
        opening = "The other side's" if question.is_opposite else "A"
        line = f"{opening} chance of {chance_as_typed(chance)} is {', or '.join(plain)}: {others}."
        return probability(chance, 1 - chance, line, headline=headline)


MODEL = Model(RULE, {Price: Quoted})
