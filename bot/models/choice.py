"""Finds the one model that uses every part of a message, or the best reason why none does."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from bot.core.errors import Cause, Impossible
from bot.models.baseline import Baseline, Finding, Model
from bot.models.catalogue import MODELS
from bot.models.claims import check_claim, claim_in, question_in
from bot.reading import faults
from bot.reading.measures import too_extreme
from bot.reading.questions import questions
from bot.reading.sheet import Layout, Sheet
from bot.render.amounts import clipped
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
    fault: Unreadable
    #: Whether the model used every figure of the evidence, so that the fault is the message's own.
    is_final: bool
    taken: int


def _check_all_used(sheet: Sheet, clauses: list[Clause], baseline: Baseline) -> None:
    for clause in clauses:
        if part := sheet.leftover(clause):
            raise faults.unused(sheet, part, clause, baseline.command)


def _findings(sheet: Sheet, baseline: Baseline) -> list[Finding]:
    claim = sheet.layout.claim
    asked = questions(sheet)
    if claim and not any(question.kind == "chance" for question in asked) and (own := question_in(sheet, claim)):
        asked = [question for question in asked if question.kind != "open"] + [own]
    _check_all_used(sheet, [clause for clause in sheet.statements if not clause.has("POOL")], baseline)
    answered = [(question, baseline.answer(sheet, question)) for question in asked]
    findings = [finding for _, finding in answered]
    if claim:
        findings.append(check_claim(sheet, baseline, claim, answered))
    # A clause that asks nothing of its own may still hold a word that matters.
    idle = [Clause(clause.parts) for clause in sheet.questions if not any(clause.parts[0] in q.clause.parts for q in asked)]
    _check_all_used(sheet, [*sheet.statements, *(q.clause for q in asked), *idle, *([Clause(claim.parts)] if claim else [])], baseline)
    if not all(math.isfinite(value) for finding in findings for value in finding.result.values):
        raise Impossible(Cause.MAGNITUDE)
    return findings


def _attempt(model: Model, layout: Layout) -> Reading | _Failure | None:
    sheet = Sheet(layout)
    try:
        baseline = model.read(sheet)
        return baseline and Reading(model, baseline, _findings(sheet, baseline), layout.message)
    except Unreadable as unreadable:
        fault = unreadable
    except (Impossible, OverflowError) as error:
        cause = _IMPOSSIBLE.get(error.cause) if isinstance(error, Impossible) else None
        fault = Unreadable(cause) if cause else too_extreme(None)
    values = [part for clause in layout.statements for part in clause.parts if isinstance(part, Figure | Formula)]
    is_final = all(part in sheet.taken for part in values) and not any(q.figures for q in layout.questions if fault.span is None)
    return _Failure(fault, is_final, sum(part.end - part.start for part in values if part in sheet.taken))


def _layouts(text: str, now: datetime) -> Iterator[Layout]:
    for message in parse(text):
        if claim := claim_in(message):
            yield Layout(message, now, claim)
        yield Layout(message, now)


def _values(reading: Reading) -> list[str]:
    return [f"{value:.9g}" for finding in reading.findings for value in finding.result.values]


def _only(readings: list[Reading], layout: Layout) -> Reading:
    if any(_values(reading) != _values(readings[0]) for reading in readings):
        asked = "".join(f", {clipped(layout.message.text[slice(*clause.span)], 80)}" for clause in layout.questions)
        names = " or ".join(reading.model.rule.title for reading in readings)
        offers = [reading.baseline.command + ending for ending in (asked, "") for reading in readings]
        raise Unreadable(f"That could call for either of two rules: {names}.", None, *offers)
    return readings[0]


def choose(text: str, now: datetime) -> Reading:
    """Raises `Unreadable`."""
    best: _Failure | None = None
    first: Layout | None = None
    for layout in _layouts(text, now):
        if first is None:
            first = layout
            faults.check_spelling(Sheet(layout))
        attempts = [attempt for model in MODELS if (attempt := _attempt(model, layout))]
        if readings := [attempt for attempt in attempts if isinstance(attempt, Reading)]:
            return _only(readings, layout)
        for failure in attempts:
            if isinstance(failure, _Failure) and (not best or (failure.is_final, failure.taken) > (best.is_final, best.taken)):
                best = failure
        if best and best.is_final and not layout.message.numbered_names and best.taken:
            break
    assert first is not None
    raise faults.explained(Sheet(first), best.fault if best and best.taken else None)
