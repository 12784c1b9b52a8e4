"""The one way in for every front end."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from itertools import islice

from bot import limits
from bot.choice import Answered, Guessed, follow_ups, guessed, sure
from bot.conversation import followed
from bot.meaning.questions import Chance
from bot.models.catalogue import MODELS
from bot.models.solving import Solution
from bot.refusals import doubt_about, misspelt, unread, without_evidence
from bot.render.lines import fitted
from bot.reply import Answer, Bars, Curve, Refusal, Rule
from grammar.nodes import Unreadable
from grammar.parsing import Message
from grammar.spelling import nearest_keyword

RULES: tuple[Rule, ...] = tuple(model.rule for model in MODELS)
EXAMPLES = ("survived 5y, p(20y)?", "sample 2m, 90% CI", "7 of 10")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_BRACKET = re.compile(r"[][()]")
_MOST_DOUBTED_WORDS = 4
_LONGEST_PLEA = 60


def check_size(text: str) -> None:
    if len(text) > limits.MESSAGE_CHARACTERS:
        raise Unreadable(f"That's {len(text):,} characters, and I read up to {limits.MESSAGE_CHARACTERS:,}.")
    if (numbers := len(_NUMBER.findall(text))) > limits.NUMBERS:
        raise Unreadable(f"That's {numbers:,} numbers, and I read up to {limits.NUMBERS:,}.")
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth = max(0, depth + (1 if bracket[0] in "([" else -1))
        if depth > limits.BRACKET_DEPTH:
            raise Unreadable(f"I read up to {limits.BRACKET_DEPTH} levels of brackets.", bracket.span())


def _chart(solution: Solution) -> Curve | Bars | None:
    """The first question's chart, with any claim marked on it."""
    charts = [finding.chart for finding in solution.findings if finding.chart]
    if len(charts) > 1 and isinstance(first := charts[0], Curve) and isinstance(last := charts[-1], Curve):
        is_same_axis = (first.quantity, first.unit) == (last.quantity, last.unit)
        return first if last.claim is None else replace(first, claim=last.claim) if is_same_axis else last
    return charts[0] if charts else None


def _answer(answered: Answered, suggestions: Iterable[str] = ()) -> Answer:
    solution = answered.solution
    results = (finding.result for finding in solution.findings)
    return Answer(
        request=solution.request,
        rule=solution.rule,
        results=tuple(
            replace(r, line=fitted(r.line, limits.LINE_CHARACTERS))
            if len(r.line) > limits.LINE_CHARACTERS
            else r
            for r in results
        ),
        working=" ".join(filter(None, [solution.baseline.working, *(f.working for f in solution.findings)])),
        suggestions=tuple(offer for offer in suggestions if len(offer) <= limits.SUGGESTION_CHARACTERS),
        chart=_chart(solution),
        estimate=None
        if any(isinstance(q, Chance) for q in solution.request.questions)
        else solution.findings[0].estimate,
    )


def _surely(text: str, now: datetime) -> Answered | None:
    try:
        found = sure(Message(text), now)
    except Unreadable:
        return None
    return found if isinstance(found, Answered) else None


def _that_run(offers: Iterable[str], text: str, now: datetime) -> tuple[str, ...]:
    tidied = dict.fromkeys(" ".join(offer.split()) for offer in offers)
    candidates = [offer for offer in tidied if offer != text and len(offer) <= limits.SUGGESTION_CHARACTERS]
    return tuple(islice(filter(None, (_runnable(offer, now) for offer in candidates)), limits.SUGGESTIONS))


def _runnable(offer: str, now: datetime) -> str | None:
    """The offer if it is sure; or else the command that all its words likeliest mean."""
    try:
        message = Message(offer)
        found = sure(message, now) or guessed(message, now)
    except Unreadable:
        return None
    if isinstance(found, Guessed) and not found.answers[0].reading.skipped:
        command = str(found.answers[0].solution.request)
        return command if _surely(command, now) else None
    return offer if isinstance(found, Answered) else None


def _stated(found: Answered | Guessed, now: datetime) -> Answer | Refusal:
    if isinstance(found, Answered):
        return _answer(found, map(str, follow_ups(found, now)))
    # A reading's button sends its command, so one that wouldn't be sure is no use.
    offered = [each for each in found.answers if _surely(str(each.solution.request), now)]
    if not offered:
        raise Unreadable(
            "I can read that in several ways. Try brackets, or fewer words.", doubt_about(found)[1]
        )
    answers = tuple(map(_answer, offered))
    return Refusal(*doubt_about(Guessed(offered)), tuple(answer.reading for answer in answers), answers)


def _check_near_misses(message: Message, now: datetime) -> None:
    """A word that is nearly a keyword explains a doubtful message, if the keyword makes it sure."""
    if len(message.unknown_words) > _MOST_DOUBTED_WORDS:
        return
    for word in message.unknown_words:
        if keyword := nearest_keyword(word.key):
            fault = misspelt(message.text, word, keyword)
            if _surely(fault.offers[0], now):
                raise fault


def _follow_up(message: Message, after: str, now: datetime) -> Answer | Refusal | None:
    earlier = _surely(after, now) if len(after) <= limits.MESSAGE_CHARACTERS else None
    found = (
        followed(message, earlier, now)
        if earlier and len(message.text) <= limits.GUESSED_CHARACTERS
        else None
    )
    if found is None:
        return None
    reply = _stated(found, now)
    return replace(reply, is_follow_up=True) if isinstance(reply, Answer) else replace(reply, span=None)


def _unsure(message: Message, now: datetime, *, follows: bool) -> Answer | Refusal:
    fault, guess = unread(message, follows=follows), None
    if message.has_values:
        _check_near_misses(message, now)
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
        offers = tuple(dict.fromkeys(_that_run(fault.offers, text, now)))
        return Refusal(fault.cause, fault.span, offers, examples=() if offers else EXAMPLES[:2])


def asks_for_help(text: str) -> bool:
    try:
        return len(text) <= _LONGEST_PLEA and not _NUMBER.search(text) and any(Message(text).framed("help"))
    except Unreadable:
        return False


def warm_up() -> None:
    """Loads what is slow to load, so that no member's message waits for it."""
    now = datetime.now().astimezone()
    for rule in RULES:
        for example in rule.examples:
            ask(example, now)
            ask(f"{example} perchance", now)
