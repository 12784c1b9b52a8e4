import pytest

from bot.ask import ask, asks_for_help
from bot.reply import Answer
from tests.language.asking import NOW, answer

LINDY, TALLY = "survived 5y, p(20y)", "7 of 10, p(none of next 5)"
TEST = "prior 1%, sensitivity 90%, false positives 5%"
WALK = "now 110k, volatility 45% per year, p(over 200k in 4 months)"


@pytest.mark.parametrize(
    ("earlier", "text", "whole"),
    [
        (LINDY, "what about 30y?", "survived 5y, p(30y)"),
        (LINDY, "and 600m?", "survived 5y, p(600 months)"),
        (LINDY, "what about 10 more?", "survived 5y, p(another 10)"),
        (LINDY, "median?", "survived 5y, median"),
        (LINDY, "and the opposite?", "survived 5y, p(under 20y)"),
        (LINDY, "10y instead of 5y", "survived 10y, p(20y)"),
        (LINDY, "what if it's been 8 years", "survived 8y, p(20y)"),
        (LINDY, "but at most 30y", "survived 5y, at most 30y, p(20y)"),
        (LINDY, "me: 50%", "survived 5y, p(20y), I say 50%"),
        (f"{LINDY}, I say 80%", "market says 40%", "survived 5y, p(20y), I say 40%"),
        (f"{LINDY}, I say 80%", "and 30y?", "survived 5y, p(30y)"),
        (f"{LINDY}, I say 80%", "what if survived 10y", "survived 10y, p(20y), I say 80%"),
        ("survived 5y, at most 30y, p(20y)", "what if survived 10y", "survived 10y, at most 30y, p(20y)"),
        ("survived 5y, p(ends within 1y)", "what about lasting 10 years", "survived 5y, p(10y)"),
        ("survived 5y, how much longer", "90% CI?", "survived 5y, 90% CI left"),
        ("survived 5y, median", "in months?", "survived 5y, median in months"),
        ("sample 2m, 90% CI", "and 80%?", "sample 2m, 80% CI"),
        ("sample 2m, 90% CI", "make it 3m", "sample 3m, 90% CI"),
        ("sample 2m, 90% CI", "add 5m", "samples 2m, 5m, 90% CI"),
        (TALLY, "what about the next 10?", "7 of 10, p(none of next 10)"),
        (TALLY, "at least 2?", "7 of 10, p(at least 2 of next 5)"),
        (TALLY, "and all of them?", "7 of 10, p(all of next 5)"),
        (TEST, "and if the prevalence is 5%?", "prior 5%, sensitivity 90%, false positives 5%"),
        (TEST, "what if it's negative", f"{TEST}, negative"),
        (WALK, "in a year?", "now 110k, volatility 45% per year, p(over 200k in 1y)"),
        (WALK, "what if vol is 60%", "now 110k, volatility 60% per year, p(over 200k in 4 months)"),
        ("4.66/5 from 3 reviews", "and with 50 reviews?", "4.66/5 from 50 reviews"),
        ("pool 5%, 15%", "what if they were 5%, 15% and 70%?", "pool 5%, 15%, 70%"),
    ],
)
def test_a_follow_up_is_an_edit_of_the_earlier_request(earlier, text, whole):
    found = ask(text, NOW, earlier)
    assert (found.request, found.is_follow_up) == (answer(whole).request, True)


@pytest.mark.parametrize("text", ["sample 3, median", "at most 30y", "17 * 23"])
def test_a_message_that_stands_alone_is_read_alone(text):
    found = ask(text, NOW, LINDY)
    assert (found.request, found.is_follow_up) == (answer(text).request, False)


@pytest.mark.parametrize("text", ["thanks, that's 100% what I needed", "nice", "one sec", "hang on 2 mins"])
def test_chat_is_no_follow_up(text):
    assert not isinstance(ask(text, NOW, LINDY), Answer)


def test_an_amount_that_fits_both_evidence_and_question_is_asked_about():
    assert ask("make it 10y", NOW, LINDY).suggestions == ("survived 10y, p(20y)", "survived 5y, p(10y)")


def test_an_impossible_follow_up_is_refused_by_cause():
    found = ask("what about 3y?", NOW, LINDY)
    assert "already reached" in found.error
    assert found.suggestions == ("survived 5y, p(another 3y)",)


def test_requests_for_help():
    assert all(map(asks_for_help, ["help", "Help me pls", "hey how does this work?", "what can you do"]))
    assert not any(map(asks_for_help, ["help: 7 of 10", "", "how does 5y work", "2,5"]))
