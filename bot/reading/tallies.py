"""So many out of so many, in all the ways that people say it."""

from dataclasses import dataclass

from bot.reading.measures import is_count, measure, noun_of, whole_count
from bot.reading.naming import has_side, is_telling, labels, names, spelled, telling, told
from bot.reading.outcomes import Outcome
from bot.reading.sheet import Sheet
from bot.reading.totals import AMONG, total_of
from grammar.nodes import Amount, Clause, Figure, Range, Unreadable, Word, class_of
from grammar.vocabulary import UnitName

_NEGATIONS = ("NOT", "NEVER", "WITHOUT")
_PLACES = ("ON", "IN", "AT", "WITH", "FROM")


@dataclass(frozen=True)
class Tally:
    count: float
    trials: float
    outcome: Outcome
    is_streak: bool = False
    #: The unit of the trials, if they are days or the like.
    period: UnitName | None = None


def _period(total: Figure) -> UnitName | None:
    return total.amount.unit if total.amount and total.kind == "time" else None


def _trial_words(sheet: Sheet, total: Figure) -> list[Word]:
    """The noun of the total, and what follows `on` or `in`: `0 for 15 on job applications`."""
    parts = sheet.clause_of(total).parts
    following = parts[parts.index(total) + 1 :]
    nouns: list[Word] = []
    for part in following:
        is_adjective = (
            not nouns and getattr(sheet.beside(part, 1), "is_plural", False) and total is sheet.figures[0]
        )
        if not isinstance(part, Word) or part.filler or (part.is_past and not is_adjective):
            break
        # The `heads` of `7 of 10 heads` is the outcome, but the `passes` of `7 of 10 passes completed` isn't.
        is_plural_subject = part.is_plural and not nouns and len(following) > 1
        is_outcome = (
            part.side is not None and not is_plural_subject and total.has("OF", "OUT_OF", "SLASH", "FOR")
        )
        if is_outcome or not (is_telling(part) or part.type in ("TRIAL", "PEOPLE")):
            break
        nouns.append(part)
        if part.is_plural or part.type == "PEOPLE":
            break
    if nouns and not nouns[-1].is_plural and nouns[-1].type != "PEOPLE":
        nouns = []  # `7 of 10 red`
    rest = following[len(nouns) :]
    place = next((at for at, part in enumerate(rest) if class_of(part) in _PLACES), len(rest))
    return nouns + [word for word in telling(rest[place:]) if not word.side]


def _outcome(sheet: Sheet, clause: Clause, count: Figure | None, total: Figure | None) -> Outcome:
    trial_words = _trial_words(sheet, total) if total else []
    words = [word for word in telling(clause.parts) if word not in trial_words]
    if count and (noun := sheet.word_after(count)) and noun.side and noun.is_plural:
        words = [word for word in words if word is noun or not word.side or word.side.pair != noun.side.pair]
    if count and total and total.start < count.start and not total.marks:
        words = [word for word in words if word.side or word.start > total.start]  # `opened 35 packs, …`
    if got := [word for word in clause.words("TOOK") if count and sheet.beside(count, -1) is word]:
        words = [word for word in words if word.side or word.start > got[0].start]  # `the model got 86/100`
    is_elliptical = class_of(clause.parts[-1]) in ("WILL", "BE", "HAVE") and not words
    if not words and not is_elliptical:
        # `late again, that's 4 of 20`
        words = [word for word in told(sheet) if word.side and word not in trial_words]
    return Outcome(words, [word for word in told(sheet) if word not in words], is_elliptical=is_elliptical)


def _successes(sheet: Sheet, count: Figure, trials: float) -> float:
    amount = count.amount
    if not amount or count.kind not in ("percent", "share"):
        return whole_count(sheet, count)
    successes = measure(amount)[0] * trials
    if abs(successes - round(successes)) > 1e-9 or successes < 0:
        cause = f"{sheet.quoted(count)} of {trials:.15g} isn't a whole number."
        raise Unreadable(cause, count.span, f"{round(successes)} of {trials:.15g}")
    return round(successes)


def _out_of(sheet: Sheet, count: Figure, total: Figure) -> Tally:
    sheet.take(count, "WITH", "FOR", "ON", "AFTER", "FROM", "IN", "TO", "EXACTLY", "TOTAL")
    trials = whole_count(sheet, sheet.take(total, *AMONG, "PAST", "WITH", "TO", "TOTAL", "ROW"))
    successes = _successes(sheet, count, trials)
    if successes > trials:
        span = min(count.start, total.start), max(count.end, total.end)
        cause = f"{successes:.15g} out of {trials:.15g} is more outcomes than trials."
        raise Unreadable(cause, span, f"{trials:.15g} of {successes:.15g}")
    clause = sheet.clause_of(count)
    outcome = _outcome(sheet, clause, count, total)
    if sheet.negation(clause, *_NEGATIONS):
        if successes == 1 and count.amount and count.amount.form == "spelled":
            if clause.has("NEVER"):
                return Tally(0, trials, outcome, period=_period(total))
            cause = f"{sheet.quoted(clause)} could mean never, or all but once."
            raise Unreadable(cause, count.span, f"0 of {trials:.15g}", f"{trials - 1:.15g} of {trials:.15g}")
        outcome.negated = True
    return Tally(successes, trials, outcome, period=_period(total) or _period(count))


def _may_be_whole_and_part(sheet: Sheet, figures: list[Figure], found: list[list[Word]]) -> bool:
    """`parked 26 times, ticketed twice` or `40 visits, 2 fines`; not `5 cats and 3 dogs, is it a dog?`"""
    asked = [word for clause in sheet.questions for word in telling(clause.parts)]
    if asked and all(names(word, found[0]) for word in asked):
        return False
    if not has_side(found[0]) and any(word.is_past for label in found for word in label):
        return True
    first, second = (bool((noun := noun_of(sheet, figure)) and noun.is_plural) for figure in figures)
    are_joined = sheet.class_beside(figures[1], -1) == "AND" and (second or figures[1].number == 1)
    return first and not (are_joined and (sheet.asks("BE") or not asked))


def _among_or_beside(
    sheet: Sheet, found: list[list[Word]], larger: float, smaller: float, spot: Figure
) -> Unreadable:
    whole, part = (spelled(sheet, run) for run in found)
    offers = f"{smaller:.15g} of {larger:.15g}", f"counts {whole} {larger:.15g}, {part} {smaller:.15g}"
    return Unreadable(
        f"I can't tell whether “{part}” is counted among “{whole}” or beside it.", spot.span, *offers
    )


def _two_outcomes(sheet: Sheet, figures: list[Figure]) -> Tally | None:
    """`5 wins, 2 losses`"""
    found = labels(sheet, figures)
    is_sided = found is not None and all(map(has_side, found))
    if not found or not (is_sided or (sheet.questions and not sheet.says("COUNTS"))):
        return None
    marks = ("WITH", "AFTER", "FROM", "FOR", "ON", "TO", *["IN"] * is_sided)
    first, second = (whole_count(sheet, sheet.take(figure, *marks)) for figure in figures)
    sided = [has_side(label) for label in found]
    if not is_sided and first >= second and (sided[1] or _may_be_whole_and_part(sheet, figures, found)):
        raise _among_or_beside(sheet, found, first, second, figures[1])
    if sided == [True, False] and second >= first:
        raise _among_or_beside(sheet, found[::-1], second, first, figures[0])
    setting = [word for word in told(sheet) if word not in found[0] + found[1]]
    return Tally(first, first + second, Outcome(found[0], setting, found[1]))


def _record(sheet: Sheet, figure: Figure, record: Range) -> Tally | None:
    """`we're 7-3 this season`, but not `we won 3-1`."""
    asked = [word.side.pair for clause in sheet.questions for word in telling(clause.parts) if word.side]
    ends = [end.value for end in (record.low, record.high) if isinstance(end, Amount) and end.is_plain]
    if not (sheet.says("COUNTS") or "win" in asked) or has_side(told(sheet)):
        return None
    if len(ends) < 2 or " " in sheet.typed(record):
        return None
    sheet.take(figure, "WITH")
    won, lost = (Word(*record.span, "NAME", key) for key in ("wins", "losses"))
    return Tally(ends[0], sum(ends), Outcome([won], told(sheet), [lost]))


def _all_or_none(sheet: Sheet, figure: Figure) -> Tally | None:
    """`5 in a row`, `worked all 7 times`, `never failed in 40`."""
    clause = sheet.clause_of(figure)
    negations, alls = sheet.words(*_NEGATIONS)[:1], sheet.words("ALL")
    in_a_row = figure.has("ROW") or sheet.says("ROW")
    if figure.kind == "time":
        is_tally = (
            in_a_row
            and not negations
            and not sheet.asks("HOW_MUCH")
            and (sheet.asks("NEXT", "TODAY") or not clause.has("BEEN"))
        )
    elif negations and not (in_a_row or alls):
        # `never failed in 40` gives the trials, but `didn't work 3 times` doesn't.
        is_apart = sheet.clause_of(negations[0]) is not clause
        is_tally = figure.has(*AMONG, "PAST") or negations[0].type != "NOT" or is_apart
    else:
        is_tally = bool(in_a_row or alls or (figure.has("PAST") and has_side(telling(clause.parts))))
    if not is_tally or not (is_count(figure) or figure.kind == "time") or figure.has("SINCE"):
        return None
    trials = whole_count(sheet, sheet.take(figure, *AMONG, "PAST", "WITH", "ROW", "TOTAL"))
    sheet.use(negations + alls + sheet.words("ROW"))
    home = sheet.clause_of((negations + alls)[0]) if negations or alls else clause
    if negations and alls and negations[0].type == "NOT" and negations[0].start < alls[0].start:
        raise Unreadable(f"{sheet.quoted(home)} doesn't say how many did.", home.span)
    noun_is_outcome = in_a_row and not negations and not alls
    outcome = _outcome(sheet, home, figure, None) if noun_is_outcome else _outcome(sheet, home, None, figure)
    return Tally(0 if negations else trials, trials, outcome, not negations, _period(figure))


def read_tally(sheet: Sheet, figures: list[Figure]) -> Tally | None:
    if len(figures) == 1:
        value = figures[0].value
        return (
            _record(sheet, figures[0], value) if isinstance(value, Range) else _all_or_none(sheet, figures[0])
        )
    if len(figures) < 2:
        return None
    if total := total_of(sheet, figures):
        return _out_of(sheet, figures[1] if total is figures[0] else figures[0], total)
    return _two_outcomes(sheet, figures) if len(figures) == 2 and all(map(is_count, figures)) else None
