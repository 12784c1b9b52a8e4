"""Ranking scores for star ratings."""

from dataclasses import dataclass

from bot.core.smoothing import ranking_score
from bot.models.baseline import Baseline, Finding, Model
from bot.reading.measures import smoothing
from bot.reading.naming import telling
from bot.reading.questions import Question
from bot.reading.reviews import Item, Reviews, read_reviews
from bot.reading.sheet import Sheet
from bot.render.amounts import exact
from bot.render.numbers import digits_to_tell_apart, number
from bot.reply import Bars, Result, Rule
from bot.track_record import RECORDS
from bot.units import Unit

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
    formula="On a scale of 1 to K: (mean·n + Kα·m)/(n + Kα), where m is the middle of the scale or your `typical`.",
    assumes="That an item with no reviews deserves the middle of the scale, or the typical rating that you give.",
    misleads="As a prediction: most sites' ratings are near 4, not 3, so say `typical 4.2`. It can't see fake reviews.",
    record=RECORDS["rating"],
)
_MOST_IN_HEADLINE = 8


def _raw(item: Item) -> str:
    if item.mean is None:
        return "no reviews"
    return f"{number(item.mean)} from {exact(item.reviews, Unit())} review{'s' * (item.reviews != 1)}"


@dataclass
class Rating(Baseline):
    reviews: Reviews
    alpha: float

    def __post_init__(self) -> None:
        scale, typical = self.reviews.scale, self.reviews.typical
        self.scores = [
            ranking_score(item.mean or 0, item.reviews, scale, self.alpha, typical)
            for item in self.reviews.items
        ]
        self.padding = f"{number(scale * self.alpha)} imaginary votes of {number(typical or (scale + 1) / 2)}"
        each = (
            f"{item.mean:g}/{scale:g} from {item.reviews:.15g} reviews" if item.mean else "no reviews"
            for item in self.reviews.items
        )
        self.command = (
            " vs ".join(each)
            + f", typical {typical or 0:g}" * bool(typical)
            + f", smoothing {self.alpha:g}" * (self.alpha != 1)
        )
        self.working = f"Each score is the mean of the real reviews together with {self.padding}."

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        if question.kind not in ("open", "mean", "summary") and (
            question.kind != "chance" or question.clause.has("CHANCE", "P_OPEN")
        ):
            raise self.cannot_answer(question, "Ratings give a ranking score, but no chances or intervals.")
        sheet.use([*question.clause.words("OR"), *telling(question.clause.parts)])
        items, scale = self.reviews.items, self.reviews.scale
        shown = [
            number(
                score,
                digits_to_tell_apart(self.scores)
                if len({round(s, 2) for s in self.scores}) < len(set(self.scores))
                else 3,
            )
            for score in self.scores
        ]
        bars = Bars(
            "scores",
            tuple(item.name if len(items) > 1 else "Score" for item in items),
            tuple(self.scores),
            raw=tuple(item.mean for item in items),
            scale=scale,
        )
        if len(items) == 1:
            headline = f"{shown[0]} out of {scale:g}"
            line = f"A raw {_raw(items[0])}" if items[0].mean else "Having no reviews, it"
            line += f" gets a ranking score of {shown[0]} once {self.padding} are added, by Laplace's rule."
        else:
            order = sorted(range(len(items)), key=lambda index: -self.scores[index])
            headline = f"{items[order[0]].name} {shown[order[0]]}"
            for better, index in zip(order, order[1:_MOST_IN_HEADLINE], strict=False):
                headline += f" {'=' if self.scores[better] == self.scores[index] else '>'} {items[index].name} {shown[index]}"
            headline += " > …" * (len(items) > _MOST_IN_HEADLINE)
            raws = ", ".join(
                f"{item.name} {number(item.mean) if item.mean else '–'} from {number(item.reviews)}"
                for item in items[:3]
            )
            line = f"Ranking scores for {raws}{' …' * (len(items) > 3)}, each with {self.padding} added, by Laplace's rule."
        return Finding(Result("scores", tuple(self.scores), None, headline, line), bars)


def read(sheet: Sheet) -> Rating | None:
    if not sheet.figures or any(
        figure.kind not in ("", "star", "times", "range") for figure in sheet.figures
    ):
        return None
    if not (
        sheet.says("STAR", "RATED", "REVIEWS", "OPEN", "RANK", "PEOPLE")
        or sheet.asks("RANK")
        or any(f.kind == "star" for f in sheet.figures)
    ):
        return None
    alpha = smoothing(sheet)
    reviews = read_reviews(sheet, [figure for figure in sheet.figures if figure not in sheet.taken])
    if reviews:
        sheet.use(sheet.words("OR", "ANOTHER"))
    return Rating(reviews, alpha) if reviews else None


MODEL = Model(RULE, read, needs_facts=True)
