"""Moves parts between clauses where punctuation hides what belongs to what."""

from collections.abc import Iterator

from grammar.clauses import COMPARISONS
from grammar.nodes import Clause, Figure, Formula, Interval, InUnit, Part, Quantile, Word, class_of

_FORWARD_MARKS = (*COMPARISONS, "NEXT", "MORE", "BY", "WITHIN", "BEFORE", "UNTIL", "THROUGH", "TOTAL")
_FORWARD_WORDS = ("NEXT", "CONTINUES", "ENDS", "REACHES", "WILL", "PER_UNIT", "PLAUSIBLE")
_HEADS = ("CHANCE", "P_OPEN", "HOW_MUCH", "HOW_MANY", "MEAN", "AVERAGE")
_PAST_WORDS = ("HAVE", "BEEN", "LASTED", "STARTED", "TOOK", "AFTER", "WITH", "SAMPLE", "PRIOR", "POOL", "LIKELIHOOD")
_PAST_MARKS = ("SINCE", "OLD", "AGO", "PAST", "ROW", "AFTER", "WITH", "FOR", "ON", "FROM", "OF", "AT")


def _has_values(clause: Clause) -> bool:
    return any(isinstance(part, Figure | Formula) for part in clause.parts)


def _has_head(clause: Clause) -> bool:
    return clause.has(*_HEADS) or any(isinstance(part, Interval | Quantile | InUnit) for part in clause.parts)


def _looks_forward(clause: Clause) -> bool:
    figures = clause.figures
    return not figures or any(figure.has(*_FORWARD_MARKS) for figure in figures) or clause.has(*_FORWARD_WORDS)


def _is_afterthought(clause: Clause) -> bool:
    """`in the next 5 years`, `in weeks` or `from now`, set off from its question by a comma."""
    return all(
        (isinstance(part, Figure) and part.has("NEXT", "MORE") and not part.has("AT_MOST", "BELOW"))
        or class_of(part) in ("MORE", "TOTAL", "NEXT", "TRIAL", "NAME")
        for part in clause.parts
    ) and any(class_of(part) not in ("NAME", "TRIAL") for part in clause.parts)


def _completed(short: Clause, full: Clause) -> Clause:
    """Gives `and within a year?` the rest of the question before it."""
    own = short.figures
    has_own_verb = any(
        isinstance(part, Word) and part.type not in ("AND", "OR", "WHAT", "IN", "FOR", "IT", "BE")
        for part in short.parts
    )
    if not own and class_of(short.parts[0]) in ("AND", "OR", "WHAT", "NAME") and len(short.parts) <= 3 and has_own_verb:
        if getattr(short.parts[0], "key", "") not in ("what", "whats", "which", "where", "how"):
            frame = [part for part in full.parts if isinstance(part, Figure) or class_of(part) in ("CHANCE", "P_OPEN", "WILL")]
            return Clause([*frame, *short.parts], is_question=True, typed=short.span) if frame else short
    if len(own) != 1 or has_own_verb or not full.figures:
        return short
    is_time = own[0].kind in ("time", "date")
    twins = [figure for figure in full.figures if (figure.kind in ("time", "date")) == is_time] or full.figures
    if len(twins) != 1:
        return short
    if own[0].marks <= {"FOR"}:
        own[0].marks = twins[0].marks
    elif own[0].kind != "date" and not own[0].has("TOTAL"):
        own[0].marks |= twins[0].marks & {"MORE", "NEXT"}
    borrowed = [part for part in full.parts if part is not twins[0]]
    return Clause([*borrowed, *short.parts], is_question=True, typed=short.span)


def regrouped(clauses: list[Clause], parts: list[Part]) -> list[Clause]:
    following = dict(zip(parts, map(class_of, parts[1:]), strict=False))
    result: list[Clause] = []
    waiting: list[Part] = []
    for clause in clauses:
        previous = result[-1] if result else None
        after_question = previous is not None and previous.is_question
        is_queried = following.get(clause.parts[-1]) == "QUERY"
        if not clause.is_question and previous and after_question and following[previous.parts[-1]] == "PAUSE":
            if (_is_afterthought(clause) and not previous.figures) or (is_queried and not _has_values(clause)):
                if class_of(previous.parts[0]) != "P_OPEN" or not clause.has("NAME"):
                    previous.parts += clause.parts
                    continue
        if not clause.is_question and _is_afterthought(clause) and not is_queried:
            if clause.figures and following.get(clause.parts[-1]) == "PAUSE":
                waiting += clause.parts
                continue
        if not clause.is_question and class_of(clause.parts[0]) != "GIVEN":
            has_evidence = any(not other.is_question and _has_values(other) for other in result)
            is_fragment = after_question and len(clause.parts) <= 2 and has_evidence
            if is_queried and ((_looks_forward(clause) and (has_evidence or not clause.figures)) or is_fragment):
                clause.is_question = not any(isinstance(part, Formula) for part in clause.parts)
            elif class_of(clause.parts[0]) == "NEXT" and not clause.figures and has_evidence:
                clause.is_question = True
        if clause.is_question:
            if previous and after_question and not _has_head(clause):
                clause = _completed(clause, previous)
            clause.parts, waiting = waiting + clause.parts, []
            formulas: list[Part] = [part for part in clause.parts if isinstance(part, Formula)]
            if formulas:
                result.append(Clause(formulas))
                clause.parts = [part for part in clause.parts if not isinstance(part, Formula)]
        result.append(clause)
    return [*result, Clause(waiting)] if waiting else result


def with_evidence_lifted(clauses: list[Clause]) -> Iterator[list[Clause]]:
    """Each way in which evidence may sit inside a question: `chance a firm founded in 1990 lasts…`."""
    for index, clause in enumerate(clauses):
        if not clause.is_question or not clause.figures or clause.typed:
            continue
        parts = clause.parts
        figures = [at for at, part in enumerate(parts) if isinstance(part, Figure)]
        starts = [
            at
            for at, part in enumerate(parts[: figures[-1] + 1])
            if at and (class_of(part) in _PAST_WORDS or (isinstance(part, Figure) and part.has(*_PAST_MARKS)))
        ]
        if class_of(parts[0]) != "P_OPEN":
            starts += [at for at in figures if at]
        cuts: dict[tuple[int, int], None] = {}
        for start in starts[:3]:
            while start > 1 and class_of(parts[start - 1]) in ("I", "THEY", "IT", "BE", "FIRST", "PAST", "NOT"):
                start -= 1
            stops = [at + 1 for at in figures if at >= start][:2]
            cuts |= dict.fromkeys((start, stop) for stop in (len(parts), *stops))
        for start, stop in cuts:
            question = Clause(parts[:start] + parts[stop:], is_question=True)
            yield [*clauses[:index], question, Clause(parts[start:stop]), *clauses[index + 1 :]]
