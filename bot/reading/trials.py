"""Questions about several trials to come: `at least 2 of the next 10`, `the next three`."""

from bot.reading.events import Event, side_of
from bot.reading.measures import is_count, whole_count
from bot.reading.naming import telling
from bot.reading.sheet import Sheet
from bot.reading.tallies import Tally
from grammar.nodes import Amount, Clause, Date, Figure, Range, Unreadable, Word
from grammar.roles import COMPARISONS

_SPANNING = ("IN", "WITHIN", "OVER")
_WINDOW_MARKS = (*_SPANNING, "NEXT", "OF", "OUT_OF", "SLASH", "FOR", "ON", "MORE", "ROW", "THROUGH", "FROM")


def is_next_trial(figure: Figure, tally: Tally) -> bool:
    """`the 11th` after ten, or `next week`."""
    amount = figure.amount
    if isinstance(figure.value, Date):
        return figure.value.relative is not None and figure.value.relative[1] == 1 and not figure.marks
    if amount and figure.kind == "ordinal":
        return amount.value == tally.trials + 1 and figure.marks <= {"ON", "OF"}
    if amount is None or amount.form != "implied":
        return False
    is_the_period = amount.unit == tally.period and figure.has("NEXT", "MORE")
    return is_the_period or (tally.period is None and figure.marks - {"FOR", "ON"} == {"NEXT"})


def beyond_one_trial(sheet: Sheet, clause: Clause) -> Word | None:
    """The `ever` of `will it ever fail`, or the `league` of `will we win the league`."""
    if ever := clause.words("EVER"):
        return ever[0]
    if clause.has("NEXT", "TODAY", "RATE", "THIS") or clause.has_mark("NEXT"):
        return None
    objects = [
        word
        for word in telling(clause.parts)
        if word.filler == "the" and getattr(sheet.beside(word, -1), "side", None)
    ]
    return next((word for word in objects if not word.side and not sheet.mentions(word)), None)


def trials_in(sheet: Sheet, window: Figure, tally: Tally, command: str) -> float:
    unit = window.amount.unit if window.amount else None
    if not is_count(window) and (unit is None or unit != tally.period):
        cause = f"The evidence counts trials, so I can't use {sheet.quoted(window)}."
        raise Unreadable(cause, window.span, f"{command}, p(next)", f"{command}, p(at least 1 of next 10)")
    trials = whole_count(sheet, sheet.take(window, *_WINDOW_MARKS))
    clause = sheet.clause_of(window)
    is_overall = clause.has("TOTAL") or any(word.key == "season" for word in clause.words("NAME"))
    if (
        is_overall
        and not window.has("NEXT", "MORE")
        and not clause.has("NEXT", "LEFT")
        and trials > tally.trials
    ):
        raise Unreadable(f"{sheet.quoted(window)} could include the trials so far, or not.", window.span)
    if tally.is_streak and window.marks - {"OF", "FOR"} == {"ROW"} and trials > tally.trials:
        offers = (f"{command}, p(all of next {count:.15g})" for count in (trials - tally.trials, trials))
        raise Unreadable(
            f"{sheet.quoted(window)} could include the streak so far, or not.", window.span, *offers
        )
    if trials < 1:
        raise Unreadable(f"{sheet.quoted(window)} is no trials at all.", window.span, command)
    return trials


def count_event(sheet: Sheet, count: Figure, *, most: float, bare: dict[float, str]) -> Event:
    """`at least 2`, `none`, `3 to 5`. A bare number has a side only if `bare` gives it one."""
    sheet.take(count, *COMPARISONS, "MORE", "FOR", "WITH", "ON", "IN", "TO")
    ends = (count.value.low, count.value.high) if isinstance(count.value, Range) else (count.value,)
    amounts = [end for end in ends if isinstance(end, Amount) and end.kind in ("", "times")]
    values = [whole_count(sheet, Figure(*end.span, end, frozenset())) for end in amounts]
    if len(values) < len(ends) or values != sorted(values) or values[-1] > most:
        raise Unreadable(f"{sheet.quoted(count)} isn't a count that could come up.", count.span)
    if len(values) == 2 and not count.has(*COMPARISONS):
        return Event("between", *values)
    is_only = sheet.text[: count.start].lower().rstrip().endswith(("only", "just"))
    side = side_of(count) if count.has(*COMPARISONS) else "=" if is_only else bare.get(values[0])
    if side is None or len(values) == 2:
        offers = (sheet.edited(count.span, f"{words} {values[0]:.15g}") for words in ("at least", "exactly"))
        raise Unreadable(
            f"{sheet.quoted(count.value)} could be at least that many, or exactly.", count.span, *offers
        )
    return Event(side, values[0])


def implied_event(
    sheet: Sheet, clause: Clause, window: Figure, trials: float, tally: Tally, named: bool | None
) -> Event | None:
    """`the next 5` is all five, but `a failure in the next 5` is at least one. None if it could be either."""
    if sheet.negation(clause, "NEVER", "WITHOUT"):
        return Event("=", 0)
    negated = sheet.negation(clause)
    is_failure = tally.outcome.is_failure(counted=named is not False) or any(
        word.side and word.side.is_failure for word in telling(clause.parts)
    )
    is_all = sheet.use(clause.words("ALL")) or window.has("ROW") or clause.has("ROW")
    is_any = clause.has("ANY", "EVER") or (
        window.has(*_SPANNING) and (is_failure or clause.has("A", "ANOTHER"))
    )
    if is_any and not is_all:
        return Event("≥", 1).negated(negated)
    if named is None and tally.outcome.is_failure() and not tally.is_streak:
        return None
    # `most of the next 5` has a share that we didn't read.
    if window.has("OF", "OUT_OF") and not is_all and sheet.class_beside(window, -1) != "CHANCE":
        return None
    goes_on = window.has("MORE") and (tally.is_streak or clause.has("CONTINUES"))
    is_plain = not negated and (goes_on or (window.has("NEXT") and not window.has(*_SPANNING)))
    return Event("≥", trials).negated(negated) if is_all or is_plain or trials == 1 else None
