"""Finds the one model that uses every part of a message, or the best reason why none does."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from bot.core.errors import Cause, Impossible
from bot.models.baseline import Baseline, Finding, Model
from bot.models.catalogue import MODELS
from bot.models.claims import check_claim, claim_in, question_in
from bot.reading import faults, intent
from bot.reading.measures import too_extreme
from bot.reading.questions import questions
from bot.reading.sheet import Layout, Sheet
from grammar.nodes import Clause, Figure, Formula, Message, Unreadable
from grammar.parsing import parse

_IMPOSSIBLE = {
    Cause.DIVISION_BY_ZERO: "That divides by zero.",
    Cause.LOG_OF_NON_POSITIVE: "That takes the log of something that can be zero or negative.",
    Cause.ROOT_OF_NEGATIVE: "That takes a root of something that can be negative.",
    Cause.TOO_LARGE: "Those numbers are too extreme for me to get right.",
}


@dataclass(frozen=True)
class Reading:
    model: Model
    baseline: Baseline
    findings: list[Finding]
    message: Message


@dataclass(frozen=True)
class _Failure:
    model: Model
    fault: Unreadable
    #: Whether the model used every figure of the evidence, so that the fault is the message's own.
    used_all: bool
    #: How much of the text it used. The model that got furthest knows best what is wrong.
    progress: int
    is_guess: bool

    @property
    def rank(self) -> tuple[bool, int, bool]:
        return self.used_all, self.progress, not self.is_guess


def _check_all_used(sheet: Sheet, clauses: list[Clause], baseline: Baseline) -> None:
    for clause in clauses:
        if part := sheet.leftover(clause):
            raise faults.unused(sheet, part, clause, baseline.command)


def _findings(sheet: Sheet, baseline: Baseline) -> list[Finding]:
    claim, asked = sheet.layout.claim, questions(sheet)
    if claim and all(question.kind != "chance" for question in asked) and (own := question_in(sheet, claim)):
        asked = [question for question in asked if question.kind != "open"] + [own]
    _check_all_used(sheet, sheet.statements, baseline)
    intent.check_is_not_chat(sheet, baseline.command)
    answered = [(question, baseline.answer(sheet, question)) for question in asked]
    findings = [finding for _, finding in answered]
    if claim:
        findings.append(check_claim(sheet, baseline, claim, answered))
    # A claim, or a question that adds nothing to the others, may still hold a word that matters.
    rest = [Clause(clause.parts) for clause in (*sheet.questions, *filter(None, [claim]))]
    _check_all_used(sheet, [question.clause for question in asked] + rest, baseline)
    if not all(math.isfinite(value) for finding in findings for value in finding.result.values):
        raise Impossible(Cause.MAGNITUDE)
    return findings


def _attempt(model: Model, layout: Layout) -> Reading | _Failure | None:
    sheet = Sheet(layout)
    try:
        baseline = model.read(sheet)
        if baseline is None:
            return None
        if model.needs_facts:
            intent.check_are_facts(sheet, baseline.command)
        return Reading(model, baseline, _findings(sheet, baseline), layout.message)
    except Unreadable as unreadable:
        fault = unreadable
    except Impossible as impossible:
        fault = Unreadable(cause) if (cause := _IMPOSSIBLE.get(impossible.cause)) else too_extreme(None)
    except OverflowError:
        fault = too_extreme(None)
    values = [
        part for clause in layout.statements for part in clause.parts if isinstance(part, Figure | Formula)
    ]
    used = [part for part in values if part in sheet.taken]
    # With no spot to blame, what is missing may be inside a question.
    used_all = used == values and (
        fault.span is not None or not any(clause.figures for clause in layout.questions)
    )
    progress = sum(part.end - part.start for part in used)
    return _Failure(model, fault, used_all, progress, layout.message.is_guess) if used else None


def _layouts(text: str, now: datetime) -> Iterator[Layout]:
    for message in parse(text):
        if claim := claim_in(message):
            yield Layout(message, now, claim)
        yield Layout(message, now)


def _only(readings: list[Reading], sheet: Sheet) -> Reading:
    numbers = {
        tuple(f"{value:.9g}" for finding in reading.findings for value in finding.result.values)
        for reading in readings
    }
    if len(numbers) > 1:
        titles = " or ".join(reading.model.rule.title for reading in readings)
        asked = "".join(f", {sheet.typed(clause)}" for clause in sheet.questions)
        offers = [reading.baseline.command + ending for ending in (asked, "") for reading in readings]
        raise Unreadable(f"That could call for either of two rules: {titles}.", None, *offers)
    return readings[0]


def choose(text: str, now: datetime) -> Reading:
    """Raises `Unreadable`."""
    failures: list[_Failure] = []
    plainest: Layout | None = None
    for layout in _layouts(text, now):
        models = [model for model in MODELS if model.takes_formulas or not layout.has_formula]
        attempts = [attempt for model in models if (attempt := _attempt(model, layout))]
        if readings := [attempt for attempt in attempts if isinstance(attempt, Reading)]:
            faults.check_spelling(Sheet(layout))
            return _only(readings, Sheet(layout))
        failed = [attempt for attempt in attempts if isinstance(attempt, _Failure)]
        if not (layout.message.is_lifted and plainest and plainest.figures):
            failures += failed
        if not (layout.message.is_guess or layout.claim):
            plainest = layout
            if any(failure.used_all for failure in failed):
                break
    assert plainest is not None
    sheet = Sheet(plainest)
    faults.check_spelling(sheet)
    best = max(failures, key=lambda failure: failure.rank, default=None)
    if not (best and best.used_all and not best.is_guess) and (fault := faults.unjoined(sheet)):
        raise fault
    if best:
        best.fault.examples = best.model.rule.examples
    raise faults.explained(sheet, best.fault if best else None)
