"""How good a forecast was, now that the truth is known."""

from statistics import fmean

from bot import limits
from bot.core.prices import brier, log_score
from bot.meaning.bets import Resolved, Score
from bot.meaning.questions import Question
from bot.meaning.request import Unanswerable
from bot.models.baseline import Baseline, Finding, Model, Setting
from bot.models.values import check_at_most
from bot.render.amounts import chance_as_typed, listed_chances
from bot.render.numbers import number
from bot.reply import Result, Rule

RULE = Rule(
    name="score",
    need="bet",
    title="A forecast's score",
    purpose="The Brier and log scores of forecasts that have resolved.",
    examples=("I said 70% and it happened, brier?", "I said 20% and it didn't happen, log score?"),
    formula="With q the chance that you gave to what happened, the Brier score is (1 − q)² and the log score "
    "is ln q. Several forecasts get the mean.",
    assumes="A question with two outcomes. Some sites add up both sides, which doubles the Brier score.",
    misleads="Over a few forecasts, which are mostly luck, and between people who had different questions.",
)


class Scored(Baseline):
    usual = Score()

    def __init__(self, resolved: Resolved, _: Setting) -> None:
        forecasts = resolved.forecasts
        check_at_most(len(forecasts), limits.DATAPOINTS, "forecasts")
        given = [each.chance if each.happened else 1 - each.chance for each in forecasts]
        self.brier, self.log = fmean(map(brier, given)), fmean(map(log_score, given))
        self.is_ruined = 0 in given
        self.working = f"What happened was given {listed_chances(given, 12)}."
        if forecasts[1:]:
            happened = sum(each.happened for each in forecasts)
            self.opening = f"{len(forecasts)} forecasts, of which {happened} happened, have a mean"
        else:
            outcome = "happened" if forecasts[0].happened else "didn't happen"
            self.opening = f"{chance_as_typed(forecasts[0].chance)} on something that {outcome} has a"

    def answer(self, question: Question) -> Finding:
        if not isinstance(question, Score):
            return super().answer(question)
        if question.is_log and self.is_ruined:
            raise Unanswerable(
                "What happened was given 0%, so the log score has no bottom.", question, Score()
            )
        log = "no log score, as the truth got 0%" if self.is_ruined else f"a log score of {number(self.log)}"
        line = (
            f"{self.opening} Brier score of {number(self.brier)} and {log}. "
            "0 is perfect, and saying 50% scores 0.25 and -0.693."
        )
        value = self.log if question.is_log else self.brier
        return Finding(Result("quantity", (value,), None, number(value), line))


MODEL = Model(RULE, {Resolved: Scored})
