"""Answers a Request with the model that its evidence picks."""

import math
from dataclasses import dataclass, replace

from bot import limits
from bot.core.errors import Cause, Impossible
from bot.meaning.days import Day
from bot.meaning.request import Belief, Request, Unanswerable
from bot.models.baseline import Baseline, Finding, FormulaFails, Setting
from bot.models.catalogue import MODELS
from bot.models.claims import odds_ratio
from bot.models.values import check_at_most
from bot.reply import Rule

_TAKERS = {kind: (model.rule, take) for model in MODELS for kind, take in model.takes.items()}
_IMPOSSIBLE = {
    Cause.DIVISION_BY_ZERO: "That divides by zero.",
    Cause.LOG_OF_NON_POSITIVE: "That takes the log of something that can be zero or negative.",
    Cause.ROOT_OF_NEGATIVE: "That takes a root of something that can be negative.",
    Cause.TOO_LARGE: "Those numbers are too extreme for me to get right.",
    Cause.MAGNITUDE: limits.TOO_EXTREME,
}


@dataclass(frozen=True)
class Solution:
    request: Request
    rule: Rule
    baseline: Baseline
    findings: list[Finding]

    @property
    def values(self) -> list[float]:
        return [value for finding in self.findings for value in finding.result.values]


def _findings(request: Request, baseline: Baseline) -> list[Finding]:
    findings = [baseline.answer(question) for question in request.questions or (baseline.usual,)]
    if claim := request.claim:
        findings.append(
            odds_ratio(claim, findings) if isinstance(claim, Belief) else baseline.percentile(claim)
        )
    return findings


def _told(request: Request) -> Request:
    return replace(request, questions=(), claim=None)


def solve(request: Request, now: Day, like: Solution | None = None) -> Solution:
    """Raises `Unanswerable`. `like` lends its baseline if the evidence is the same."""
    check_at_most(len(request.questions), limits.QUESTIONS, "questions")
    rule, take = _TAKERS[type(request.evidence)]
    try:
        if like and _told(like.request) == _told(request):
            baseline = like.baseline
        else:
            baseline = take(request.evidence, Setting(now, request.labels, request.is_textbook))
        solution = Solution(request, rule, baseline, _findings(request, baseline))
    except FormulaFails as fault:
        raise Unanswerable(
            str(fault), request, replace(request, is_textbook=not request.is_textbook)
        ) from None
    except Impossible as impossible:
        raise Unanswerable(_IMPOSSIBLE[impossible.cause]) from None
    except OverflowError:
        raise Unanswerable(limits.TOO_EXTREME) from None
    if not all(map(math.isfinite, solution.values)):
        raise Unanswerable(limits.TOO_EXTREME)
    return solution
