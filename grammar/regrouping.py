"""Moves parts between clauses where punctuation hides what belongs to what."""

from collections.abc import Iterator
from itertools import pairwise

from grammar.nodes import Clause, Figure, Formula, Interval, InUnit, Part, Quantile, Word, class_of
from grammar.roles import COMPARISONS

_FORWARD_MARKS = (
    *COMPARISONS,
    "NEXT",
    "MORE",
    "BY",
    "WITHIN",
    "BEFORE",
    "UNTIL",
    "THROUGH",
    "TOTAL",
    "AFTER",
)
_FORWARD_WORDS = ("NEXT", "CONTINUES", "ENDS", "REACHES", "WILL", "PER_UNIT", "PLAUSIBLE")
_HEADS = ("CHANCE", "P_OPEN", "HOW_MUCH", "HOW_MANY", "MEAN", "AVERAGE")
_GLUE = ("AND", "OR", "WHAT", "IN", "FOR", "IT", "BE")
_PAST_WORDS = (
    "HAVE",
    "BEEN",
    "LASTED",
    "STARTED",
    "TOOK",
    "AFTER",
    "WITH",
    "SAMPLE",
    "PRIOR",
    "POOL",
    "LIKELIHOOD",
)
_PAST_MARKS = ("SINCE", "OLD", "AGO", "PAST", "ROW", "AFTER", "WITH")
_LINKS = ("FOR", "ON", "FROM", "OF", "AT")
_MOST_STARTS = 3


def _has_values(clause: Clause) -> bool:
    return any(isinstance(part, Figure | Formula) for part in clause.parts)


def _has_head(clause: Clause) -> bool:
    return clause.has(*_HEADS) or any(isinstance(part, Interval | Quantile | InUnit) for part in clause.parts)


def _is_afterthought(clause: Clause) -> bool:
    """`in the next 5 years` or `from now`, set off from its question by a comma."""
    telling = [part for part in clause.parts if class_of(part) not in ("NAME", "TRIAL")]
    return bool(telling) and all(
        part.has("NEXT", "MORE") and not part.has("AT_MOST", "BELOW")
        if isinstance(part, Figure)
        else class_of(part) in ("MORE", "TOTAL", "NEXT")
        for part in telling
    )


def _finishes(question: Clause, clause: Clause, *, is_queried: bool) -> bool:
    """Whether `clause`, after a comma, is the rest of `question`."""
    if class_of(question.parts[0]) == "P_OPEN" and clause.has("NAME"):
        return False
    return (_is_afterthought(clause) and not question.figures) or (is_queried and not _has_values(clause))


def _heads(heading: Clause, clause: Clause, closers: dict[Part, str]) -> bool:
    """`tenure so far: 28 months` is one statement."""
    is_heading = (
        not heading.is_question and not _has_values(heading) and closers.get(heading.parts[-1]) == "COLON"
    )
    return (
        is_heading
        and len(clause.parts) == 1
        and bool(clause.figures)
        and heading.has("SO_FAR", "LASTED", "OLD", "BOUND", "TERM", "STARTED")
    )


def _subject_of(question: Clause, before: Clause, closers: dict[Part, str]) -> list[Part]:
    """The `failure rate` of `failure rate 90% CI`, which stands before the word that asks."""
    is_measure = isinstance(question.parts[0], Interval | Quantile)
    if not is_measure or before.is_question or closers.get(before.parts[-1]) in ("STOP", "QUERY"):
        return []
    if not _has_values(before):
        return before.parts if before.has("RATE", "LEFT", "MORE", "TOTAL") else []
    ending = before.parts[-2:]
    return ending if class_of(ending[-1]) == "RATE" and isinstance(ending[0], Word) else []


def _asks(clause: Clause, earlier: list[Clause], *, is_queried: bool) -> bool:
    """Whether a clause with no question word is a question all the same: `next?`, `over 4m?`"""
    if class_of(clause.parts[0]) == "GIVEN" or any(isinstance(part, Formula) for part in clause.parts):
        return False
    has_evidence = any(not other.is_question and _has_values(other) for other in earlier)
    if not clause.figures:
        return is_queried or (has_evidence and class_of(clause.parts[0]) == "NEXT")
    looks_forward = clause.has(*_FORWARD_WORDS) or any(
        figure.has(*_FORWARD_MARKS) or getattr(figure.value, "relative", None) for figure in clause.figures
    )
    if class_of(clause.parts[0]) == "AND" and len(clause.parts) == 2 and earlier and earlier[-1].is_question:
        return True
    is_fragment = bool(earlier) and earlier[-1].is_question and len(clause.parts) <= 2
    return is_queried and has_evidence and (looks_forward or is_fragment)


def _with_other_outcome(short: Clause, full: Clause) -> Clause:
    """`and tails?` asks the question before it of another outcome."""
    first = short.parts[0]
    is_echo = isinstance(first, Word) and (first.type in ("AND", "OR", "NAME") or first.key.endswith("about"))
    frame = [
        part
        for part in full.parts
        if isinstance(part, Figure) or class_of(part) in ("CHANCE", "P_OPEN", "WILL")
    ]
    if not (is_echo and frame and len(short.parts) <= 3):
        return short
    return Clause([*frame, *short.parts], is_question=True, typed=short.span)


def _with_other_figure(short: Clause, full: Clause) -> Clause:
    """`and within a year?` asks the question before it of another amount."""
    (own,) = short.figures
    is_time = own.kind in ("time", "date")
    twins = [
        figure for figure in full.figures if (figure.kind in ("time", "date")) == is_time
    ] or full.figures
    if len(twins) != 1:
        return short
    if own.marks <= {"FOR"}:
        own.marks = twins[0].marks
    elif own.kind != "date" and not own.has("TOTAL"):
        own.marks |= twins[0].marks & {"MORE", "NEXT"}
    borrowed = [part for part in full.parts if part is not twins[0]]
    return Clause([*borrowed, *short.parts], is_question=True, typed=short.span)


def _completed(short: Clause, full: Clause) -> Clause:
    has_words = any(isinstance(part, Word) and part.type not in _GLUE for part in short.parts)
    if has_words and not short.figures:
        return _with_other_outcome(short, full)
    return _with_other_figure(short, full) if len(short.figures) == 1 and not has_words else short


def regrouped(clauses: list[Clause], parts: list[Part]) -> list[Clause]:
    closers = {part: class_of(following) for part, following in pairwise(parts)}
    result: list[Clause] = []
    fronted: list[Part] = []
    for clause in clauses:
        question = result[-1] if result and result[-1].is_question else None
        closer = closers.get(clause.parts[-1])
        if not clause.is_question:
            after_comma = question is not None and closers.get(question.parts[-1]) == "PAUSE"
            if question and after_comma and _finishes(question, clause, is_queried=closer == "QUERY"):
                result[-1] = Clause(question.parts + clause.parts, is_question=True)
                continue
            if closer == "PAUSE" and clause.figures and _is_afterthought(clause):
                fronted += clause.parts
                continue
            if result and _heads(result[-1], clause, closers):
                clause = Clause(result.pop().parts + clause.parts)
            clause.is_question = _asks(clause, result, is_queried=closer == "QUERY")
        elif result and (subject := _subject_of(clause, result[-1], closers)):
            rest = result.pop().parts[: -len(subject)]
            result += [Clause(rest)] if rest else []
            clause = Clause(subject + clause.parts, is_question=True)
        if clause.is_question or clause.has("PLAUSIBLE"):
            if question and clause.is_question and not _has_head(clause):
                clause = _completed(clause, question)
            # Arithmetic is evidence wherever it stands: `what is 17 * 23`.
            if formulas := [part for part in clause.parts if isinstance(part, Formula)]:
                result.append(Clause([*formulas]))
            if formulas or fronted:
                rest = [part for part in clause.parts if not isinstance(part, Formula)]
                clause, fronted = Clause(fronted + rest, clause.is_question, clause.span), []
        result.append(clause)
    return [*result, Clause(fronted)] if fronted else result


def _past_its_noun(parts: list[Part], at: int) -> int:
    """Where `a 20 year old forum` ends."""
    figure, stop = parts[at], at + 1
    if isinstance(figure, Figure) and figure.has("OLD"):
        return stop + any(class_of(part) == "NAME" for part in parts[stop : stop + 1])
    return stop


def _cuts(parts: list[Part], *, is_sole_evidence: bool) -> Iterator[tuple[int, int]]:
    figures = {at: part for at, part in enumerate(parts) if isinstance(part, Figure)}
    marks = _PAST_MARKS + _LINKS * is_sole_evidence
    starts = [
        at
        for at, part in enumerate(parts[: max(figures) + 1])
        if at and (class_of(part) in _PAST_WORDS or (at in figures and figures[at].has(*marks)))
    ]
    if is_sole_evidence and class_of(parts[0]) != "P_OPEN":
        starts += [at for at in figures if at]
    for start in starts[:_MOST_STARTS]:
        while start > 1 and class_of(parts[start - 1]) in ("I", "THEY", "IT", "BE", "FIRST", "PAST", "NOT"):
            start -= 1
        ends = [at for at in figures if at >= start][:2]
        for stop in (len(parts), *(_past_its_noun(parts, at) for at in ends), *(at + 1 for at in ends)):
            # Two numbers side by side, or joined by `of`, belong together whatever they mean.
            pairs = [figures[at] for at in (start, stop) if at - 1 in figures and at in figures]
            if not any(second.marks <= {"OF", "OUT_OF", "SLASH"} for second in pairs):
                yield start, stop


def with_evidence_lifted(clauses: list[Clause]) -> Iterator[list[Clause]]:
    """Each way in which evidence may sit inside a question: `chance a firm founded in 1990 lasts…`."""
    is_sole_evidence = not any(_has_values(clause) and not clause.is_question for clause in clauses)
    holders = [
        at for at, clause in enumerate(clauses) if clause.is_question and clause.figures and not clause.typed
    ]
    for index in holders[:_MOST_STARTS]:
        parts = clauses[index].parts
        for start, stop in dict.fromkeys(_cuts(parts, is_sole_evidence=is_sole_evidence)):
            question = Clause(parts[:start] + parts[stop:], is_question=True)
            yield [*clauses[:index], question, Clause(parts[start:stop]), *clauses[index + 1 :]]
