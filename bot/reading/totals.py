"""Which of a message's counts is the total that the others are part of."""

from bot.reading import dates
from bot.reading.measures import is_count, noun_of
from bot.reading.naming import has_side, labels, telling
from bot.reading.sheet import Sheet
from grammar.nodes import Figure

AMONG = ("OF", "OUT_OF", "IN", "SLASH", "FOR", "FROM", "AFTER", "OVER", "ON")
_VERBS = ("BE", "HAVE", "TOOK", "CLAIM", "PICKED", "WILL", "LIGHT", "OF", "NOT", "GROWTH", "ARRIVES")


def _asks_of_next_trials(sheet: Sheet) -> bool:
    windows = (figure for clause in sheet.questions for figure in clause.figures)
    return sheet.asks("NEXT", "TODAY") or any(window.has("NEXT") and not window.kind for window in windows)


def _is_marked(sheet: Sheet, total: Figure, count: Figure) -> bool:
    """`of 10`, `in 40 launches`, `of the last 20 days`; but `in 20 days` is a stretch of time."""
    if count.kind not in ("", "times", "time", "percent", "share") or not (total.amount and count.amount):
        return False
    if total.has("IN") and dates.as_date(total.value) and not noun_of(sheet, total):
        return False  # `3 in 2024`
    if total.kind != "time":
        are_trials = count.kind != "time" or (total.has("OUT_OF") and _asks_of_next_trials(sheet))
        return is_count(total) and total.has(*AMONG) and are_trials
    same_unit = count.amount.unit == total.amount.unit
    return (total.has("OF", "OUT_OF") and (same_unit or is_count(count))) or (
        total.has("IN") and same_unit and sheet.clause_of(total) is sheet.clause_of(count)
    )


def _sidedness(sheet: Sheet, figures: list[Figure]) -> list[bool]:
    """Whether each count has a word such as `wins` or `failed`."""
    if sheet.clause_of(figures[0]) is not sheet.clause_of(figures[1]):
        return [has_side(telling(sheet.clause_of(figure).parts)) for figure in figures]
    found = labels(sheet, figures)
    return (
        list(map(has_side, found)) if found else [False, has_side(telling(sheet.clause_of(figures[1]).parts))]
    )


def _has_verb(sheet: Sheet, figure: Figure) -> bool:
    after = sheet.word_after(figure)
    is_past_tense = after is not None and (after.is_past)
    return is_past_tense or (
        after is not None and (after.type in _VERBS or after.key in ("broke", "won", "lost"))
    )


def _counts_things(sheet: Sheet, figure: Figure) -> bool:
    """`20 seeds` and `20 job applications`, but not `20 red`."""
    if figure.kind == "times":
        return True
    nouns = [noun for noun in (noun_of(sheet, figure),) if noun]
    nouns += [word for word in telling([sheet.beside(figure, 2)]) if nouns]
    has_adjective = bool(nouns) and sheet.class_beside(figure, 2) in ("TRIAL", "PEOPLE")
    return has_adjective or any(noun.is_plural or noun.type == "PEOPLE" for noun in nouns)


def _is_the_trial_asked_about(sheet: Sheet, figure: Figure) -> bool:
    """`120 deploys, 6 rollbacks, chance of none in the next 20 deploys`"""
    windows = [window for clause in sheet.questions for window in clause.figures if window.has("NEXT")]
    nouns = {noun.stem for window in windows if (noun := noun_of(sheet, window))}
    nouns |= {
        noun.stem
        for clause in sheet.questions
        for word in clause.words("NEXT")
        for noun in telling([sheet.beside(word, 1)])
    }
    own = noun_of(sheet, figure)
    return own is not None and own.stem in nouns


def _unmarked(sheet: Sheet, first: Figure, second: Figure, sided: list[bool]) -> Figure | None:
    """`flipped it 12 times and got 10 heads`, `planted 20 seeds, 14 sprouted`."""
    for figure, other, is_sided in ((first, second, sided[0]), (second, first, sided[1])):
        is_trials = sheet.class_beside(figure, 1) == "TRIAL" or figure.has("TOTAL")
        is_trials |= figure is first and figure.kind == "times" and sheet.clause_of(figure).has("TRIAL")
        if is_trials and not is_sided and (sheet.class_beside(other, 1) != "TRIAL" or any(sided)):
            return figure
    if sided[0] or first.number < second.number or _has_verb(sheet, first) or sheet.says("COUNTS"):
        return None
    verbs = [getattr(sheet.beside(figure, -1), "key", "") for figure in (first, second)]
    has_own_verb = sheet.class_beside(second, -1) in ("TOOK", "HAVE") and verbs[0] != verbs[1]
    is_none = second.amount is not None and second.amount.value == 0 and second.amount.form == "spelled"
    is_part = (
        _is_the_trial_asked_about(sheet, first)
        or sided[1]
        or _has_verb(sheet, second)
        or has_own_verb
        or is_none
        or second.has("WITH")
    )
    return first if is_part and _counts_things(sheet, first) else None


def total_of(sheet: Sheet, figures: list[Figure]) -> Figure | None:
    """Whichever of the first two figures is the number of trials."""
    first, second = figures[:2]
    if second.has("SLASH") and sheet.clause_of(first) is not sheet.clause_of(second):
        return None
    if first.marks and first.marks == second.marks and all(_sidedness(sheet, [first, second])):
        return None  # `passed in 13 states and failed in 6`
    if _is_marked(sheet, second, first):
        sides = [word.side for figure in (first, second) if (word := sheet.word_after(figure)) and word.side]
        are_opposites = len(sides) == 2 and sides[0].opposes(sides[1])
        if are_opposites:
            return None  # `3 hits for 9 misses`
        is_turned = second.marks == {"IN"} and first.number > second.number and not noun_of(sheet, second)
        return (
            first if is_turned and not sides and _counts_things(sheet, first) else second
        )  # `14 wells, oil in 3`
    sided = _sidedness(sheet, [first, second])
    # `out of 30 pitches 6 got funded`; but `after 5 wins and 2 losses` has no total.
    if _is_marked(sheet, first, second) and not first.has("FOR", "ON", "SLASH") and not all(sided):
        return first
    return (
        _unmarked(sheet, first, second, sided) if len(figures) == 2 and all(map(is_count, figures)) else None
    )


def without_stated_total(sheet: Sheet, figures: list[Figure]) -> list[Figure]:
    """`20 flips: 12 heads, 8 tails` states a total that the counts add up to."""
    if len(figures) < 3 or not all(map(is_count, figures)):
        return figures
    for total in (figures[0], figures[-1]):
        rest = [figure for figure in figures if figure is not total]
        after = [sheet.class_beside(total, offset) for offset in (1, 2)]
        is_named = total.has(*AMONG, "TOTAL", "PAST") or after[0] in ("TRIAL", "PEOPLE", "REVIEWS")
        stands_apart = total.kind == "times" != rest[0].kind or (total is figures[0] and "COLON" in after)
        if (is_named or stands_apart) and total.number == sum(figure.number for figure in rest):
            sheet.take(total, *AMONG, "TOTAL", "PAST")
            return rest
    return figures
