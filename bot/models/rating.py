"""Ranking scores for star ratings."""

from dataclasses import dataclass
from itertools import pairwise

from bot.core.smoothing import ranking_score
from bot.models.baseline import Baseline, Finding, Model
from bot.reading.measures import smoothing
from bot.reading.naming import telling
from bot.reading.questions import Question
from bot.reading.reviews import Item, Reviews, read_reviews
from bot.reading.sheet import Sheet
from bot.render.amounts import exact
from bot.render.lines import listed
from bot.render.numbers import DIGITS, digits_to_tell_apart, number
from bot.reply import Bars, Result, Rule
from bot.track_record import RECORDS

RULE = Rule(
    name="rating",
    title="Ratings",
    purpose="A fair ranking of things with few reviews against things with many.",
    examples=(
        "4.66/5 from 3 reviews",
        "A 4.4/5 (286) vs B 4.66/5 (3)",
        "5★:4 4★:1 3★:3",
        "4.9 stars from 7 reviews, typical 4.2",
    ),
    formula="On a scale of 1 to K: (mean·n + Kα·m)/(n + Kα), where m is the middle of the scale or your "
    "`typical`.",
    assumes="That an item with no reviews deserves the middle of the scale, or the typical rating that "
    "you give.",
    misleads="As a prediction: most sites' ratings are near 4, not 3, so say `typical 4.2`. It can't see "
    "fake reviews.",
    record=RECORDS["rating"],
)
_MOST_IN_HEADLINE = 8


def _evidence(item: Item) -> str:
    return f"{number(item.mean)} from {exact(item.reviews)}" if item.mean else "unrated"


@dataclass
class Rating(Baseline):
    reviews: Reviews
    alpha: float

    def __post_init__(self) -> None:
        items, scale, typical = self.reviews.items, self.reviews.scale, self.reviews.typical
        self.scores = [
            ranking_score(item.mean or 0, item.reviews, scale, self.alpha, typical) for item in items
        ]
        are_distinct = len({number(score) for score in self.scores}) == len(set(self.scores))
        digits = DIGITS if are_distinct else digits_to_tell_apart(self.scores)
        self.shown = [number(score, digits) for score in self.scores]
        self.padding = f"{number(scale * self.alpha)} imaginary votes of {number(typical or (scale + 1) / 2)}"
        clauses = (
            " vs ".join(f"{item.mean or 1:g}/{scale:g} from {item.reviews:.15g} reviews" for item in items),
            f"typical {typical or 0:g}" * bool(typical),
            f"smoothing {self.alpha:g}" * (self.alpha != 1),
        )
        self.command = ", ".join(filter(None, clauses))
        self.working = f"Each score is the mean of the real reviews together with {self.padding}."

    def _alone(self) -> tuple[str, str]:
        (item,), (shown,) = self.reviews.items, self.shown
        raw = (
            f"A raw {_evidence(item)} review{'s' * (item.reviews != 1)}"
            if item.mean
            else "With no reviews, it"
        )
        line = f"{raw} gets a ranking score of {shown} once {self.padding} are added, by Laplace's rule."
        return f"{shown} out of {self.reviews.scale:g}", line

    def _ranked(self) -> tuple[str, str]:
        items = self.reviews.items
        order = sorted(range(len(items)), key=lambda index: -self.scores[index])[:_MOST_IN_HEADLINE]
        headline = f"{items[order[0]].name} {self.shown[order[0]]}"
        for better, index in pairwise(order):
            sign = "=" if self.scores[better] == self.scores[index] else ">"
            headline += f" {sign} {items[index].name} {self.shown[index]}"
        raws = listed([f"{item.name} ({_evidence(item)})" for item in items], 3)
        line = f"Ranking scores for {raws}, each with {self.padding} added, by Laplace's rule."
        return headline + " > …" * (len(items) > len(order)), line

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        if question.kind in ("interval", "quantile") or question.clause.has("CHANCE", "P_OPEN"):
            raise self.cannot_answer(question, "Ratings give a ranking score, but no chances or intervals.")
        sheet.use([*question.clause.words("OR", "AFTER"), *telling(question.clause.parts)])
        sheet.use(word for word in question.clause.words("UNSUPPORTED") if word.key in ("higher", "worse"))
        items, scores = self.reviews.items, tuple(self.scores)
        names = tuple(item.name if len(items) > 1 else "Score" for item in items)
        bars = Bars("scores", names, scores, raw=tuple(item.mean for item in items), scale=self.reviews.scale)
        headline, line = self._ranked() if len(items) > 1 else self._alone()
        return Finding(Result("scores", scores, None, headline, line), bars)


def read(sheet: Sheet) -> Rating | None:
    kinds = {figure.kind for figure in sheet.figures}
    if not kinds or not kinds <= {"", "star", "times", "range"}:
        return None
    alpha = smoothing(sheet)
    reviews = read_reviews(sheet)
    return Rating(reviews, alpha) if reviews else None


MODEL = Model(RULE, read, needs_facts=True)
