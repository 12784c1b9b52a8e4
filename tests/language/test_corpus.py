"""Model-written messages, with values from separate implementations of the formulas."""

from collections import Counter

import pytest

from tests.language.asking import phrases, verdict


@pytest.mark.parametrize("phrase", phrases("specified.jsonl"), ids=lambda phrase: phrase["text"][:60])
def test_specified_phrase(phrase):
    assert verdict(phrase) == "right"


@pytest.mark.parametrize("space", [" ", "\u00a0"], ids=["plain", "non-breaking"])
def test_varied_phrases_are_never_misread_and_seldom_refused(space):
    spaced = [phrase | {"text": phrase["text"].replace(" ", space)} for phrase in phrases("varied.jsonl")]
    verdicts = {phrase["text"]: verdict(phrase) for phrase in spaced}
    assert [text for text, found in verdicts.items() if found == "misread"] == []
    assert Counter(verdicts.values())["right"] >= 0.965 * len(verdicts)
