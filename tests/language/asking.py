"""Asks at a fixed time, and judges a reply against a phrase whose values are known."""

from datetime import UTC, datetime

from bot.ask import ask
from bot.reply import Answer, Refusal

NOW = datetime(2027, 1, 1, tzinfo=UTC)


def reply(text, now=NOW):
    return ask(text, now)


def answer(text, now=NOW):
    found = ask(text, now)
    assert isinstance(found, Answer), found
    return found


def refusal(text, now=NOW):
    found = ask(text, now)
    assert isinstance(found, Refusal), found.explanation
    return found


def values_of(found):
    return [value for result in found.results for value in result.values]


def values(text, now=NOW):
    return values_of(answer(text, now))
