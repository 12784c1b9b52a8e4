import pytest

from tests.language.corpus import judged, phrases, recorded

PARTS = 12


@pytest.mark.parametrize("part", range(PARTS))
def test_each_phrase_is_read_as_recorded(part):
    changed = {
        p["text"]: (recorded(p), now) for p in phrases()[part::PARTS] if (now := judged(p)) != recorded(p)
    }
    assert changed == {}


def test_nothing_is_misread():
    assert [phrase["text"] for phrase in phrases() if phrase["verdict"] == "misread"] == []


def _fair(name):
    return [phrase for phrase in phrases(name) if "refuse" not in phrase and not phrase.get("may_refuse")]


def test_the_specified_phrases_and_the_released_examples_are_answered_outright():
    assert [
        phrase for name in ("specified", "released") for phrase in _fair(name) if phrase["verdict"] != "sure"
    ] == []


def test_nearly_all_varied_phrases_are_right_outright_or_as_the_first_guess():
    fair = _fair("varied")
    assert sum(phrase["verdict"] in ("sure", "guessed") for phrase in fair) >= 0.965 * len(fair)
