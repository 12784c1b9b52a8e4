"""Changes to a question."""

from dataclasses import replace

from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.questions import Compare, Events, Level, Question, Touches


def with_amount(question: Question, amount: Amount | Day) -> Question | None:
    """The same question of another amount, or at another time; None if it has no place for this one."""
    is_a_time = isinstance(amount, Day) or amount.unit.is_time
    match question:
        case Touches():
            return (
                replace(question, level=amount)
                if isinstance(amount, Amount) and not is_a_time
                else replace(question, horizon=amount)
            )
        case Compare(of=Events()):
            return replace(question, of=Events(amount))
        case Compare(of=Level()) if is_a_time:
            return replace(question, of=Level(amount))
        case Compare(upper=None) if type(amount) is type(question.limit):
            return replace(question, limit=amount)
    return None
