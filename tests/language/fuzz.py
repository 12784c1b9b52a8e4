"""Mangles known messages and checks each reply. Run it at length: `python -m tests.language.fuzz 300`."""

import math
import random
import re
import sys
import time
import traceback
from functools import partial

import pytest

from bot import entries, limits
from bot.ask import RULES, ask
from bot.reply import Answer
from grammar.vocabulary import WORDS
from tests.language.asking import NOW, answer, reply, values_of
from tests.language.corpus import phrases

MESSAGES = [phrase["text"] for phrase in phrases()]
VOCABULARY = sorted(WORDS)
NUMBERS = (
    *(
        "0",
        "1",
        "2",
        "-1",
        "0.5",
        "100",
        "2027",
        "9999",
        "10000",
        "1e-100",
        "1e100",
        "1e101",
        "1e999",
        "1e-999",
    ),
    *(
        "900000000",
        "1e15",
        "9" * 30,
        "0.000001",
        "99.9999999999999",
        "1.0000000001",
        "0%",
        "100%",
        "half",
        "no",
    ),
    *(
        "2m",
        "5k",
        "$3",
        "1:0",
        "0:0",
        "1/0",
        "2027-02-30",
        "44 BC",
        "31 Dec 9999",
        "March",
        "2 to 5",
        "²",
        "٣",
    ),
)
SIGNS = (*"()[]*^/+-–−±%$,.;:?!=<>≥|`@\\\"'★\n\x00\u200b\ud800", "p(", "**", " to ", "🎲")
EARLIER = [example for rule in RULES for example in rule.examples]
FORMS = (
    entries.kind_asked,
    *(partial(read, now=NOW) for read in (entries.read_chance, entries.read_yes, entries.read_moment)),
    *(partial(read, now=NOW) for read in (entries.read_dates, entries.read_period)),
    *(
        partial(read, unit=u, now=NOW)
        for read in (entries.read_range, entries.read_amount)
        for u in ("km", "%")
    ),
    partial(entries.read_split, options=("red", "5", "next year"), now=NOW),
)
_NUMBER = re.compile(r"\d[\d.,]*")


def _mangle(text, rng):
    words = text.split(" ")
    at = rng.randrange(len(words))
    match rng.randrange(8):
        case 0 | 1:
            return _NUMBER.sub(lambda found: rng.choice(NUMBERS) if rng.random() < 0.5 else found[0], text)
        case 2:
            words.insert(at, rng.choice(VOCABULARY))
        case 3:
            words.insert(at, rng.choice(NUMBERS + SIGNS))
        case 4:
            del words[at : at + rng.randrange(1, 3)]
        case 5:
            other = rng.choice(MESSAGES).split(" ")
            words[at:] = other[rng.randrange(len(other)) :]
        case 6:
            words[at] += rng.choice(SIGNS)
        case 7:
            words.insert(at, words.pop(rng.randrange(len(words))))
    return " ".join(words)


def messages(seed):
    rng = random.Random(seed)
    while True:
        text = rng.choice(MESSAGES)[:300]
        for _ in range(rng.randrange(1, 4)):
            text = _mangle(text, rng)
        yield text


def _check_reply(text, found):
    assert len(found.suggestions) <= limits.SUGGESTIONS
    for suggestion in found.suggestions:
        assert isinstance(reply(suggestion), Answer), suggestion
    if not isinstance(found, Answer):
        assert found.span is None or 0 <= found.span[0] <= found.span[1] <= len(text)
        return
    assert all(map(math.isfinite, values_of(found)))
    said = f"{found.headline} {found.explanation}"
    assert not re.search(r"\b(nan|inf|Infinity|NaN)\b|\de[-+]\d", said) or re.search("nan|inf|e", text), said
    for result in found.results:
        assert len(result.line) <= limits.LINE_CHARACTERS
        assert result.kind != "probability" or 0 <= result.values[0] <= 1
    assert values_of(answer(found.reading)) == pytest.approx(values_of(found), rel=0.02), found.reading


def check(text):
    """As a message; and its last words as a follow-up and in a form."""
    _check_reply(text, reply(text))
    short, rng = " ".join(text.split()[-4:]), random.Random(text.encode(errors="replace"))
    _check_reply(short, ask(short, NOW, rng.choice(EARLIER)))
    rng.choice(FORMS)(short)


def main(seconds):
    faults, slowest, deadline = {}, (0, ""), time.monotonic() + seconds
    for count, text in enumerate(messages(time.time_ns()), 1):
        started = time.monotonic()
        try:
            check(text)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            faults.setdefault(f"{place.filename}:{place.lineno}", []).append(f"{text!r}\n    {error!r}")
        slowest = max(slowest, (time.monotonic() - started, text)) if count > 500 else slowest
        if time.monotonic() > deadline:
            break
    for place, examples in faults.items():
        print(f"{place}, {len(examples)} times:", *examples[:20], sep="\n  ")
    print(f"{count} messages, {len(faults)} kinds of fault; slowest {slowest[0]:.2f} s: {slowest[1]!r}")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1])))
