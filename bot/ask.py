"""The one way in for every front end."""

from dataclasses import replace
from datetime import datetime

from bot import limits
from bot.answers import answer_of
from bot.choice import Answered, Guessed, follow_ups, guessed, sure, surely
from bot.conversation import followed
from bot.models.catalogue import MODELS
from bot.refusals import doubt_about, misspelt, unread, without_evidence
from bot.repairs import check_near_misses, that_run
from bot.reply import Answer, Refusal, Rule
from bot.sizing import check_size
from grammar.nodes import Unreadable
from grammar.parsing import Message

RULES: tuple[Rule, ...] = tuple(model.rule for model in MODELS)
EXAMPLES = ("survived 5y, p(20y)?", "sample 2m, 90% CI", "7 of 10")
_LONGEST_PLEA = 60


def _stated(found: Answered | Guessed, now: datetime) -> Answer | Refusal:
    if isinstance(found, Answered):
        return answer_of(found, map(str, follow_ups(found, now)))
    # A reading's button sends its command, so one that wouldn't be sure is no use.
    offered = [each for each in found.answers if surely(str(each.solution.request), now)]
    if not offered:
        raise Unreadable(
            "I can read that in several ways. Try brackets, or fewer words.", doubt_about(found)[1]
        )
    answers = tuple(map(answer_of, offered))
    return Refusal(*doubt_about(Guessed(offered)), tuple(answer.reading for answer in answers), answers)


def _follow_up(message: Message, after: str, now: datetime) -> Answer | Refusal | None:
    earlier = surely(after, now) if len(after) <= limits.MESSAGE_CHARACTERS else None
    if not earlier or len(message.text) > limits.GUESSED_CHARACTERS:
        return None
    # It is read as part of a longer text, where its spans point at the wrong words.
    try:
        if (found := followed(message, earlier, now)) is None:
            return None
        reply = _stated(found, now)
    except Unreadable as fault:
        raise Unreadable(fault.cause, None, *fault.offers) from None
    return replace(reply, is_follow_up=True) if isinstance(reply, Answer) else replace(reply, span=None)


def _unsure(message: Message, now: datetime, *, follows: bool) -> Answer | Refusal:
    fault, guess = unread(message, follows=follows), None
    if message.has_values:
        check_near_misses(message, now)
        try:
            guess = guessed(message, now)
        except Unreadable as impossible:
            fault = impossible
    if guess and guess.is_as_good_as_sure:
        return _stated(guess.answers[0], now)
    if needed := without_evidence(message, guess):
        return Refusal(needed, is_for_the_group=True)
    if guess is None:
        raise fault
    return _stated(guess, now)


def _reply(text: str, now: datetime, after: str | None) -> Answer | Refusal:
    check_size(text)
    message = Message(text)
    for word, keyword in message.slips if message.has_values else ():
        raise misspelt(text, word, keyword)
    if after and (reply := _follow_up(message, after, now)):
        return reply
    found = sure(message, now) if message.may_hold_evidence else None
    if found:
        return _stated(found, now)
    if len(text) > limits.GUESSED_CHARACTERS:
        raise unread(message, follows=False)
    return _unsure(message, now, follows=bool(after))


def ask(text: str, now: datetime, after: str | None = None) -> Answer | Refusal:
    """`after` is an earlier answer's command, which this one may follow up."""
    try:
        return _reply(text, now, after)
    except Unreadable as fault:
        offers = tuple(dict.fromkeys(that_run(fault.offers, text, now)))
        return Refusal(fault.cause, fault.span, offers, examples=() if offers else EXAMPLES[:2])


def asks_for_help(text: str) -> bool:
    try:
        return (
            len(text) <= _LONGEST_PLEA
            and not any(map(str.isdigit, text))
            and any(Message(text).framed("help"))
        )
    except Unreadable:
        return False


def warm_up() -> None:
    """Loads what is slow to load, so that no member's message waits for it."""
    now = datetime.now().astimezone()
    for rule in RULES:
        for example in rule.examples:
            ask(example, now)
            ask(f"{example} perchance", now)
