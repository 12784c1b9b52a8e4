"""So many out of so many, in all the ways that people say it."""

from dataclasses import dataclass

from bot.reading.measures import noun_of, whole_count
from bot.reading.outcomes import Outcome, labels, spelled, telling
from bot.reading.sheet import Sheet
from grammar.nodes import Amount, Clause, Figure, Range, Unreadable, Word, class_of

_AMONG = ("OF", "OUT_OF", "IN", "SLASH", "FOR", "FROM", "AFTER", "OVER", "ON")
_VERBS = ("BE", "HAVE", "TOOK", "CLAIM", "PICKED", "WILL", "LIGHT", "OF", "NOT", "GROWTH")
_NEGATIONS = ("NOT", "NEVER", "WITHOUT")


@dataclass(frozen=True)
class Tally:
    count: float
    trials: float
    outcome: Outcome
    is_streak: bool = False
    #: The unit of the trials, if they are days or the like.
    period: object = None


def is_count(figure: Figure) -> bool:
    return figure.kind in ("", "times")


def _trial_words(sheet: Sheet, total: Figure) -> list[Word]:
    """The noun of the total, and what follows `on` or `in`: `0 for 15 on job applications`."""
    parts = sheet.clause_of(total).parts
    following = parts[parts.index(total) + 1 :]
    nouns: list[Word] = []
    for part in following:
        if not isinstance(part, Word) or part.filler or part.key.endswith("ed") or not (telling([part]) or part.type in ("TRIAL", "PEOPLE")):
            break
        if part.side and part.side.pair != "land" and (nouns or len(following) == 1 or not part.key.endswith("s")) and total.has("OF", "OUT_OF", "SLASH", "FOR"):
            break
        nouns.append(part)
        if part.key.endswith("s"):
            break
    rest = following[len(nouns) :]
    place = next((at for at, part in enumerate(rest) if class_of(part) in ("ON", "IN", "AT", "WITH", "FROM")), len(rest))
    return nouns + [word for word in telling(rest[place:]) if not word.side]


def _outcome(sheet: Sheet, count: Figure | None, total: Figure, clause: Clause) -> Outcome:
    trial_words = _trial_words(sheet, total) if total is not count else []
    words = [word for word in telling(clause.parts) if word not in trial_words]
    if count and (noun := sheet.word_after(count)) and noun.side and noun.key.endswith("s"):
        words = [word for word in words if not word.side or word is noun or word.side.pair != noun.side.pair]
    elsewhere = [word for other in sheet.statements for word in telling(other.parts) if word not in words]
    if not words and len(sheet.statements) > 1:
        # `late again, that's 4 of 20`
        words = [word for word in elsewhere if word.side and word not in trial_words]
    return Outcome(words, [word for word in elsewhere if word not in words], [])


def _checked(sheet: Sheet, count: Figure, total: Figure) -> Tally:
    sheet.take(count, "WITH", "FOR", "ON", "AFTER", "FROM", "IN", "EXACTLY", "TOTAL")
    sheet.take(total, *_AMONG, "PAST", "WITH", "TOTAL", "ROW")
    trials = whole_count(sheet, total)
    if count.amount and count.kind == "percent":
        successes = count.amount.value * trials
        if abs(successes - round(successes)) > 1e-9 or successes < 0:
            offer = f"{round(successes)} of {trials:.0f}"
            raise Unreadable(f"{sheet.quoted(count)} of {trials:.0f} isn't a whole number.", count.span, offer)
        successes = round(successes)
    else:
        successes = whole_count(sheet, count)
    if successes > trials:
        span = min(count.start, total.start), max(count.end, total.end)
        cause = f"{successes:.15g} out of {trials:.15g} is more outcomes than trials."
        raise Unreadable(cause, span, f"{trials:.15g} of {successes:.15g}")
    clause = sheet.clause_of(count)
    outcome = _outcome(sheet, count, total, clause)
    if sheet.negation(clause, *_NEGATIONS):
        if count.amount and count.amount.form != "digits" and successes == 1:
            successes = 0  # `hasn't worked once`
        else:
            outcome.negated = True
    return Tally(successes, trials, outcome, period=total.amount.unit if total.amount and total.kind == "time" else None)


def _is_marked_total(figure: Figure, other: Figure) -> bool:
    if figure.kind == "time":
        return figure.has("OF", "OUT_OF") and not figure.has("AGO") and (other.kind in ("", "time") and not other.has("IN")) or (
            other.kind == "time" and figure.has("IN") and bool(other.amount and figure.amount and other.amount.unit == figure.amount.unit)
        )
    return is_count(figure) and figure.has(*_AMONG) and other.kind != "time"


def _has_verb(sheet: Sheet, figure: Figure) -> bool:
    after = sheet.word_after(figure)
    return after is not None and (after.type in _VERBS or after.key.endswith("ed") or after.key in ("broke", "won", "lost"))


def _unmarked_total(sheet: Sheet, first: Figure, second: Figure) -> Figure | None:
    """Which of two bare counts is the number of trials, as in `flipped it 12 times and got 10 heads`."""
    found = labels(sheet, [first, second])
    sided = [any(word.side for word in telling(sheet.clause_of(figure).parts)) for figure in (first, second)]
    if sheet.clause_of(first) is sheet.clause_of(second):
        sided = [any(word.side for word in run) for run in found] if found else [False, sided[1]]
    for figure, other, is_sided in ((first, second, sided[0]), (second, first, sided[1])):
        is_trials = class_of(sheet.beside(figure, 1)) == "TRIAL" or figure.has("TOTAL")
        is_trials |= figure.kind == "times" and sheet.clause_of(figure).has("TRIAL") and figure is first
        if is_trials and not is_sided and (class_of(sheet.beside(other, 1)) != "TRIAL" or any(sided)):
            return figure
    is_larger = bool(first.amount and second.amount and first.amount.value >= second.amount.value)
    if sided[0] or not is_larger or _has_verb(sheet, first) or sheet.says("COUNTS"):
        return None
    noun = noun_of(sheet, first)
    counts_things = first.kind == "times" or (noun is not None and (noun.key.endswith("s") or noun.type == "PEOPLE"))
    if not counts_things and noun and isinstance(later := sheet.beside(first, 2), Word):
        counts_things = later.key.endswith("s") and later.type in ("NAME", "TRIAL")
    verbs = [sheet.beside(figure, -1) for figure in (first, second)]
    has_own_verb = class_of(verbs[1]) in ("TOOK", "HAVE", "WITH") and getattr(verbs[0], "key", "") != getattr(verbs[1], "key", "")
    is_none = bool(second.amount and second.amount.value == 0 and second.amount.form == "spelled")
    return first if counts_things and (sided[1] or _has_verb(sheet, second) or has_own_verb or is_none or second.has("WITH")) else None


def _two_outcomes(sheet: Sheet, figures: list[Figure]) -> Tally | None:
    found = labels(sheet, figures)
    if not found or sheet.says("COUNTS") and not all(any(word.side for word in run) for run in found):
        return None
    counts = [whole_count(sheet, sheet.take(figure, "WITH", "AFTER", "FROM", "FOR", "ON", "TO")) for figure in figures]
    is_sided = all(any(word.side for word in run) for run in found)
    if not is_sided and not sheet.questions:
        return None
    nouns = [noun_of(sheet, figure) for figure in figures]
    if not is_sided and counts[0] >= counts[1] and all(noun and noun.key.endswith("s") for noun in nouns):
        if class_of(sheet.beside(figures[1], -1)) != "AND":
            names = [spelled(sheet, run) for run in found]
            offers = f"{counts[1]:.15g} of {counts[0]:.15g}", f"counts {names[0]} {counts[0]:.15g}, {names[1]} {counts[1]:.15g}"
            raise Unreadable(f"I can't tell whether the {names[1]} are among the {names[0]} or beside them.", figures[1].span, *offers)
    setting = [word for clause in sheet.statements for word in telling(clause.parts) if word not in found[0] + found[1]]
    return Tally(counts[0], sum(counts), Outcome(found[0], setting, found[1]))


def _record(sheet: Sheet, figure: Figure, score: Range) -> Tally | None:
    """`we're 7-3 this season`"""
    is_about_wins = sheet.says("COUNTS") or any(
        word.side and word.side.pair == "win" for clause in sheet.questions for word in telling(clause.parts)
    )
    is_score = any(word.side for clause in sheet.statements for word in telling(clause.parts))
    ends = [end for end in (score.low, score.high) if isinstance(end, Amount) and end.is_plain]
    if not is_about_wins or is_score or len(ends) < 2 or " " in sheet.typed(score):
        return None
    sheet.take(figure, "WITH")
    won, lost = (Word(*score.span, "NAME", key) for key in ("wins", "losses"))
    setting = [word for clause in sheet.statements for word in telling(clause.parts)]
    return Tally(ends[0].value, ends[0].value + ends[1].value, Outcome([won], setting, [lost]))


def _all_or_none(sheet: Sheet, figure: Figure) -> Tally | None:
    if not is_count(figure) and figure.kind != "time":
        return None
    clause = sheet.clause_of(figure)
    negations, alls = sheet.words(*_NEGATIONS), sheet.words("ALL")
    in_a_row = figure.has("ROW") or sheet.says("ROW")
    if figure.kind == "time" and not (in_a_row and sheet.asks("NEXT", "TODAY", "") and not negations):
        return None
    has_side = any(word.side for word in telling(clause.parts))
    if not (negations or alls or in_a_row or (figure.has("PAST") and has_side)):
        return None
    if figure.has("SINCE") or (negations and not (in_a_row or alls) and not _could_be_trials(sheet, figure, negations[0])):
        return None
    sheet.take(figure, *_AMONG, "PAST", "WITH", "ROW", "TOTAL")
    sheet.use(negations[:1] + alls + sheet.words("ROW"))
    trials = whole_count(sheet, figure)
    telling_clause = sheet.clause_of((negations or alls or [figure])[0])
    is_noun_outcome = in_a_row and not negations and not alls
    outcome = _outcome(sheet, figure if is_noun_outcome else None, figure, telling_clause)
    if negations and alls and negations[0].type == "NOT" and negations[0].start < alls[0].start and alls[0].key != "both":
        raise Unreadable(f"{sheet.quoted(telling_clause)} doesn't say how many did.", telling_clause.span)
    period = figure.amount.unit if figure.amount and figure.kind == "time" else None
    return Tally(0 if negations else trials, trials, outcome, not negations, period)


def _could_be_trials(sheet: Sheet, figure: Figure, negation: Word) -> bool:
    """`never failed in 40` gives the trials; `didn't work 3 times` doesn't."""
    return figure.has(*_AMONG, "PAST") or negation.type != "NOT" or sheet.clause_of(negation) is not sheet.clause_of(figure)


def read_tally(sheet: Sheet, figures: list[Figure]) -> Tally | None:
    if len(figures) == 1:
        value = figures[0].value
        return _record(sheet, figures[0], value) if isinstance(value, Range) else _all_or_none(sheet, figures[0])
    if len(figures) < 2:
        return None
    first, second = figures[:2]
    for count, total in ((first, second), (second, first)):
        if _is_marked_total(total, count) and count.kind in ("", "times", "time", "percent"):
            if count is first or not count.has("OF", "OUT_OF") and (total.has("OF", "OUT_OF", "IN", "AFTER", "FROM", "OVER") and not _both_sided(sheet, figures)):
                return _checked(sheet, count, total)
    if len(figures) > 2 or not (is_count(first) and is_count(second)):
        return None
    if unmarked := _unmarked_total(sheet, first, second):
        return _checked(sheet, second if unmarked is first else first, unmarked)
    return _two_outcomes(sheet, figures)


def _both_sided(sheet: Sheet, figures: list[Figure]) -> bool:
    """`after 5 wins and 2 losses` has no total."""
    found = labels(sheet, figures[:2])
    return found is not None and all(any(word.side for word in run) for run in found)


def without_stated_total(sheet: Sheet, figures: list[Figure]) -> list[Figure]:
    """`20 flips: 12 heads, 8 tails` states a total that the counts add up to."""
    if len(figures) < 3 or not all(figure.amount and is_count(figure) for figure in figures):
        return figures
    for total in (figures[0], figures[-1]):
        rest = [figure for figure in figures if figure is not total]
        is_total = total.has(*_AMONG, "TOTAL", "PAST") or class_of(sheet.beside(total, 1)) in ("TRIAL", "PEOPLE", "REVIEWS") or total.kind == "times" != rest[0].kind
        is_total |= total is figures[0] and "COLON" in (class_of(sheet.beside(total, 1)), class_of(sheet.beside(total, 2))) and class_of(sheet.beside(rest[0], -1)) != "NAME"
        if is_total and total.amount and total.amount.value == sum(figure.amount.value for figure in rest if figure.amount):
            sheet.take(total, *_AMONG, "TOTAL", "PAST")
            return rest
    return figures
