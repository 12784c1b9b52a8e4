"""Offers the textbook's formula where it would change the headline much."""

import math
from dataclasses import replace

from bot.core.numerics import logit
from bot.meaning.days import Day
from bot.meaning.request import Request, Unanswerable
from bot.models.solving import Solution, solve
from bot.reply import Result

#: Odds, or amounts, that are this many times the other's.
_MUCH = 1.25


def _differ(ours: Result, theirs: Result) -> bool:
    pairs = zip(ours.values, theirs.values, strict=True)
    if ours.kind in ("probability", "percentile"):
        return any(abs(logit(one) - logit(other)) > math.log(_MUCH) for one, other in pairs)
    return any(not math.isclose(one, other, rel_tol=1 - 1 / _MUCH) for one, other in pairs)


def textbook_rival(solution: Solution, now: Day) -> list[Request]:
    if solution.request.is_textbook or not solution.baseline.is_calibrated:
        return []
    try:
        rival = solve(replace(solution.request, is_textbook=True), now)
    except Unanswerable:
        return []
    pairs = zip(solution.findings, rival.findings, strict=True)
    return [rival.request] * any(_differ(ours.result, theirs.result) for ours, theirs in pairs)
