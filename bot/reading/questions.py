"""What a message asks, whatever the model."""

from dataclasses import dataclass, replace
from typing import Literal

from bot import limits
from bot.reading.sheet import Sheet
from grammar.nodes import Clause, Figure, Interval, InUnit, Quantile, Unreadable, Word, class_of
from grammar.roles import COMPARISONS

Kind = Literal["chance", "interval", "quantile", "mean", "summary", "open"]
_LEAST_TAIL = 1e-12


@dataclass(frozen=True)
class Question:
    #: `open` is whatever the model answers unasked.
    kind: Kind
    clause: Clause
    level: float = 0.5
    in_unit: InUnit | None = None
    #: The word for an interval with no level: `what range?`
    vague_word: str = ""

    def without(self, figure: Figure | None) -> "Question":
        """What is asked once a model has taken the figure that says when. `next year?` alone is a summary."""
        rest = Clause([part for part in self.clause.parts if part is not figure], True, self.clause.span)
        is_open = self.kind == "chance" and not rest.figures and not rest.has("CHANCE", "P_OPEN")
        return replace(self, kind="summary" if is_open else self.kind, clause=rest)


def _sure_level(sheet: Sheet, head: Quantile, clause: Clause) -> float:
    """`99% sure by when` is the upper quantile; `99% sure it lasts how long` is the lower."""
    upper = sheet.use(
        clause.words("BY", "BEFORE", "WITHIN", "UNTIL") or clause.words("BELOW", "AT_MOST", "BOUND")
    )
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
        return "interval", head.level
    return "quantile", _sure_level(sheet, head, clause) if head.sure else head.level


def _kind_without_measure(clause: Clause) -> Kind:
    # The `likely` of `how big is it likely to be` asks no chance.
    chances = [
        word
        for word in clause.words("CHANCE", "P_OPEN")
        if word.key != "likely"
        or not (clause.has("HOW_MUCH") or (clause.has("WHAT") and class_of(clause.parts[-1]) == "BE"))
    ]
    if chances:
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


def _in_clause(sheet: Sheet, clause: Clause) -> list[Question]:
    in_unit = next((part for part in clause.parts if isinstance(part, InUnit)), None)
    found = []
    for part in clause.parts:
        if isinstance(part, Interval | Quantile):
            kind, level = _measure(sheet, part, clause)
            found.append(
                Question(kind, clause, level, in_unit, vague_word=part.worded if kind == "interval" else "")
            )
        elif isinstance(part, Word) and part.type in ("MEAN", "AVERAGE"):
            if found and sheet.class_beside(part, -1) in ("FOR", "OF", "ON"):
                cause = "I give intervals for the next value, but not for the mean."
                raise Unreadable(cause, part.span, sheet.edited(part.span, "next"))
            found.append(Question("mean", clause, in_unit=in_unit))
        else:
            continue
        sheet.use([part])
    found = found or [Question(_kind_without_measure(clause), clause, in_unit=in_unit)]
    if in_unit and found[0].kind != "chance":
        sheet.use([in_unit])
    return found


def _is_summary(question: Question) -> bool:
    """`how long?`, or `where will it be 4 steps ahead?`"""
    clause = question.clause
    asks_what = (
        class_of(clause.parts[0]) == "WHAT"
        and not clause.has("CHANCE", "P_OPEN", "PER_UNIT")
        and not clause.typed
    )
    is_weak = question.kind in ("chance", "open") and asks_what and not clause.has_mark(*COMPARISONS)
    return question.kind == "summary" or is_weak


def _merged(found: list[Question]) -> list[Question]:
    """In `how much longer? 80% CI`, the first says what is measured and the second how."""
    has_level = any(question.kind == "interval" and not question.vague_word for question in found)
    vague = [question for question in found if _is_summary(question) or (question.vague_word and has_level)]
    measures = [q for q in found if q.kind in ("interval", "quantile", "mean") and q not in vague]
    if not vague or not measures or any(question.clause.figures for question in measures):
        return found
    if any(question.clause.figures for question in vague) and (
        len(vague) > 1 or any(question.in_unit or question.clause.has("TAKES") for question in measures)
    ):
        return found
    subject = [part for question in vague for part in question.clause.parts]
    in_unit = next((question.in_unit for question in vague if question.in_unit), None)

    def joined(question: Question) -> Question:
        extra = [part for part in subject if part not in question.clause.parts]
        clause = Clause(question.clause.parts + extra, is_question=True, typed=question.clause.span)
        return replace(question, clause=clause, in_unit=question.in_unit or in_unit)

    return [
        joined(question) if question in measures else question for question in found if question not in vague
    ]


def questions(sheet: Sheet) -> list[Question]:
    """The questions in the order typed; one open question if there are none."""
    clauses = [clause for clause in sheet.questions if clause.figures or not clause.has("PLAUSIBLE")]
    found = [question for clause in clauses for question in _in_clause(sheet, clause)]
    # `in weeks`, standing alone, is for every question.
    units = [part for clause in sheet.statements for part in clause.parts if isinstance(part, InUnit)]
    units += [question.in_unit for question in found if question.kind == "open" and question.in_unit]
    found = [question for question in found if not _is_empty(question)] or found[:1]
    if len(found) > limits.QUESTIONS:
        raise Unreadable(f"That's more than {limits.QUESTIONS} questions at once.", found[-1].clause.span)
    unasked = Question("open", Clause([], is_question=True, typed=(len(sheet.text), len(sheet.text))))
    return [replace(q, in_unit=q.in_unit or units[0]) if units else q for q in _merged(found) or [unasked]]
