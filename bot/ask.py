"""The one way in for every front end."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from itertools import islice

from bot import limits
from bot.models.catalogue import MODELS
from bot.models.choice import Reading, choose
from bot.reading.faults import EXAMPLES
from bot.render.lines import clipped, fitted
from bot.reply import Answer, Bars, Curve, Refusal, Result, Rule
from grammar.nodes import Unreadable

RULES: tuple[Rule, ...] = tuple(model.rule for model in MODELS)


def check_size(text: str) -> None:
    if len(text) > limits.MESSAGE_CHARACTERS:
        raise Unreadable(f"That's {len(text):,} characters, and I read up to {limits.MESSAGE_CHARACTERS:,}.")
    depth = 0
    for index, character in enumerate(text):
        depth = max(0, depth + (character in "([") - (character in ")]"))
        if depth > limits.BRACKET_DEPTH:
            raise Unreadable(f"I read up to {limits.BRACKET_DEPTH} levels of brackets.", (index, index + 1))


def read(text: str, now: datetime) -> Reading:
    """Raises `Unreadable`."""
    check_size(text)
    return choose(text, now)


def _runs(text: str, now: datetime) -> bool:
    try:
        read(text, now)
    except Unreadable:
        return False
    return True


def _that_run(offers: Iterable[str], text: str, now: datetime) -> tuple[str, ...]:
    tidied = dict.fromkeys(" ".join(offer.split()) for offer in offers)
    candidates = [offer for offer in tidied if offer != text and len(offer) <= limits.SUGGESTION_CHARACTERS]
    return tuple(islice((offer for offer in candidates if _runs(offer, now)), limits.SUGGESTIONS))


def refusal(fault: Unreadable, text: str, now: datetime) -> Refusal:
    for rival in fault.rivals:
        if offers := _that_run(rival.offers, text, now):
            return Refusal(rival.cause, rival.span, offers)
    return Refusal(
        fault.cause, fault.span, _that_run(fault.offers, text, now) or (fault.examples or EXAMPLES)[:2]
    )


def _result(reading: Reading, result: Result) -> Result:
    ending = "."
    if names := reading.message.numbered_names:
        ending = f" (taking {clipped(reading.message.text[slice(*names[0])])} as a name)."
    return replace(
        result, line=fitted(result.line.removesuffix("."), limits.LINE_CHARACTERS - len(ending)) + ending
    )


def _chart(reading: Reading) -> Curve | Bars | None:
    """The first question's chart, with any claim marked on it."""
    charts = [finding.chart for finding in reading.findings if finding.chart]
    if len(charts) > 1 and isinstance(first := charts[0], Curve) and isinstance(last := charts[-1], Curve):
        is_same_axis = (first.quantity, first.unit) == (last.quantity, last.unit)
        return first if last.claim is None else replace(first, claim=last.claim) if is_same_axis else last
    return charts[0] if charts else None


def ask(text: str, now: datetime) -> Answer | Refusal:
    try:
        reading = read(text, now)
    except Unreadable as fault:
        return refusal(fault, text, now)
    offers = (offer for finding in reading.findings for offer in finding.follow_ups)
    follow_ups = dict.fromkeys(offer for offer in offers if len(offer) <= limits.SUGGESTION_CHARACTERS)
    return Answer(
        rule=reading.model.rule,
        results=tuple(_result(reading, finding.result) for finding in reading.findings),
        working=reading.baseline.working,
        suggestions=tuple(follow_ups)[: limits.SUGGESTIONS],
        chart=_chart(reading),
    )


def warm_up() -> None:
    """Loads what is slow to load, so that no member's message waits for it."""
    now = datetime.now().astimezone()
    for rule in RULES:
        for example in rule.examples:
            ask(example, now)
