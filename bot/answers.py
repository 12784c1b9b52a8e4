"""A solution as the `Answer` that front ends get."""

from collections.abc import Iterable
from dataclasses import replace

from bot import limits
from bot.choice import Answered
from bot.meaning.questions import Chance
from bot.models.solving import Solution
from bot.render.lines import fitted
from bot.reply import Answer, Bars, Curve


def _chart(solution: Solution) -> Curve | Bars | None:
    """The first question's chart, with any claim marked on it."""
    charts = [finding.chart for finding in solution.findings if finding.chart]
    if len(charts) > 1 and isinstance(first := charts[0], Curve) and isinstance(last := charts[-1], Curve):
        is_same_axis = (first.quantity, first.unit) == (last.quantity, last.unit)
        return first if last.claim is None else replace(first, claim=last.claim) if is_same_axis else last
    return charts[0] if charts else None


def answer_of(answered: Answered, suggestions: Iterable[str] = ()) -> Answer:
    solution = answered.solution
    results = (finding.result for finding in solution.findings)
    return Answer(
        request=solution.request,
        rule=solution.rule,
        results=tuple(
            replace(r, line=fitted(r.line, limits.LINE_CHARACTERS))
            if len(r.line) > limits.LINE_CHARACTERS
            else r
            for r in results
        ),
        working=" ".join(filter(None, [solution.baseline.working, *(f.working for f in solution.findings)])),
        suggestions=tuple(offer for offer in suggestions if len(offer) <= limits.SUGGESTION_CHARACTERS),
        chart=_chart(solution),
        estimate=None
        if any(isinstance(q, Chance) for q in solution.request.questions)
        else solution.findings[0].estimate,
    )
