"""What a follow-up that is only an amount, a measure or a unit makes of the earlier question."""

from dataclasses import replace

from bot.meaning.amounts import Amount, tidy
from bot.meaning.days import Day
from bot.meaning.edits import every_time, further_ahead, moved, with_amount, with_limit
from bot.meaning.questions import Chance, Compare, Left, Level, Measure, Question, Total, Touches
from bot.reading.assembly import goes_with
from bot.reading.draft import Draft
from bot.reading.personhood import ADULT, OLDEST
from bot.reading.questions import asked_unit, limit_of, measures, side_of
from bot.reading.values import amount_of, suffix_scale
from bot.units import NO_UNIT
from grammar.nodes import Node


def _amounts(draft: Draft, node: Node, question: Question) -> list[Amount | Day]:
    """`double that` may be twice the evidence or twice what was asked, and 2040 a year or an amount."""
    typed = node.first("limit", "date") or Node("limit", node.figures)
    first, second = (replace(draft, turn=(0, option), forks=[], doubts=[]) for option in (0, 1))
    likeliest = limit_of(first, typed, node)
    if node.has("multiple") and isinstance(question, Compare) and isinstance(question.limit, Amount):
        return [limit_of(replace(first, anchor=question.limit), typed, node), likeliest]
    old = question.limit if isinstance(question, Compare) else None
    if isinstance(old, Amount) and isinstance(likeliest, Amount) and not first.doubts:
        # After `over $20k`, `and 30?`
        is_alike = (
            typed.figures and typed.figures[0].value.scale == 1 and likeliest.unit in (old.unit, NO_UNIT)
        )
        scale = suffix_scale(max(old.value, 1))
        if is_alike and scale > 1 and old.value / 10 < scale * likeliest.value < 10 * old.value:
            return [Amount(tidy(scale * likeliest.value), old.unit), replace(likeliest, is_literal=True)]
    return [likeliest, limit_of(second, typed, node)] if first.doubts else [likeliest]


def _with_one(node: Node, question: Question, amount: Amount | Day) -> list[Question | None]:
    side, is_more = side_of(node), node.has("MORE", "MORE_AMOUNT", "FROM_NOW")
    is_ahead = node.has("upcoming", "in_time", "FROM_NOW")
    is_left = isinstance(question, Compare) and isinstance(question.of, Left)
    if node.has("nth_period") and node.has("IN"):
        return []
    later = further_ahead(question, amount) if is_ahead else None
    is_of_a_level = isinstance(question, Touches) or isinstance(getattr(question, "of", None), Level)
    is_added = node.has("shifted") or (is_of_a_level and node.has("MORE", "MORE_AMOUNT", "ANOTHER"))
    if is_added and isinstance(amount, Amount):
        if node.has("SOONER"):
            return [moved(question, replace(amount, value=-amount.value))]
        from_now = (
            replace(question, of=Left(), limit=amount)
            if isinstance(question, Compare) and question.of == Total()
            else None
        )
        return [moved(question, amount), further_ahead(question, amount) or from_now]
    if later:
        return [later]
    if is_more and not is_left:
        return []
    if is_left and isinstance(amount, Amount) and not amount.unit and node.has("BY"):
        return [Compare(Total(), "≤", amount)]
    if side and not is_ahead:
        return [
            with_limit(question, amount, side),
            Compare(Total(), side, amount) if is_left and not is_more else None,
        ]
    return [*with_amount(question, amount)] if goes_with(node, question) and not node.has("AFTER") else []


def _as_an_age(draft: Draft, node: Node, new: Question) -> list[Question]:
    """After `aged 65, p(another 20y)`, a bare 90 is likelier an age than 90 more years."""
    if not (isinstance(new, Compare) and isinstance(new.of, Left) and isinstance(new.limit, Amount)):
        return []
    age, is_bare = draft.anchor, not (amount_of(draft, node).unit or node.has("upcoming", "in_time", "MORE"))
    is_an_age = age and age.value >= ADULT and age.value < new.limit.value <= OLDEST
    return [Compare(Total(), new.side, Amount(new.limit.value))] if is_bare and is_an_age else []


def _remeasured(draft: Draft, node: Node, question: Question) -> list[Question]:
    """After `how much longer?`, `90% CI?` is of the time left too."""
    is_ahead = isinstance(question, Compare) and isinstance(question.of, Level)
    if not isinstance(question, Compare | Measure) or not (is_ahead or isinstance(question, Measure)):
        return []
    unit, found = getattr(question, "unit", None), measures(draft, node, question.of)
    return [] if found[1:] else [replace(new, unit=unit) for new in found if isinstance(new, Measure)]


def edited(draft: Draft, node: Node, question: Question) -> list[Question]:
    """Each question that may be meant, likeliest first; none if this one can't take the change."""
    match node.name:
        case "new_amount":
            amounts = _amounts(draft, node, question)
            found = [new for amount in amounts for new in _with_one(node, question, amount) if new]
            return [*(total for new in found for total in _as_an_age(draft, node, new)), *found]
        case "new_measure":
            return _remeasured(draft, node, question)
        case "new_unit" if isinstance(question, Measure):
            return [replace(question, unit=asked_unit(node), is_dated=node.has("dated"))]
        case "other_side" if isinstance(question, Chance):
            return [question.negated()]
        case "touching" if isinstance(question, Compare) and isinstance(question.of, Level):
            if isinstance(question.limit, Amount) and question.upper is None:
                return [Touches(question.limit, question.of.ahead)]
        case "every_time":
            return every_time(question)
    return []
