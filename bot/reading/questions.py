"""What a message asks, whatever the model."""

from dataclasses import dataclass
from typing import Literal

from bot import limits
from bot.reading.sheet import Sheet
from grammar.nodes import Clause, Figure, Interval, InUnit, Quantile, Unreadable, Word, class_of

Kind = Literal["chance", "interval", "quantile", "mean", "summary", "open"]
_LEAST_TAIL = 1e-12


@dataclass(frozen=True)
class Question:
    #: `open` is whatever the model answers unasked.
    kind: Kind
    clause: Clause
    level: float = 0.5
    in_unit: InUnit | None = None

    def without(self, figure: Figure | None) -> "Question":
        """What is asked once a model has taken the figure that says when. `next year?` alone is a summary."""
        rest = Clause([part for part in self.clause.parts if part is not figure], True, self.clause.span)
        is_open = self.kind == "chance" and not rest.figures and not rest.has("CHANCE", "P_OPEN")
        return Question("summary" if is_open else self.kind, rest, self.level, self.in_unit)


def _sure_level(sheet: Sheet, head: Quantile, clause: Clause) -> float:
    """`99% sure by when` is the upper quantile; `99% sure it lasts how long` is the lower."""
    upper = sheet.use(clause.words("BY", "BEFORE", "WITHIN", "BELOW", "AT_MOST", "BOUND", "UNTIL"))
    lower = sheet.use(clause.words("ABOVE", "AT_LEAST"))
    if not upper and not lower:
        upper, lower = clause.has("ENDS", "DEAD", "TAKES", "HAPPENS"), clause.has("CONTINUES")
        upper |= not lower and any(word.key.startswith("when") for word in clause.words("HOW_MUCH"))
    elif upper and clause.has("CONTINUES"):
        upper, lower = False, clause.has("UNTIL")
    negated = sheet.negation(clause)
    if upper == lower:
        offers = (sheet.edited(clause.span, f"p{100 * level:.10g}") for level in (head.level, 1 - head.level))
        raise Unreadable(
            f"{sheet.quoted(head)} could mean sure that it's below, or above.", head.span, *offers
        )
    return head.level if upper != negated else 1 - head.level


def _measure(sheet: Sheet, head: Interval | Quantile, clause: Clause) -> tuple[Kind, float]:
    if not _LEAST_TAIL < head.level < 1 - _LEAST_TAIL:
        wanted = "90% CI" if isinstance(head, Interval) else "p95"
        cause = f"{sheet.quoted(head)} needs a level strictly between 0% and 100%."
        raise Unreadable(cause, head.span, sheet.edited(head.span, wanted))
    if isinstance(head, Interval):
        following = sheet.beside(head, 2)
        if sheet.class_beside(head, 1) in ("BE", "COLON") and isinstance(following, Figure):
            if following.kind == "range" and head.level != 0.9:
                raise Unreadable("I take a stated range as a 90% interval, and no other level.", head.span)
        return "interval", head.level
    return "quantile", _sure_level(sheet, head, clause) if head.sure else head.level


def _kind_without_measure(clause: Clause) -> Kind:
    if clause.has("CHANCE", "P_OPEN"):
        return "chance"
    if clause.has("HOW_MUCH", "HOW_MANY") or any(
        isinstance(part, InUnit) and part.asks for part in clause.parts
    ):
        return "summary"
    if class_of(clause.parts[0]) in ("WILL", "BE") or clause.has(
        "PER_UNIT", "CONTINUES", "ENDS", "DEAD", "NOT"
    ):
        return "chance"
    return "chance" if clause.figures else "open"


def _is_empty(question: Question) -> bool:
    """`what are the odds?` or `thoughts?` beside a real question adds nothing to it."""
    if question.kind == "chance":
        return all(
            class_of(part) in ("CHANCE", "WHAT", "BE", "IT", "OF", "AND") for part in question.clause.parts
        )
    return question.kind == "open" and not question.clause.has("NEXT", "RATE")


def _in_clause(sheet: Sheet, clause: Clause, shared_unit: InUnit | None) -> list[Question]:
    units = [part for part in clause.parts if isinstance(part, InUnit)][:1]
    in_unit = units[0] if units else shared_unit
    found = []
    for part in clause.parts:
        if isinstance(part, Interval | Quantile):
            kind, level = _measure(sheet, part, clause)
        elif isinstance(part, Word) and part.type in ("MEAN", "AVERAGE"):
            kind, level = "mean", 0.5
        else:
            continue
        sheet.use([part])
        found.append(Question(kind, clause, level, in_unit))
    found = found or [Question(_kind_without_measure(clause), clause, in_unit=in_unit)]
    if found[0].kind != "chance":
        sheet.use(units)
    return found


def questions(sheet: Sheet) -> list[Question]:
    """The questions in the order typed; one open question if there are none."""
    shared_unit = next(
        (part for clause in sheet.statements for part in clause.parts if isinstance(part, InUnit)), None
    )
    found = [
        question
        for clause in sheet.questions
        if not (clause.has("PLAUSIBLE") and not clause.figures)
        for question in _in_clause(sheet, clause, shared_unit)
    ]
    shared_unit = shared_unit or next((q.in_unit for q in found if q.kind == "open" and q.in_unit), None)
    found = [question for question in found if not _is_empty(question)] or found[:1]
    summaries = [question for question in found if question.kind == "summary"]
    measures = [question for question in found if question.kind in ("interval", "quantile", "mean")]
    if len(summaries) == 1 and measures and not any(question.clause.figures for question in measures):
        # In `how much longer? 80% CI`, the first says what is measured and the second how.
        (summary,) = summaries
        found = [
            Question(q.kind, _joined(q.clause, summary.clause), q.level, q.in_unit or summary.in_unit)
            if q in measures
            else q
            for q in found
            if q is not summary
        ]
    if len(found) > limits.QUESTIONS:
        raise Unreadable(f"That's more than {limits.QUESTIONS} questions at once.", found[-1].clause.span)
    found = [Question(q.kind, q.clause, q.level, q.in_unit or shared_unit) for q in found]
    return found or [
        Question("open", Clause([], is_question=True, typed=(len(sheet.text),) * 2), in_unit=shared_unit)
    ]


def _joined(clause: Clause, other: Clause) -> Clause:
    return Clause(clause.parts + other.parts, is_question=True, typed=clause.span)
