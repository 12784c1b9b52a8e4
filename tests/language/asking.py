"""Asks at a fixed time, and judges a reply against a phrase whose values are known."""

import json
from datetime import UTC, datetime
from pathlib import Path

from bot.ask import ask
from bot.reply import Answer, Refusal

NOW = datetime(2027, 1, 1, tzinfo=UTC)
CORPUS = Path(__file__).with_name("corpus")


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


def phrases(name):
    return [json.loads(line) for line in (CORPUS / name).read_text("utf-8").splitlines()]


def verdict(phrase):
    """right, refused (a fair message got no answer) or misread (a wrong number)."""
    found = reply(phrase["text"])
    if isinstance(found, Refusal):
        return "right" if "refuse" in phrase or phrase.get("may_refuse") else "refused"
    got = [(value, result.kind) for result in found.results for value in result.values]
    if "refuse" in phrase or len(got) != len(phrase["values"]):
        return "misread"
    for (value, kind), wanted in zip(got, phrase["values"], strict=True):
        scale = min(wanted, 1 - wanted) if kind == "probability" else abs(wanted)
        if abs(value - wanted) > phrase["tolerance"] * scale + 1e-12:
            return "misread"
    return "right"
