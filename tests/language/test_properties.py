import contextlib
import itertools
import math
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ask import RULES
from bot.reply import Answer, Refusal
from grammar.nodes import Figure, Unreadable
from grammar.parsing import Message
from tests.language import fuzz
from tests.language.asking import answer, reply, values, values_of
from tests.language.corpus import phrases

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def _alone(*names):
    return [phrase for phrase in phrases(*names) if not phrase.keys() & {"after", "now"}]


VALID = [p["text"] for p in _alone("specified") if p["verdict"] == "sure" and not p.get("may_refuse")]
SURE = random.Random(0).sample([phrase for phrase in _alone() if phrase["verdict"] == "sure"], 1000)
# None, one, a half, the days of a year, and the chances that stand in for 0% and 100%.
LANGUAGE_AMOUNTS = (0, 1, 0.5, 365, 0.99, 0.999)
CLAUSES = (
    ("survived 5y", "at most 30y", "p(20y)"),
    ("running since 1998", "must end by 2090", "p(ends by 2040)"),
    ("sample 2m", "p(>4m)", "I say 10%"),
    ("7 of 10", "smoothing 0.5", "p(at least 2 of next 5)"),
    ("4.66/5 from 3 reviews", "typical 4.2", "smoothing 2"),
    ("samples 2y, 6y, 11y", "survived 3y", "p(another 1y)"),
    ("3 times in 40y", "p(none in 2y)", "market has it at 3:1"),
    ("2% per year", "p(by 2030)"),
    ("prior 20%", "sensitivity 80%", "specificity 95%", "negative"),
    ("now 110k", "volatility 45% per year", "p(hits 200k in 4mo)"),
    ("trend 120, 150, 170, 230", "3 steps ahead", "p(>400)"),
    ("30 to 90 * 4 to 7", "p(over 400)"),
)


@seeded
@given(
    st.text(max_size=80)
    | st.lists(st.sampled_from([*fuzz.VOCABULARY, *fuzz.NUMBERS * 40]), max_size=12).map(" ".join)
)
def test_any_text_gets_an_answer_or_a_refusal_whose_suggestions_run(text):
    fuzz.check(text)


def test_mangled_messages_do_too():
    for text in itertools.islice(fuzz.messages(seed=1), 250):
        fuzz.check(text)


def test_printing_and_reading_are_inverse():
    for phrase in SURE:
        first = answer(phrase["text"])
        again = answer(first.reading)
        assert (again.request, values_of(again)) == (first.request, values_of(first)), phrase["text"]


def test_an_unknown_word_in_a_question_or_after_the_evidence_leaves_nothing_sure():
    """Unless it fills a slot, and so names the subject: then the numbers are the same."""
    rng, unmoved, tried = random.Random(1), [], 0
    for request in (answer(phrase["text"]).request for phrase in SURE[:500]):
        told = str(replace(request, questions=(), claim=None))
        words = str(request).removeprefix(told).split(" ")
        at = rng.randrange(1, len(words) + 1)
        changed = told + " ".join([*words[:at], "zorbly", *words[at:]]) + "," * (not words[1:]) + ", zorbly"
        tried += 1
        # A score has a slot for what the forecast was about.
        if isinstance(found := reply(changed), Answer) and (found.rule.name, found.request) != (
            "score",
            request,
        ):
            unmoved.append(changed)
    assert (tried, unmoved) == (500, [])


def _digits(value):
    """2k, 2% and 2 share their digits."""
    return f"{abs(value):.9e}".partition("e")[0]


def _amounts(text):
    return [token.value.value for token in Message(text).figures if isinstance(token.value, Figure)]


def _unaccounted(suggestion, text):
    """Amounts that weren't typed, and don't follow from two that were, as 12 does from `9 wins 3 losses`."""
    typed = [float(digits) for digits in re.findall(r"\d+(?:\.\d+)?", f"{text} {text.replace(',', '')}")]
    typed += [float(pair.replace(",", ".")) for pair in re.findall(r"\d+,\d+", text)]
    with contextlib.suppress(Unreadable):
        typed += _amounts(text)
    typed += [*LANGUAGE_AMOUNTS, text.count(",") + 1, text.count(",")]
    follow = [
        value
        for a in typed
        for b in typed
        for value in (a + b, a - b, a * b, b and a / b, a and a / (a + b or 1))
    ]
    known = {_digits(value) for value in typed + follow}
    # A decade's ends are years, a histogram of stars has a mean, any odds a chance, and a variance a root.
    is_derived = re.search(
        r"log odds|decimal|\d:\d|20 to 45|\d0s\b|★|-star|'\d\d|(?<!\d)([-+]|minus )\d{3}|\bN\(", text
    )
    return [value for value in _amounts(suggestion) if _digits(value) not in known and not is_derived]


def test_every_suggestion_is_sure_and_holds_only_the_members_own_amounts():
    invented = []
    for phrase in random.Random(2).sample(
        [phrase for phrase in _alone() if phrase["verdict"] != "sure"], 400
    ):
        for suggestion in reply(phrase["text"]).suggestions:
            if not isinstance(reply(suggestion), Answer) or _unaccounted(suggestion, phrase["text"]):
                invented.append((phrase["text"], suggestion, _unaccounted(suggestion, phrase["text"])))
    assert invented == []


@pytest.mark.parametrize("clauses", CLAUSES, ids=lambda clauses: clauses[0])
def test_clause_order_changes_nothing(clauses):
    expected = values(", ".join(clauses))
    for order in itertools.permutations(clauses):
        assert values(", ".join(order)) == pytest.approx(expected), order


def _recased(text, change):
    # `M` and `m` differ, as do MB and Mb.
    return re.sub(
        r"[^\W\d_]+", lambda word: word[0] if word[0].lower() in ("m", "mw") else change(word[0]), text
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda text: _recased(text, str.upper),
        lambda text: _recased(text, str.lower),
        lambda text: "  " + re.sub(r" (?!\d)|(?<!\d) ", "   ", text) + " ",
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("'", "’").replace(" - ", " − "),
        lambda text: f"hey `{text.strip('`*')}` pls",
    ],
    ids=["upper", "lower", "spaces", "non-breaking", "typographic", "wrapped"],
)
def test_case_and_spacing_change_nothing(change):
    for text in VALID:
        assert values(change(text)) == values(text), change(text)


@pytest.mark.parametrize("inserted", ["17", "not", "never", "more than", "under", "twice", "except"])
def test_a_word_that_matters_is_never_dropped(inserted):
    rng = random.Random(inserted)
    dropped = []
    for text in VALID:
        words, original = text.split(" "), answer(text)
        for at in rng.sample(range(len(words) + 1), 1) if "//" not in text and "# " not in text else ():
            changed = " ".join([*words[:at], inserted, *words[at:]])
            found = reply(changed)
            if isinstance(found, Answer) and found.results == original.results:
                dropped.append(changed)
    # These mean what they meant without it.
    assert [
        text
        for text in dropped
        if not re.search(
            r"in under|more than another|twice in twice|"
            r"twice -20 to 60|under.*sure|(for|none in|through|another) more than",
            text,
        )
    ] == []


UNIT_PAIRS = (
    ("years", "months", 12),
    ("weeks", "days", 7),
    ("miles", "km", 1.609344),
    ("GB", "MB", 1000),
    ("kWh", "MJ", 3.6),
)


@seeded
@given(st.sampled_from(UNIT_PAIRS), st.integers(1, 500), st.integers(2, 40), st.booleans(), st.booleans())
def test_the_unit_chosen_changes_no_answer(pair, size, times, evidence_is_small, question_is_small):
    large, small, factor = pair

    def amount(value, is_small):
        return f"{value * factor:.12g} {small}" if is_small else f"{value} {large}"

    evidence, threshold = amount(size, evidence_is_small), amount(size * times, question_is_small)
    assert values(f"survived {evidence}, p({threshold})") == pytest.approx([1 / times])
    assert values(f"sample {evidence}, p(over {threshold})") == pytest.approx([1 / (2 * times)])
    assert values(f"at most {threshold}, p(under {evidence})") == pytest.approx([1 / times])
    assert values(f"sample {evidence}, median in {large}") == pytest.approx([size])


@seeded
@given(st.integers(0, 50), st.integers(0, 50), st.integers(1, 12), st.integers(0, 12))
def test_a_question_and_its_opposite_sum_to_one(wins, losses, trials, least):
    evidence = f"{wins} of {wins + losses}"
    least = min(least, trials - 1)
    more, at_most = values(
        f"{evidence}, p(more than {least} of next {trials}), p(at most {least} of next {trials})"
    )
    assert math.isclose(more + at_most, 1)


def test_every_example_is_answered_by_its_own_rule():
    for rule in RULES:
        for example in rule.examples:
            found = reply(example)
            assert not isinstance(found, Refusal), example
            assert found.rule is rule
