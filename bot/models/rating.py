"""Ranking scores for star ratings."""

from itertools import pairwise
from string import ascii_uppercase

from bot import limits
from bot.core.smoothing import ranking_score
from bot.meaning.evidence import Item, Ratings
from bot.meaning.questions import Question, Shares
from bot.meaning.request import Unanswerable
from bot.models.baseline import Baseline, Finding, Model, Setting
from bot.models.values import check_at_most, smoothed, whole
from bot.render.amounts import exact
from bot.render.lines import listed
from bot.render.numbers import DIGITS, digits_to_tell_apart, number
from bot.reply import Bars, Result, Rule
from bot.track_record import RECORDS

RULE = Rule(
    name="rating",
    need="how big",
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


def _check(ratings: Ratings) -> None:
    check_at_most(len(ratings.items), limits.OUTCOMES, "items")
    if whole(ratings.scale, ratings) < 2:
        raise Unanswerable("A scale of ratings runs from 1 to at least 2.", ratings)
    for item in ratings.items:
        whole(item.reviews, ratings)
    for mean in (*(item.mean for item in ratings.items), ratings.typical):
        if mean is not None and not 1 <= mean <= ratings.scale:
            raise Unanswerable(
                f"A rating of {exact(mean)} is off a scale of 1 to {ratings.scale:g}.", ratings
            )


class Rating(Baseline):
    usual = Shares()

    def __init__(self, ratings: Ratings, _: Setting) -> None:
        _check(ratings)
        scale, typical, alpha = ratings.scale, ratings.typical, smoothed(ratings.smoothing)
        self.scale = scale
        self.items = [
            item._replace(name=item.name or ascii_uppercase[index : index + 1] or f"#{index + 1}")
            for index, item in enumerate(ratings.items)
        ]
        self.scores = [
            ranking_score(item.mean or 0, item.reviews, scale, alpha, typical) for item in self.items
        ]
        are_distinct = len({number(score) for score in self.scores}) == len(set(self.scores))
        digits = DIGITS if are_distinct else digits_to_tell_apart(self.scores)
        self.shown = [number(score, digits) for score in self.scores]
        self.padding = f"{number(scale * alpha)} imaginary votes of {number(typical or (scale + 1) / 2)}"
        self.working = f"Each score is the mean of the real reviews together with {self.padding}."

    def _alone(self) -> tuple[str, str]:
        (item,), (shown,) = self.items, self.shown
        raw = (
            f"A raw {_evidence(item)} review{'s' * (item.reviews != 1)}"
            if item.mean
            else "With no reviews, it"
        )
        line = f"{raw} gets a ranking score of {shown} once {self.padding} are added, by Laplace's rule."
        return f"{shown} out of {self.scale:g}", line

    def _ranked(self) -> tuple[str, str]:
        items = self.items
        order = sorted(range(len(items)), key=lambda index: -self.scores[index])[:_MOST_IN_HEADLINE]
        headline = f"{items[order[0]].name} {self.shown[order[0]]}"
        for better, index in pairwise(order):
            sign = "=" if self.scores[better] == self.scores[index] else ">"
            headline += f" {sign} {items[index].name} {self.shown[index]}"
        raws = listed([f"{item.name} ({_evidence(item)})" for item in items], 3)
        line = f"Ranking scores for {raws}, each with {self.padding} added, by Laplace's rule."
        return headline + " > …" * (len(items) > len(order)), line

    def answer(self, question: Question) -> Finding:
        if not isinstance(question, Shares):
            raise Unanswerable("Ratings give a ranking score, but no chances or intervals.", question, None)
        items, scores = self.items, tuple(self.scores)
        names = tuple(item.name if len(items) > 1 else "Score" for item in items)
        bars = Bars("scores", names, scores, raw=tuple(item.mean for item in items), scale=self.scale)
        headline, line = self._ranked() if len(items) > 1 else self._alone()
        return Finding(Result("scores", scores, None, headline, line), bars)


MODEL = Model(RULE, {Ratings: Rating})
